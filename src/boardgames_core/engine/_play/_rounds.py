"""Several rounds of any game."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast

import attrs

from ...errors import OptionError, Refusal, check_int, quoted
from ...primitives import Distribution
from .._model._actions import Action
from .._model._events import UNHEARD, Emit, Event, Names
from .._model._outcome import Outcome
from .._model._state import State
from .._model._view import View
from .._rules._hooks import Hooks
from .._rules._house_rule import HouseRule
from .._rules._protocols import evaluator
from .._rules._ruleset import Ruleset

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
S_co = TypeVar("S_co", bound=State, covariant=True)
V_co = TypeVar("V_co", bound=View, covariant=True)

MOST_ROUNDS = 1000


@attrs.frozen
class _Tally:
    """Where a match stands, apart from the round in play."""

    round: int
    first: int
    turns: int
    scores: tuple[int, ...]
    tiebreaks: tuple[int, ...]


@attrs.frozen(kw_only=True)
class RoundsState(State, Generic[S_co]):
    """The state of :class:`Rounds`. Its ``turn`` counts on through the rounds."""

    _current: S_co
    _tally: _Tally

    @property
    def current(self) -> S_co:
        """The state of the round in play."""
        return self._current

    @property
    def round(self) -> int:
        """The round in play, from 1."""
        return self._tally.round

    def with_seat(self, seat: int) -> Self:
        return self._in_round(self._current.with_seat(seat))

    def with_turn_ended(self, next_seat: int | None = None) -> Self:
        return self._in_round(self._current.with_turn_ended(next_seat))

    def _in_round(self, current: State) -> Self:
        match = cast("Rounds[Any, Any]", self.rules)
        return cast("Self", match._going_on(current, self._tally, UNHEARD))


@attrs.frozen(kw_only=True)
class RoundsView(View, Generic[V_co]):
    """A view of :class:`Rounds`. Its JSON is that of the round, with ``round`` and ``totals``."""

    current: V_co
    """The view of the round in play."""
    rounds: int
    """How many rounds are played."""
    _tally: _Tally

    @property
    def round(self) -> int:
        """The round in play, from 1."""
        return self._tally.round

    @property
    def totals(self) -> tuple[int, ...]:
        """The points of the finished rounds, by seat."""
        return self._tally.scores if self.outcome is None else self.outcome.scores

    @property
    def memory(self) -> Mapping[str, Hashable]:
        return self.current.memory

    def _json(self) -> Mapping[str, object]:
        return {**self.current._json(), "round": self.round, "totals": self.totals}


@attrs.frozen
class RoundEnded(Event):
    """A round is over."""

    round: int
    outcome: Outcome

    def describe(self, names: Names) -> str:
        return f"Round {self.round}: {self.outcome.describe(names)}"


@attrs.frozen
class Rounds(Ruleset[RoundsState[S], RoundsView[V]]):
    """A match of 2 to 1,000 rounds of any ruleset but another ``Rounds``.

    The first seat moves on by one each round. Points and tiebreaks add up. House rules belong
    to the wrapped ruleset, and see one round at a time.
    """

    rules: Ruleset[S, V]
    """The rules of one round."""
    rounds: int
    """How many are played."""
    players: int = attrs.field(init=False, eq=False, repr=False)
    """How many seats there are."""
    _given: tuple[()] = attrs.field(init=False, default=(), eq=False, repr=False)
    house_rules: tuple[HouseRule[State], ...] = attrs.field(init=False, eq=False, repr=False)
    """The house rules of the wrapped ruleset."""

    if not TYPE_CHECKING:
        name = property(lambda self: self.rules.name)
        rules_version = property(lambda self: self.rules.rules_version)

    def _compose(self) -> None:
        if not isinstance(self.rules, Ruleset) or isinstance(self.rules, Rounds):
            raise OptionError(f"Rounds takes the ruleset of one round, not {quoted(self.rules)}")
        object.__setattr__(self, "rounds", check_int("rounds", self.rounds, 2, MOST_ROUNDS))
        object.__setattr__(self, "players", self.rules.players)
        object.__setattr__(self, "house_rules", self.rules.house_rules)
        object.__setattr__(self, "_hooks", Hooks(self, ()))

    def evaluate(self, state: RoundsState[S]) -> Sequence[float]:
        """Estimate each seat's total at the end of the round in play."""
        estimates = evaluator(self.rules)(state.current)
        return [a + b for a, b in zip(state._tally.scores, estimates, strict=True)]

    def _initial_state(self, first: int) -> RoundsState[S]:
        zeros = (0,) * self.players
        tally = _Tally(1, first, 0, zeros, zeros)
        return self._going_on(self.rules.initial_state(first), tally, UNHEARD)

    def _apply(self, state: RoundsState[S], action: Action, emit: Emit) -> RoundsState[S]:
        current = cast("S", self.rules._hooks.apply(state.current, action, emit))
        return self._going_on(current, state._tally, emit)

    def _going_on(self, current: S, tally: _Tally, emit: Emit) -> RoundsState[S]:
        """Start the next round if this one is over and is not the last."""
        while (outcome := self.rules.outcome(current)) is not None:
            emit(RoundEnded(tally.round, outcome))
            if tally.round == self.rounds:
                break
            tally = _Tally(
                tally.round + 1,
                (tally.first + 1) % self.players,
                tally.turns + current.turn,
                _added(tally.scores, outcome.scores),
                _added(tally.tiebreaks, outcome.tiebreaks),
            )
            current = self.rules.initial_state(tally.first)
        return self._state_of(current, tally)

    def _state_of(self, current: S, tally: _Tally) -> RoundsState[S]:
        turn = tally.turns + current.turn
        return RoundsState(rules=self, seat=current.seat, turn=turn, current=current, tally=tally)

    def _outcome(self, state: RoundsState[S]) -> Outcome | None:
        if state.round < self.rounds or self.rules.outcome(state.current) is None:
            return None
        return self.standings(state, "all-rounds-played")

    def _standings(self, state: RoundsState[S], reason: str) -> Outcome:
        last = self.rules.outcome(state.current) or self.rules.standings(state.current, reason)
        tiebreaks = _added(state._tally.tiebreaks, last.tiebreaks)
        scores = _added(state._tally.scores, last.scores)
        return Outcome.ranked(scores, tiebreaks=tiebreaks, reason=reason)

    def _scores(self, state: RoundsState[S]) -> Sequence[int]:
        end = self.rules.outcome(state.current)
        return _added(state._tally.scores, end.scores if end else self.rules.scores(state.current))

    def _to_move(self, state: RoundsState[S]) -> int:
        return self.rules.to_move(state.current)

    def _interrupter(self, state: RoundsState[S]) -> str | None:
        return self.rules._interrupter(state.current)

    def _chance(self, state: RoundsState[S]) -> Distribution[Action] | None:
        return self.rules.chance(state.current)

    def _legal_actions(self, state: RoundsState[S]) -> Sequence[Action]:
        return self.rules.legal_actions(state.current)

    def _why_not(self, state: RoundsState[S], action: Action) -> Refusal | None:
        return self.rules.why_not(state.current, action)

    def _parse_action(self, text: str) -> Action | None:
        return self.rules.parse_action(text)

    def _view(self, state: RoundsState[S], seat: int | None) -> RoundsView[V]:
        current = self.rules.view(state.current, seat)
        return RoundsView(current=current, rounds=self.rounds, tally=state._tally)

    def _sample_state(self, view: RoundsView[V], rng: Random) -> RoundsState[S]:
        return self._state_of(self.rules.sample_state(view.current, rng), view._tally)


def _added(these: Iterable[int], those: Iterable[int]) -> tuple[int, ...]:
    return tuple(a + b for a, b in zip(these, those, strict=True))


def one_round(rules: Ruleset[Any, Any]) -> tuple[Ruleset[Any, Any], int]:
    """Return the rules of one round, and how many rounds are played."""
    return (rules.rules, rules.rounds) if isinstance(rules, Rounds) else (rules, 1)


def round_view(view: View) -> View:
    """Return the view of the round in play."""
    return view.current if isinstance(view, RoundsView) else view


def usual_cap(rules: Ruleset[Any, Any]) -> int:
    """Return the number of actions at which a game is given up, unless the caller sets another."""
    return 10_000 * one_round(rules)[1]


def in_rounds(rules: Ruleset[Any, Any], rounds: object) -> Ruleset[State, View]:
    """Return the rules of so many rounds. One round is the bare ruleset."""
    count = check_int("rounds", rounds, 1, MOST_ROUNDS)
    return cast("Ruleset[State, View]", rules if count == 1 else Rounds(rules, count))
