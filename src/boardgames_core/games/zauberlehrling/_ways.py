"""The graphs and tables of a board."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

from boardgames_core.errors import OptionError, check_int, quoted
from boardgames_core.primitives import BoardGraph, Overshoot, Track

from ._squares import LONGEST_TRACK, Lane, Square

Beside = tuple[tuple[int, ...], ...]
Links = tuple[tuple[tuple[int, ...], ...], ...]


class Ways:
    """Which squares adjoin, worked out once from a board's fields.

    :raises OptionError: if ``beside`` or ``links`` names what is not there.
    """

    def __init__(self, lanes: tuple[Lane, ...], beside: Beside, links: Links) -> None:
        self.lanes, self.beside, self.links = lanes, beside, links
        self.tracks = [Track(lane.finish, Overshoot.BOUNCE) for lane in lanes]
        self.squares = [[Square(n, at) for at in track] for n, track in enumerate(self.tracks)]
        edges: list[tuple[Square, Square, Hashable]] = [
            (squares[start], squares[end], label)
            for squares, track in zip(self.squares, self.tracks, strict=True)
            for start, end, label in track.edges
        ]
        for one, other in self._adjoining():
            edges += (one, other, "across"), (other, one, "across")
        self.graph = BoardGraph(edges, directed=True)
        self.gnome_graph = self.graph.without(squares[-1] for squares in self.squares)
        self.magic = frozenset(Square(n, at) for n, lane in enumerate(lanes) for at in lane.magic)

    def _adjoining(self) -> Iterator[tuple[Square, Square]]:
        for row in self.beside:
            if len(row) not in (2, 3):
                raise OptionError(f"beside takes (a, b) or (a, b, offset), not {quoted(row)}")
            one, other = self._two_tracks(row[0], row[1], f"{quoted(list(row))} of beside")
            offset = check_int("an offset", (*row, 0)[2], -LONGEST_TRACK, LONGEST_TRACK)
            squares = range(self.lanes[one].finish)
            shared = [s for s in squares if 0 <= s + offset < self.lanes[other].finish]
            if not shared:
                raise OptionError(f"at offset {offset}, tracks {one} and {other} share no squares")
            yield from ((Square(one, s), Square(other, s + offset)) for s in shared)
        for start, end in self.links:
            where = f"the link {quoted([list(start), list(end)])}"
            self._two_tracks(start[0], end[0], where)
            for track, square in (start, end):
                what = f"in {where}, the square of track {track}, which cannot be its finish,"
                check_int(what, square, 0, self.lanes[track].finish - 1)
            yield Square(*start), Square(*end)

    def _two_tracks(self, one: int, other: int, where: str) -> tuple[int, int]:
        for track in (one, other):
            check_int(f"in {where}, a track's number", track, 0, len(self.lanes) - 1)
        if one == other:
            raise OptionError(f"in {where}, track {one} cannot adjoin itself")
        return one, other
