"""The bounds that a game declares for the numbers of its encoding."""

from __future__ import annotations

import math
from collections.abc import Collection
from numbers import Real
from typing import Any

from ...errors import OptionError, quoted


def encoding_bounds(rules: Any, size: int) -> list[tuple[float, float]]:
    """Return a pair for each number. A base's bounds say nothing of a subclass's own ``encode``."""
    nearest = next(
        (vars(cls) for cls in type(rules).__mro__ if {"encode", "encoding_bounds"} & {*vars(cls)}),
        (),
    )
    if "encoding_bounds" not in nearest:
        return [(-math.inf, math.inf)] * size
    declared = rules.encoding_bounds
    pairs = [declared] * size if _is_range(declared) else declared
    if not isinstance(pairs, Collection) or len(pairs) != size or not all(map(_is_range, pairs)):
        raise OptionError(
            f"encoding_bounds of {rules.name} must be (low, high), or {size} such pairs,"
            f" not {quoted(declared)}"
        )
    return list(pairs)


def _is_range(pair: Any) -> bool:
    if not isinstance(pair, Collection) or len(pair) != 2:
        return False
    low, high = pair
    return isinstance(low, Real) and isinstance(high, Real) and float(low) <= float(high)
