"""The parts of a game within which play can go round."""

from __future__ import annotations

from collections.abc import Iterator, Sequence


def components(successors: Sequence[Sequence[int]]) -> Iterator[int | list[int]]:
    """Give the strongly connected components, each after all those that it leads to.

    A position that play cannot return to comes as a bare number. Within a component, a position
    comes after its successors as far as the loops allow. Position 0 must lead to every other.
    It is Tarjan's algorithm, with a stack of its own, since a long game would overflow Python's.
    """
    done = len(successors) + 1
    # 0 until a position is met, then the earliest open position that it is known to lead to.
    earliest = [0] * len(successors)
    earliest[0] = met = 1
    waiting: list[int] = []
    path = []
    position, order, low, mark, onward = 0, 1, done, 0, iter(successors[0])
    while True:
        for successor in onward:
            reach = earliest[successor]
            if not reach:
                path.append((position, order, low, mark, onward))
                earliest[successor] = order = met = met + 1
                position, low, mark = successor, done, len(waiting)
                onward = iter(successors[successor])
                break
            if reach < low:
                low = reach
        else:
            if low > order:
                earliest[position] = done
                yield position
            elif low == order:
                component = [*waiting[mark:], position]
                del waiting[mark:]
                for member in component:
                    earliest[member] = done
                yield component
            else:
                earliest[position] = low
                waiting.append(position)
            if not path:
                return
            reach = earliest[position]
            position, order, low, mark, onward = path.pop()
            if reach < low:
                low = reach
