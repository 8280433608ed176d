"""Indigo's actions and their notation."""

from __future__ import annotations

import re

import attrs

from boardgames_core.engine import Action
from boardgames_core.primitives import PathTile


def _as_cell(cell: str) -> str:
    name = str(cell).strip().lower()
    return cell if type(cell) is str and cell == name else name  # a grid knows its own fastest


def _as_tile(tile: PathTile | str) -> PathTile:
    return tile if isinstance(tile, PathTile) else PathTile.parse(tile, sides=6)


def _as_shape(tile: PathTile | str) -> PathTile:
    return _as_tile(tile).shape


@attrs.frozen
class Place(Action):
    """Lay a tile.

    >>> print(Place("e4", "53-20-41"))
    e4 02-14-35
    """

    cell: str = attrs.field(converter=_as_cell)
    """Where it goes."""
    tile: PathTile = attrs.field(converter=_as_tile)
    """Its routes, as they lie."""

    def __str__(self) -> str:
        return f"{self.cell} {self.tile}"


@attrs.frozen
class Draw(Action):
    """A tile comes out of the bag, by chance: ``draw 02-14-35``."""

    tile: PathTile = attrs.field(converter=_as_shape)
    """Its shape. Any rotation is the same draw."""

    def __str__(self) -> str:
        return f"draw {self.tile}"


def parse(text: str) -> Place | Draw | None:
    """Read an action, or return ``None`` if the text is not of either form."""
    if found := re.fullmatch(r"draw ?([0-9].*)", text):
        return Draw(found[1])
    if found := re.fullmatch(r"([a-z]) ?([0-9]{1,3})[ ,:]+([0-9].*)", text):
        return Place(f"{found[1]}{int(found[2])}", found[3])
    return None
