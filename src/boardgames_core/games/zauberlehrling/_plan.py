"""Where the squares of any board go in a picture, and the words that go with it."""

from __future__ import annotations

from collections.abc import Iterator

from boardgames_core.engine import Names

from ._board import Board, Colour, Square
from ._refusals import WAITING_FOR
from ._state import Phase
from ._view import ZauberlehrlingView


class Plan:
    """Tracks as rows, shifted so that adjoining squares line up, and cut into bands."""

    def __init__(self, board: Board, most_columns: int) -> None:
        self._board = board
        offsets: dict[tuple[int, int], int] = {}
        for row in reversed(board.beside):
            offset = (*row, 0)[2]
            offsets[row[0], row[1]], offsets[row[1], row[0]] = offset, -offset
        shifts = [0]
        for track in range(1, len(board.tracks)):
            shifts.append(shifts[-1] - offsets.get((track - 1, track), 0))
        self._shifts = [shift - min(shifts) for shift in shifts]
        length = 1 + max(
            s + lane.finish for s, lane in zip(self._shifts, board.tracks, strict=True)
        )
        self.bands = -(-length // most_columns)
        self.columns = -(-length // self.bands)

    def place(self, square: Square) -> tuple[int, int]:
        """Return a square's band and column. Its row is its track."""
        return divmod(square.square + self._shifts[square.track], self.columns)

    def rungs(self) -> Iterator[Square]:
        """Give each square that adjoins the one drawn straight below it."""
        graph = self._board.graph
        for square in graph:
            for other in graph.neighbours(square, "across"):
                if other.track == square.track + 1 and self.place(other) == self.place(square):
                    yield square

    def notes(self) -> Iterator[str]:
        """Put in words the adjoining squares that the rungs do not show."""
        for row in self._board.beside:
            one, other, offset = (*row, 0)[:3]
            if abs(one - other) != 1 or self._shifts[one] - self._shifts[other] != offset:
                there = f"s{offset:+}" if offset else "s"
                yield f"Square s of track {one} adjoins square {there} of track {other}."
        links = [f"{Square(*start)} - {Square(*end)}" for start, end in self._board.links]
        for first in range(0, len(links), 4):
            yield f"Adjoining: {'; '.join(links[first : first + 4])}."


def seat_words(view: ZauberlehrlingView, seat: int) -> str:
    """Say where a seat stands."""
    track = view.tracks[seat]
    place = f"square {view.apprentices[seat]} of {view.board.tracks[track].finish}"
    diamond = ", with the diamond" if seat == view.holder else ""
    return f"{list(Colour)[track]} track {track}, {place}{diamond}"


def step_words(view: ZauberlehrlingView, names: Names) -> list[str]:
    """Say what the turn waits for, unless the game is over or a house rule goes first."""
    if view.outcome or view.interrupted_by:
        return []
    roll = f" by {view.gnome_pips}" if view.phase is Phase.GNOME_MOVE else ""
    pearls = view.phase in (Phase.GENERAL_MAGIC, Phase.PEARLS)
    hint = ' "red N" says that seat N drew red.' if pearls else ""
    return [f"Next: {WAITING_FOR[view.phase].format(names(view.to_move))}{roll}.{hint}"]
