"""Exact win shares under best play. docs/solving.md gives the method and its proof."""

from ._solution import Solution
from ._solve import solve

__all__ = ["Solution", "solve"]
