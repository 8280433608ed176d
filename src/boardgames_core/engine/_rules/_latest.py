"""The latest answer of ``Ruleset.chance``, which the next two questions nearly always need."""

from __future__ import annotations

from ...primitives import Distribution
from .._model._actions import Action
from .._model._state import State


class _Latest:
    """One note for the whole process.

    On each state it would keep all the odds of a long game alive. On a referee it would put a
    state, secrets included, within reach of every view.
    """

    __slots__ = ("chance",)

    def __init__(self) -> None:
        # A state in which the game's own step comes next, the referee who found so outside any
        # hook, and the odds. It is read and replaced whole, so threads can only make it miss.
        self.chance: tuple[State | None, object, Distribution[Action] | None] = None, None, None


LATEST = _Latest()
