"""The laws of single steps: what is listed, refused, written and kept."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Iterator, Sequence

from ..engine import Action, Game, dumps, loads, to_json
from ..engine._door import classes_of
from ..errors import IllegalActionError
from ._playthrough import BrokenError, Playthrough, require

_STATES = 80
_SOME = 12
# A few of the states have all of their actions tried, up to a limit.
_THOROUGH_STATES = 6
_MANY = 400


def check_steps(game: Playthrough, known: Sequence[Action], read: set[Action]) -> Iterator[None]:
    """Try the states, broadly first and then deeply.

    :param known: the actions to expect a refusal of, wherever they are not listed.
    :param read: those whose notation has been checked. It is added to.
    """
    states = game.spread(_STATES)
    for at in states:
        yield from _check_purity(game, at)
        yield from _check_actions(game, at, _SOME, known, read)
    for at in states[:_THOROUGH_STATES]:
        yield from _check_actions(game, at, _MANY, known, read)


def _check_purity(game: Playthrough, at: int) -> Iterator[None]:
    rules, state = game.rules, game.states[at]
    with game.law("pure", at):
        require(game.choices[at] == tuple(rules.legal_actions(state)), "the legal actions vary")
        require(rules.chance(state) == rules.chance(state), "the odds vary")
        # The engine notes on a state that its game goes on, so a copy is asked.
        require(rules.outcome(state._replace()) == rules.outcome(state), "the outcome varies")
    if at < game.end:
        action = game.actions[at]
        with game.law("pure", at + 1):
            same = game.states[at + 1] == rules.apply(state, action)
            require(same, "the last action gives varying states")
            events = rules.events(state, action)
            require(events == rules.events(state, action), "the last action gives varying events")
            to_json(events)
    yield


def _check_actions(
    game: Playthrough, at: int, most: int, known: Sequence[Action], read: set[Action]
) -> Iterator[None]:
    rules, state, choices = game.rules, game.states[at], game.choices[at]
    with game.law("listed", at):
        listed, before = set(choices), hash(state)
        require(len(listed) == len(choices), "an action is listed twice")
        tried = game.some(choices, most)
        for action in tried:
            game.applied(at, action)
            yield
    with game.law("pure", at):
        require(hash(state) == before, "applying an action changed the state before it")
    with game.law("notation", at):
        for action in tried:
            if action not in read:
                parsed = rules.parse_action(str(action))
                require(parsed == action, f"{str(action)!r} is read as {parsed!r}")
                read.add(action)
    with game.law("refused", at):
        # What was just played is the likeliest to be wrongly allowed again.
        for action in (*game.actions[max(at - 2, 0) : at], *game.some(known, min(most, 100))):
            if action not in listed:
                with contextlib.suppress(IllegalActionError):
                    rules.apply(state, action)
                    raise BrokenError(f"{action} is not listed, but is accepted")
                yield


def check_pickles(game: Playthrough) -> None:
    """Send the ruleset, and a few states with their actions, through pickle."""
    for at in game.spread(4):
        with game.law("pickle", at):
            for value in (game.states[at], *game.choices[at][:3], *[game.rules] * (at == 0)):
                copy = pickle.loads(pickle.dumps(value))
                require(copy == value, f"a {type(value).__name__} comes back changed")


def check_record(game: Playthrough) -> None:
    """Save a game that seat 0 began, and open it again."""
    with game.law("record", game.end):
        saved = Game(game.rules, seed=0, manual_chance=True)
        for action in game.actions:
            saved.play(action)
        opened = loads(dumps(saved), using=classes_of(game.rules))
        require(opened.rules == game.rules, f"the rules come back as {opened.rules!r}")
        require(opened.state == game.states[-1], "the game comes back in another state")
