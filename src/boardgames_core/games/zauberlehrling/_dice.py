"""The die, and the odds of a roll with any dice."""

from __future__ import annotations

import functools

from boardgames_core.engine import Action
from boardgames_core.primitives import Dice, Die, Distribution

from ._actions import DieResult

ONE_DIE = Dice([Die(6)])

die_result = functools.lru_cache(maxsize=1024, typed=True)(DieResult)


def roll_odds(dice: Dice[int]) -> Distribution[Action]:
    """Return the odds of the sum of some dice."""
    # Equal dice may list their faces in another order, which decides what a seed rolls.
    return _roll_odds(dice, tuple(tuple(map(repr, die.odds)) for die in dice))


@functools.lru_cache(maxsize=256)
def _roll_odds(
    dice: Dice[int], faces_in_order: tuple[tuple[str, ...], ...]
) -> Distribution[Action]:
    return dice.total.map(die_result)


ONE_DIE_ODDS = roll_odds(ONE_DIE)
