"""Indigo as numbers: an evaluation for bots, and an encoding for the adapters."""

from __future__ import annotations

import functools
from itertools import combinations
from typing import TYPE_CHECKING

from boardgames_core.engine import HouseRule
from boardgames_core.primitives import PathTile

from ._actions import Place
from ._components import ROUTE_TILES
from ._gems import Gem, WaitingGem
from ._state import IndigoState
from ._view import IndigoView

if TYPE_CHECKING:
    from ._ruleset import Indigo

# A gate's pull on a gem falls by this factor with each step. Chosen by matches between bots.
_FALLOFF = 0.5
_KINDS = tuple(Gem)
# A tile or none, 15 routes, and 3 kinds of gem at 6 edges.
_PER_CELL = 1 + 15 + 18


def evaluate(rules: Indigo, state: IndigoState) -> list[float]:
    """Add to each seat's score its share of every gem that is still in play."""
    scores = rules.scores(state)
    totals = [float(score) for score in scores]
    values = _values(rules, state, scores)
    shares = rules._components.shares
    piled = (WaitingGem(gem, rules.board.centre, -1) for gem in state._centre)
    for waiting in (*state._gems, *piled):
        for seat, share in enumerate(shares.get(waiting) or _shares(rules, waiting)):
            totals[seat] += share * values[seat][waiting.gem]
    return totals


def _values(rules: Indigo, state: IndigoState, scores: tuple[int, ...]) -> list[dict[Gem, int]]:
    """Return what one more gem of each kind would add for each seat."""
    if not rules.is_hooked(HouseRule.scores):
        return [rules._components.values] * rules.players
    return [
        {gem: rules.scores(state._with_gems_won([seat], gem))[seat] - score for gem in Gem}
        for seat, score in enumerate(scores)
    ]


def _shares(rules: Indigo, waiting: WaitingGem) -> tuple[float, ...]:
    """Guess each seat's chance of a gem from the cell that it will cross next."""
    board = rules.board
    ahead = board.grid.neighbour(waiting.cell, waiting.edge) if waiting.edge >= 0 else None
    steps = board.grid.distances(ahead or waiting.cell)
    pulls = [_FALLOFF ** min(steps[cell] for cell in gate.cells) for gate in board.gates]
    shares = rules._components.shares[waiting] = tuple(
        sum(pull for pull, owners in zip(pulls, rules.owners, strict=True) if seat in owners)
        / sum(pulls)
        for seat in range(rules.players)
    )
    return shares


def shapes(rules: Indigo) -> list[PathTile]:
    """Return the five usual shapes, and any other that the house rules bring in at the start."""
    start = rules.initial_state()
    held = (tile for hand in start.hands for tile in hand)
    return sorted({*ROUTE_TILES.counts, *rules._components.bag.counts, *start.bag.counts, *held})


def all_placements(rules: Indigo) -> list[Place]:
    """Return every placement that is legal on the empty board."""
    free = rules._components.layout.free
    return [
        place for shape in shapes(rules) for place in rules.board._placements[shape].within(free)
    ]


def encode(rules: Indigo, view: IndigoView) -> list[float]:
    """Return a view as numbers from 0 to 1."""
    starts = {cell: _PER_CELL * number for number, cell in enumerate(rules.board.grid)}
    numbers = [0.0] * (_PER_CELL * len(starts))
    for cell, tile in view.layout.items():
        numbers[starts[cell] : starts[cell] + 16] = _tile_numbers(tile)
    for gem in view.gems:
        numbers[starts[gem.cell] + 16 + 6 * _KINDS.index(gem.gem) + gem.edge] = 1.0
    numbers += (_fraction(view.centre.count(gem), 6) for gem in Gem)
    known = shapes(rules)
    numbers += (_fraction(view.unseen.count(shape), len(rules._components.bag)) for shape in known)
    for seat, hand in enumerate(view.hands):
        numbers += map(float, (seat == view.seat, seat == view.to_move, hand is not None))
        numbers += (float(seat in owners) for owners in rules.owners)
        numbers += (_fraction((hand or ()).count(shape), rules.hand_size) for shape in known)
        numbers += (_fraction(view.counted[seat].count(gem), 12) for gem in Gem)
    return numbers


@functools.cache
def _tile_numbers(tile: PathTile) -> list[float]:
    return [1.0, *(float(route in tile.routes) for route in combinations(range(6), 2))]


def _fraction(count: int, most: int) -> float:
    return min(count / most, 1.0)
