"""Shapes in SVG."""

from __future__ import annotations

from itertools import chain

from ...drawing import Point, Svg
from .._boards._tile_svg import CELL_WIDTH, middle, outline
from ._shape_art import Spots

_SIZE = 30
_MARGIN = 6


def _box(cells: Spots, sides: int) -> tuple[Point, Point]:
    """Return the middle of some cells as a grid draws them, and their width and height."""
    xs, ys = zip(*chain(*(outline(middle(cell, sides), sides) for cell in cells)), strict=True)
    centre = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    return centre, (max(xs) - min(xs), max(ys) - min(ys))


def shape_picture(cells: Spots, sides: int, colour: str, title: str) -> Svg:
    """Return a picture that just holds some cells, with a dot on the first."""
    (x, y), lengths = _box(cells, sides)
    width, height = (round(length * _SIZE / CELL_WIDTH) + 2 * _MARGIN for length in lengths)
    scale = _SIZE / CELL_WIDTH

    def moved(point: Point) -> Point:
        return width / 2 + (point[0] - x) * scale, height / 2 + (point[1] - y) * scale

    svg = Svg(width, height, title=title)
    for cell in cells:
        corners = map(moved, outline(middle(cell, sides), sides))
        svg.polygon(corners, fill=colour, stroke="white", stroke_width=_SIZE / 20)
    svg.circle(moved(middle(cells[0], sides)), _SIZE / 6, fill="white")
    return svg
