"""Solving one loop in fractions, for loops that play leaves too seldom for sweeps to settle.

This is strategy iteration: fix one side's moves, find the other's best reply, improve the moves,
and repeat. Each change is a strict gain, so no strategy comes twice.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction

from ._graph import Graph, Odds

# One step in small fractions takes about as long as so many steps of a sweep.
_COST_OF_A_STEP = 25


class TooMuchWork(Exception):
    """The fractions have used up the work that they were allowed."""


def solved_exactly(
    graph: Graph,
    side: int,
    guess: Mapping[int, float],
    outside: Sequence[float],
    endless: float,
    most_work: int,
) -> tuple[dict[int, Fraction], dict[int, int]]:
    """Return what a side can make sure of in each position of a loop, and the moves that do it.

    :param guess: the loop's positions, each with a rough value to choose the first moves by.
    :param outside: by position, what the side gets on leaving the loop.
    :param endless: what it gets if play never does.
    :raises TooMuchWork: if it would take more than ``most_work`` steps of a sweep.
    """
    loop = _Strategies(graph, side, guess, outside, Fraction(endless), most_work)
    while True:
        loop.evaluate()
        if not loop.improve(1 - side) and not loop.improve(side):
            return loop.values, {at: to for at, to in loop.moves.items() if graph.kinds[at] == side}


class _Strategies:
    """A move for every position of a loop in which a side chooses."""

    def __init__(
        self,
        graph: Graph,
        side: int,
        guess: Mapping[int, float],
        outside: Sequence[float],
        endless: Fraction,
        most_work: int,
    ) -> None:
        self.graph, self.side, self.endless, self.work_left = graph, side, endless, most_work
        self.members = list(guess)
        onward = {each for position in guess for each in graph.successors[position]}
        self.values = {each: Fraction(outside[each]) for each in onward if each not in guess}
        self.moves = {
            position: (max if graph.kinds[position] == side else min)(
                graph.successors[position], key=lambda each: guess.get(each, outside[each])
            )
            for position in guess
            if isinstance(graph.kinds[position], int)
        }

    def _spend(self, steps: int, number: Fraction) -> None:
        words = number.denominator.bit_length() // 256
        self.work_left -= steps * (_COST_OF_A_STEP + 10 * words + words * words)
        if self.work_left < 0:
            raise TooMuchWork

    def _ways(self, position: int) -> list[tuple[int, Fraction]]:
        kind = self.graph.kinds[position]
        if not isinstance(kind, Odds):
            return [(self.moves[position], Fraction(1))]
        total = sum(kind.weights)
        chances = (Fraction(weight, total) for weight in kind.weights)
        return list(zip(self.graph.successors[position], chances, strict=True))

    def evaluate(self) -> None:
        """Work out the values under the present moves, by taking out one position at a time."""
        gains = dict.fromkeys(self.members, Fraction())
        ways: dict[int, dict[int, Fraction]] = {position: {} for position in self.members}
        leading_to: dict[int, set[int]] = {position: set() for position in self.members}
        for position in self.members:
            for successor, chance in self._ways(position):
                self._spend(1, chance)
                if successor in ways:
                    ways[position][successor] = ways[position].get(successor, 0) + chance
                    leading_to[successor].add(position)
                else:
                    gains[position] += chance * self.values[successor]
        # Those with one way on go first, since taking them out adds no new ways.
        order = sorted(self.members, key=lambda position: len(ways[position]) > 1)
        for position in order:
            own = ways[position]
            leaving = 1 - own.pop(position, 0)
            gains[position] = gains[position] / leaving if leaving else self.endless
            for successor in own:
                own[successor] /= leaving
                leading_to[successor].remove(position)
            for earlier in leading_to[position] - {position}:
                chance = ways[earlier].pop(position)
                self._spend(len(own) + 1, chance)
                gains[earlier] += chance * gains[position]
                for successor, then in own.items():
                    ways[earlier][successor] = ways[earlier].get(successor, 0) + chance * then
                    leading_to[successor].add(earlier)
        for position in reversed(order):
            later = (chance * self.values[each] for each, chance in ways[position].items())
            self.values[position] = sum(later, gains[position])
            self._spend(len(ways[position]) + 1, self.values[position])

    def improve(self, mover: int) -> bool:
        """Give one side better moves, if there are any. Say whether there were."""
        values, best = self.values, max if mover == self.side else min
        better = {}
        for position, move in self.moves.items():
            if self.graph.kinds[position] == mover:
                self._spend(len(self.graph.successors[position]), values[move])
                choice = best(self.graph.successors[position], key=values.__getitem__)
                if values[choice] != values[move]:
                    better[position] = choice
        better = better or self._holding_out(mover)
        self.moves.update(better)
        return bool(better)

    def _holding_out(self, mover: int) -> dict[int, int]:
        """Return moves that keep play going where endless play is worth more to the mover.

        No single move shows that gain. The other side can get out only by a move that costs it.
        """
        values, kinds, sign = self.values, self.graph.kinds, 1 if mover == self.side else -1
        held = {each for each in self.members if sign * values[each] < sign * self.endless}
        level = {}
        for position in held:
            onward: Sequence[int] = self.graph.successors[position]
            if kinds[position] == self.side != mover:
                onward = [self.moves[position]]  # a reply is sought to these very moves
            elif position in self.moves:
                onward = [each for each in onward if values[each] == values[position]]
            level[position] = onward
        while lost := {
            position
            for position in held
            if not (any if kinds[position] == mover else all)(
                each in held for each in level[position]
            )
        }:
            self._spend(len(held) // 8, self.endless)
            held -= lost
        return {
            position: next(each for each in level[position] if each in held)
            for position in held
            if kinds[position] == mover
        }
