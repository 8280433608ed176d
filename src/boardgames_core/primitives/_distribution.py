"""Exact odds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from random import Random
from typing import Any, Generic, TypeVar

from ..errors import OptionError, quoted

T = TypeVar("T")
U = TypeVar("U")
W = TypeVar("W")

_new = object.__new__


class Kinds(Generic[T]):
    """Distinct values in order, shared by a bag, the bags left of it, and their odds."""

    __slots__ = ("values", "index", "wrapped")

    def __init__(self, values: Iterable[T]) -> None:
        self.values = tuple(values)
        self.index: dict[object, int] = {value: place for place, value in enumerate(self.values)}
        # For Bag.draw: the same values, each wrapped in a class.
        self.wrapped: dict[object, Kinds[Any]] = {}


def weighted(kinds: Kinds[T], weights: Sequence[int], total: int) -> Distribution[T]:
    """Build odds with no checks and no copies. A weight may be 0."""
    odds: Distribution[T] = _new(Distribution)
    odds._kinds = kinds
    odds._weights = weights
    odds._total = total
    return odds


def tallied(pairs: Iterable[tuple[T, int]]) -> Distribution[T]:
    """Build odds from results and weights, adding up those of a repeated result."""
    weights: dict[T, int] = {}
    for result, weight in pairs:
        weights[result] = weights.get(result, 0) + weight
    return weighted(Kinds(weights), tuple(weights.values()), sum(weights.values()))


class Distribution(Mapping[T, Fraction]):
    """Exact odds: a mapping from each possible result to a :class:`~fractions.Fraction`.

    Weights are integers or fractions, on any scale. A result of weight 0 is left out.

    :raises OptionError: for a float or a negative weight, or if no result is possible.

    >>> weather = Distribution({"sun": 3, "rain": 1})
    >>> weather["sun"]
    Fraction(3, 4)
    """

    __slots__ = ("_kinds", "_weights", "_total")

    def __init__(self, weights: Mapping[T, int | Fraction]) -> None:
        if not isinstance(weights, Mapping):
            raise OptionError(f"odds need a mapping of result to weight, not {quoted(weights)}")
        for result, weight in weights.items():
            if not isinstance(weight, int | Fraction) or weight < 0:
                raise OptionError(
                    f"the weight of {quoted(result)} must be an integer or a Fraction"
                    f" of 0 or more, not {quoted(weight)}"
                )
        scale = math.lcm(*(weight.denominator for weight in weights.values()))
        self._kinds = Kinds(weights)
        self._weights: Sequence[int] = tuple(int(weight * scale) for weight in weights.values())
        self._total = sum(self._weights)
        if not self._total:
            raise OptionError("odds need at least one result with a weight above 0")

    @staticmethod
    def uniform(results: Iterable[U]) -> Distribution[U]:
        """Give each result the same chance. One that is listed twice is twice as likely."""
        odds = tallied((result, 1) for result in results)
        if not odds._total:
            raise OptionError("odds need at least one result")
        return odds

    @property
    def weights(self) -> Mapping[T, int]:
        """The odds as the smallest whole numbers."""
        unit = math.gcd(*self._weights)
        return {result: weight // unit for result, weight in self._pairs()}

    def map(self, function: Callable[[T], U]) -> Distribution[U]:
        """Return the odds of ``function(result)``.

        >>> Distribution.uniform([1, 2, 3]).map(lambda n: n > 1)
        Distribution({False: 1, True: 2})
        """
        return tallied((function(result), weight) for result, weight in self._pairs())

    def combine(self, other: Distribution[U], function: Callable[[T, U], W]) -> Distribution[W]:
        """Return the odds of ``function(a, b)`` for independent results of the two.

        >>> coin = Distribution.uniform([0, 1])
        >>> coin.combine(coin, max)
        Distribution({0: 1, 1: 3})
        """
        theirs = list(other._pairs())
        return tallied((function(a, b), x * y) for a, x in self._pairs() for b, y in theirs)

    def condition(self, holds: Callable[[T], object]) -> Distribution[T]:
        """Return the odds once it is known that ``holds(result)`` is true.

        :raises OptionError: if it never is.
        """
        odds = tallied(pair for pair in self._pairs() if holds(pair[0]))
        if not odds._total:
            raise OptionError("no possible result meets the condition")
        return odds

    def probability(self, holds: Callable[[T], object]) -> Fraction:
        """Return the chance that ``holds(result)`` is true."""
        return self.expectation(lambda result: bool(holds(result)))

    def expectation(self, value: Callable[[T], float | Fraction] | None = None) -> Fraction:
        """Return the exact mean of the results, or of ``value(result)``.

        :raises OptionError: if one of them is not a number.
        """
        total = Fraction()
        for result, weight in self._pairs():
            number = result if value is None else value(result)
            if not isinstance(number, int | float | Fraction):
                raise OptionError(f"an expectation needs numbers, not {quoted(number)}")
            total += Fraction(number) * weight
        return total / self._total

    def sample(self, rng: Random) -> T:
        """Pick a result by its exact odds. Which one an ``rng`` gives depends on their order."""
        total = self._total
        bits = total.bit_length()
        ticket = rng.getrandbits(bits)
        while ticket >= total:
            ticket = rng.getrandbits(bits)
        place, weights = 0, self._weights
        while ticket >= weights[place]:
            ticket -= weights[place]
            place += 1
        return self._kinds.values[place]

    def _pairs(self) -> Iterator[tuple[T, int]]:
        return (pair for pair in zip(self._kinds.values, self._weights, strict=True) if pair[1])

    def __getitem__(self, result: T) -> Fraction:
        if result not in self:
            raise KeyError(result)
        return Fraction(self._weights[self._kinds.index[result]], self._total)

    def __contains__(self, result: object) -> bool:
        place = self._kinds.index.get(result)
        return place is not None and self._weights[place] > 0

    def __iter__(self) -> Iterator[T]:
        return (result for result, _ in self._pairs())

    def __len__(self) -> int:
        return len(self._weights) - self._weights.count(0)

    def __bool__(self) -> bool:
        return True

    def __hash__(self) -> int:
        return hash(frozenset(self.weights.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Distribution, (self.weights,)

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"
