"""A view of Indigo as numbers, for the adapters."""

from __future__ import annotations

import functools
from itertools import combinations

from boardgames_core.errors import HouseRuleError
from boardgames_core.primitives import PathTile

from ._components import CENTRE_PILE, ROUTE_TILES, Components
from ._gems import Gem
from ._state import IndigoState
from ._view import IndigoView

_KINDS = tuple(Gem)
_ALL_GEMS = 12
# A tile or none and its 15 routes, and then 3 kinds of gem at 6 edges.
_PER_TILE = 1 + 15
_PER_CELL = _PER_TILE + 18
_GEM_OFFSETS = {gem: _PER_TILE + 6 * number for number, gem in enumerate(_KINDS)}


class Encoder:
    """Turns the views of one ruleset into numbers from 0 to 1."""

    def __init__(self, components: Components, start: IndigoState, hand_size: int) -> None:
        held = (tile for hand in start.hands for tile in hand)
        self._piles = list(start._piles or ())
        piled = (tile for name in self._piles for tile in start.piles[name].counts)
        # The five usual shapes, and any other that the house rules bring in at the start.
        self.shapes = sorted(
            {*ROUTE_TILES.counts, *components.bag.counts, *start.bag.counts, *held, *piled}
        )
        self._tiles, self._hand_size = len(components.bag), hand_size
        self._starts = {cell: _PER_CELL * n for n, cell in enumerate(components.board.grid)}
        self._gates = [
            [float(seat in owners) for owners in components.owners]
            for seat in range(len(start.hands))
        ]

    def __call__(self, view: IndigoView) -> list[float]:
        starts, shapes = self._starts, self.shapes
        numbers = [0.0] * (_PER_CELL * len(starts))
        for cell, tile in view.layout.items():
            start = starts[cell]
            numbers[start : start + _PER_TILE] = _tile_numbers(tile)
        for gem, cell, edge in view.gems:
            numbers[starts[cell] + _GEM_OFFSETS[gem] + edge] = 1.0
        rest = [view.centre.count(gem) / len(CENTRE_PILE) for gem in _KINDS]
        rest += [view.unseen.count(shape) / self._tiles for shape in shapes]
        for seat, hand in enumerate(view.hands):
            rest += float(seat == view.seat), float(seat == view.to_move), float(hand is not None)
            rest += self._gates[seat]
            rest += [(hand or ()).count(shape) / self._hand_size for shape in shapes]
            rest += [view.counted[seat].count(gem) / _ALL_GEMS for gem in _KINDS]
        if self._piles or view._piles is not None:
            rest += self._pile_numbers(view)
        # A house rule can bring more of anything than the box holds.
        numbers += rest if max(rest) <= 1 else [min(number, 1.0) for number in rest]
        return numbers

    def _pile_numbers(self, view: IndigoView) -> list[float]:
        piles = view.piles
        numbers: list[int] = []
        if list(piles) != self._piles:
            raise HouseRuleError(
                f"Indigo's numbers are for the piles {self._piles} of the start, and there are now"
                f" {list(piles)}; a house rule must add each of its piles in setup"
            )
        for name in piles:
            known = piles.known(name)
            numbers += piles.size(name), *(known.count(shape) for shape in self.shapes)
        return [number / self._tiles for number in numbers]


@functools.cache
def _tile_numbers(tile: PathTile) -> tuple[float, ...]:
    return 1.0, *(float(route in tile.routes) for route in combinations(range(6), 2))
