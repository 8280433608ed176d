"""What each side can make sure of, raised from nothing until the two add up to 1.

Every number here is a proven lower bound at every moment, rounding included. Each step takes a
little off, so a bound is below that of the successor that it came from. A side that always moves
to its highest bound therefore gets on, and cannot circle in a position that it has won.
"""

from __future__ import annotations

import heapq
from array import array
from collections.abc import Callable, Sequence
from operator import add, and_, eq, ne, sub
from typing import Any

import attrs

from ...errors import OptionError
from ._components import components
from ._exact import TooMuchWork, solved_exactly
from ._graph import ROUNDING, Ending, Graph, Odds

WIDEST_GAP = 1e-9
# What one loop may add to the gap. Only a game with thousands of loops in a row needs the later.
_ALLOWANCES = 5e-12, 2e-14, 0.0
_STEP = 2 * ROUNDING
_SWEEPS_BEFORE_EXACT = 256
# Updates of a bound from one successor, in one loop: some minutes.
_MOST_WORK = 2_000_000_000
_CHANCE = 2
_BOLDNESS, _LEAST_RISE = 0.9999, 1e-13


@attrs.frozen
class Bounds:
    """By side and position, a share that the side gets at least, whatever the other does."""

    sure: tuple[array[float], array[float]]
    moves: dict[int, int] = attrs.Factory(dict)
    """The best successor, in loops that were solved in fractions. Elsewhere the bounds tell."""

    def share(self, position: int) -> float:
        """Return the first side's share: the middle between the two bounds."""
        return (self.sure[0][position] + 1 - self.sure[1][position]) / 2


def find_bounds(
    graph: Graph, worth: Callable[[Ending], float], endless: float, tick: Callable[[], object]
) -> Bounds:
    """Solve a game in which the second side gets what the first does not.

    :param worth: what an ending gives the first side.
    :param endless: what play without end gives it.
    :param tick: called now and then.
    :raises OptionError: if the bounds cannot be brought together.
    """
    for allowance in _ALLOWANCES:
        bounds = _pass(graph, worth, (endless, 1 - endless), allowance, tick)
        if 1 - min(map(add, *bounds.sure)) <= WIDEST_GAP:
            return bounds
    raise _too_slow("play can last so long that rounding adds up")


def _too_slow(cause: str) -> OptionError:
    return OptionError(
        f"solve cannot prove this game's values to 1e-9, since {cause};"
        " use simulate for an estimate"
    )


def _pass(
    graph: Graph,
    worth: Callable[[Ending], float],
    endless: tuple[float, float],
    allowance: float,
    tick: Callable[[], object],
) -> Bounds:
    kinds, successors = graph.kinds, graph.successors
    first, second = (array("d", bytes(8 * len(kinds))) for _ in range(2))
    bounds = Bounds((first, second))
    for count, part in enumerate(components(successors)):
        if not count & 0xFFF:
            tick()
        if isinstance(part, list):
            _Loop(graph, part, bounds, endless).settle(allowance, tick)
            continue
        kind, slack = kinds[part], _STEP
        if isinstance(kind, int):
            a, b = (-1.0, 2.0) if kind == 0 else (2.0, -1.0)
            for successor in successors[part]:
                x, y = first[successor], second[successor]
                if (x < a) if kind else (x > a):
                    a = x
                if (y > b) if kind else (y < b):
                    b = y
        elif isinstance(kind, Odds):
            a, b, slack = 0.0, 0.0, kind.slack
            for chance, successor in zip(kind.chances, successors[part]):  # noqa: B905 - speed
                a += chance * first[successor]
                b += chance * second[successor]
        else:
            a = worth(kind)
            b = 1 - a
        first[part], second[part] = a - slack, b - slack
    return bounds


