"""Exact odds."""

from __future__ import annotations

import math
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, compress
from random import Random
from typing import Any, Generic, NoReturn, TypeVar

from ...errors import OptionError, quoted
from .._listing import listed

T = TypeVar("T")
V_co = TypeVar("V_co", covariant=True)
U = TypeVar("U")
W = TypeVar("W")

MOST_RESULTS = 20_000_000


class Kinds(Generic[T]):
    """Distinct values in order, shared by a bag, the bags left of it, and their odds."""

    __slots__ = ("values", "index", "wrapped")

    def __init__(self, values: Iterable[T]) -> None:
        self.values = tuple(values)
        self.index: dict[object, int] = {value: place for place, value in enumerate(self.values)}
        # For Bag.draw: the same values, each wrapped in a class.
        self.wrapped: dict[object, Kinds[Any]] = {}


class LateKinds(Kinds[T]):
    """Kinds that are indexed when first searched, for results that come by the million."""

    __slots__ = ()

    def __init__(self, values: tuple[T, ...]) -> None:
        self.values = values

    def __getattr__(self, name: str) -> object:
        if name == "values" or name not in Kinds.__slots__:
            raise AttributeError(name)
        Kinds.__init__(self, self.values)
        return getattr(self, name)


class Throws(LateKinds[T]):
    """Kinds that are each the faces of several dice, which a table can then show as dice."""

    __slots__ = ()


def drawn(kinds: Kinds[T], weights: Sequence[int], total: int) -> Distribution[T]:
    """Build the odds of a draw, which are seldom sampled twice."""
    odds: Distribution[T] = object.__new__(Distribution)
    odds._kinds = kinds
    odds._weights = weights
    odds._total = total
    odds._ends = None
    return odds


def weighted(kinds: Kinds[T], weights: Sequence[int]) -> Distribution[T]:
    """Build odds with no checks and no copies. A weight may be 0."""
    odds = drawn(kinds, weights, sum(weights))
    odds._ends = ()
    return odds


def tallied(pairs: Iterable[tuple[T, int]]) -> Distribution[T]:
    """Build odds from results and weights, adding up those of a repeated result."""
    weights: dict[T, int] = {}
    for result, weight in pairs:
        weights[result] = weights.get(result, 0) + weight
    return weighted(Kinds(weights), tuple(weights.values()))


def refuse_so_many(what: str, advice: str) -> NoReturn:
    """Refuse odds that have too many results to list."""
    raise OptionError(f"{what} has more than the limit of {MOST_RESULTS:,} results; {advice}")


def check_function(method: str, function: object, advice: str = "") -> None:
    """Refuse a value where a function of the result is meant."""
    if not callable(function):
        raise OptionError(f"{method} takes a function, not {quoted(function)}{advice}")


