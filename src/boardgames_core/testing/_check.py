"""The laws of a ruleset."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from random import Random
from typing import Any, TypeVar

from ..engine import Action, Encoding, Game, Ruleset, State, View, dumps, loads, to_json
from ..engine._door import checked_ruleset, classes_of, one_round, round_view, seat_name, view_svg
from ..errors import IllegalActionError, check_int
from ..primitives import Distribution

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

# Pictures, pickles and trying every listed action cost a hundred times what a move does. One state
# in so many gets them, and the others get some of the actions.
_EVERY = 8
_SOME = 16


def check_ruleset(
    rules: Ruleset[S, V], *, games: int = 5, seed: int = 0, max_actions: int = 10_000
) -> None:
    """Play random games, and hold the ruleset and its house rules to the laws on the way.

    ================== ===========================================================================
    pure               The same call gives the same answer, and changes no state.
    odds               Chance gives a ``Distribution`` that sums to 1, over the listed actions.
    listed             Every listed action applies, and none is listed twice.
    refused            Every other action that any of the games has seen is refused.
    notation           ``parse_action(str(action))`` gives the action back.
    pickle             The ruleset, states and actions come back equal.
    record             A saved game opens as the same game.
    no dead end        Until the end there is a seat to move and something to play.
    ends               A game ends within ``max_actions``, with an outcome that fits its seats.
    sampled view       A sampled state has the view that it came from, in every output.
    ================== ===========================================================================

    Every eighth state gets every check. The others get a sample of the actions, and no pictures
    or pickles. More ``games`` look further. The kit cannot know what is meant to be secret, so
    check for yourself that no view or event tells it.

    :raises AssertionError: naming the broken law, with the actions that lead to it.
    """
    checker = _Checker(checked_ruleset(rules), Random(seed))
    for number in range(check_int("games", games, 1)):
        checker.check_game(number % rules.players, check_int("max_actions", max_actions, 1))


class _BrokenError(Exception):
    """A law does not hold."""


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise _BrokenError(fault)


class _Checker:
    def __init__(self, rules: Ruleset[Any, Any], rng: Random) -> None:
        self._rules = rules
        self._round = one_round(rules)[0]
        self._rng = rng
        self._first = 0
        self._history: list[Action] = []
        self._seen: dict[Action, None] = {}

    @contextlib.contextmanager
    def _law(self, name: str) -> Iterator[None]:
        """Blame a law for whatever goes wrong inside, a crash included."""
        try:
            yield
        except Exception as error:
            ours = isinstance(error, _BrokenError)
            fault = str(error) if ours else f"{type(error).__name__}: {error}"
            raise AssertionError(
                f"the law {name!r} is broken: {fault}\n"
                f"from initial_state(first={self._first}), after {list(map(str, self._history))}"
            ) from (None if ours else error)

    def check_game(self, first: int, max_actions: int) -> None:
        rules = self._rules
        self._first, self._history = first, []
        with self._law("pure"):
            state = rules.initial_state(first)
            _require(state == rules.initial_state(first), "two initial states differ")
        phase = self._rng.randrange(_EVERY)
        while True:
            with self._law("ends"):
                over = self._check_outcome(state)
                _require(over or len(self._history) < max_actions, "the game is still going")
            thorough = over or not self._history or len(self._history) % _EVERY == phase
            actions = self._check_actions(state, over, thorough)
            self._check_views(state, thorough)
            if thorough:
                with self._law("pickle"):
                    for value in (rules, state, *actions[:3]):
                        copy = pickle.loads(pickle.dumps(value))
                        _require(copy == value, f"a {type(value).__name__} comes back changed")
            if over:
                break
            odds = rules.chance(state)
            action = odds.sample(self._rng) if odds else self._rng.choice(actions)
            state = self._check_step(state, action)
        if first == 0:
            self._check_record(state)

    def _check_outcome(self, state: State) -> bool:
        outcome, seats = self._rules.outcome(state), range(self._rules.players)
        if outcome is not None:
            _require(set(outcome.winners) <= set(seats), f"the winners are {outcome.winners}")
            lengths = {len(outcome.scores), len(outcome.tiebreaks)}
            _require(lengths == {len(seats)}, "scores and tiebreaks need one number for each seat")
        return outcome is not None

    def _check_actions(self, state: State, over: bool, thorough: bool) -> Sequence[Action]:
        rules = self._rules
        with self._law("odds"):
            odds = rules.chance(state)
            if odds is not None:
                _require(sum(odds.values()) == 1, f"the odds sum to {sum(odds.values())}")
                _require(isinstance(odds, Distribution), "the odds are not a Distribution")
                actions_only = all(isinstance(result, Action) for result in odds)
                _require(actions_only, "_chance must give the odds of actions")
        with self._law("no dead end"):
            actions = tuple(rules.legal_actions(state))
            _require(over or actions, "the game is not over, and nothing can be played")
            seat = rules.to_move(state)
            _require(seat in range(rules.players), f"seat {seat} is to move")
        with self._law("pure"):
            before = hash(state)
            _require(actions == tuple(rules.legal_actions(state)), "the legal actions vary")
            _require(odds == rules.chance(state), "the odds vary")
        with self._law("listed"):
            listed = set(actions)
            _require(len(listed) == len(actions), "an action is listed twice")
            for action in actions if thorough else self._some(actions):
                try:
                    after = rules.apply(state, action)
                except Exception as error:
                    raise _BrokenError(f"{action} is listed, but raises {error!r}") from error
                _require(isinstance(after, State), f"_apply returns no state for {action}")
        with self._law("pure"):
            _require(hash(state) == before, "applying an action changed the state before it")
        with self._law("notation"):
            for action in actions:
                if action not in self._seen:
                    read = rules.parse_action(str(action))
                    _require(read == action, f"{str(action)!r} is read as {read!r}")
                    self._seen[action] = None
        with self._law("refused"):
            self._check_refusals(state, listed)
        return actions

    def _some(self, actions: Sequence[Action]) -> Sequence[Action]:
        return self._rng.sample(actions, min(len(actions), _SOME))

    def _check_refusals(self, state: State, listed: set[Action]) -> None:
        # What was just played is the likeliest to be wrongly allowed again.
        for action in (*self._history[-2:], *self._some(list(self._seen))):
            if action not in listed:
                with contextlib.suppress(IllegalActionError):
                    self._rules.apply(state, action)
                    raise _BrokenError(f"{action} is not listed, but is accepted")

    def _check_step(self, state: State, action: Action) -> State:
        rules = self._rules
        self._history.append(action)
        with self._law("pure"):
            after: State = rules.apply(state, action)
            _require(after == rules.apply(state, action), "the last action gives varying states")
            events = rules.events(state, action)
            _require(events == rules.events(state, action), "the last action gives varying events")
            to_json(events)
        return after

    def _check_views(self, state: State, thorough: bool) -> None:
        rules = self._rules
        with self._law("sampled view"):
            for seat in (None, *range(rules.players)):
                view = rules.view(state, seat)
                sample = rules.sample_state(view, self._rng)
                twin = rules.view(sample, seat)
                _require(twin == view, f"a sample for seat {seat} has another view")
                if seat == view.to_move and rules.chance(state) is None:
                    same = tuple(rules.legal_actions(sample)) == tuple(rules.legal_actions(state))
                    _require(same, f"a sample for seat {seat} has other legal actions")
                if thorough and seat in (view.to_move, (view.to_move + 1) % rules.players):
                    ours, theirs = self._outputs(view), self._outputs(twin)
                    for name, output in ours.items():
                        for one, other in zip_longest(output, theirs[name]):
                            if one != other:
                                found = f"has {one!r}, and a sample's {other!r}"
                                raise _BrokenError(f"seat {seat}'s {name} {found}")

    def _outputs(self, view: View) -> dict[str, Iterable[object]]:
        own = round_view(view)
        return {
            "text": str(view).split("\n"),
            "SVG": str(view_svg(view, seat_name)).split("\n"),
            "JSON": to_json(view).items(),
            "encoding": list(self._round.encode(own)) if isinstance(self._round, Encoding) else [],
        }

    def _check_record(self, end: State) -> None:
        with self._law("record"):
            game = Game(self._rules, seed=0, manual_chance=True)
            for action in self._history:
                game.play(action)
            opened = loads(dumps(game), using=classes_of(self._rules))
            _require(opened.rules == self._rules, f"the rules come back as {opened.rules!r}")
            _require(opened.state == end, "the game comes back in another state")
