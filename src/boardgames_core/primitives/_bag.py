"""Bags of things to draw."""

from __future__ import annotations

import contextlib
import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import chain, repeat
from typing import Any, TypeVar, overload

from ..errors import OptionError, check_int, quoted
from ._distribution import Distribution, Kinds, tallied, weighted

T = TypeVar("T")
U = TypeVar("U")

_new = object.__new__


def _in_order(items: Iterable[T]) -> list[T]:
    """Sort so that the order tells nothing of how a bag was filled, or of what has left it."""
    groups: dict[str, list[Any]] = {}
    for item in sorted(items, key=repr):
        kind = "" if isinstance(item, int | float | Fraction) else type(item).__qualname__
        groups.setdefault(kind, []).append(item)
    for kind, group in groups.items():
        with contextlib.suppress(TypeError):
            groups[kind] = sorted(group)
    return [item for kind in sorted(groups) for item in groups[kind]]


class Bag(Collection[T]):
    """A multiset with exact odds of what comes out. It hides no future and no past.

    Give the items, or a mapping of item to count. They are listed by type and then sorted, by
    ``repr`` if they have no order of their own. ``+`` and ``-`` work between bags.

    >>> pearls = Bag({"red": 1, "white": 3})
    >>> pearls.draw()["red"]
    Fraction(1, 4)
    >>> pearls.without("white")
    Bag({'red': 1, 'white': 2})
    """

    __slots__ = ("_kinds", "_counts", "_size")

    def __init__(self, items: Mapping[T, int] | Iterable[T] = ()) -> None:
        try:
            counts: Mapping[T, int] = items if isinstance(items, Mapping) else Counter(iter(items))
        except TypeError as error:
            raise OptionError(f"a bag takes hashable items, not {quoted(items)}") from error
        kinds = _in_order(counts)
        self._kinds: Kinds[T] = Kinds(kinds)
        self._counts = [  # never changed, like the list of any bag that is made from this one
            check_int(f"the count of {quoted(item)}", counts[item], 0, 10**12) for item in kinds
        ]
        self._size = sum(self._counts)

    @property
    def counts(self) -> Mapping[T, int]:
        """How many there are of each item in the bag."""
        return {item: n for item, n in zip(self._kinds.values, self._counts, strict=True) if n}

    def count(self, item: T) -> int:
        """Return how many of ``item`` are in the bag."""
        place = self._kinds.index.get(item)
        return 0 if place is None else self._counts[place]

    def plus(self, *items: T) -> Bag[T]:
        """Return the bag with these put in."""
        index, counts = self._kinds.index, self._counts.copy()
        for item in items:
            if item not in index:
                return self + Bag(items)
            counts[index[item]] += 1
        return self._holding(counts, self._size + len(items))

    def without(self, *items: T) -> Bag[T]:
        """Return the bag that is left when these are taken out.

        :raises OptionError: if it does not hold them.
        """
        index, counts = self._kinds.index, self._counts.copy()
        for item in items:
            place = index.get(item)
            if place is None or not counts[place]:
                raise OptionError(f"the bag has no {quoted(item)} left to take")
            counts[place] -= 1
        bag: Bag[T] = _new(Bag)  # _holding(), written out: every draw comes through here
        bag._kinds = self._kinds
        bag._counts = counts
        bag._size = self._size - len(items)
        return bag

    @overload
    def draw(self) -> Distribution[T]: ...
    @overload
    def draw(self, into: Callable[[T], U]) -> Distribution[U]: ...
    def draw(self, into: Callable[[T], object] | None = None) -> object:
        """Return the odds of the one item that is drawn, or of ``into(item)``.

        With a class, such as a game's action for a draw, that is faster than mapping the odds.

        :raises OptionError: if the bag is empty.
        """
        if not self._size:
            raise OptionError("cannot draw from an empty bag")
        if type(into) is type and into in self._kinds.wrapped:
            return weighted(self._kinds.wrapped[into], self._counts, self._size)
        odds = weighted(self._kinds, self._counts, self._size)
        if into is None:
            return odds
        made = odds.map(into)
        # Only classes are remembered, since a function may give another answer the next time.
        if type(into) is type and len(made) == len(self._counts):
            self._kinds.wrapped[into] = made._kinds
        return made

    def draw_several(self, number: int) -> Distribution[Bag[T]]:
        """Return the odds of each handful of ``number`` items. ``bag - handful`` is left.

        :raises OptionError: if the bag holds fewer.

        >>> Bag({"red": 1, "white": 3}).draw_several(2).probability(lambda hand: "red" in hand)
        Fraction(1, 2)
        """
        check_int(f"a draw from a bag of {self._size}", number, 0, self._size)
        partial: list[tuple[list[int], int, int]] = [([], number, 1)]
        later = self._size
        for count in self._counts:
            later -= count
            partial = [
                ([*taken, n], wanted - n, ways * math.comb(count, n))
                for taken, wanted, ways in partial
                for n in range(max(0, wanted - later), min(count, wanted) + 1)
            ]
        return tallied((self._holding(taken, number), ways) for taken, _, ways in partial)

    def deal(self, *numbers: int) -> Distribution[tuple[Bag[T], ...]]:
        """Return the odds of the handfuls when several are drawn in turn, with none put back.

        :raises OptionError: if the bag holds too few.

        >>> Bag("abc").deal(1, 2).probability(lambda hands: "a" in hands[1])
        Fraction(2, 3)
        """
        deals: dict[tuple[Bag[T], ...], tuple[Bag[T], int]] = {(): (self, 1)}
        for number in numbers:
            deals = {
                (*hands, hand): (left - hand, ways * more)
                for hands, (left, ways) in deals.items()
                for hand, more in left.draw_several(number)._pairs()
            }
        return tallied((hands, ways) for hands, (_, ways) in deals.items())

    def _holding(self, counts: list[int], size: int) -> Bag[T]:
        bag: Bag[T] = _new(Bag)
        bag._kinds = self._kinds
        bag._counts = counts
        bag._size = size
        return bag

    def __add__(self, other: Bag[T]) -> Bag[T]:
        if not isinstance(other, Bag):
            return NotImplemented
        items = self._kinds.values + other._kinds.values
        return Bag({item: self.count(item) + other.count(item) for item in items})

    def __sub__(self, other: Bag[T]) -> Bag[T]:
        if not isinstance(other, Bag):
            return NotImplemented
        return self.without(*other)

    def __len__(self) -> int:
        return self._size

    def __iter__(self) -> Iterator[T]:
        return chain.from_iterable(map(repeat, self._kinds.values, self._counts))

    def __contains__(self, item: object) -> bool:
        place = self._kinds.index.get(item)
        return place is not None and self._counts[place] > 0

    def __eq__(self, other: object) -> bool:
        return self.counts == other.counts if isinstance(other, Bag) else NotImplemented

    def __hash__(self) -> int:
        return hash(frozenset(self.counts.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Bag, (self.counts,)

    def __repr__(self) -> str:
        return f"Bag({self.counts})"
