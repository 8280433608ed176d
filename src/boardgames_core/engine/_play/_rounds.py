"""Several rounds of any game."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Literal, Self, TypeVar, cast

import attrs

from ...errors import OptionError, UnknownNameError, check_int, quoted
from .._hooks._house_rule import BASE_HOOKS, HouseRule
from .._model._actions import Action
from .._model._due import Due, Entry
from .._model._events import UNHEARD, Emit, Event
from .._model._outcome import Outcome
from .._model._state import State
from .._model._view import View, named
from .._rules._judging import Verdict
from .._rules._questions import estimates
from .._rules._referee import Referee
from .._rules._ruleset import Ruleset
from .._rules._scoring import ended
from .._rules._viewing import known_state
from .._words._messages import Message, Names, for_players
from ._match_terms import MOST_ROUNDS, Tally, Terms

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
S_co = TypeVar("S_co", bound=State, covariant=True)
V_co = TypeVar("V_co", bound=View, covariant=True)

MATCH_TERMS = ("until_wins", "until_points", "starter")


@attrs.frozen(kw_only=True)
class RoundsState(State, Generic[S_co]):
    """The state of :class:`Rounds`. Its ``turn`` counts on through the rounds."""

    _current: S_co
    _tally: Tally

    @property
    def current(self) -> S_co:
        """The state of the round in play."""
        return self._current

    @property
    def round(self) -> int:
        """The round in play, from 1."""
        return self._tally.round

    @property
    def seats_out(self) -> frozenset[int]:
        return self._current.seats_out

    @property
    def round_number(self) -> int:
        return self.round

    @property
    def due(self) -> tuple[str, ...]:
        return self._current.due

    def is_due(self, step: Due) -> bool:
        return self._current.is_due(step)

    def then(self, *steps: Due) -> Self:
        return self._in_round(self._current.then(*steps))

    def skipping(self, step: Due) -> Self:
        return self._in_round(self._current.skipping(step))

    def with_rest_of_turn(self, *steps: Due) -> Self:
        return self._in_round(self._current.with_rest_of_turn(*steps))

    def with_next_seat(self, seat: int) -> Self:
        return self._in_round(self._current.with_next_seat(seat))

    def with_seat_out(self, seat: int) -> Self:
        return self._in_round(self._current.with_seat_out(seat))

    def with_seat(self, seat: int) -> Self:
        return self._in_round(self._current.with_seat(seat))

    def with_turn_ended(self, next_seat: int | None = None) -> Self:
        return self._in_round(self._current.with_turn_ended(next_seat))

    def _in_round(self, current: State) -> Self:
        match = cast("Rounds[Any, Any]", self.rules)
        current = match.rules._referee.agenda.advanced(current)
        return cast("Self", match._going_on(current, self._tally, UNHEARD))


_moved_on: Callable[..., RoundsState[Any]] = RoundsState._replacer("_current", "seat", "turn")


@attrs.frozen(kw_only=True)
class RoundsView(View, Generic[V_co]):
    """A view of :class:`Rounds`. Its JSON is that of the round, with ``round`` and ``totals``."""

    current: V_co
    """The view of the round in play."""
    rounds: int
    """How many rounds are played, at most."""
    _tally: Tally

    @property
    def round(self) -> int:
        """The round in play, from 1."""
        return self._tally.round

    @property
    def totals(self) -> tuple[int, ...]:
        """By seat, the points of the finished rounds, or with ``until_wins`` the rounds won."""
        terms = cast("Rounds[Any, Any]", self.rules)._terms
        return terms.scores(self._tally) if self.outcome is None else self.outcome.scores

    @property
    def memory(self) -> Mapping[str, Hashable]:
        return self.current.memory

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            own = name != "current" and not name.startswith("_") and hasattr(self.current, name)
            advice = f"; in a match it is view.current.{name}" * own
            raise AttributeError(f"a RoundsView has no attribute {name!r}{advice}")

    def _json(self) -> Mapping[str, object]:
        return {**self.current._json(), "round": self.round, "totals": self.totals}


@attrs.frozen
class RoundEnded(Event):
    """A round is over."""

    round: int
    outcome: Outcome

    def describe(self, names: Names) -> str:
        outcome = self.outcome.describe(names)
        words = Message(
            "round-ended", "Round {round}: {outcome}", round=self.round, outcome=outcome
        )
        return words.describe(names)


@attrs.frozen
class Rounds(Ruleset[RoundsState[S], RoundsView[V]]):
    """A match of several rounds of any ruleset. It is itself a ruleset.

    Points and tiebreaks add up, and the team with the best total wins: the most points, or with
    ``lowest_wins`` the fewest. If nobody won any round, nobody wins the match. Once a round has
    been won by a team without the best score, the rounds won decide instead. A team that has no
    rival wins by reaching ``until_wins``, or ``until_points`` where points are good, or without
    those by winning at least half of the rounds.

    House rules belong to the wrapped ruleset, and see one round at a time. A round's state has its
    :attr:`~State.round_number`, and a seat that is out of one round is back in the next.

    With both ``until_wins`` and ``until_points``, the match ends at whichever is reached first, and
    the rounds won are its scores. A round that all teams share counts as a win for none of them.

    :raises OptionError: if a number is out of range, or ``rules`` is another match.

    >>> from boardgames_core import Game, new_ruleset
    >>> best_of_three = Rounds(new_ruleset("zauberlehrling"), 3, until_wins=2)
    >>> game = Game(best_of_three, seed=1)
    >>> while not game.is_over:
    ...     game.play(game.legal_actions()[0])
    >>> game.outcome.reason, max(game.outcome.scores)
    ('wins-reached', 2)
    """

    rules: Ruleset[S, V]
    """The rules of one round."""
    rounds: int
    """How many are played, at most: from 2 to 1,000."""
    until_wins: int | None = attrs.field(default=None, kw_only=True)
    """Stop once a team has won so many rounds. The match's scores are then the rounds won.

    A round that all teams share counts for none of them.
    """
    until_points: int | None = attrs.field(default=None, kw_only=True)
    """Stop after the round in which a team's points together reach this many."""
    starter: Literal["next", "winner", "loser"] = attrs.field(default="next", kw_only=True)
    """Who starts a later round: the next seat, the last round's winner, or its worst placed."""
    players: int = attrs.field(init=False, eq=False, repr=False)
    """How many seats there are."""
    _given: tuple[()] = attrs.field(init=False, default=(), eq=False, repr=False)
    house_rules: tuple[HouseRule[State], ...] = attrs.field(init=False, eq=False, repr=False)
    """The house rules of the wrapped ruleset."""
    _hooks_version: int = attrs.field(init=False, default=2, eq=False, repr=False)
    _terms: Terms = attrs.field(init=False, eq=False, repr=False)

    if not TYPE_CHECKING:
        name = property(lambda self: self.rules.name)
        lowest_wins = property(lambda self: self.rules.lowest_wins and self.until_wins is None)
        rules_version = property(lambda self: self.rules.rules_version)

    def _compose(self) -> None:
        if not isinstance(self.rules, Ruleset) or isinstance(self.rules, Rounds):
            raise OptionError(f"Rounds takes the ruleset of one round, not {quoted(self.rules)}")
        rounds, teams = check_int("rounds", self.rounds, 2, MOST_ROUNDS), self.rules._referee.teams
        object.__setattr__(self, "rounds", rounds)
        lowest = self.rules.lowest_wins
        terms = Terms(rounds, self.until_wins, self.until_points, self.starter, teams, lowest)
        object.__setattr__(self, "_terms", terms)
        object.__setattr__(self, "players", self.rules.players)
        object.__setattr__(self, "house_rules", self.rules.house_rules)
        object.__setattr__(self, "_referee", _MatchReferee(self))

    def evaluate(self, state: RoundsState[S]) -> Sequence[float]:
        """Return an estimate of each seat's total at the end of the round in play.

        With ``until_wins`` it is the rounds won, and a part of one that grows with the lead.

        :param state: the position.
        """
        guesses, tally = estimates(state._current), state._tally
        if self.until_wins is None:
            return [a + b for a, b in zip(tally.scores, guesses, strict=True)]
        teams = self.rules._referee.teams_in(state._current)  # the others cannot win the round
        totals = [float(wins) for wins in tally.wins]
        sign = -1 if self.rules.lowest_wins else 1
        points = [sign * sum(guesses[seat] for seat in team) for team in teams]
        for place, team in enumerate(teams):
            lead = points[place] - max(points[:place] + points[place + 1 :], default=0)
            for seat in team:
                totals[seat] += (1 + lead / (1 + abs(lead))) / 2
        return totals

    def _initial_state(self, first: int) -> RoundsState[S]:
        zeros = (0,) * self.players
        tally = Tally(1, first, 0, zeros, zeros, zeros)
        return self._going_on(self.rules.initial_state(first), tally, UNHEARD)

    def _apply(self, state: RoundsState[S], action: Action, emit: Emit) -> RoundsState[S]:
        return self._referee.step(state, action, emit)

    def _going_on(self, current: S, tally: Tally, emit: Emit) -> RoundsState[S]:
        """Start the next round if this one is over and the match is not."""
        while (end := self.rules.outcome(current)) is not None:
            emit(RoundEnded(tally.round, end))
            counted = self._terms.counted(tally, end)
            if self._terms.reason_to_stop(counted):
                break
            first, turns = self._terms.next_first(tally.first, end), tally.turns + current.turn
            tally = attrs.evolve(counted, round=tally.round + 1, first=first, turns=turns)
            current = self.rules._referee.set_up(first, tally.round, emit)
        return self._state_of(current, tally)

    def _state_of(self, current: S, tally: Tally) -> RoundsState[S]:
        turn = tally.turns + current.turn
        return RoundsState(rules=self, seat=current.seat, turn=turn, current=current, tally=tally)

    def _outcome(self, state: RoundsState[S]) -> Outcome | None:
        end = self.rules.outcome(state._current)
        reason = end and self._terms.reason_to_stop(self._terms.counted(state._tally, end))
        return self.standings(state, reason) if reason else None

    def _standings(self, state: RoundsState[S], reason: str) -> Outcome:
        return self._terms.result(self._counted(state, reason), reason)

    def _counted(self, state: RoundsState[S], reason: str) -> Tally:
        """Return the tally with the round in play, as that stands."""
        end = self.rules.outcome(state._current)
        last = end or self.rules.standings(state._current, reason)
        return self._terms.counted(state._tally, last, finished=end is not None)

    def _scores(self, state: RoundsState[S]) -> Sequence[int]:
        end = self.rules.outcome(state._current)
        last = end or Outcome(winners=(), scores=self.rules.scores(state._current), reason="")
        return self._terms.scores(self._terms.counted(state._tally, last))

    def _to_move(self, state: RoundsState[S]) -> int:
        return self.rules.to_move(state._current)

    def _legal_actions(self, state: RoundsState[S]) -> Sequence[Action]:
        return self.rules.legal_actions(state._current)

    def _parse_action(self, text: str) -> Action | None:
        return self.rules.parse_action(text)

    def _view(self, state: RoundsState[S], seat: int | None) -> RoundsView[V]:
        current = self.rules.view(state._current, seat)
        return RoundsView(current=current, rounds=self.rounds, tally=state._tally)

    def _sample_state(self, view: RoundsView[V], rng: Random) -> RoundsState[S]:
        return self._state_of(self.rules.sample_state(view.current, rng), view._tally)

    def _known_state(self, view: RoundsView[V]) -> RoundsState[S]:
        return self._state_of(cast("S", known_state(view.current)), view._tally)


