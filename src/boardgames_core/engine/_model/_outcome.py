"""How a game ended."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from ._events import Names, seat_name


def _as_numbers(numbers: Iterable[int]) -> tuple[int, ...]:
    return tuple(numbers)


@attrs.frozen(kw_only=True)
class Outcome:
    """The result of a game.

    >>> print(Outcome.ranked([7, 7], tiebreaks=[3, 5], reason="no-gems-left"))
    Seat 1 wins (no gems left). Scores: 7, 7.
    """

    winners: tuple[int, ...] = attrs.field(converter=_as_numbers)
    """The seats that win or share the win."""
    scores: tuple[int, ...] = attrs.field(converter=_as_numbers)
    """The points, by seat."""
    tiebreaks: tuple[int, ...] = attrs.field(
        converter=_as_numbers,
        default=attrs.Factory(lambda self: (0,) * len(self.scores), takes_self=True),
    )
    """By seat, the number that decides between equal points: the higher wins."""
    reason: str
    """A stable name for why the game ended."""

    @staticmethod
    def ranked(
        scores: Iterable[int], *, reason: str, tiebreaks: Iterable[int] | None = None
    ) -> Outcome:
        """Build the outcome in which most points win, then the highest tiebreak."""
        scores = tuple(scores)
        tiebreaks = (0,) * len(scores) if tiebreaks is None else tuple(tiebreaks)
        ranks = list(zip(scores, tiebreaks, strict=True))
        winners = (seat for seat, rank in enumerate(ranks) if rank == max(ranks))
        return Outcome(winners=winners, scores=scores, tiebreaks=tiebreaks, reason=reason)

    def describe(self, names: Names) -> str:
        """Return the result in words, with ``names(seat)`` for each seat."""
        *others, last = [*map(names, self.winners)] or ["Nobody"]
        who = f"{', '.join(others)} and {last}" if others else last
        verb = "share the win" if len(self.winners) > 1 else "wins"
        scores = ", ".join(map(str, self.scores))
        return f"{who} {verb} ({self.reason.replace('-', ' ')}). Scores: {scores}."

    def __str__(self) -> str:
        return self.describe(seat_name)
