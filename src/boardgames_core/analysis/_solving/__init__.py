"""Exact win shares under best play. docs/solver.md gives the method and its proof."""

from ._solution import Solution, SolvedBot
from ._solve import solve

__all__ = ["Solution", "SolvedBot", "solve"]