class _MatchReferee(Referee):
    """Leaves every action to the referee of the round, so that none is judged twice."""

    def __init__(self, match: Rounds[Any, Any]) -> None:
        super().__init__(match, (), "a match")
        self._match, self._round, self.teams = match, match.rules._referee, match._terms.teams

    def in_play(self, state: Any) -> State:
        current: State = state._current
        return current

    def interrupter(self, state: Any) -> str | None:
        return self._round.interrupter(state._current)

    def waiting(self, state: Any) -> tuple[int, ...]:
        return self._round.waiting(state._current)

    def asking(self, state: Any, seat: int) -> Any:
        current = self._round.asking(state._current, seat)
        return state if current is state._current else state._replace(_current=current)

    def prompt(self, entry: Entry) -> str | None:
        return self._round.prompt(entry)

    def teams_in(self, state: State) -> list[tuple[int, ...]]:
        return [*self.teams]  # a seat is out of one round only

    def due(self, state: Any) -> Any:
        return self._round.due(state._current)

    def judge(self, state: Any, action: Action) -> Verdict:
        return self._round.judge(state._current, action)

    def step(self, before: Any, action: Action, emit: Emit) -> Any:
        step = self._round.told if emit else self._round.step
        return self._after(before, step(before._current, action, emit), emit)

    def step_listed(self, before: Any, action: Action) -> Any:
        return self._after(before, self._round.step_listed(before._current, action), UNHEARD)

    def _after(self, before: Any, current: State, emit: Emit) -> Any:
        if self._round.rules.outcome(current) is not None:
            return self._match._going_on(current, before._tally, emit)
        return _moved_on(before, current, current.seat, before._tally.turns + current.turn)

    def resigned(self, state: Any, seat: int, reason: str) -> Any:
        current = self._round.resigned(state._current, seat, reason)
        end = self.resignation(state, seat, reason)
        return ended(state._replace(_current=current), end)

    def leaders(
        self, state: Any, end: Outcome, teams: list[tuple[int, ...]]
    ) -> list[tuple[int, ...]]:
        return self._match._terms.leaders(self._match._counted(state, end.reason), teams)


