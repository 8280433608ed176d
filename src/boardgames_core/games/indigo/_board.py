"""Indigo's board, at any radius."""

from __future__ import annotations

import functools

import attrs

from boardgames_core.primitives import CellTable, HexGrid, PathTile

from ._actions import Place
from ._gems import WaitingGem


@attrs.frozen
class Gate:
    """One side of the board, between corners ``number`` and ``number + 1``."""

    number: int
    """From 0 to 5, clockwise from the upper right side."""
    cells: tuple[str, ...]
    """The cells along it."""

    @property
    def edges(self) -> tuple[int, int]:
        """The two edges of each of its cells that are exits."""
        return self.number, (self.number + 1) % 6


class Board:
    """The cells, corners and gates of a board, from ``rules.board``.

    >>> from boardgames_core.games.indigo import Indigo
    >>> board = Indigo().board
    >>> board.centre, board.corners[0], board.gate_at("b9")
    ('e5', 'a9', Gate(number=0, cells=('b9', 'c9', 'd9')))
    """

    grid: HexGrid
    """The cells."""
    centre: str
    """The cell of the centre's treasure tile."""
    corners: tuple[str, ...]
    """The cells of the other treasure tiles. Corner ``k`` lies beyond the centre's edge ``k``."""
    gates: tuple[Gate, ...]
    """The six gates."""

    def __init__(self, radius: int) -> None:
        grid = self.grid = HexGrid(radius)
        centre = self.centre = grid.nodes[len(grid) // 2]
        self.corners = tuple(grid.walk(centre, k, radius)[-1] for k in range(6))
        self.gates = tuple(
            Gate(k, grid.walk(corner, (k + 2) % 6, radius - 1))
            for k, corner in enumerate(self.corners)
        )
        self._gates = {cell: gate for gate in self.gates for cell in gate.cells}
        self._placements = Placements(self)
        # For each cell: its neighbours, each with its edge that faces the cell.
        self._entrances = {
            cell: {
                neighbour: (edge + 3) % 6
                for edge in range(6)
                if (neighbour := grid.neighbour(cell, edge)) is not None
            }
            for cell in grid
        }
        self._centre_edges = {cell: edge for edge, cell in enumerate(grid.neighbours(centre))}

    def gate_at(self, cell: str) -> Gate | None:
        """Return the gate that a cell has exits to, if any."""
        return self._gates.get(cell)

    def blocks_exits(self, cell: str, tile: PathTile) -> bool:
        """Say whether a route of the tile would join the two exits of the cell."""
        gate = self._gates.get(cell)
        return gate is not None and tile.exit(gate.number) == (gate.number + 1) % 6

    def _waiting_for(self, cell: str, gems: tuple[WaitingGem, ...]) -> list[WaitingGem]:
        """Return those of the gems that wait at an edge of the cell."""
        entrances, waiting = self._entrances[cell], []
        for gem in gems:
            if gem.cell in entrances and entrances[gem.cell] == gem.edge:
                waiting.append(gem)
        return waiting

    def __reduce__(self) -> tuple[object, ...]:
        return board_of, (self.grid.radius,)

    def __repr__(self) -> str:
        return f"Board({self.grid.radius})"

    def _repr_svg_(self) -> str:
        from ._picture import empty_board_svg

        return str(empty_board_svg(self))


class Placements(dict[PathTile, CellTable[Place]]):
    """For each shape that is asked about, every way to lay it that blocks no exits."""

    def __init__(self, board: Board) -> None:
        self._board = board
        # The same placements, to look one up by its cell and its tile. It gives the shape.
        self.shapes: dict[str, dict[PathTile, PathTile]] = {cell: {} for cell in board.grid}

    def __missing__(self, shape: PathTile) -> CellTable[Place]:
        def ways(cell: str) -> list[Place]:
            tiles = [tile for tile in shape.rotations if not self._board.blocks_exits(cell, tile)]
            self.shapes[cell].update(dict.fromkeys(tiles, shape))
            return [Place(cell, tile) for tile in tiles]

        return self.setdefault(shape, CellTable(self._board.grid, ways))


@functools.cache
def board_of(radius: int) -> Board:
    """Return the one board of a radius, so that rulesets share its tables."""
    return Board(radius)
