"""Ways to play any game that need no house rule: a match, and a clock."""

import time
from collections.abc import Callable
from typing import TypeVar

import attrs

import boardgames_core as bg

S = TypeVar("S", bound=bg.State)
V = TypeVar("V", bound=bg.View)


def best_of_five(rules: bg.Ruleset[S, V]) -> bg.Rounds[S, V]:
    """The first to win three rounds wins, and the loser of a round starts the next."""
    return bg.Rounds(rules, 5, until_wins=3, starter="loser")


@attrs.frozen
class MoveClock:
    """A time limit for each move. The deadline is saved with the game, so it outlasts a restart."""

    game: bg.Game[bg.State, bg.View]
    seconds: float = 60
    now: Callable[[], float] = time.time

    def check(self) -> None:
        """Start the clock, or end the game if time is up. Call it on every request."""
        deadline = self.game.meta.setdefault("deadline", self.now() + self.seconds)
        if not self.game.is_over and isinstance(deadline, int | float) and self.now() > deadline:
            self.game.resign(self.game.to_move, reason="timeout")

    def play(self, action: bg.Action | str, *, seat: int, revision: int) -> None:
        """Play a move that has come in time, and wind the clock for the next."""
        self.check()
        self.game.play(action, seat=seat, revision=revision)
        self.game.meta["deadline"] = self.now() + self.seconds