def round_rules(rules: Ruleset[S, V]) -> Ruleset[State, View]:
    """Return the rules of one round: those that a match wraps, or else ``rules`` itself.

    A game's pictures, evaluation and encoding belong to those.

    :param rules: any ruleset.

    >>> from boardgames_core import new_ruleset
    >>> round_rules(new_ruleset("indigo", rounds=3)) == new_ruleset("indigo")
    True
    """
    return one_round(rules)[0]


def rules_with_hook(rules: Ruleset[S, V], hook: str) -> tuple[HouseRule[State], ...]:
    """Return those of a ruleset's house rules that have one of the hooks of every game, in order.

    :param rules: any ruleset, or a match.
    :param hook: the name of a hook of :class:`HouseRule`, such as ``"reveal"``.
    :raises UnknownNameError: if there is no such hook.

    >>> from boardgames_core import new_ruleset
    >>> rules_with_hook(new_ruleset("indigo", house_rules=["turn-limit"]), "outcome")
    (TurnLimit(turns=30),)
    """
    if hook not in BASE_HOOKS:
        raise UnknownNameError.among("hook", hook, BASE_HOOKS)
    return one_round(rules)[0]._referee.having(hook)


def one_round(rules: Ruleset[Any, Any]) -> tuple[Ruleset[Any, Any], int]:
    """Return the rules of one round, and how many rounds are played at most."""
    return (rules.rules, rules.rounds) if isinstance(rules, Rounds) else (rules, 1)


