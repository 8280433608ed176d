"""Indigo's empty board in SVG."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

from boardgames_core.drawing import Svg, seat_colour
from boardgames_core.primitives import HexGrid

from ._gates import Gate

MARGIN = 34
TREASURE = "#59408f"


def empty_board_svg(grid: HexGrid, treasures: Iterable[str], gates: Sequence[Gate]) -> Svg:
    """Draw a board with no tiles, with each gate's own number on it."""
    svg = grid.to_svg(margin=MARGIN, title="Indigo board")
    for cell in treasures:
        svg.polygon(grid.outline(cell), fill=TREASURE, fill_opacity=0.3)
    draw_gates(svg, grid, gates, [(gate.number,) for gate in gates])
    return svg


def draw_gates(
    svg: Svg, grid: HexGrid, gates: Sequence[Gate], owners: Sequence[Sequence[int]]
) -> None:
    """Draw each exit in the colours of its owners."""
    for gate, seats in zip(gates, owners, strict=True):
        for cell in gate.cells:
            corners = grid.outline(cell)
            for side, edge in enumerate(gate.edges):
                # The exits of a shared gate take turns in colour, and each cell names all owners.
                colour = seat_colour(seats[side % len(seats)]) if seats else "grey"
                ends = corners[edge], corners[(edge + 1) % 6]
                svg.line(ends, stroke=colour, stroke_width=6, stroke_linecap="round")
            (x, y), (tip_x, tip_y) = grid.point(cell), corners[gate.edges[1]]
            reach = math.dist((x, y), (tip_x, tip_y))
            out_x, out_y = (tip_x - x) / reach, (tip_y - y) / reach
            for place, seat in enumerate(seats):
                aside = 20 * (place - (len(seats) - 1) / 2)
                spot = tip_x + 14 * out_x - aside * out_y, tip_y + 14 * out_y + aside * out_x
                svg.token(spot, str(seat), seat_colour(seat), radius=9.5)
