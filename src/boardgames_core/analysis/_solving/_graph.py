"""A game with its rules taken away: numbered positions, and the ways between them."""

from __future__ import annotations

from typing import NamedTuple

import attrs

# The largest error of one operation on floats up to 1.
ROUNDING = 2.0**-53


class Odds(NamedTuple):
    """The odds of a chance step, in the order of its successors."""

    weights: tuple[int, ...]
    chances: tuple[float, ...]
    slack: float
    """More than rounding can add to a mean by these chances."""

    @staticmethod
    def of(weights: tuple[int, ...]) -> Odds:
        total = sum(weights)
        chances = tuple(weight / total for weight in weights)
        return Odds(weights, chances, (len(weights) + 3) * ROUNDING)


class Ending(NamedTuple):
    """The win shares of the two sides. In a game of one team, the second gets what is left."""

    first: float
    second: float


@attrs.frozen
class Graph:
    """The start is position 0."""

    kinds: list[int | Odds | Ending] = attrs.Factory(list)
    """By position: the side that chooses (0 or 1), the odds, or how the game has ended."""
    successors: list[tuple[int, ...]] = attrs.Factory(list)
