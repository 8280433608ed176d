"""SVG and text canvases that know no board."""

from ._svg import Point, Svg, seat_colour
from ._text import TextCanvas, printable

__all__ = ["Point", "Svg", "TextCanvas", "printable", "seat_colour"]
