"""Hexagonal and square grids."""

from __future__ import annotations

import math
from collections.abc import Hashable, Mapping, Sequence
from string import ascii_lowercase

from ..drawing import Point, Svg
from ..errors import OptionError, UnknownNameError, check_int, quoted
from ._graph import BoardGraph
from ._tile_svg import CELL_WIDTH, draw_free_cell, outline


class Grid(BoardGraph[str]):
    """What :class:`HexGrid` and :class:`SquareGrid` share. Build one of those.

    A grid is a graph of named cells. The edges of a cell are numbered clockwise, and each
    labels the step to the neighbour behind it.
    """

    __slots__ = ("_coordinates", "_cells", "_index", "_around", "_sides", "_shifts")

    def __init__(
        self, coordinates: Mapping[str, tuple[int, int]], steps: Sequence[tuple[int, int]]
    ) -> None:
        self._coordinates = dict(coordinates)
        self._cells = {place: cell for cell, place in coordinates.items()}
        self._index = {cell: number for number, cell in enumerate(coordinates)}
        self._sides = len(steps)
        self._around = {
            cell: tuple(self._cells.get((x + dx, y + dy)) for dx, dy in steps)
            for cell, (x, y) in coordinates.items()
        }
        edges = (
            (cell, neighbour, edge)
            for cell, around in self._around.items()
            for edge, neighbour in enumerate(around)
            if neighbour is not None
        )
        super().__init__(edges, nodes=coordinates, directed=True)
        # For CellSet: the cells whose bit, shifted by each amount, lands on a neighbour's.
        self._shifts: dict[int, int] = {}
        for cell, neighbour, _ in self.edges:
            shift = self._index[neighbour] - self._index[cell]
            self._shifts[shift] = self._shifts.get(shift, 0) | 1 << self._index[cell]

    @property
    def sides(self) -> int:
        """How many edges a cell has."""
        return self._sides

    def coordinates(self, cell: str) -> tuple[int, int]:
        """Return a cell's coordinates."""
        return self._coordinates[self._known(cell)]

    def cell_at(self, x: int, y: int) -> str | None:
        """Return the cell with these coordinates, or ``None`` off the grid."""
        return self._cells.get((x, y))

    def neighbour(self, cell: str, edge: int) -> str | None:
        """Return the cell behind an edge, or ``None`` at the rim. Edge numbers wrap round."""
        return self._around[self._known(cell)][edge % self._sides]

    def point(self, cell: str) -> Point:
        """Return the middle of a cell in SVG pictures, where a cell is 60 units wide."""
        x, y = self.coordinates(cell)
        if self._sides == 6:
            return CELL_WIDTH * (x + y / 2), CELL_WIDTH * y * math.sqrt(3) / 2
        return CELL_WIDTH * x, CELL_WIDTH * y

    def outline(self, cell: str) -> tuple[Point, ...]:
        """Return a cell's corners in SVG pictures. Edge ``e`` begins at corner ``e``."""
        return outline(self.point(cell), self._sides)

    def to_svg(self, *, margin: float = 24, title: str = "") -> Svg:
        """Start a picture with every cell and its name."""
        xs, ys = zip(*(corner for cell in self for corner in self.outline(cell)), strict=True)
        left, top = min(xs) - margin, min(ys) - margin
        width, height = max(xs) + margin - left, max(ys) + margin - top
        svg = Svg(width, height, origin=(left, top), title=title or repr(self))
        for cell in self:
            draw_free_cell(svg, self.point(cell), self._sides, cell)
            svg.place(cell, self.outline(cell))
        return svg

    def _known(self, node: str) -> str:
        if node not in self._index:
            raise UnknownNameError.among("cell", node, self._index)
        return node

    def _repr_svg_(self) -> str:
        return str(self.to_svg())


class HexGrid(Grid):
    """A hexagon of pointy-top hexagonal cells, with a radius from 0 to 12.

    Coordinates are axial, ``(q, r)``, from the centre; ``r`` counts rows down. A name such as
    ``e5`` has a letter for the row, then ``q + radius + 1``. Edge 0 faces north-east.

    >>> grid = HexGrid(4)
    >>> len(grid), grid.cell_at(0, 0), grid.neighbour("e5", 0), grid.distance("a5", "i5")
    (61, 'e5', 'd6', 8)
    """

    __slots__ = ("_radius",)

    def __init__(self, radius: int) -> None:
        self._radius = check_int("a hex grid's radius", radius, 0, 12)
        span = range(-radius, radius + 1)
        cells = {
            f"{ascii_lowercase[r + radius]}{q + radius + 1}": (q, r)
            for r in span
            for q in span
            if abs(q + r) <= radius
        }
        super().__init__(cells, ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1)))

    @property
    def radius(self) -> int:
        """The steps from the centre to the rim."""
        return self._radius

    def _key(self) -> Hashable:
        return self._radius

    def __reduce__(self) -> tuple[object, ...]:
        return HexGrid, (self._radius,)

    def __repr__(self) -> str:
        return f"HexGrid({self._radius})"


class SquareGrid(Grid):
    """A rectangle of square cells, up to 26 each way. It is a square unless ``height`` is given.

    Coordinates are ``(column, row)`` from the top left. A cell's name is its row's letter and
    its column's number, from ``a1``. Edges 0 to 3 run clockwise from north.

    >>> SquareGrid(3, 2).neighbours("a1")
    ('a2', 'b1')
    """

    __slots__ = ("_size",)

    def __init__(self, width: int, height: int | None = None) -> None:
        width = check_int("a square grid's width", width, 1, 26)
        height = width if height is None else check_int("a square grid's height", height, 1, 26)
        self._size = width, height
        cells = {
            f"{ascii_lowercase[row]}{column + 1}": (column, row)
            for row in range(height)
            for column in range(width)
        }
        super().__init__(cells, ((0, -1), (1, 0), (0, 1), (-1, 0)))

    @property
    def width(self) -> int:
        """The number of columns."""
        return self._size[0]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self._size[1]

    def _key(self) -> Hashable:
        return self._size

    def __reduce__(self) -> tuple[object, ...]:
        return SquareGrid, self._size

    def __repr__(self) -> str:
        return f"SquareGrid{self._size}"


def checked_grid(grid: Grid) -> Grid:
    """Refuse another kind of board where a grid is meant."""
    if not isinstance(grid, Grid):
        raise OptionError(f"cells lie on a HexGrid or a SquareGrid, not on {quoted(grid)}")
    return grid


def check_same_grid(one: Grid, other: Grid) -> None:
    """Refuse to mix the cells of two grids, where the same bit means another cell."""
    if one != other:
        raise OptionError(f"cells of {one!r} do not go with cells of {other!r}")
