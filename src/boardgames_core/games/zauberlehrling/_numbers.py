"""Zauberlehrling as numbers: an evaluation for bots, and an encoding for the adapters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardgames_core.engine import Action

from ._actions import DieResult, RedPearl
from ._state import Phase, ZauberlehrlingState
from ._view import ZauberlehrlingView

if TYPE_CHECKING:
    from ._ruleset import Zauberlehrling

# A seat's claim to the win shrinks by this factor with each square that it has still to go.
_FALLOFF = 0.85
_HOLDER_WEIGHT = 4
_HIGHEST_LISTED_ROLL = 36


def evaluate(rules: Zauberlehrling, state: ZauberlehrlingState) -> list[float]:
    """Add to the scores a chance to win, from the race, the diamond and the gnome's next roll."""
    scores, holder = rules.scores(state), state.holder
    if holder is None or state.is_finished(holder):
        return [score + (holder is None) / rules.players for score in scores]
    # The next seat to roll for the gnome.
    chaser = state.seat if state.seat != holder else (holder + 1) % rules.players
    threat = _threat(rules, state, holder) * (1 if chaser == state.seat else 0.25)
    keeps, loses = _chances(rules, state, holder), _chances(rules, state, chaser)
    return [
        score + kept + threat * (lost - kept)
        for score, kept, lost in zip(scores, keeps, loses, strict=True)
    ]


def _chances(rules: Zauberlehrling, state: ZauberlehrlingState, holder: int) -> list[float]:
    left = [finish - at for finish, at in zip(rules._finishes, state.apprentices, strict=True)]
    if not left[holder]:
        return [float(seat == holder) for seat in range(rules.players)]
    claims = [_FALLOFF ** (squares - min(left)) for squares in left]
    claims[holder] *= _HOLDER_WEIGHT
    return [claim / sum(claims) for claim in claims]


def _threat(rules: Zauberlehrling, state: ZauberlehrlingState, holder: int) -> float:
    """Return the chance that one roll for the gnome can catch the holder where they stand."""
    target = state.square_of(holder)
    weights = state.with_phase(Phase.GNOME_DIE).roll_odds().weights
    catching = (
        weight
        for pips, weight in weights.items()
        if any(
            route[-1] == target for route in rules._gnome_routes(state._replace(_gnome_pips=pips))
        )
    )
    return sum(catching) / sum(weights.values())


def all_chance_results(rules: Zauberlehrling) -> list[Action]:
    """Return the pearl results, and the rolls. House rules may change the dice as play goes on."""
    start = rules.initial_state()
    rolls = {
        pips
        for phase in (Phase.DIE, Phase.GNOME_DIE)
        for pips in start.with_phase(phase).roll_odds()
    }
    if rules.house_rules:
        rolls.update(range(_HIGHEST_LISTED_ROLL + 1))
    return [*map(RedPearl, (None, *range(rules.players))), *map(DieResult, sorted(rolls))]


def encode(rules: Zauberlehrling, view: ZauberlehrlingView) -> list[float]:
    """Return a view as numbers from 0 to 1."""
    numbers: list[float] = []
    for seat, (at, finish) in enumerate(zip(view.apprentices, rules._finishes, strict=True)):
        numbers += [seat == view.seat, seat == view.to_move, seat == view.holder]
        numbers += (square == at for square in range(finish + 1))
    numbers += (square == view.gnome for square in sorted(rules.board._ways.gnome_graph))
    numbers += (phase is view.phase for phase in Phase)
    for count in (view.apprentice_pips, view.gnome_pips, view.extra_rolls):
        numbers.append(min(max(count or 0, 0) / _HIGHEST_LISTED_ROLL, 1))
    return [float(number) for number in numbers]
