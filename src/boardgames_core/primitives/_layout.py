"""Tiles laid on a grid, and the routes across them."""

from __future__ import annotations

import enum
from collections.abc import Iterator, Mapping
from typing import NamedTuple, final

from ..drawing import Point, Svg, TextCanvas
from ..errors import OptionError, check_int, quoted
from ._cells import CellSet, masked
from ._grids import Grid, checked_grid
from ._tile_svg import port_point
from ._tiles import PathTile
from ._wiring import FREE, TILES, Wire, wiring_of

_new = object.__new__
_new_tuple = tuple.__new__


class RouteEnd(enum.Enum):
    """How a :class:`Route` ends."""

    OPEN = "open"
    """At a port that faces a free cell."""
    RIM = "rim"
    """At a port that faces no cell."""
    DEAD_END = "dead-end"
    """At a port that faces a tile with no route from there."""
    LOOP = "loop"
    """Back at the port where it began."""


_OPEN, _RIM, _DEAD_END, _LOOP = RouteEnd


class Route(NamedTuple):
    """The way from a port to the end of its route, from :meth:`Layout.follow`."""

    end: RouteEnd
    """What stopped it."""
    cell: str
    """The last cell that it crossed, or the one where it began."""
    port: int
    """The port of that cell at which it stops."""
    steps: tuple[tuple[str, int], ...]
    """Each cell crossed, in order, with the port by which the route leaves it."""


