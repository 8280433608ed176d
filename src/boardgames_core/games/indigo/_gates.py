"""Indigo's gates."""

from __future__ import annotations

import attrs


@attrs.frozen
class Gate:
    """One side of the board, between corners ``number`` and ``number + 1``."""

    number: int
    """From 0 to 5, clockwise from the upper right side."""
    cells: tuple[str, ...]
    """The cells along it."""

    @property
    def edges(self) -> tuple[int, int]:
        """The two edges of each of its cells that are exits."""
        return self.number, (self.number + 1) % 6
