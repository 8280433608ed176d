"""Answers about the latest state, which the next few questions nearly always need."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from ...errors import OptionError, quoted
from ...primitives import Distribution
from .._model._actions import Action
from .._model._state import State

if TYPE_CHECKING:
    from ._ruleset import Ruleset

R = TypeVar("R", bound="Ruleset[Any, Any]")
S = TypeVar("S", bound=State)
T = TypeVar("T")


class Latest(Generic[T]):
    """One answer, kept for the whole process.

    On each state it would keep all the answers of a long game alive. On a referee it would put a
    state, secrets included, within reach of every view.
    """

    __slots__ = ("note",)

    def __init__(self) -> None:
        # A state, the referee who was asked about it outside any hook, and the answer. It is read
        # and replaced whole, so threads can only make it miss.
        self.note: tuple[State | None, object, T] = None, None, cast("T", None)

    def __reduce__(self) -> tuple[object, ...]:
        return Latest, ()  # cloudpickle takes it along with a class from a notebook


# The odds of the game's own step, in a state where that step comes next.
CHANCE: Latest[Distribution[Action] | None] = Latest()


def cache_last(method: Callable[[R, S], T]) -> Callable[[R, S], T]:
    """Make a ruleset's method reuse its answer while it is asked about the same state.

    One step of play may need a state's moves three times: to see whether the game is over, to
    list them, and to judge one. This decorator has them worked out once. Unlike
    :func:`functools.cache`, it hashes nothing and keeps one answer only, and the method may
    consult house rules: inside a hook, where they answer otherwise, it always runs.

    Callers share the answer, so return a tuple or another value that cannot change.

    :param method: a method of a :class:`Ruleset` whose one argument is a state. Pass that by
        position.
    :returns: the method that remembers.
    :raises OptionError: if it takes other arguments, or is a generator.

    >>> import attrs
    >>> from boardgames_core.games.indigo import Indigo
    >>> @attrs.frozen(kw_only=True)
    ... class Variant(Indigo):
    ...     @cache_last
    ...     def inland(self, state):
    ...         print("Looking.")
    ...         return tuple(cell for cell in state.layout.free if not self.board.gate_at(cell))
    >>> rules = Variant()
    >>> state = rules.initial_state()
    >>> len(rules.inland(state)), rules.inland(state)[0]
    Looking.
    (36, 'b5')
    """
    _check_method(method)
    latest: Latest[T] = Latest()

    @functools.wraps(method)
    def cached(rules: R, state: S, /) -> T:
        referee = rules._hooks
        if referee.busy:
            return method(rules, state)
        asked, by, answer = latest.note
        if asked is not state or by is not referee:
            answer = method(rules, state)
            latest.note = state, referee, answer
        return answer

    return cached


def _check_method(method: object) -> None:
    if not inspect.isfunction(method) or len(inspect.signature(method).parameters) != 2:
        name = getattr(method, "__name__", None) or quoted(method)
        raise OptionError(f"cache_last takes a method like `def moves(self, state)`, unlike {name}")
    if inspect.isgeneratorfunction(method):
        raise OptionError(
            f"{method.__name__} is a generator, which its first caller would use up:"
            " for cache_last, return a tuple"
        )
