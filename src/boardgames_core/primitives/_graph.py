"""Boards as graphs."""

from __future__ import annotations

import math
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import TypeVar

from ..drawing import Point, Svg
from ..errors import OptionError, UnknownNameError, quoted

N = TypeVar("N")

# How many distances a graph remembers, over all of its starting nodes.
_MOST_DISTANCES = 1_000_000


class BoardGraph(Collection[N]):
    """The places of a board and the ways between them. It is a collection of its nodes.

    An edge is ``(a, b)`` or ``(a, b, label)``, and runs both ways unless the graph is
    ``directed``. ``nodes`` fixes their order, and adds those that have no edge. Every method
    raises :class:`~boardgames_core.errors.UnknownNameError` for a node that is not there.

    >>> town = BoardGraph([("inn", "mill", "road"), ("mill", "port", "river")])
    >>> town.shortest_path("inn", "port")
    ('inn', 'mill', 'port')
    >>> town.neighbours("mill", "river")
    ('port',)
    """

    __slots__ = ("_edges", "_distances")

    def __init__(
        self,
        edges: Iterable[tuple[N, N] | tuple[N, N, Hashable]] = (),
        *,
        nodes: Iterable[N] = (),
        directed: bool = False,
    ) -> None:
        ways: dict[N, dict[tuple[N, Hashable], None]] = {node: {} for node in nodes}
        for edge in edges:
            if not isinstance(edge, tuple | list) or len(edge) not in (2, 3):
                raise OptionError(f"an edge is (a, b) or (a, b, label), not {quoted(edge)}")
            start, end, label = edge[0], edge[1], edge[2] if len(edge) == 3 else None
            ways.setdefault(start, {})[end, label] = None
            back = ways.setdefault(end, {})
            if not directed:
                back[start, label] = None
        self._edges = {node: tuple(out) for node, out in ways.items()}
        self._distances: dict[N, Mapping[N, int]] = {}

    @property
    def nodes(self) -> tuple[N, ...]:
        """Every node, in order."""
        return tuple(self._edges)

    @property
    def edges(self) -> tuple[tuple[N, N, Hashable], ...]:
        """Every ``(start, end, label)``. An edge that runs both ways is there twice."""
        return tuple((node, *way) for node, ways in self._edges.items() for way in ways)

    def neighbours(self, node: N, label: Hashable = None) -> tuple[N, ...]:
        """Return the nodes one step away: all, or only those along edges with this label."""
        ways = self._edges[self._known(node)]
        return tuple({end: None for end, kind in ways if label is None or kind == label})

    def walk(self, node: N, label: Hashable, steps: int) -> tuple[N, ...]:
        """Return the nodes entered in ``steps`` steps along ``label``, or until it runs out.

        Where several edges have the label, the walk takes the first.
        """
        entered = [self._known(node)]
        while len(entered) <= steps and (ahead := self.neighbours(entered[-1], label)):
            entered.append(ahead[0])
        return tuple(entered[1:])

    def distances(self, start: N) -> Mapping[N, int]:
        """Return the number of steps from ``start`` to each node that it can reach."""
        known = self._distances.get(start)
        if known is None:
            steps, queue = {self._known(start): 0}, [start]
            for node in queue:
                for end, _ in self._edges[node]:
                    if end not in steps:
                        steps[end] = steps[node] + 1
                        queue.append(end)
            if len(self._distances) * len(self._edges) > _MOST_DISTANCES:
                self._distances.clear()
            known = self._distances[start] = MappingProxyType(steps)
        return known

    def distance(self, start: N, end: N) -> int | None:
        """Return the fewest steps from ``start`` to ``end``, or ``None`` if there is no way."""
        return self.distances(start).get(self._known(end))

    def shortest_paths(self, start: N, end: N) -> Iterator[tuple[N, ...]]:
        """Give every shortest path, with both ends, one at a time: there can be very many."""
        steps = self.distances(start)
        before: dict[N, list[N]] = {}
        for node, distance in steps.items():
            for neighbour in self.neighbours(node):
                if steps[neighbour] == distance + 1:
                    before.setdefault(neighbour, []).append(node)
        return _paths_back(before, end) if self._known(end) in steps else iter(())

    def shortest_path(self, start: N, end: N) -> tuple[N, ...] | None:
        """Return one shortest path, with both ends, or ``None`` if there is no way."""
        return next(self.shortest_paths(start, end), None)

    def without(self, nodes: Iterable[N]) -> BoardGraph[N]:
        """Return the graph that is left when these nodes and their edges are taken away."""
        if isinstance(nodes, str):
            raise OptionError(f"without() takes several nodes: write [{quoted(nodes)}]")
        gone = {self._known(node) for node in nodes}
        return BoardGraph(
            (edge for edge in self.edges if edge[0] not in gone and edge[1] not in gone),
            nodes=(node for node in self._edges if node not in gone),
            directed=True,
        )

    def _known(self, node: N) -> N:
        if node not in self._edges:
            raise UnknownNameError.among("node", node, self._edges)
        return node

    def _key(self) -> Hashable:
        return frozenset(self._edges), frozenset(self.edges)

    def __contains__(self, node: object) -> bool:
        return node in self._edges

    def __iter__(self) -> Iterator[N]:
        return iter(self._edges)

    def __len__(self) -> int:
        return len(self._edges)

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._key() == other._key())

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[object, ...]:
        return _directed, (self.edges, self.nodes)

    def __repr__(self) -> str:
        return f"<BoardGraph of {len(self)} nodes>"

    def _repr_svg_(self) -> str:
        radius = max(60, 9 * len(self))
        spots: dict[N, Point] = {}
        for place, node in enumerate(self):
            angle = math.tau * place / len(self)
            spots[node] = radius * math.sin(angle), -radius * math.cos(angle)
        reach = radius + 32
        svg = Svg(2 * reach, 2 * reach, origin=(-reach, -reach), title=repr(self))
        for start, end, _ in self.edges:
            svg.line([spots[start], spots[end]], stroke="#8d89a6")
        for node, spot in spots.items():
            svg.circle(spot, 22, fill="white", stroke="#8d89a6")
            svg.text(spot, str(node), max_width=40)
        return str(svg)


def _directed(edges: Iterable[tuple[N, N, Hashable]], nodes: Iterable[N]) -> BoardGraph[N]:
    return BoardGraph(edges, nodes=nodes, directed=True)


def _paths_back(before: Mapping[N, list[N]], end: N) -> Iterator[tuple[N, ...]]:
    path: list[N] = []
    stack = [(end, 0)]
    while stack:
        node, depth = stack.pop()
        path[depth:] = [node]
        if node in before:
            stack += ((earlier, depth + 1) for earlier in reversed(before[node]))
        else:
            yield tuple(reversed(path))
