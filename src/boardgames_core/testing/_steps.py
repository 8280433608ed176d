"""The laws of single steps: what is listed, refused, written and kept."""

from __future__ import annotations

import contextlib
import pickle
from collections.abc import Iterator, Sequence

from ..engine import Action, Game, State, View, dumps, loads, to_json
from ..engine._door import action_meant, classes_of
from ..errors import IllegalActionError
from ._declared import has_steps
from ._playthrough import BrokenError, Playthrough, require

_STATES = 80
_SOME = 12
# A few of the states have all of their actions tried, up to a limit.
_THOROUGH_STATES = 6
_MANY = 400
_BREAKS = 3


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
                parsed = _read(state, str(action))
                require(parsed == action, f"{str(action)!r} is read as {parsed!r}")
                read.add(action)
    with game.law("refused", at):
        # A step takes any action that is written as one of its own.
        texts = set(map(str, choices)) if has_steps(rules) else ()
        # What was just played is the likeliest to be wrongly allowed again.
        for action in (*game.actions[max(at - 2, 0) : at], *game.some(known, min(most, 100))):
            if action not in listed and str(action) not in texts:
                with contextlib.suppress(IllegalActionError):
                    rules.apply(state, action)
                    raise BrokenError(f"{action} is not listed, but is accepted")
                yield


def _read(state: State, text: str) -> Action:
    """Read as a game does where it has more to go by: its due steps, or a house rule's pieces."""
    rules = state.rules
    if rules.house_rules or has_steps(rules):
        return action_meant(rules, state, text, None)
    return rules.parse_action(text)


def check_pickles(game: Playthrough) -> None:
    """Send the ruleset, and a few states with their actions, through pickle."""
    for at in game.spread(4):
        with game.law("pickle", at):
            for value in (game.states[at], *game.choices[at][:3], *[game.rules] * (at == 0)):
                copy = pickle.loads(pickle.dumps(value))
                require(copy == value, f"a {type(value).__name__} comes back changed")


def check_record(game: Playthrough) -> Game[State, View]:
    """Play a game that seat 0 began through :class:`Game`, save it, open it, and return it.

    Seats that choose at once do so in any order, and the first few times with a break.
    """
    saved, breaks = Game(game.rules, seed=0, manual_chance=True), _BREAKS
    while (at := saved.action_count) < game.end:
        steps = range(at, game.opened(at))
        with game.law("record", steps.stop):
            for step in game.some(steps, len(steps)):
                seat, action = game.rules.to_move(game.states[step]), game.actions[step]
                if len(saved.waiting) > 1 and (breaks := breaks - 1) >= 0:
                    saved = _after_a_break(saved, action, seat)
                saved.play(action, seat=seat)
    with game.law("record", game.end):
        require(_reopened(saved).state == game.states[-1], "the game comes back in another state")
    return saved


def _after_a_break(saved: Game[State, View], action: Action, seat: int) -> Game[State, View]:
    """Seal a choice, save and open the game, and take the choice back."""
    before = saved.state
    saved.play(action, seat=seat)
    opened = _reopened(saved)
    require(opened.state == saved.state, f"seat {seat}'s sealed {action} comes back changed")
    opened.undo()
    require(opened.state == before, f"undo does not take back seat {seat}'s sealed {action}")
    return opened


def _reopened(saved: Game[State, View]) -> Game[State, View]:
    opened = loads(dumps(saved), using=classes_of(saved.rules))
    require(opened.rules == saved.rules, f"the rules come back as {opened.rules!r}")
    return opened