@final
class Layout(Mapping[str, PathTile]):
    """Path tiles laid on a grid: an immutable mapping of cell to tile.

    >>> from boardgames_core.primitives import SquareGrid
    >>> straight = PathTile.parse("02-13")
    >>> layout = Layout(SquareGrid(3)).lay("a1", straight).lay("a2", straight)
    >>> route = layout.follow("a1", 1)
    >>> route.end, route.cell, route.port
    (<RouteEnd.OPEN: 'open'>, 'a2', 1)
    """

    __slots__ = ("_wiring", "_tiles", "_free")

    def __init__(
        self, grid: Grid, tiles: Mapping[str, PathTile] | None = None, ports_per_side: int = 1
    ) -> None:
        ports = check_int("ports_per_side", ports_per_side, 1, 100)
        self._wiring = wiring_of(checked_grid(grid), ports)
        self._tiles = FREE * len(grid)
        self._free = (1 << len(grid)) - 1
        for cell, tile in (tiles or {}).items():
            laid = self.lay(cell, tile)
            self._tiles, self._free = laid._tiles, laid._free

    @property
    def grid(self) -> Grid:
        """The grid under the tiles."""
        return self._wiring.grid

    @property
    def free(self) -> CellSet:
        """The cells without a tile."""
        return masked(self._wiring.grid, self._free)

    @property
    def occupied(self) -> CellSet:
        """The cells with a tile."""
        return masked(self._wiring.grid, ~self._free & (1 << len(self._tiles)) - 1)

    def is_free(self, cell: str) -> bool:
        """Say whether the grid has this cell, with no tile on it."""
        number = self._wiring.index.get(cell)
        return number is not None and self._tiles[number] == FREE

    def lay(self, cell: str, tile: PathTile) -> Layout:
        """Return the layout with one more tile.

        :raises OptionError: if the cell is unknown or occupied, or the tile does not fit it.
        """
        wiring = self._wiring
        number = wiring.index[cell if cell in wiring.index else wiring.grid._known(cell)]
        tiles = self._tiles
        if tiles[number] != FREE:
            raise OptionError(f"{cell} already has a tile")
        code = wiring.codes.get(tile) or wiring.code(tile)
        layout = _new(Layout)
        layout._wiring = wiring
        layout._tiles = f"{tiles[:number]}{code}{tiles[number + 1 :]}"
        layout._free = self._free ^ 1 << number
        return layout

    def without(self, cell: str) -> Layout:
        """Return the layout with no tile on ``cell``."""
        self.grid._known(cell)
        tiles = {other: tile for other, tile in self.items() if other != cell}
        return Layout(self.grid, tiles, self._wiring.per_side)

    def facing(self, cell: str, port: int) -> tuple[str, int] | None:
        """Return the cell and the port across from a port, or ``None`` at the rim."""
        _, number, entry = self._wire(cell, port)
        return None if number < 0 else (self._wiring.cells[number], entry)

    def follow(self, cell: str, port: int) -> Route:
        """Leave ``cell`` by ``port``, and follow the route there to its end.

        To start by crossing a tile, as a piece that comes in from the rim does, use :meth:`enter`.
        """
        wires, tiles = self._wiring.wires, self._tiles
        start, number, entry = self._wiring.by_name.get((cell, port)) or self._wire(cell, port)
        step, steps, end = start, [], _RIM
        while number >= 0:
            code = tiles[number]
            if code == FREE:
                end = _OPEN
                break
            way_out = TILES[code]._exits[entry]
            if way_out is None:
                end = _DEAD_END
                break
            step, number, entry = wires[number][way_out]
            steps.append(step)
            if step is start:
                end = _LOOP
                break
        return _new_tuple(Route, (end, step[0], step[1], tuple(steps)))

    def enter(self, cell: str, port: int) -> Route:
        """Come into ``cell`` by ``port``, cross its tile, and follow the route to its end.

        :raises OptionError: if the cell has no tile.
        """
        self._wire(cell, port)
        if cell not in self:
            raise OptionError(f"{cell} has no tile to cross")
        way_out = self[cell].exit(port)
        if way_out is None:
            return Route(_DEAD_END, cell, port, ())
        route = self.follow(cell, way_out)
        if route.end is _LOOP:  # its last step is this tile once more
            steps = (route.steps[-1], *route.steps[:-1])
            return Route(_LOOP, *steps[-1], steps)
        return route._replace(steps=((cell, way_out), *route.steps))

    def to_svg(self, *, margin: float = 24, title: str = "") -> Svg:
        """Start a picture with the tiles, and the names of the free cells."""
        svg = self.grid.to_svg(margin=margin, title=title)
        for cell, tile in self.items():
            tile.draw(svg, self.grid.point(cell))
        return svg

    def svg_point(self, cell: str, port: int, *, beyond: float = 0) -> Point:
        """Return the place of a port in :meth:`to_svg`, or the place ``beyond`` units outside."""
        self._wire(cell, port)
        grid = self.grid
        return port_point(grid.point(cell), port, grid.sides, self._wiring.per_side, beyond)

    def to_text(self) -> TextCanvas:
        """Start a text picture with the routes, and the names of the free cells.

        Routes are drawn for hexagons with one port a side and squares with one or two. Any
        other tile shows as ``#``.
        """
        from ._tile_text import sketch

        canvas = TextCanvas()
        for cell in self.grid:
            x, y = self.text_point(cell)
            canvas.place(cell, (x, y))
            if cell not in self:
                canvas.put((x - 1, y), cell)
            elif lines := sketch(self._shown_exits(cell), self.grid.sides):
                canvas.put(self._text_corner(cell), lines)
            else:
                canvas.put((x, y), "#")
        return canvas

    def text_point(self, cell: str, port: int | None = None) -> tuple[int, int]:
        """Return the middle of a cell in :meth:`to_text`, or the spot just outside a port."""
        from ._tile_text import box

        x, y = self._text_corner(cell)
        width, height = self._text_size()
        shape = box(self.grid.sides, self._wiring.per_side)
        if port is None or shape is None:
            return x + (width - 1) // 2, y + (height - 1) // 2
        self._wire(cell, port)
        dx, dy = shape.outside(port)
        return x + dx, y + dy

    def _shown_exits(self, cell: str) -> tuple[int | None, ...]:
        """Mark each dead end at the rim as its own exit: nothing gets there, so it is not drawn."""
        return tuple(
            port if end is None and self.facing(cell, port) is None else end
            for port, end in enumerate(self[cell]._exits)
        )

    def _text_size(self) -> tuple[int, int]:
        from ._tile_text import box

        shape = box(self.grid.sides, self._wiring.per_side)
        return (4, 2) if shape is None else (shape.width, shape.height)

    def _text_corner(self, cell: str) -> tuple[int, int]:
        (x, y), (width, height) = self.grid.coordinates(cell), self._text_size()
        return width * x + (width // 2 * y if self.grid.sides == 6 else 0), height * y

    def _wire(self, cell: str, port: int) -> Wire:
        wire = self._wiring.by_name.get((cell, port))
        if wire is None:
            last = len(self._wiring.wires[self._wiring.index[self.grid._known(cell)]]) - 1
            raise OptionError(f"a port is a number from 0 to {last}, not {quoted(port)}")
        return wire

    def __getitem__(self, cell: str) -> PathTile:
        tile = TILES.get(self._tiles[self._wiring.index[cell]])
        if tile is None:
            raise KeyError(cell)
        return tile

    def __contains__(self, cell: object) -> bool:
        number = self._wiring.index.get(cell) if isinstance(cell, str) else None
        return number is not None and self._tiles[number] != FREE

    def __iter__(self) -> Iterator[str]:
        return iter(self.occupied)

    def __len__(self) -> int:
        return len(self._tiles) - self._free.bit_count()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Layout):
            return super().__eq__(other)
        same_ports = self._wiring.per_side == other._wiring.per_side
        return self._tiles == other._tiles and self.grid == other.grid and same_ports

    def __hash__(self) -> int:
        return hash(self._tiles)

    def __reduce__(self) -> tuple[object, ...]:
        return Layout, (self.grid, dict(self), self._wiring.per_side)

    def __repr__(self) -> str:
        ports = f", {self._wiring.per_side}" if self._wiring.per_side > 1 else ""
        return f"Layout({self.grid!r}, {dict(self)}{ports})"

    def _repr_svg_(self) -> str:
        return str(self.to_svg())
