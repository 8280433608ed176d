"""SVG and text canvases that know no board."""

from ._svg import Point, Svg, SvgText, seat_colour
from ._text import TextCanvas, TextPicture, printable

__all__ = ["Point", "Svg", "SvgText", "TextCanvas", "TextPicture", "printable", "seat_colour"]
