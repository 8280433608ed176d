"""How good a position of Indigo is, for bots."""

from __future__ import annotations

from functools import reduce
from operator import add

from ._components import Components
from ._gems import Gem, WaitingGem
from ._state import IndigoState

# A gate's pull on a gem falls by this factor with each step. Chosen by matches between bots.
_FALLOFF = 0.5


class Evaluator:
    """Adds to each seat's score its share of every gem that is still in play."""

    def __init__(self, components: Components, players: int, rules_change_scores: bool) -> None:
        self._components = components
        self._seats = range(players)
        self._rules_change_scores = rules_change_scores
        self._piled = {gem: WaitingGem(gem, components.board.centre, -1) for gem in Gem}
        self._shares: dict[WaitingGem, tuple[float, ...]] = {}
        self._points: dict[WaitingGem, tuple[float, ...]] = {}

    def __call__(self, state: IndigoState) -> list[float]:
        scores = state.rules.scores(state)
        gems = *state._gems, *map(self._piled.__getitem__, state._centre)
        if self._rules_change_scores:
            points = self._changed_points(state, scores, gems)
        else:
            points = [self._points.get(gem) or self._usual_points(gem) for gem in gems]
        # sum() rounds in another way from Python 3.12, and bots would break ties differently.
        return [reduce(add, seat, 0.0) for seat in zip(scores, *points, strict=True)]

    def _usual_points(self, waiting: WaitingGem) -> tuple[float, ...]:
        value = self._components.values[waiting.gem]
        points = self._points[waiting] = tuple(share * value for share in self._shares_of(waiting))
        return points

    def _changed_points(
        self, state: IndigoState, scores: tuple[int, ...], gems: tuple[WaitingGem, ...]
    ) -> list[tuple[float, ...]]:
        """Ask the rules what each kind of gem would add to every score, whoever wins it."""
        gains = {
            gem: [state.rules.scores(state._with_gems_won([seat], gem)) for seat in self._seats]
            for gem in {waiting.gem for waiting in gems}
        }
        return [
            tuple(share * (after - now) for after, now in zip(changed, scores, strict=True))
            for waiting in gems
            for share, changed in zip(self._shares_of(waiting), gains[waiting.gem], strict=True)
        ]

    def _shares_of(self, waiting: WaitingGem) -> tuple[float, ...]:
        """Guess each seat's chance of a gem from the cell that it will cross next."""
        if waiting not in self._shares:
            board, owners = self._components.board, self._components.owners
            ahead = board.grid.neighbour(waiting.cell, waiting.edge) if waiting.edge >= 0 else None
            steps = board.grid.distances(ahead or waiting.cell)
            pulls = [_FALLOFF ** min(steps[cell] for cell in gate.cells) for gate in board.gates]
            self._shares[waiting] = tuple(
                sum(pull for pull, seats in zip(pulls, owners, strict=True) if seat in seats)
                / sum(pulls)
                for seat in self._seats
            )
        return self._shares[waiting]
