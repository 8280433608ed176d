"""Zauberlehrling's board, which is data."""

from __future__ import annotations

import enum
import functools
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

import attrs

from boardgames_core.engine import DataFile
from boardgames_core.errors import OptionError, check_int, quoted
from boardgames_core.primitives import BoardGraph, Overshoot, Track

T = TypeVar("T")

_LONGEST_TRACK = 500
_MOST_LINKS = 5000


class Colour(enum.StrEnum):
    """The colour of a track. They are in the order of the tracks."""

    YELLOW = "yellow"
    """Track 0."""
    RED = "red"
    """Track 1."""
    BLUE = "blue"
    """Track 2."""
    GREEN = "green"
    """Track 3."""


class Square(NamedTuple):
    """A place on the board."""

    track: int
    """The track's number."""
    square: int
    """The steps from its start."""

    def __str__(self) -> str:
        return f"{self.track},{self.square}"


def listed(what: str, items: Iterable[T], length: int | None = None) -> tuple[T, ...]:
    """Return a user's list as a tuple, or say that it is no list or of the wrong length."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise OptionError(f"{what} must be a list, not {quoted(items)}")
    found = tuple(items)
    if length is not None and len(found) != length:
        raise OptionError(f"{what} must have {length} items, not {quoted(items)}")
    return found


def _as_magic(squares: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({check_int("a magic square", n, 0) for n in listed("magic", squares)}))


@attrs.frozen
class Lane:
    """One track of a :class:`Board`."""

    finish: int
    """The number of its last square, from 1 to 500. The start is square 0."""
    magic: tuple[int, ...] = attrs.field(default=(), converter=_as_magic)
    """Its magic squares. The finish cannot be one."""

    def __attrs_post_init__(self) -> None:
        check_int("a track's finish", self.finish, 1, _LONGEST_TRACK)
        if self.magic and self.magic[-1] >= self.finish:
            raise OptionError(
                f"magic square {quoted(self.magic[-1])} must lie before the finish, {self.finish}"
            )


def _as_lanes(lanes: Iterable[Lane]) -> tuple[Lane, ...]:
    found = listed("tracks", lanes)
    check_int("the number of tracks", len(found), 2, len(Colour))
    for lane in found:
        if not isinstance(lane, Lane):
            raise OptionError(f"a track is a Lane, such as Lane(24, [7, 13]), not {quoted(lane)}")
    return found


def _as_rows(rows: Iterable[Sequence[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(listed("an item of beside", row) for row in listed("beside", rows))


def _as_links(
    links: Iterable[Sequence[Sequence[int]]],
) -> tuple[tuple[tuple[int, ...], ...], ...]:
    found = listed("links", links)
    check_int("the number of links", len(found), 0, _MOST_LINKS)
    return tuple(
        tuple(listed("a linked square", end, 2) for end in listed("a link", link, 2))
        for link in found
    )


@attrs.frozen(kw_only=True)
class Board(DataFile):
    """The tracks, and which of their squares adjoin. ``Board()`` is a design of our own.

    :raises OptionError: with the reason, if it cannot be played.

    >>> ring = Board(tracks=[Lane(12, magic=[5])] * 3, beside=[(0, 1), (1, 2), (2, 0)])
    >>> Board.loads(ring.dumps()) == ring
    True
    """

    tracks: tuple[Lane, ...] = attrs.field(
        default=(Lane(24, (7, 13, 19)), Lane(24, (9, 15, 21))) * 2, converter=_as_lanes
    )
    """From two to four: yellow, red, blue and green."""
    beside: tuple[tuple[int, ...], ...] = attrs.field(
        default=attrs.Factory(
            lambda self: [(n - 1, n) for n in range(1, len(self.tracks))], takes_self=True
        ),
        converter=_as_rows,
        metadata={"example": "[[0, 1], [1, 2, -1]]"},
    )
    """Tracks that run side by side, as ``(a, b)`` or ``(a, b, offset)``.

    Square ``s`` of ``a`` adjoins square ``s + offset`` of ``b``, where both exist and neither is
    a finish. By default each track runs beside the next.
    """
    links: tuple[tuple[tuple[int, ...], ...], ...] = attrs.field(
        default=(), converter=_as_links, metadata={"example": "[[[0, 3], [2, 5]]]"}
    )
    """Single pairs of squares that adjoin as well, as ``((track, square), (track, square))``."""
    _ways: _Ways = attrs.field(init=False, eq=False, repr=False)

    def __attrs_post_init__(self) -> None:
        check_int("the number of items in beside", len(self.beside), 0, 50)
        object.__setattr__(self, "_ways", _Ways(self))

    @property
    def graph(self) -> BoardGraph[Square]:
        """Every square, with edges labelled ``"forward"``, ``"back"`` and ``"across"``."""
        return self._ways.graph

    def is_magic(self, square: Square) -> bool:
        """Say whether a square is magic."""
        return square in self._ways.magic

    def _adjoining(self) -> Iterator[tuple[Square, Square]]:
        for row in self.beside:
            if len(row) not in (2, 3):
                raise OptionError(f"beside takes (a, b) or (a, b, offset), not {quoted(row)}")
            one, other = self._two_tracks(row[0], row[1], f"{quoted(list(row))} of beside")
            offset = check_int("an offset", (*row, 0)[2], -_LONGEST_TRACK, _LONGEST_TRACK)
            squares = range(self.tracks[one].finish)
            shared = [s for s in squares if 0 <= s + offset < self.tracks[other].finish]
            if not shared:
                raise OptionError(f"at offset {offset}, tracks {one} and {other} share no squares")
            yield from ((Square(one, s), Square(other, s + offset)) for s in shared)
        for start, end in self.links:
            where = f"the link {quoted([list(start), list(end)])}"
            self._two_tracks(start[0], end[0], where)
            for track, square in (start, end):
                what = f"in {where}, the square of track {track}, which cannot be its finish,"
                check_int(what, square, 0, self.tracks[track].finish - 1)
            yield Square(*start), Square(*end)

    def _two_tracks(self, one: int, other: int, where: str) -> tuple[int, int]:
        for track in (one, other):
            check_int(f"in {where}, a track's number", track, 0, len(self.tracks) - 1)
        if one == other:
            raise OptionError(f"in {where}, track {one} cannot adjoin itself")
        return one, other

    def __reduce__(self) -> tuple[object, ...]:
        return Board.loads, (self.dumps(),)

    def _repr_svg_(self) -> str:
        from ._picture import board_svg

        return str(board_svg(self))


class _Ways:
    """The graphs of a board, and the gnome's routes on them."""

    def __init__(self, board: Board) -> None:
        lanes = list(enumerate(board.tracks))
        self.tracks = [Track(lane.finish, Overshoot.BOUNCE) for _, lane in lanes]
        edges: list[tuple[Square, Square, Hashable]] = [
            (Square(number, start), Square(number, end), label)
            for number, track in enumerate(self.tracks)
            for start, end, label in track.edges
        ]
        for one, other in board._adjoining():
            edges += (one, other, "across"), (other, one, "across")
        self.graph = BoardGraph(edges, directed=True)
        self.gnome_graph = self.graph.without(Square(n, lane.finish) for n, lane in lanes)
        self.magic = frozenset(Square(n, square) for n, lane in lanes for square in lane.magic)
        self.gnome_routes = functools.lru_cache(maxsize=20_000)(self._gnome_routes)

    def _gnome_routes(self, start: Square, pips: int) -> tuple[tuple[Square, ...], ...]:
        """5. He runs along his track as far as he can, or with 2 or more steps across."""
        along = (self.gnome_graph.walk(start, way, pips) for way in ("forward", "back"))
        across = self.gnome_graph.neighbours(start, "across") if pips >= 2 else ()
        return *filter(None, along), *((square,) for square in across)


default_board = functools.cache(Board)
