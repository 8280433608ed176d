"""What stands on a board in a picture."""

from __future__ import annotations

import enum
import math
from collections.abc import Collection, Set
from typing import NamedTuple

from ._svg import Point, Svg, seat_colour
from ._text import printable

_NEUTRAL = "#3d3f58"


class Piece(NamedTuple):
    """How a piece looks, for the ``to_svg`` and ``to_text`` of any board.

    A board's ``pieces`` map each place to what stands there. A whole number is a seat's piece,
    in that seat's colour. A ``Piece`` has a label and a colour of its own. A list, tuple, set or
    bag is several pieces, and ``None`` is none. Anything else is labelled with its ``str``.

    >>> from boardgames_core.primitives import SquareGrid
    >>> print(SquareGrid(3, 1).to_text({"a1": 0, "a3": Piece("K", "darkred")}))
      1 2 3
    a 0 . K
    """

    label: str
    """A character or two. It is all that a text picture shows."""
    colour: str = _NEUTRAL
    """A colour that is dark enough to carry white text."""


def pieces_in(value: object) -> list[Piece]:
    """Return the looks of what stands on one place."""
    if value is None:
        return []
    if isinstance(value, Piece):
        return [value]
    if isinstance(value, enum.Enum):
        return [Piece(value.value if isinstance(value.value, str) else value.name)]
    if isinstance(value, int) and not isinstance(value, bool):
        return [Piece(str(value), seat_colour(value))]
    # A named tuple is one thing with fields, and not a heap of things.
    if isinstance(value, str) or not isinstance(value, Collection) or hasattr(value, "_fields"):
        return [Piece(str(value))]
    pieces = [piece for each in value for piece in pieces_in(each)]
    return sorted(pieces) if isinstance(value, Set) else pieces


def pieces_text(value: object) -> str:
    """Return the labels of what stands on one place, with commas if any is longer than 1."""
    labels = [printable(piece.label) for piece in pieces_in(value)]
    return ("," if any(len(label) > 1 for label in labels) else "").join(labels)


def draw_pieces(svg: Svg, centre: Point, value: object, room: float) -> None:
    """Draw what stands on one place, in rows, about ``room`` units each way from its middle."""
    pieces = pieces_in(value)
    columns = math.ceil(math.sqrt(len(pieces)))
    for number, piece in enumerate(pieces):
        radius = room if columns == 1 else 1.25 * room / columns
        row, column = divmod(number, columns)
        beside, rows = min(columns, len(pieces) - row * columns), math.ceil(len(pieces) / columns)
        at = (
            centre[0] + radius * (2 * column + 1 - beside),
            centre[1] + radius * (2 * row + 1 - rows),
        )
        svg.token(at, piece.label, piece.colour, radius=radius)
