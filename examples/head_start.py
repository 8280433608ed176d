"""A handicap, which the manual tunes with ``sweep``."""

import attrs

import boardgames_core as bg


@attrs.frozen(kw_only=True)
class HeadStart(bg.HouseRule[bg.State]):
    """Seat 0 starts with some points."""

    name = "head-start"
    points: int = 3

    def scores(self, scores: tuple[int, ...], state: bg.State) -> tuple[int, ...]:
        return scores[0] + self.points, *scores[1:]
