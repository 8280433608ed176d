"""Zauberlehrling as numbers, for the adapters."""

from __future__ import annotations

from boardgames_core.engine import Action

from ._actions import RedPearl
from ._dice import die_result
from ._state import Phase, ZauberlehrlingState
from ._view import ZauberlehrlingView

_HIGHEST_LISTED_ROLL = 36
_PHASES = tuple(Phase)


def all_chance_results(start: ZauberlehrlingState) -> list[Action]:
    """Return the pearl results, and the rolls. House rules may change the dice as play goes on."""
    rolls = {
        pips
        for phase in (Phase.DIE, Phase.GNOME_DIE)
        for pips in start.with_phase(phase).roll_odds()
    }
    if start.rules.house_rules:
        rolls.update(range(_HIGHEST_LISTED_ROLL + 1))
    return [*map(RedPearl, (None, *range(start.rules.players))), *map(die_result, sorted(rolls))]


def encode(view: ZauberlehrlingView) -> list[float]:
    """Return a view as numbers from 0 to 1."""
    lanes, gnome = view.board.tracks, view.gnome
    numbers: list[float] = []
    for seat, (track, at) in enumerate(zip(view.tracks, view.apprentices, strict=True)):
        numbers += float(seat == view.seat), float(seat == view.to_move), float(seat == view.holder)
        numbers += _one_of(lanes[track].finish + 1, at)
    for track, lane in enumerate(lanes):  # he never stands on a finish
        numbers += _one_of(lane.finish, gnome.square if gnome and gnome.track == track else None)
    numbers += _one_of(len(_PHASES), _PHASES.index(view.phase))
    for count in (view.apprentice_pips, view.gnome_pips, view.extra_rolls):
        numbers.append(min(max(count or 0, 0) / _HIGHEST_LISTED_ROLL, 1.0))
    return numbers


def _one_of(size: int, place: int | None) -> list[float]:
    numbers = [0.0] * size
    if place is not None:
        numbers[place] = 1.0
    return numbers
