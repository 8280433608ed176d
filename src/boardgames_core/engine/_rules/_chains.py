"""The rules that share a hook, as a chain that cannot re-enter itself."""

from __future__ import annotations

import contextlib
import threading
import weakref
from collections.abc import Callable, Hashable, Iterator
from typing import Any, TypeAlias

from .._model._outcome import Outcome
from .._model._state import State
from ._house_rule import HouseRule

Rule: TypeAlias = HouseRule[Any]
Links: TypeAlias = tuple[tuple[Rule, Callable[..., Any]], ...]
"""Each rule that has a hook, in order, with its method."""


class _ThisThread(threading.local):
    def __init__(self) -> None:
        self.hooks: set[str] = set()
        # A state whose final scores are being counted, and why the game ends there.
        self.ending: tuple[State, str] | None = None
        # A state in which a seat has resigned, while it is viewed, and the outcome.
        self.given_up: tuple[State, Outcome] | None = None


class Asking:
    """The hooks that are being asked right now."""

    def __init__(self) -> None:
        self.here = _ThisThread()
        # An item for each hook in progress in any thread. It is far cheaper to test than `here`.
        self.anywhere: list[None] = []

    @contextlib.contextmanager
    def inside(self, hook: str) -> Iterator[None]:
        """Count a hook as being asked, so that its rules stay out of what happens meanwhile."""
        active = self.here.hooks
        outermost = hook not in active
        active.add(hook)
        self.anywhere.append(None)
        try:
            yield
        finally:
            self.anywhere.pop()
            if outermost:
                active.remove(hook)


_ASKING: weakref.WeakValueDictionary[Hashable, Asking] = weakref.WeakValueDictionary()


def asking_for(ruleset: Hashable) -> Asking:
    """Return the one record of all rulesets with this description.

    A hook questions ``state.rules``, which after a pickle is a copy of the ruleset that asked it.
    """
    return _ASKING.setdefault(ruleset, Asking())


class Chain:
    """One hook: the rules that have it, and how their answers are put together."""

    __slots__ = ("links", "_key", "_fold", "_here", "_anywhere")

    def __init__(self, key: str, links: Links, fold: Callable[..., Any], asking: Asking) -> None:
        self.links, self._key, self._fold = links, key, fold
        self._here, self._anywhere = asking.here, asking.anywhere

    def ask(self, value: Any, args: tuple[object, ...] = ()) -> Any:
        """Pass a value through the rules, unless it is this hook that wants to know.

        So ``forbid`` can look ahead, and ``scores`` can ask whether the game is over.
        """
        active = self._here.hooks
        if self._key in active:
            return value
        active.add(self._key)  # Asking.inside, written out: every hook comes through here
        self._anywhere.append(None)
        try:
            return self._fold(self.links, value, args)
        finally:
            self._anywhere.pop()
            active.remove(self._key)
