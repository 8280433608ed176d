"""Tiles whose edges must match their neighbours'."""

from __future__ import annotations

import functools
import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import final
from unicodedata import normalize

from ...drawing import Point, Svg
from ...errors import NotationError, OptionError, check_int, quoted
from .._listing import listed

_WORD = re.compile(r"([^\W\d_]+)([0-9]{0,3})")


@final
@functools.total_ordering
class EdgeTile:
    """A square or hexagonal tile with a kind of land at each edge, such as road or town.

    Sides are numbered clockwise, from north on a square and from north-east on a hexagon. Edges of
    one kind are joined across the tile, unless they carry different numbers: ``town1`` and
    ``town2`` are two towns. ``str`` gives the notation, which :meth:`parse` reads.

    An edge has one kind along its whole length, so the strips of field on either side of a road are
    not regions.

    :param edges: 4 or 6 words, one for each side. Each is letters, and perhaps then a number.
    :param mark: a word for something that is printed on the tile, such as ``"inn"``.
    :raises OptionError: for another number of edges, or a word of another form.

    >>> tile = EdgeTile(["town", "road", "field", "road"])
    >>> print(tile.rotated(1))
    road-town-road-field
    >>> tile.parts, EdgeTile(["town1", "field", "town2", "field"]).parts
    (((0,), (1, 3), (2,)), ((0,), (1, 3), (2,)))
    """

    __slots__ = ("_edges", "_parts", "_words", "_mark", "_text", "_turns")

    def __init__(self, edges: Iterable[str], *, mark: str = "") -> None:
        if isinstance(edges, str) or not isinstance(edges, Iterable):
            raise OptionError(
                f"edges are a list of words; for text write EdgeTile.parse({quoted(edges)})"
            )
        given = [_kind_and_number(word) for word in listed("edges", edges, 100)]
        if len(given) not in (4, 6):
            raise OptionError(f"a tile has 4 edges or 6, not {len(given)}")
        if mark != "" and not (isinstance(mark, str) and mark.isalnum()):
            raise OptionError(f"a tile's mark is one word, not {quoted(mark)}")
        parts: dict[tuple[str, str], list[int]] = {}
        for side, word in enumerate(given):
            parts.setdefault(word, []).append(side)
        self._edges = tuple(kind for kind, _ in given)
        self._parts = tuple(map(tuple, parts.values()))
        # Parts are numbered in the order that they come, so that equal tiles have equal text.
        alike = {kind: [word for word in parts if word[0] == kind] for kind in self._edges}
        self._words = tuple(
            f"{kind}{alike[kind].index((kind, number)) + 1 if alike[kind][1:] else ''}"
            for kind, number in given
        )
        self._mark = mark.lower()
        self._text = "-".join(self._words) + (f"+{self._mark}" if mark else "")
        self._turns: tuple[EdgeTile, ...] = ()

    @staticmethod
    def parse(text: str) -> EdgeTile:
        """Return the tile that some text spells, in any letter case.

        :param text: the edges, with hyphens, commas or spaces between. ``+`` adds a mark.
        :raises NotationError: if it is no tile.

        >>> EdgeTile.parse("Road1, road2, road3, field + inn")
        EdgeTile.parse('road1-road2-road3-field+inn')
        """
        if not isinstance(text, str):
            raise NotationError(f"a tile is read from text, not {quoted(text)}")
        edges, _, mark = text.partition("+")
        try:
            return EdgeTile(re.findall(r"[^-\s,\u2010-\u2015\u2212]+", edges), mark=mark.strip())
        except OptionError as error:
            raise NotationError(f"cannot read {quoted(text)} as a tile: {error}") from None

    @property
    def sides(self) -> int:
        """How many sides it has: 4 or 6."""
        return len(self._edges)

    @property
    def edges(self) -> tuple[str, ...]:
        """The kind at each side, without its number."""
        return self._edges

    @property
    def parts(self) -> tuple[tuple[int, ...], ...]:
        """The groups of sides that are joined across the tile. Each side is in one."""
        return self._parts

    @property
    def mark(self) -> str:
        """What is printed on it, or ``""``."""
        return self._mark

    def rotated(self, sides: int = 1) -> EdgeTile:
        """Return the tile turned clockwise.

        :param sides: by how many sides. A negative number turns it the other way.
        :raises OptionError: if that is no whole number.

        >>> print(EdgeTile.parse("town-field-field-field").rotated(-1))
        field-field-field-town
        """
        if type(sides) is not int:
            sides = check_int("a turn", sides, -(10**9), 10**9)
        if not self._turns:
            words = self._words
            turned = (words[-by:] + words[:-by] for by in range(len(words)))
            self._turns = tuple(EdgeTile(each, mark=self._mark) for each in turned)
        return self._turns[sides % len(self._edges)]

    @property
    def rotations(self) -> tuple[EdgeTile, ...]:
        """The distinct ways that it can lie. Number ``n`` is the tile turned by ``n`` sides."""
        return tuple(dict.fromkeys(map(self.rotated, range(len(self._edges)))))

    @property
    def shape(self) -> EdgeTile:
        """The rotation whose text sorts first, which stands for the tile however it lies."""
        return min(self.rotations)

    def draw(
        self,
        svg: Svg,
        centre: Point | Hashable,
        *,
        colours: Mapping[str, str] | None = None,
        lines: Collection[str] = (),
    ) -> None:
        """Draw the tile, 60 units wide.

        :param svg: the picture to draw on.
        :param centre: where its middle goes: a point, or a place of the picture.
        :param colours: a colour for each kind. The first is the ground, on which the others lie.
            A kind without one gets a colour that depends on its name.
        :param lines: the kinds that are drawn as lines, as roads and rivers are.

        >>> svg = Svg(80, 80)
        >>> tile = EdgeTile.parse("town-road-field-road")
        >>> tile.draw(svg, (40, 40), colours={"field": "wheat", "road": "grey"}, lines=["road"])
        """
        from ._edge_pictures import draw_tile

        draw_tile(svg, svg._at(centre), self._edges, self._parts, self._mark, colours or {}, lines)

    def to_text(self) -> str:
        """Return the tile as a box, with a letter of each edge's kind.

        In the middle stands the mark, or ``x`` if the tile keeps edges of one kind apart.

        >>> print(EdgeTile.parse("town-road-field-road").to_text())
        +--t--+
        r     r
        +--f--+
        """
        from ._edge_pictures import letters_for, tiles_text

        alone = {(0, 0): (self._edges, self._sign())}
        return str(tiles_text(alone, (), self.sides, letters_for(self._edges)))

    def _sign(self) -> str:
        return self._mark[:3] or "x" * (len(self._parts) > len(set(self._edges)))

    def _part_of(self, side: int) -> Sequence[int]:
        return next(part for part in self._parts if side in part)

    def _json(self) -> str:
        return self._text

    def __eq__(self, other: object) -> bool:
        return self._text == other._text if isinstance(other, EdgeTile) else NotImplemented

    def __lt__(self, other: EdgeTile) -> bool:
        return self._text < other._text if isinstance(other, EdgeTile) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[object, ...]:
        return EdgeTile.parse, (self._text,)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"EdgeTile.parse({self._text!r})"

    def _repr_svg_(self) -> str:
        svg = Svg(80, 80, title=self._text)
        self.draw(svg, (40, 40))
        return str(svg)


def _kind_and_number(word: object) -> tuple[str, str]:
    found = _WORD.fullmatch(normalize("NFKC", word).lower()) if isinstance(word, str) else None
    if found is None:
        raise OptionError(f"an edge is a word such as 'road' or 'town2', not {quoted(word)}")
    return found[1], found[2]
