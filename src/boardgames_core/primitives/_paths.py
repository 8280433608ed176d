"""Searches over edges that have costs or lengths."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from numbers import Real
from typing import Any, Generic, NamedTuple, TypeVar, cast

import attrs

from ..errors import OptionError, quoted

N = TypeVar("N")
C = TypeVar("C", int, float, Fraction)

# How many edges the search for a longest trail may look at: about two seconds of work.
_MOST_WORK = 10_000_000


@attrs.frozen
class Trail(Generic[N, C]):
    """A way through a graph that uses no edge twice, from :meth:`BoardGraph.longest_trail`.

    >>> from boardgames_core.primitives import BoardGraph
    >>> BoardGraph([("inn", "mill", "road")]).longest_trail()
    Trail(length=1, nodes=('inn', 'mill'), edges=(('inn', 'mill', 'road'),))
    """

    length: C
    """The lengths of its edges together."""
    nodes: tuple[N, ...]
    """The nodes in the order that it visits them, with both ends. One may come several times."""
    edges: tuple[tuple[N, N, Hashable], ...]
    """Each ``(start, end, label)``, in the direction that it is walked."""


def weight(kind: str, weigh: Callable[..., object] | None, *edge: object) -> Any:
    """Return an edge's cost or length: a number of 0 or more, or ``None`` if it is closed."""
    if weigh is None:
        return 1
    if not callable(weigh):
        raise OptionError(f"{kind} is a function of (start, end, label), not {quoted(weigh)}")
    value = weigh(*edge)
    if value is None or (isinstance(value, int | float | Real) and cast("float", value) >= 0):
        return value
    raise OptionError(
        f"the {kind} of {quoted(edge)} must be a number of 0 or more, or None, not {quoted(value)}"
    )


def cheapest_first(
    edges: Mapping[N, Sequence[tuple[N, Hashable]]], start: N, cost: Callable[..., object] | None
) -> Iterator[tuple[N, Any, N]]:
    """Give each node that can be reached, its cost and the node before it (Dijkstra's method)."""
    queue: list[tuple[Any, int, N, N]] = [(0, 0, start, start)]
    best, done, pushed = {start: 0}, set(), 0
    while queue:
        total, _, node, before = heapq.heappop(queue)
        if node in done:
            continue
        done.add(node)
        yield node, total, before
        for end, label in edges[node]:
            price = weight("cost", cost, node, end, label)
            if price is not None and (end not in best or total + price < best[end]):
                best[end] = total + price
                pushed += 1  # breaks ties, since nodes need not have an order
                heapq.heappush(queue, (total + price, pushed, end, node))


def longest_trail(
    links: Sequence[tuple[tuple[N, N, Hashable], tuple[N, N, Hashable] | None]],
    length: Callable[..., object] | None,
    stops: Collection[N],
) -> Trail[N, Any]:
    """Return a longest trail over links: each an edge, and the edge back if there is one."""
    ways: dict[Hashable, list[_Way]] = {}
    for number, (edge, back) in enumerate(links):
        if (size := weight("length", length, *edge)) is not None:
            # Each edge at a stop gets an end of its own, so that nothing leads on from there.
            start, end = (object() if node in stops else node for node in edge[:2])
            ways.setdefault(start, []).append(_Way(number, end, size, edge))
            ways.setdefault(end, [])
            if back is not None and start != end:
                ways[end].append(_Way(number, start, size, back))
    return _TrailSearch(ways, two_way=all(back for _, back in links)).longest()


class _Way(NamedTuple):
    """One direction of a link, as the search for a trail sees it."""

    link: int
    end: Hashable
    length: Any
    edge: tuple[Any, Any, Hashable]


class _TrailSearch:
    """A depth-first search for the longest trail, which drops branches that cannot win."""

    def __init__(self, ways: Mapping[Hashable, Sequence[_Way]], *, two_way: bool) -> None:
        self._ways = {node: sorted(out, key=lambda way: -way.length) for node, out in ways.items()}
        self._two_way = two_way
        self._whole = all(type(way.length) is int for out in ways.values() for way in out)
        self._used: set[int] = set()
        self._work = 0
        self._best: tuple[_Way, ...] = ()
        self._length: Any = 0

    def longest(self) -> Trail[Any, Any]:
        """Return a longest trail."""
        for start in self._starts():
            self._search(start)
        edges = tuple(way.edge for way in self._best)
        nodes = (edges[0][0], *(edge[1] for edge in edges)) if edges else ()
        return Trail(self._length, nodes, edges)

    def _starts(self) -> Iterator[Hashable]:
        """Give the nodes to start from.

        Among two-way edges a trail that cannot be made longer ends where an odd number of edges
        meet. In a part of the graph that has no such node, any start will do.
        """
        if not self._two_way:
            yield from self._ways
            return
        seen: set[Hashable] = set()
        for node in self._ways:
            if node not in seen:
                part = self._reach(node)
                seen.update(part)
                yield from [each for each, out in part.items() if _is_odd(each, out)] or [node]

    def _search(self, start: Hashable) -> None:
        most = self._bound(start)
        path: list[_Way] = []
        stack: list[tuple[Hashable, Any, list[_Way]]] = [(start, 0, [*self._ways[start]][::-1])]
        while stack and most > self._length:
            node, length, untried = stack[-1]
            if untried:
                way = untried.pop()
                path.append(way)
                self._used.add(way.link)
                onward = [each for each in self._ways[way.end] if each.link not in self._used]
                self._spend(len(self._ways[way.end]) + 4)
                stack.append((way.end, length + way.length, onward[::-1]))
                continue
            if length > self._length:
                self._best, self._length = tuple(path), length
            stack.pop()
            if path:
                self._used.remove(path.pop().link)
                node, length, untried = stack[-1]
                if untried and length + self._bound(node) <= self._length:
                    untried.clear()
        self._used.clear()

    def _reach(self, start: Hashable) -> dict[Hashable, list[_Way]]:
        """Return the unused ways out of each node that they lead to from ``start``."""
        used, queue = self._used, [start]
        part: dict[Hashable, list[_Way]] = {start: []}
        for node in queue:
            for way in self._ways[node]:
                if way.link not in used:
                    part[node].append(way)
                    if way.end not in part:
                        part[way.end] = []
                        queue.append(way.end)
        return part

    def _bound(self, start: Hashable) -> Any:
        """Return a length that no trail from ``start`` over unused edges can pass."""
        part = self._reach(start)
        lengths = {way.link: way.length for out in part.values() for way in out}
        self._spend(4 * len(lengths) + 4)
        total = sum(lengths.values())
        if not self._two_way:
            return total
        # A trail passes a node by two edges. So it leaves one out at each odd node but its end,
        # at best the shortest, and each edge that is left out can serve two nodes.
        lost = [
            out[-1].length for n, out in part.items() if out and _is_odd(n, out) != (n == start)
        ]
        twice = sum(sorted(lost)[:-1])
        return total - (-(-twice // 2) if self._whole else twice * Fraction(1, 2))

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise OptionError(
                "this graph has too many trails to find the longest: ask about fewer edges, such"
                " as one player's, with only()"
            )


def _is_odd(node: Hashable, out: Sequence[_Way]) -> bool:
    return sum(way.end != node for way in out) % 2 == 1
