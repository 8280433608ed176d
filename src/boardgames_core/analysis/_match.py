"""The games of a run: their seeds, who sits where, and playing one."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from ..bots import bot_rng
from ..engine import Bot, Game, Ruleset, State, View, dumps
from ..engine._door import seed_text
from ..errors import BotError, IllegalActionError, OptionError
from ._measures import Key, Measure, Value, bot_name, measured


def game_seed(seed: str, number: int) -> str:
    """Return the seed of one game of a run."""
    try:
        return seed_text(f"{seed}/{number}")
    except OptionError:  # the run's seed leaves no room for the number
        from hashlib import sha256

        return f"{sha256(seed.encode('utf-8', 'surrogatepass')).hexdigest()}/{number}"


@attrs.frozen
class Match:
    """All that a worker needs to play any game of a run."""

    rules: Ruleset[State, View]
    bots: tuple[Bot, ...]
    labels: tuple[str, ...]
    seatings: tuple[tuple[int, ...], ...]
    """Each has every bot's seat. The games go through them in turn."""
    seed: str
    max_actions: int
    measures: Mapping[str, Measure]

    @property
    def bots_are_alike(self) -> bool:
        return all(bot == self.bots[0] for bot in self.bots)

    @property
    def tells_bots_apart(self) -> bool:
        return not self.bots_are_alike or len(set(self.labels)) > 1

    def seats(self, number: int) -> tuple[int, ...]:
        return self.seatings[number % len(self.seatings)]

    def measured(self, number: int) -> dict[Key, Value]:
        """Play one game of the run, and return its measures."""
        return measured(self._played(number), self.seats(number), self.labels, self.measures)

    def _played(self, number: int) -> Game[State, View]:
        game, seats = Game(self.rules, seed=game_seed(self.seed, number)), self.seats(number)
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
        who = f"{bot_name(bot, self.labels[bot])}, in seat {game.to_move} of game {number},"
        return BotError(f"{who} {fault}", dumps(game))
