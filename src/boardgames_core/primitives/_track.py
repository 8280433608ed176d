"""Race tracks."""

from __future__ import annotations

import enum
from collections.abc import Hashable

from ..drawing import Svg
from ..errors import UnknownNameError, check_int
from ._graph import BoardGraph


class Overshoot(enum.Enum):
    """What happens to a move that would pass the finish of a :class:`Track`."""

    BOUNCE = "bounce"
    """The surplus is counted back from the finish."""
    STOP = "stop"
    """The move ends on the finish."""
    REFUSE = "refuse"
    """There is no move."""


class Track(BoardGraph[int]):
    """Squares from 0 to ``finish``, joined by edges labelled ``"forward"`` and ``"back"``.

    >>> Track(24, overshoot="bounce").advance(22, 5)
    21
    """

    __slots__ = ("_finish", "_overshoot")

    def __init__(self, finish: int, overshoot: Overshoot | str = Overshoot.STOP) -> None:
        self._finish = check_int("a track's finish", finish, 1, 100_000)
        try:
            self._overshoot = Overshoot(overshoot)
        except ValueError:
            known = [each.value for each in Overshoot]
            raise UnknownNameError.among("overshoot", overshoot, known) from None
        forward = [(square, square + 1, "forward") for square in range(finish)]
        back = [(square + 1, square, "back") for square in range(finish)]
        super().__init__(forward + back, directed=True)

    @property
    def finish(self) -> int:
        """The last square."""
        return self._finish

    @property
    def overshoot(self) -> Overshoot:
        """What happens to a move that would pass the finish."""
        return self._overshoot

    def advance(self, square: int, steps: int) -> int | None:
        """Return where a move ends, or ``None`` if it overshoots and the track refuses that.

        Negative steps go back. No move or bounce goes back past square 0.
        """
        if type(steps) is not int:
            steps = check_int("steps", steps, -(10**9), 10**9)
        end = self._known(square) + steps
        if end > self._finish:
            if self._overshoot is Overshoot.REFUSE:
                return None
            end = 2 * self._finish - end if self._overshoot is Overshoot.BOUNCE else self._finish
        return end if end > 0 else 0

    def _key(self) -> Hashable:
        return self._finish, self._overshoot

    def __reduce__(self) -> tuple[object, ...]:
        return Track, (self._finish, self._overshoot)

    def __repr__(self) -> str:
        return f"Track({self._finish}, {self._overshoot.value!r})"

    def _repr_svg_(self) -> str:
        columns = min(len(self), 20)
        svg = Svg(36 * columns + 8, 44 * (self._finish // columns + 1), title=repr(self))
        for square in self:
            x, y = 6 + 36 * (square % columns), 6 + 44 * (square // columns)
            fill = "#f2d98b" if square == self._finish else "white"
            svg.rect((x, y), 32, 32, rx=6, fill=fill, stroke="#8d89a6")
            svg.text((x + 16, y + 16), str(square), max_width=30)
        return str(svg)
