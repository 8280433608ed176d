"""The pearls, and the odds that their bag gives."""

from __future__ import annotations

import enum

from boardgames_core.engine import Action
from boardgames_core.errors import OptionError
from boardgames_core.primitives import Bag, Distribution

from ._actions import RedPearl


class Pearl(enum.StrEnum):
    """A pearl in the bag."""

    RED = "red"
    """It brings the diamond."""
    WHITE = "white"
    """It brings nothing."""


def usual_pearls(players: int) -> Bag[Pearl]:
    """Return the bag for a number of players: a pearl for each, or four for two or fewer."""
    return Bag({Pearl.RED: 1, Pearl.WHITE: 3 if players <= 2 else players - 1})


def two_pearl_odds(bag: Bag[Pearl], seat: int) -> Distribution[Action]:
    """Return the odds when one seat draws two pearls."""
    return bag.draw_several(2).map(lambda hand: RedPearl(seat if Pearl.RED in hand else None))


def general_magic_odds(bag: Bag[Pearl], seats: tuple[int, ...], each: int) -> Distribution[Action]:
    """Return the odds when these seats all draw, given that exactly one of them has red."""

    def lucky(hands: tuple[Bag[Pearl], ...]) -> tuple[int, ...]:
        return tuple(seat for seat, hand in zip(seats, hands, strict=True) if Pearl.RED in hand)

    try:
        draws = bag.deal(*[each] * len(seats)).map(lucky).condition(lambda found: len(found) == 1)
    except OptionError:
        pearls = " and ".join(f"{n} {pearl}" for pearl, n in bag.counts.items()) or "no"
        raise OptionError(
            f"general magic cannot be played with {pearls} pearls: when {len(seats)} seats draw"
            f" {each} each, it must be possible that exactly one has red"
        ) from None
    return Distribution({RedPearl(found[0]): draws[found] for found in sorted(draws)})
