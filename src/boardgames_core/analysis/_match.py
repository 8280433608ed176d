"""One game between bots, and what is measured in it."""

from __future__ import annotations

import enum
from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import NamedTuple, TypeAlias

import attrs

from ..bots import bot_rng
from ..engine import Bot, Game, Ruleset, State, View, dumps
from ..errors import BotError, IllegalActionError, OptionError, quoted

Measure: TypeAlias = Callable[[Game[State, View]], float]

UNFINISHED = "unfinished"


class Group(enum.IntEnum):
    """The kinds of measure, in the order of a report."""

    BOT_WINS = enum.auto()
    SEAT_WINS = enum.auto()
    BOT_SCORE = enum.auto()
    SEAT_SCORE = enum.auto()
    WHOLE_GAME = enum.auto()
    ENDING = enum.auto()
    EVENT = enum.auto()
    OWN = enum.auto()

    @property
    def is_share(self) -> bool:
        return self in (Group.BOT_WINS, Group.SEAT_WINS, Group.ENDING)


class Key(NamedTuple):
    """One measure. Keys sort in the order of a report."""

    group: Group
    place: int
    name: str


@attrs.frozen
class Match:
    """All that a worker needs to play any game of a run."""

    rules: Ruleset[State, View]
    bots: tuple[Bot, ...]
    labels: tuple[str, ...]
    seed: str
    max_actions: int
    measures: Mapping[str, Measure]

    def measured(self, number: int) -> dict[Key, Fraction]:
        """Play one game of the run, and return its measures."""
        players = self.rules.players
        seats = [(bot + number) % players for bot in range(players)]
        game = self._played(number, seats)
        outcome = game.outcome or self.rules.standings(game.state, UNFINISHED)
        winners = outcome.winners if game.is_over else ()
        found: dict[Key, float | Fraction] = {}
        for bot, seat in enumerate(seats):
            share = Fraction(1, len(winners)) if seat in winners else 0
            who = f"bot {bot} ({self.labels[bot]})"
            found[Key(Group.BOT_WINS, bot, f"{who} wins")] = share
            found[Key(Group.SEAT_WINS, seat, f"seat {seat} wins")] = share
            found[Key(Group.BOT_SCORE, bot, f"{who} score")] = outcome.scores[seat]
            found[Key(Group.SEAT_SCORE, seat, f"seat {seat} score")] = outcome.scores[seat]
        best, second = [*sorted(outcome.scores, reverse=True), 0][:2]
        found[Key(Group.WHOLE_GAME, 0, "margin")] = best - second
        found[Key(Group.WHOLE_GAME, 1, "turns")] = game.state.turn
        found[Key(Group.WHOLE_GAME, 2, "actions")] = len(game._actions)
        found[Key(Group.ENDING, 0, f"ended: {outcome.reason}")] = int(game.is_over)
        found.pop(Key(Group.ENDING, 0, f"ended: {UNFINISHED}"), None)
        found[Key(Group.ENDING, 1, UNFINISHED)] = int(not game.is_over)
        for kind, count in Counter(event.type for event in game._all_events()).items():
            found[Key(Group.EVENT, 0, f"events: {kind}")] = count
        taken = {key.name for key in found}
        for place, (name, measure) in enumerate(self.measures.items()):
            if name in taken:
                raise OptionError(f"a report has a measure {name!r} already; rename yours")
            found[Key(Group.OWN, place, name)] = _number(name, measure(game))
        return {key: Fraction(value) for key, value in found.items()}

    def _played(self, number: int, seats: list[int]) -> Game[State, View]:
        game = Game(self.rules, seed=f"{self.seed}/{number}")
        rngs = [bot_rng(game.seed, bot) for bot in range(len(seats))]
        while not game.is_over and len(game._actions) < self.max_actions:
            bot = seats.index(game.to_move)
            turn = game.turn(rngs[bot])
            try:
                action = self.bots[bot](turn)
            except Exception as error:
                fault = f"raised {type(error).__name__}: {error}"
                raise self._blamed(game, number, bot, fault) from error
            try:
                game.play(action)
            except IllegalActionError as error:
                raise self._blamed(game, number, bot, f"played illegally: {error}") from error
        return game

    def _blamed(self, game: Game[State, View], number: int, bot: int, fault: str) -> BotError:
        who = f"bot {bot} ({self.labels[bot]}), in seat {game.to_move} of game {number},"
        return BotError(f"{who} {fault}", dumps(game))


def _number(name: str, value: object) -> Fraction:
    try:
        if isinstance(value, int | Fraction):
            return Fraction(value)
        if hasattr(value, "__float__"):
            return Fraction(value.__float__())
    except (TypeError, ValueError, OverflowError):
        pass
    raise OptionError(f"the measure {name!r} must return a finite number, not {quoted(value)}")