# Odds never change, so those of one kind of action are odds of actions, though keys are invariant.
class Distribution(Mapping[V_co, Fraction]):  # type: ignore[type-var]
    """Exact odds: a mapping from each possible result to a :class:`~fractions.Fraction`.

    A result that cannot happen is no key, so ``odds[result]`` raises ``KeyError`` for it.
    ``odds.get(result, 0)`` gives the chance of any result. A method that takes a function raises
    :class:`~boardgames_core.errors.OptionError` for anything else.

    :param weights: how likely each result is, as integers or fractions on any scale. A result of
        weight 0 is left out.
    :raises OptionError: for a float or a negative weight, or if no result is possible.

    >>> weather = Distribution({"sun": 3, "rain": 1})
    >>> weather["sun"]
    Fraction(3, 4)
    >>> weather.get("snow", 0)
    0
    """

    __slots__ = ("_kinds", "_weights", "_total", "_ends")

    def __init__(self, weights: Mapping[V_co, int | Fraction]) -> None:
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
        # The running sums of the weights: empty until the first sample, and None for a draw.
        self._ends: tuple[int, ...] | None = ()
        if not self._total:
            raise OptionError("odds need at least one result with a weight above 0")

    @staticmethod
    def uniform(results: Iterable[U]) -> Distribution[U]:
        """Return odds that give each result the same chance.

        :param results: what can happen. One that is listed twice is twice as likely.
        :raises OptionError: if there are none or over a million, or for text such as ``"a, b"``.

        >>> Distribution.uniform(["hit", "miss", "miss"])
        Distribution({'hit': 1, 'miss': 2})
        """
        odds = tallied((result, 1) for result in listed("results", results))
        if not odds._total:
            raise OptionError("odds need at least one result")
        return odds

    @property
    def weights(self) -> Mapping[V_co, int]:
        """The odds as the smallest whole numbers.

        >>> Distribution({"sun": 75, "rain": 25}).weights
        {'sun': 3, 'rain': 1}
        """
        unit = math.gcd(*self._weights)
        return {result: weight // unit for result, weight in self._pairs()}

    def map(self, function: Callable[[V_co], U]) -> Distribution[U]:
        """Return the odds of ``function(result)``.

        :param function: gives a hashable value for a result. Equal values add up their odds.

        >>> Distribution.uniform([1, 2, 3]).map(lambda n: n > 1)
        Distribution({False: 1, True: 2})
        """
        check_function("map", function)
        return tallied((function(result), weight) for result, weight in self._pairs())

    @property
    def _is_of_throws(self) -> bool:
        return isinstance(self._kinds, Throws)

    def _renamed(self, name: Callable[[V_co], U]) -> Distribution[U]:
        """Return :meth:`map` for a function that never changes its answers.

        The draws from one bag share their kinds, so those are renamed once for them all.
        """
        if self._ends is not None:  # it is no draw
            return self.map(name)
        wrapped = self._kinds.wrapped
        if name not in wrapped:
            wrapped[name] = Kinds(map(name, self._kinds.values))
        if len(wrapped[name].index) < len(self._kinds.values):
            return self.map(name)
        return drawn(wrapped[name], self._weights, self._total)

    def combine(self, other: Distribution[U], function: Callable[[V_co, U], W]) -> Distribution[W]:
        """Return the odds of ``function(a, b)`` for independent results of the two.

        :param other: the odds of ``b``.
        :param function: gives a hashable value for a result of these odds and one of ``other``.
        :raises OptionError: if ``other`` is no distribution.

        >>> coin = Distribution.uniform([0, 1])
        >>> coin.combine(coin, max)
        Distribution({0: 1, 1: 3})
        """
        if not isinstance(other, Distribution):
            raise OptionError(
                f"combine takes a Distribution, such as die.odds or dice.total, not {quoted(other)}"
            )
        check_function("combine", function)
        theirs = list(other._pairs())
        return tallied((function(a, b), x * y) for a, x in self._pairs() for b, y in theirs)

    def then(self, step: Callable[[V_co], Distribution[U]]) -> Distribution[U]:
        """Return the odds of a second step that depends on the result of this one.

        :param step: gives the odds of what follows a result. For something certain, return
            ``Distribution({value: 1})``.
        :raises OptionError: if it returns anything but a distribution.

        >>> coins = Distribution.uniform([1, 2])
        >>> coins.then(lambda most: Distribution.uniform(range(1, most + 1)))
        Distribution({1: 3, 2: 1})
        """
        check_function("then", step, "; for independent odds, use combine")
        steps = [(step(result), weight) for result, weight in self._pairs()]
        for odds, _ in steps:
            if not isinstance(odds, Distribution):
                raise OptionError(
                    f"a step must give a Distribution, such as dice.total, not {quoted(odds)};"
                    " for plain values, use map"
                )
        scale = math.lcm(*(odds._total for odds, _ in steps))
        scaled = ((odds, weight * (scale // odds._total)) for odds, weight in steps)
        return tallied((result, x * y) for odds, x in scaled for result, y in odds._pairs())

    def condition(self, holds: Callable[[V_co], object]) -> Distribution[V_co]:
        """Return the odds once it is known that ``holds(result)`` is true.

        :param holds: says whether a result is still possible.
        :raises OptionError: if none is.

        >>> Distribution.uniform([1, 2, 3]).condition(lambda n: n > 1)
        Distribution({2: 1, 3: 1})
        """
        check_function("condition", holds, "; write one as in lambda result: result > 3")
        odds = tallied(pair for pair in self._pairs() if holds(pair[0]))
        if not odds._total:
            raise OptionError("no possible result meets the condition")
        return odds

    def probability(self, holds: Callable[[V_co], object]) -> Fraction:
        """Return the chance that ``holds(result)`` is true.

        :param holds: says whether a result counts. For one result, use ``odds.get(result, 0)``.

        >>> Distribution.uniform([1, 2, 3]).probability(lambda n: n > 1)
        Fraction(2, 3)
        """
        check_function("probability", holds, "; for one result, write odds.get(result, 0)")
        ways = sum(weight for result, weight in self._pairs() if holds(result))
        return Fraction(ways, self._total)

    def expectation(self, value: Callable[[V_co], float | Fraction] | None = None) -> Fraction:
        """Return the exact mean of the results, or of ``value(result)``.

        :param value: gives the number that a result is worth. By default that is the result.
        :raises OptionError: if one of them is not a finite number.

        >>> Distribution({0: 3, 10: 1}).expectation()
        Fraction(5, 2)
        """
        if value is not None:
            check_function("expectation", value)
        total: int | Fraction = 0
        for result, weight in self._pairs():
            number = result if value is None else value(result)
            if isinstance(number, float) and math.isfinite(number):
                number = Fraction(number)
            if not isinstance(number, int | Fraction):
                raise OptionError(f"an expectation needs numbers, not {quoted(number)}")
            total += number * weight
        return Fraction(total, self._total)

    def sample(self, rng: Random) -> V_co:
        """Return one result, picked by its exact odds.

        :param rng: the source of randomness. Which result it gives depends on the order and the
            scale of the weights, and is the same on every Python.

        >>> Distribution({"sun": 3, "rain": 1}).sample(Random(1))
        'sun'
        """
        total = self._total
        bits = total.bit_length()
        ticket = rng.getrandbits(bits)
        while ticket >= total:
            ticket = rng.getrandbits(bits)
        if self._ends is None:
            place = 0
            while (ticket := ticket - self._weights[place]) >= 0:
                place += 1
            return self._kinds.values[place]
        if not self._ends:
            self._ends = tuple(accumulate(self._weights))
        return self._kinds.values[bisect(self._ends, ticket)]

    def _pairs(self) -> Iterator[tuple[V_co, int]]:
        """Give each possible result with its weight, on the scale that :meth:`sample` uses."""
        return compress(zip(self._kinds.values, self._weights, strict=True), self._weights)

    def __getitem__(self, result: object) -> Fraction:
        place = self._kinds.index.get(result)
        if place is None or not self._weights[place]:
            error = KeyError(result)
            error.add_note("That result cannot happen; odds.get(result, 0) gives 0 for it.")
            raise error
        return Fraction(self._weights[place], self._total)

    def __contains__(self, result: object) -> bool:
        place = self._kinds.index.get(result)
        return place is not None and self._weights[place] > 0

    def __iter__(self) -> Iterator[V_co]:
        return compress(self._kinds.values, self._weights)

    def __len__(self) -> int:
        return len(self._weights) - self._weights.count(0)

    def __bool__(self) -> bool:
        return True  # odds are never empty, so there is no need to count them

    def __hash__(self) -> int:
        return hash(frozenset(self.weights.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Distribution, (dict(self._pairs()),)

    def __repr__(self) -> str:
        return f"Distribution({self.weights})"
