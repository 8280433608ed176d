"""Pieces that cover several cells, such as pentominoes."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Mapping
from typing import final

from ...drawing import Svg, TextPicture
from ...errors import NotationError, OptionError, check_int, quoted
from .._boards._cells import CellSet, masked
from .._boards._grids import Grid, checked_grid
from .._listing import listed
from ._shape_art import Spots, art_of, cells_in

_MOST_CELLS = 1000
_COLOUR = "#6f6b8f"


@final
class Shape:
    """A piece of several square or hexagonal cells, which can be turned, mirrored and laid.

    Its *handle* is the first cell of its top row. To lay a shape on a cell is to put its handle
    there. ``len`` counts its cells, and ``str`` gives its name, or else its text for :meth:`parse`.
    Two are equal if they have the same name and cells, and are turned alike.

    :param cells: their coordinates, as a grid has them. Only how they lie to each other counts.
    :param sides: 4 for squares, or 6 for hexagons.
    :param name: a word for it in a game's notation. It stays when the shape is turned.
    :raises OptionError: for no cells, over 1,000 or any more than 1,000 apart, for another number
        of sides, or for a name that is not one word.

    >>> corner = Shape([(5, 5), (5, 6), (6, 6)])
    >>> print(corner, corner.rotations[1], len(corner))
    #./## ##/#. 3
    """

    __slots__ = ("_cells", "_sides", "_name", "_hash", "_rotations", "_orientations")

    def __init__(self, cells: Iterable[tuple[int, int]], *, sides: int = 4, name: str = "") -> None:
        if isinstance(cells, str):
            raise OptionError(f"cells are coordinates; for text write Shape.parse({quoted(cells)})")
        if not isinstance(name, str) or (name and not name.replace("-", "").isalnum()):
            raise OptionError(f"a shape's name is one word, not {quoted(name)}")
        self._sides, self._name = _checked_sides(sides), name
        self._cells = _checked_cells(cells, self._sides)
        self._hash = hash((self._cells, self._sides, name))
        self._rotations: tuple[Shape, ...] = ()
        self._orientations: tuple[Shape, ...] = ()

    @staticmethod
    def parse(text: str, *, sides: int = 4, name: str = "") -> Shape:
        """Return the shape that some text draws, with ``#`` for a cell and ``.`` for a gap.

        Hexagons stand in every second column, and those of the next row in the columns between.

        :param text: the rows, with ``/`` or a line break between. They may all be indented.
        :param sides: 4 for squares, or 6 for hexagons.
        :param name: a word for it in a game's notation.
        :raises NotationError: if the text draws no shape.
        :raises OptionError: as the class does.

        >>> Shape.parse("###/.#.", name="T").cells
        ((0, 0), (1, 0), (2, 0), (1, 1))
        >>> Shape.parse("#.#/.#.", sides=6).cells
        ((0, 0), (1, 0), (0, 1))
        """
        if not isinstance(text, str):
            raise NotationError(f"a shape is read from text, not {quoted(text)}")
        return Shape(cells_in(text, _checked_sides(sides)), sides=sides, name=name)

    @property
    def cells(self) -> tuple[tuple[int, int], ...]:
        """The coordinates of its cells, row by row. The first is the handle, at ``(0, 0)``."""
        return self._cells

    @property
    def sides(self) -> int:
        """How many sides a cell has: 4 or 6."""
        return self._sides

    @property
    def name(self) -> str:
        """What it is called, or ``""``."""
        return self._name

    def _turned(self) -> Shape:
        """Return the shape turned clockwise by one side of a cell."""
        cells = ((-y, x + y if self._sides == 6 else x) for x, y in self._cells)
        return Shape(cells, sides=self._sides, name=self._name)

    def _mirrored(self) -> Shape:
        """Return the shape turned over, so that left and right change places."""
        cells = ((-x - y if self._sides == 6 else -x, y) for x, y in self._cells)
        return Shape(cells, sides=self._sides, name=self._name)

    @property
    def rotations(self) -> tuple[Shape, ...]:
        """Each different way to turn it, clockwise from how it is."""
        if not self._rotations:
            found = [self]
            while (turned := found[-1]._turned()) != self:
                found.append(turned)
            self._rotations = tuple(found)
        return self._rotations

    @property
    def orientations(self) -> tuple[Shape, ...]:
        """Its :attr:`rotations`, and then those of its mirror image if they are different."""
        if not self._orientations:
            self._orientations = tuple(dict.fromkeys(self.rotations + self._mirrored().rotations))
        return self._orientations

    def fits(self, free: CellSet) -> CellSet:
        """Return the cells on which it can be laid, turned as it is.

        :param free: the cells that it may cover.
        :raises OptionError: if they are no :class:`CellSet`, or have another number of sides.

        >>> from boardgames_core.primitives import SquareGrid
        >>> free = ~CellSet(SquareGrid(3, 2), ["a1"])
        >>> list(Shape.parse("##").fits(free))
        ['a2', 'b1', 'b2']
        """
        if not isinstance(free, CellSet):
            raise OptionError(f"fits takes a CellSet(grid, cells), not {quoted(free)}")
        slide = self._checked(free._grid)._masks.slide
        found = mask = free._mask
        for x, y in self._cells[1:]:
            found &= slide(-x, -y)(mask)
        return masked(free._grid, found)

    def at(self, grid: Grid, cell: str) -> CellSet:
        """Return the cells that it covers when it is laid on a cell.

        :param grid: the board.
        :param cell: where its handle lies.
        :raises OptionError: if it would reach over the rim or a hole, if the cell is unknown, or if
            the grid's cells have another number of sides.

        >>> from boardgames_core.primitives import SquareGrid
        >>> list(Shape.parse(".#/##").at(SquareGrid(3), "a2"))
        ['a2', 'b1', 'b2']
        """
        left, top = self._checked(grid).coordinates(cell)
        under = (grid.cell_at(left + x, top + y) for x, y in self._cells)
        covered = [name for name in under if name is not None]
        if len(covered) < len(self._cells):
            raise OptionError(f"on {cell}, the shape {self} would reach off the grid")
        return CellSet(grid, covered)

    def _checked(self, grid: Grid) -> Grid:
        if checked_grid(grid)._sides != self._sides:
            raise OptionError(f"the shape {self} has cells of {self._sides} sides, unlike {grid!r}")
        return grid

    def to_svg(self, *, colour: str = _COLOUR) -> Svg:
        """Return a picture of the shape alone.

        :param colour: a dark colour.

        >>> str(Shape.parse("##").to_svg()).count("<polygon")
        2
        """
        from ._shape_svg import shape_picture

        return shape_picture(self._cells, self._sides, colour, str(self))

    def to_text(self) -> TextPicture:
        """Return a picture of the shape for a terminal, which :meth:`parse` reads.

        >>> print(Shape.parse("###/.#.").to_text())
        # # #
        . # .
        """
        return TextPicture("\n".join(art_of(self._cells, self._sides, spaced=True)))

    def _art(self) -> str:
        return "/".join(art_of(self._cells, self._sides, spaced=False))

    def _keywords(self) -> dict[str, object]:
        given = {"sides": self._sides != 4 and self._sides, "name": self._name}
        return {key: value for key, value in given.items() if value}

    def _json(self) -> Mapping[str, object]:
        return {"name": self._name, "sides": self._sides, "cells": self._cells}

    def __len__(self) -> int:
        return len(self._cells)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shape):
            return NotImplemented
        return (self._name, self._cells, self._sides) == (other._name, other._cells, other._sides)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return functools.partial(Shape, sides=self._sides, name=self._name), (self._cells,)

    def __str__(self) -> str:
        return self._name or self._art()

    def __repr__(self) -> str:
        keywords = "".join(f", {key}={value!r}" for key, value in self._keywords().items())
        return f"Shape.parse({self._art()!r}{keywords})"

    def _repr_svg_(self) -> str:
        return str(self.to_svg())


def _checked_sides(sides: int) -> int:
    if sides not in (4, 6):
        raise OptionError(f"the cells of a shape have 4 sides or 6, not {quoted(sides)}")
    return int(sides)


def _checked_cells(cells: Iterable[tuple[int, int]], sides: int) -> Spots:
    """Return some coordinates row by row, counted from the first."""
    found = set()
    for spot in listed("cells", cells, _MOST_CELLS):
        if not isinstance(spot, tuple | list) or len(spot) != 2:
            raise OptionError(f"a cell's coordinates are (x, y), not {quoted(spot)}")
        x, y = (check_int("a coordinate", each, -(10**6), 10**6) for each in spot)
        found.add((y, x))
    if not found:
        raise OptionError("a shape needs a cell")
    # Hexagons have a third axis, so that a shape within the limit stays so when it is turned.
    for axis in zip(*((x, y, x + y if sides == 6 else 0) for y, x in found), strict=True):
        check_int("the span of a shape's cells", max(axis) - min(axis), 0, _MOST_CELLS)
    top, left = min(found)
    return tuple((x - left, y - top) for y, x in sorted(found))
