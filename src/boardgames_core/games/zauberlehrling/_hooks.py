"""The places where a house rule can change Zauberlehrling."""

from __future__ import annotations

import attrs

from boardgames_core.engine import HouseRule
from boardgames_core.primitives import Bag, Dice

from ._pearls import Pearl
from ._squares import Square
from ._state import ZauberlehrlingState


@attrs.frozen(kw_only=True)
class ZauberlehrlingRule(HouseRule[ZauberlehrlingState]):
    """The base of Zauberlehrling's house rules. It adds these hooks to those of every game.

    ``state.seat`` is always the seat whose turn it is.
    """

    def dice(self, dice: Dice[int], state: ZauberlehrlingState) -> Dice[int]:
        """Change the dice, whose sum is the roll. ``state.phase`` says whom the roll is for."""
        return dice

    def pearls(self, pearls: Bag[Pearl]) -> Bag[Pearl]:
        """Change the bag of pearls. It is asked once, when the ruleset is built."""
        return pearls

    def magic_seats(self, seats: tuple[int, ...], state: ZauberlehrlingState) -> tuple[int, ...]:
        """Change who draws in a general magic. If nobody would, everybody does."""
        return seats

    def landing(self, square: int | None, pips: int, state: ZauberlehrlingState) -> int | None:
        """Change where a roll takes the apprentice. ``None`` stays put, and is no landing."""
        return square

    def gnome_route(
        self, route: tuple[Square, ...], state: ZauberlehrlingState
    ) -> tuple[Square, ...]:
        """Change the squares that one move of the gnome enters. An empty route is no move."""
        return route

    def gnome_chases(self, chases: bool, state: ZauberlehrlingState) -> bool:
        """Decide whether the gnome must head for the holder."""
        return chases

    def extra_gnome_roll(self, offered: bool, state: ZauberlehrlingState) -> bool:
        """Decide whether the player may roll for the gnome again, after a move with no catch."""
        return offered

    def caught_square(self, square: int, state: ZauberlehrlingState) -> int:
        """Move a holder whom the gnome has caught. It is no landing."""
        return square

    def plays_again(self, again: bool, state: ZauberlehrlingState) -> bool:
        """Decide whether a seat whose turn would end starts over, within the same turn."""
        return again