def round_view(view: View) -> View:
    """Return the view of the round in play."""
    return view.current if isinstance(view, RoundsView) else view


def view_with_names(view: V, names: Names) -> V:
    """Return a view that has the players' names, in a match's view and its round's alike."""
    if isinstance(view, RoundsView):
        view = cast("V", attrs.evolve(view, current=named(view.current, names)))
    return named(view, names)


def usual_cap(rules: Ruleset[Any, Any]) -> int:
    """Return the number of actions at which a game is given up, unless the caller sets another."""
    return 10_000 * one_round(rules)[1]


def match_terms(rules: Ruleset[Any, Any]) -> dict[str, Any]:
    """Return those of a match's terms that are not the defaults."""
    fields = attrs.fields_dict(Rounds)
    terms = {name: getattr(rules, name) for name in MATCH_TERMS if isinstance(rules, Rounds)}
    return {name: value for name, value in terms.items() if value != fields[name].default}


def in_rounds(rules: Ruleset[Any, Any], rounds: object, **terms: Any) -> Ruleset[State, View]:
    """Return the rules of so many rounds, on :class:`Rounds`'s terms. One is the bare ruleset."""
    count = check_int("rounds", rounds, 1, MOST_ROUNDS)
    given = {name: value for name, value in terms.items() if value is not None}
    if count == 1 and (
        needless := [term[0] for term in given.items() if term != ("starter", "next")]
    ):
        complaint = f"{needless[0]} is for a match: set rounds too, to the most that are played"
        words = Message("match.needed", "This is for a match. Choose 2 or more rounds too.")
        raise OptionError(for_players(complaint, words))
    return cast("Ruleset[State, View]", rules if count == 1 else Rounds(rules, count, **given))
