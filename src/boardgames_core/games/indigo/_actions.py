"""Indigo's actions and their notation."""

from __future__ import annotations

import re

import attrs

from boardgames_core.drawing import Svg
from boardgames_core.engine import Action, Message, View, spelt
from boardgames_core.errors import NotationError, quoted
from boardgames_core.primitives import PathTile

from ._words import tile_words


def _as_cell(cell: str) -> str:
    name = str(cell).strip().lower()
    return cell if type(cell) is str and cell == name else name  # a grid knows its own fastest


def _check_cell(_: object, __: object, cell: str) -> None:
    if not re.fullmatch(r"[a-z][0-9]{1,3}", cell):
        raise NotationError(
            Message(
                "indigo.not-a-cell",
                "a cell is a letter and a number, like e4, not {text}",
                text=quoted(cell),
            )
        )


def _as_tile(tile: PathTile | str) -> PathTile:
    if isinstance(tile, PathTile) and tile.sides == 6:
        return tile
    return PathTile.parse(str(tile), sides=6)


def _as_shape(tile: PathTile | str) -> PathTile:
    return _as_tile(tile).shape


@spelt("{cell} {tile}")
@attrs.frozen
class Place(Action):
    """Lay a tile.

    >>> print(Place("e4", "53-20-41"))
    e4 02-14-35
    """

    cell: str = attrs.field(converter=_as_cell, validator=_check_cell)
    """Where it goes."""
    tile: PathTile = attrs.field(converter=_as_tile)
    """Its routes, as they lie."""

    def words_for(self, view: View) -> str:
        words = Message("indigo.lay", "lay the tile on {cell}", cell=self.cell)
        return words.with_forms(brief=Message("indigo.lay-here", "lay the tile here"))

    def turnings(self) -> tuple[Place, ...]:
        return tuple(dict.fromkeys(Place(self.cell, self.tile.rotated(by)) for by in range(6)))

    def sketch(self, svg: Svg) -> None:
        self.tile.draw(svg, self.cell, fill="#9c3030")


@spelt("draw {tile}")
@attrs.frozen
class Draw(Action):
    """A tile comes out of the bag, by chance: ``draw 02-14-35``."""

    tile: PathTile = attrs.field(converter=_as_shape)
    """Its shape. Any rotation is the same draw."""

    def words_for(self, view: View) -> str:
        return tile_words(self.tile)


def tidied(text: str) -> str:
    """Return typed text with its cell as one word: ``e 04: 02-14-35`` as ``e4 02-14-35``."""
    return re.sub(r"^([a-z]) ?0*([0-9]+)[ ,:]+", r"\1\2 ", text)
