"""Race tracks."""

from __future__ import annotations

import enum
from collections.abc import Hashable, Mapping, Sequence
from typing import TYPE_CHECKING

from .._attributes import added_property
from ..drawing import Point, TextPicture
from ..errors import UnknownNameError, check_int
from ._graph import BoardGraph, Link

if TYPE_CHECKING:
    from ._board_svg import Face, Stroke

_LONGEST = 100_000
# In a picture: the most squares in a row of a straight track, and the step between squares.
_ROW = 10
_PITCH = 62


class Overshoot(enum.Enum):
    """What happens to a move that would pass the finish of a :class:`Track`.

    >>> Track(24, Overshoot.REFUSE).advance(22, 5) is None
    True
    """

    BOUNCE = "bounce"
    """The surplus is counted back from the finish."""
    STOP = "stop"
    """The move ends on the finish."""
    REFUSE = "refuse"
    """There is no move."""


class Track(BoardGraph[int]):
    """Squares from 0 to ``finish``, joined by edges labelled ``"forward"`` and ``"back"``.

    For a track that goes round and round, see :meth:`loop`.

    :param finish: the last square, up to 100,000.
    :param overshoot: what happens to a move that would pass it.
    :raises OptionError: if the finish is out of range.
    :raises UnknownNameError: if there is no such overshoot.

    >>> Track(24, overshoot="bounce").advance(22, 5)
    21
    """

    __slots__ = ("_finish", "_overshoot", "_is_loop")

    def __init__(self, finish: int, overshoot: Overshoot | str = Overshoot.STOP) -> None:
        finish = check_int("a track's finish", finish, 1, _LONGEST)
        try:
            overshoot = Overshoot(overshoot)
        except ValueError:
            known = [each.value for each in Overshoot]
            raise UnknownNameError.among("overshoot", overshoot, known) from None
        self._lay_out(finish, overshoot, is_loop=False)

    @staticmethod
    def loop(squares: int) -> Track:
        """Return a track whose last square leads back to square 0, the start.

        :param squares: how many squares there are, from 2 to 100,000.
        :raises OptionError: if that is out of range.

        >>> Track.loop(40).advance(38, 5)
        3
        """
        track = object.__new__(Track)
        squares = check_int("a loop's squares", squares, 2, _LONGEST)
        track._lay_out(squares - 1, Overshoot.STOP, is_loop=True)
        return track

    def _lay_out(self, finish: int, overshoot: Overshoot, *, is_loop: bool) -> None:
        self._finish, self._overshoot, self._is_loop = finish, overshoot, is_loop
        ways = {n: [(n + 1, "forward"), (n - 1, "back")] for n in range(finish + 1)}
        ways[0][1:] = [(finish, "back")] * is_loop
        ways[finish][:1] = [(0, "forward")] * is_loop
        self._hold(ways, (), None)

    @property
    def finish(self) -> int:
        """The last square."""
        return self._finish

    @property
    def overshoot(self) -> Overshoot:
        """What happens to a move that would pass the finish. A loop makes no use of it."""
        return self._overshoot

    @added_property
    def looped(self) -> bool:
        """Whether the last square leads back to the start."""
        return self._is_loop

    def advance(self, square: int, steps: int) -> int | None:
        """Return where a move ends, or ``None`` if it overshoots and the track refuses that.

        :param square: where the move begins.
        :param steps: how far it goes. Negative steps go back. Except on a loop, no move or bounce
            goes back past square 0.
        :raises OptionError: if there is no such square, or the steps are no whole number.

        >>> Track(24).advance(22, 5), Track(24).advance(2, -5)
        (24, 0)
        """
        if type(steps) is not int:
            steps = check_int("steps", steps, -(10**9), 10**9)
        end = self._known(square) + steps
        if 0 <= end <= self._finish:
            return end
        if self._is_loop:
            return end % (self._finish + 1)
        if end > self._finish:
            if self._overshoot is Overshoot.REFUSE:
                return None
            end = 2 * self._finish - end if self._overshoot is Overshoot.BOUNCE else self._finish
        return end if end > 0 else 0

    def laps(self, square: int, steps: int) -> int:
        """Return how often a move round a loop passes the start or lands on it.

        Going back from the start to the last square counts -1, so a piece's laps add up to the
        same however it got where it is. On a straight track the answer is 0.

        :param square: where the move begins.
        :param steps: how far it goes. Negative steps go back.
        :raises OptionError: if there is no such square, or the steps are no whole number.

        >>> [Track.loop(40).laps(38, steps) for steps in (1, 2, 45, -39)]
        [0, 1, 2, -1]
        """
        if type(steps) is not int:
            steps = check_int("steps", steps, -(10**9), 10**9)
        end = self._known(square) + steps
        return end // (self._finish + 1) if self._is_loop else 0

    def _spots(self) -> dict[int, tuple[int, int]]:
        """Return each square's column and row: in rows that wind, or clockwise round a ring."""
        size = len(self)
        if not self._is_loop:
            rows = (divmod(square, _ROW) for square in self)
            return dict(enumerate((_ROW - 1 - x if y % 2 else x, y) for y, x in rows))
        half = (size + 1) // 2
        down = max(1, half * 2 // 5, half - 12)
        across = half - down
        ring = [
            *((x, 0) for x in range(across)),
            *((across, y) for y in range(down)),
            *((x, down) for x in range(across, 0, -1)),
            *((0, y) for y in range(down, 0, -1)),
        ]
        if size % 2:  # the bottom left corner is cut off
            ring.remove((0, down))
        return dict(enumerate(ring))

    def _all_links(self) -> Sequence[Link[int]]:
        steps = ((n, (n + 1) % len(self)) for n in range(self._finish + self._is_loop))
        return [((a, b, "forward"), (b, a, "back")) for a, b in steps]

    def _all_points(self) -> Mapping[int, Point]:
        return {square: (_PITCH * x, _PITCH * y) for square, (x, y) in self._spots().items()}

    def _faces(self) -> Mapping[int, Face]:
        from ._board_svg import square_face

        marked = 0 if self._is_loop else self._finish
        return {n: square_face(point, n == marked) for n, point in self._all_points().items()}

    def _text_picture(self, pieces: Mapping[int, object], strokes: Sequence[Stroke]) -> TextPicture:
        from ._board_text import captioned, edge_lines, labelled

        spots = {square: (2 * x, y) for square, (x, y) in self._spots().items()}
        return captioned(labelled(spots, pieces), edge_lines(strokes))

    def _json(self) -> Mapping[str, object]:
        overshoot = None if self._is_loop else self._overshoot
        own = {"finish": self._finish, "overshoot": overshoot, "looped": self._is_loop}
        return {**super()._json(), **own}

    def _key(self) -> Hashable:
        return self._finish, self._overshoot, self._is_loop

    def __reduce__(self) -> tuple[object, ...]:
        if self._is_loop:
            return Track.loop, (len(self),)
        return Track, (self._finish, self._overshoot)

    def __repr__(self) -> str:
        if self._is_loop:
            return f"Track.loop({len(self)})"
        return f"Track({self._finish}, {self._overshoot.value!r})"
