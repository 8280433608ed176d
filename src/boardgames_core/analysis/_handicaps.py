"""Noticing a handicap that is hidden because the bots change seats."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping

from ..engine import Ruleset, State, View
from ._measures import Group, Key
from ._statistics import Sums
from ._work import Played

# Seats count as unequal on strong evidence of a gap that matters, so that a warning is rare.
_ALPHA, _FEWEST_GAMES, _SMALLEST_GAP = 0.001, 12, 0.05


class RotationWarning(UserWarning):
    """The house rules seem to favour a seat, and different bots took turns in it.

    The bots' results then hide the rule's effect. To give a handicap to one bot, pass
    ``rotate=False``.

    It is given if one seat starts ahead, or clearly wins more or scores better. A small edge can
    pass unnoticed, and an edge of the game's own can set it off.
    """


def rotation_warning(played: Played) -> str | None:
    """Say so if rotation spreads over different bots what house rules give to one seat."""
    series = played.series
    if not series.tells_bots_apart or series.seating.is_fixed or not series.rules.house_rules:
        return None
    if len(series.rules.teams) == 1 or len(series.bots) > series.rules.players:
        return None
    sign = _head_start(series.rules)
    if not (sign or played.repeat_words):
        sign = _better_seat(played.games, played.totals.tally, series.rules.lowest_wins)
    return sign and (
        f"{sign}, but the seats rotate, so the bots share that edge."
        " To keep a handicap with one bot, pass rotate=False (--no-rotate)."
    )


def _head_start(rules: Ruleset[State, View]) -> str | None:
    with contextlib.suppress(Exception):  # a game need not have scores before its deal
        scores = rules.scores(rules.initial_state())
        if min(scores) < max(scores):
            best, more = (min(scores), "fewer") if rules.lowest_wins else (max(scores), "more")
            return f"Seat {scores.index(best)} starts with {more} points"
    return None


def _better_seat(games: int, tally: Mapping[Key, Sums], lowest_wins: bool) -> str | None:
    if games < _FEWEST_GAMES:
        return None
    signs = {Group.SEAT_WINS: "Seat {} wins", Group.SEAT_SCORE: "Seat {} scores"}
    if any(key.group is Group.TEAM_WINS for key in tally):  # how partners split points is no edge
        signs = {Group.TEAM_WINS: "Team {} wins", Group.TEAM_SCORE: "Team {} scores"}
    for group, sign in signs.items():
        ends = {
            key.place: tally[key].interval(games, _ALPHA) for key in tally if key.group is group
        }
        if less := lowest_wins and not group.is_share:
            ends = {place: (-high, -low) for place, (low, high) in ends.items()}
        best = max(ends, key=ends.__getitem__)
        gap = ends[best][0] - min(high for _, high in ends.values())
        if gap > _SMALLEST_GAP * abs(ends[best][0]):
            return f"{sign.format(best)} {'less' if less else 'more'} than another"
    return None