def _extrapolated(first: list[float], second: list[float], third: list[float]) -> list[float]:
    """Continue three rising sweeps as a geometric series, by the lowest ratio among their rises."""
    rises = list(map(sub, third, second))
    least = max(_LEAST_RISE, max(rises) / 1000)
    ratios = [rise / (b - a) for a, b, rise in zip(first, second, rises) if b - a > rise > least]  # noqa: B905
    if not ratios:
        return third
    ratio = min(ratios)
    factor = ratio / (1 - ratio) * _BOLDNESS
    return [bound + rise * factor if rise > least else bound for bound, rise in zip(third, rises)]  # noqa: B905


class _Loop:
    """Positions that all lead to each other, with the bounds of every way out known."""

    def __init__(
        self, graph: Graph, members: list[int], bounds: Bounds, endless: tuple[float, float]
    ) -> None:
        self.graph, self.members, self.bounds, self.endless = graph, members, bounds, endless
        self.places = places = {position: place for place, position in enumerate(members)}
        self.sure = [0.0] * len(members), [0.0] * len(members)
        first, second = bounds.sure
        # For each member: its place, who moves, what the ways out give each side, the slack, and
        # the ways that stay inside.
        self.rows: list[tuple[int, int, float, float, float, list[Any]]] = []
        closest = 1.0
        for place, position in enumerate(members):
            kind, onward = graph.kinds[position], graph.successors[position]
            inside: list[object] = []
            if isinstance(kind, Odds):
                a = b = 0.0
                for chance, successor in zip(kind.chances, onward, strict=True):
                    if successor in places:
                        inside.append((chance, places[successor]))
                    else:
                        x, y = first[successor], second[successor]
                        a, b = a + chance * x, b + chance * y
                        if x + y < closest:
                            closest = x + y
                self.rows.append((place, _CHANCE, a, b, kind.slack, inside))
                continue
            assert isinstance(kind, int)
            a, b = (-1.0, 2.0) if kind == 0 else (2.0, -1.0)
            for successor in onward:
                if successor in places:
                    inside.append(places[successor])
                else:
                    x, y = first[successor], second[successor]
                    a, b = (min(a, x), max(b, y)) if kind else (max(a, x), min(b, y))
                    if x + y < closest:
                        closest = x + y
            self.rows.append((place, kind, a, b, _STEP, inside))
        self.inherited_gap = 1 - closest

    def settle(self, allowance: float, tick: Callable[[], object]) -> None:
        """Raise the bounds until they are all but as close as those of the ways out."""
        work_a_sweep = sum(len(row[-1]) + 2 for row in self.rows)
        sweeps, pause, next_look, next_exact, gap_then = 0, 8, 8, _SWEEPS_BEFORE_EXACT, 1.0
        wanted, next_leap, hesitation = self.inherited_gap + allowance, 1, 1
        while (gap := self._sweep()) > wanted:
            sweeps += 1
            if sweeps == next_leap:
                hesitation = 1 if self._leap() else 2 * hesitation
                next_leap += hesitation
            if work_a_sweep > 10_000 or not sweeps & 0xFF:
                tick()
            if sweeps == next_look:
                if gap > gap_then / 2:
                    pause = 8 if self._count_endless_play() else pause * 2
                next_look, gap_then = sweeps + pause, gap
            if sweeps == next_exact:
                # The two methods take turns, with as much work each, until one gets there.
                next_exact *= 2
                if self._solve_exactly(sweeps * work_a_sweep):
                    return
                if gap < WIDEST_GAP and self._sweep() == gap:
                    break  # what is left is rounding, which the caller will weigh
                if sweeps * work_a_sweep > _MOST_WORK:
                    raise _too_slow(
                        f"play can go round {len(self.members):,} positions for very long"
                    )
        for mine, everyones in zip(self.sure, self.bounds.sure, strict=True):
            for position, bound in zip(self.members, mine, strict=True):
                everyones[position] = bound

    def _sweep(self) -> float:
        """Raise each bound to what its successors give. Return the widest gap that is left."""
        first, second = self.sure
        for place, mover, a, b, slack, inside in self.rows:
            if mover == _CHANCE:
                for chance, successor in inside:
                    a += chance * first[successor]
                    b += chance * second[successor]
            elif mover:
                for successor in inside:
                    if first[successor] < a:
                        a = first[successor]
                    if second[successor] > b:
                        b = second[successor]
            else:
                for successor in inside:
                    if first[successor] > a:
                        a = first[successor]
                    if second[successor] < b:
                        b = second[successor]
            a -= slack
            b -= slack
            if a > first[place]:
                first[place] = a
            if b > second[place]:
                second[place] = b
        closest: float = min(map(add, first, second))
        return 1 - closest

    def _leap(self) -> bool:
        """Jump to nearly where the sweeps are heading. Say whether that has held.

        A guess is kept only if a sweep then raises every bound that was guessed. Each is thereby
        below what its successors give, which is all that makes any bound true.
        """
        before = [list(bounds) for bounds in self.sure]
        self._sweep()
        between = [list(bounds) for bounds in self.sure]
        self._sweep()
        proven = [list(bounds) for bounds in self.sure]
        guesses = list(map(_extrapolated, before, between, proven))
        for bounds, guess in zip(self.sure, guesses, strict=True):
            bounds[:] = guess
        self._sweep()
        has_held = False
        for bounds, guess, old in zip(self.sure, guesses, proven, strict=True):
            if any(map(and_, map(eq, bounds, guess), map(ne, guess, old))):
                bounds[:] = old
            else:
                has_held |= guess is not old
        return has_held

    def _count_endless_play(self) -> bool:
        """Raise the bounds that rest on keeping the game going. Say whether any has risen."""
        leading_to: list[list[int]] = [[] for _ in self.members]
        for place, position in enumerate(self.members):
            for successor in self.graph.successors[position]:
                if successor in self.places:
                    leading_to[self.places[successor]].append(place)
        return self._hold_out(0, leading_to) | self._hold_out(1, leading_to)

    def _hold_out(self, side: int, leading_to: Sequence[Sequence[int]]) -> bool:
        """Raise each bound to the level that the side can hold for ever, even against chance.

        Play then goes on without end, or comes to a position whose bound is that high already.
        Positions are given up from the lowest level to the highest.
        """
        sure, outside, endless = self.sure[side], self.bounds.sure[side], self.endless[side]
        ways_left, floors, falling = [], [], []
        for place, mover, _, _, _, inside in self.rows:
            onward = self.graph.successors[self.members[place]]
            exits = [outside[each] for each in onward if each not in self.places]
            ways_left.append(len(inside) if mover == side else 1)
            floors.append(max([sure[place], *exits]) if mover == side else sure[place])
            if exits and mover != side:
                falling.append((max(sure[place], min(exits)), place))
        heapq.heapify(falling)
        levels: dict[int, float] = {}
        while falling and falling[0][0] < endless:
            level, place = heapq.heappop(falling)
            if place not in levels:
                levels[place] = level
                for earlier in leading_to[place]:
                    ways_left[earlier] -= 1
                    if not ways_left[earlier]:
                        heapq.heappush(falling, (max(level, floors[earlier]), earlier))
        raised = [max(bound, levels.get(place, endless)) for place, bound in enumerate(sure)]
        has_risen = any(new > old + 1000 * _STEP for new, old in zip(raised, sure, strict=True))
        sure[:] = raised
        return has_risen

    def _solve_exactly(self, most_work: int) -> bool:
        """Solve the loop in fractions, unless that takes more than so much work."""
        results = []
        for side, everyones in enumerate(self.bounds.sure):
            guess = dict(zip(self.members, self.sure[side], strict=True))
            try:
                results.append(
                    solved_exactly(
                        self.graph, side, guess, everyones, self.endless[side], most_work
                    )
                )
            except TooMuchWork:
                return False
        for everyones, (values, moves) in zip(self.bounds.sure, results, strict=True):
            self.bounds.moves.update(moves)
            for position in self.members:
                everyones[position] = float(values[position]) - _STEP
        return True
