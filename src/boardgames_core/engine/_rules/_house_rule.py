"""The base of every house rule."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from random import Random
from typing import TYPE_CHECKING, ClassVar, Generic, Never, TypeVar, cast, final

import attrs

from ...errors import HouseRuleError, quoted
from ...primitives import Distribution
from .._model._actions import Action, Step
from .._model._events import Emit
from .._model._outcome import Outcome
from .._model._state import State
from ._subclassing import guard_init

if TYPE_CHECKING:
    from .._model._view import View
    from ._ruleset import Ruleset

S = TypeVar("S", bound=State)
T = TypeVar("T")


@attrs.frozen(kw_only=True)
class HouseRule(Generic[S]):
    """A change to a game's rules: a frozen class whose fields are options and methods are hooks.

    Subclass a game's own base, such as ``IndigoRule``, or ``HouseRule[State]`` for a rule that
    fits any game. Rules apply in list order, and each hook gets the value so far. Every public
    method must be a hook, so a rule's own helpers start with ``_``.

    A hook may question ``state.rules``, which then answers as if no rule had that hook. Only
    :meth:`play` cannot ask what its own action would do.

    >>> @attrs.frozen(kw_only=True)
    ... class HeadStart(HouseRule[State]):
    ...     name = "head-start"
    ...     points: int = 2
    ...
    ...     def scores(self, scores, state):
    ...         return (scores[0] + self.points, *scores[1:])
    """

    name: ClassVar[str]
    """What the rule is saved as, and the code of its refusals. Set it without an annotation."""
    conflicts: ClassVar[tuple[str, ...]] = ()
    """The names of rules that it cannot be played with."""

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        guard_init(cls, HouseRuleError)

    def setup(self, state: S) -> S:
        """Change the starting position."""
        return state

    def forbid(self, state: S, action: Action) -> str | None:
        """Return a reason to refuse a player's action, or ``None``.

        The first reason wins. If nothing would be left to play, every rule's ``forbid`` is waived
        for that step. It is asked about every action, so it is the dearest hook.
        """
        return None

    def chance(self, odds: Distribution[Action], state: S) -> Distribution[Action]:
        """Change the odds of one of the game's own chance steps.

        A result that is the rule's own action goes to its :meth:`play`.
        """
        return odds

    def extra_actions(self, state: S) -> Iterable[Action]:
        """Offer actions of the rule's own, beside the game's, to a seat that has a choice."""
        return ()

    def interrupt(self, state: S) -> Step | None:
        """Put a step of the rule's own before the game's. The first rule with one goes first."""
        return None

    def parse_action(self, text: str) -> Action | None:
        """Read one of the rule's own actions. The text is in lower case, with single spaces."""
        return None

    def play(self, state: S, action: Action, emit: Emit) -> S:
        """Carry out one of the rule's own actions. ``emit(event)`` writes to the log."""
        return state

    def instead(self, state: S, action: Action, emit: Emit) -> S | None:
        """Play an action in the game's place, or return ``None`` to leave it to the game.

        A rule that only holds the action back can play it later with :meth:`resume`.
        """
        return None

    def after(self, state: S, before: S, action: Action, emit: Emit) -> S:
        """Change the state after any action, whether the game's, chance's or a rule's.

        ``state.rules.events(before, action)`` tells what has just happened.
        """
        return state

    def scores(self, scores: tuple[int, ...], state: S) -> tuple[int, ...]:
        """Change the points, by seat.

        For a bonus at the end, ask whether ``state.rules.outcome(state)`` is ``None``.
        """
        return scores

    def outcome(self, outcome: Outcome | None, state: S) -> Outcome | None:
        """End the game, usually with ``state.rules.standings(...)``, or change its result.

        Rounds add up scores, and bots steer by them. To change who wins, as when the fewest points
        do, change :meth:`scores` instead.
        """
        return outcome

    def reveal(self, memory: Never, seat: int | None, state: S) -> Hashable:
        """Return what a seat sees of the rule's memory. A rule with this needs :meth:`guess`.

        Here and in :meth:`guess` and :meth:`encode`, annotate the first parameter with your own
        type. ``Never`` is what lets a type checker accept any.
        """
        return memory

    def guess(self, revealed: Never, rng: Random) -> Hashable:
        """Make up a whole memory that fits what a seat sees, for bots that sample states."""
        return revealed

    def all_actions(self, rules: Ruleset[S, View]) -> Iterable[Action]:
        """For the adapters: every action and chance result that the rule can add to the game."""
        return ()

    def encode(self, revealed: Never) -> Sequence[float]:
        """For the adapters: what a seat sees of the memory, as numbers, always as many."""
        return ()

    @final
    def remember(self, state: S, value: Hashable) -> S:
        """Return the state with ``value`` as this rule's memory.

        :raises HouseRuleError: if the value is mutable.
        """
        try:
            hash(value)
        except TypeError:
            raise HouseRuleError(
                f"{self.name} cannot remember {quoted(value)}, which can change:"
                " use a tuple, a frozenset or a frozen attrs class"
            ) from None
        memory = {**dict(state._memory), self.name: value}
        return state._replace(_memory=tuple(sorted(memory.items())))

    @final
    def memory(self, state: S, default: T) -> T:
        """Return what this rule remembers in ``state``, or ``default`` if it is nothing yet."""
        for name, value in state._memory:
            if name == self.name:
                return cast("T", value)
        return default

    @final
    def resume(self, state: S, action: Action, emit: Emit) -> S:
        """Play one of the game's actions that :meth:`instead` held back.

        The rules after this one get their own ``instead`` first. The action is not checked again.
        """
        return cast("S", state.rules._hooks.carry_out(state, action, emit, skip_to=self))
