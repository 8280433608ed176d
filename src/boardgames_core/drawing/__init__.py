"""SVG and text canvases that know no board."""

from ._pieces import Piece
from ._svg import Point, Svg, SvgText, seat_colour
from ._text import TextCanvas, TextPicture, clipped, printable

__all__ = [
    "Piece",
    "Point",
    "Svg",
    "SvgText",
    "TextCanvas",
    "TextPicture",
    "clipped",
    "printable",
    "seat_colour",
]
