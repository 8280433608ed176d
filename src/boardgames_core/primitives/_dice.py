"""Dice, alone and in pools."""

from __future__ import annotations

import operator
import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Number
from random import Random
from typing import Any, Generic, TypeVar, overload

from ..errors import NotationError, OptionError, check_int, quoted
from ._distribution import Distribution

T = TypeVar("T")

_MOST_FACES = 10_000
_MOST_DICE = 100


class Die(Generic[T]):
    """A die: give a number of sides, the faces, or a mapping of face to weight.

    ``die * 2`` and ``die + other`` make :class:`Dice`.

    :raises OptionError: if it has no faces, or a weight is not exact.

    >>> Die(6).odds[4]
    Fraction(1, 6)
    >>> Die(["hit", "hit", "miss"]) == Die({"hit": 2, "miss": 1})
    True
    """

    __slots__ = ("_odds", "_hash")

    @overload
    def __init__(self: Die[int], faces: int = 6) -> None: ...
    @overload
    def __init__(self, faces: Mapping[T, int | Fraction]) -> None: ...
    @overload
    def __init__(self, faces: Iterable[T]) -> None: ...
    def __init__(self, faces: object = 6) -> None:
        if isinstance(faces, str) and re.fullmatch(r"\d*[dD]\d+.*", faces):
            raise OptionError(f"those would be the faces; write Dice.parse({quoted(faces)})")
        if not isinstance(faces, Iterable):
            faces = range(1, check_int("a die's number of sides", faces, 1, _MOST_FACES) + 1)
        self._odds: Distribution[Any] = (
            Distribution(faces) if isinstance(faces, Mapping) else Distribution.uniform(faces)
        )
        self._hash = hash(self._odds)

    @property
    def odds(self) -> Distribution[T]:
        """The odds of each face."""
        return self._odds

    def roll(self, rng: Random) -> T:
        """Roll it once."""
        return self.odds.sample(rng)

    def __mul__(self, number: int) -> Dice[T]:
        return Dice([self]) * number

    __rmul__ = __mul__

    def __add__(self, other: Die[T] | Dice[T]) -> Dice[T]:
        return Dice([self]) + other

    def __eq__(self, other: object) -> bool:
        return self._odds.weights == other._odds.weights if isinstance(other, Die) else False

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Die, (self._odds.weights,)

    def __repr__(self) -> str:
        weights = self._odds.weights
        plain = weights == dict.fromkeys(range(1, len(weights) + 1), 1)
        return f"Die({len(weights) if plain else weights})"


class Dice(Generic[T]):
    """From 1 to 100 dice that are rolled together. ``+`` and ``*`` make larger pools.

    >>> Dice.parse("2d6").total[7]
    Fraction(1, 6)
    >>> (Die(6) * 3).odds.map(max)[6]
    Fraction(91, 216)
    """

    __slots__ = ("_dice", "_hash")

    def __init__(self, dice: Iterable[Die[T]]) -> None:
        self._dice = tuple(dice)
        check_int("the number of dice", len(self._dice), 1, _MOST_DICE)
        for die in self._dice:
            if not isinstance(die, Die):
                raise OptionError(f"dice are made of Die objects, not {quoted(die)}")
        self._hash = hash(self._dice)

    @staticmethod
    def parse(text: str) -> Dice[int]:
        """Read text such as ``"2d6"`` or ``"d8 + d4 - 1"``. A constant is a die of one face.

        :raises NotationError: for anything else.
        """
        term = r"(?:[0-9]{0,3}d)?[0-9]{1,5}"
        tidy = text.strip().lower() if isinstance(text, str) else ""
        if not re.fullmatch(rf"{term}(\s*[+-]\s*{term})*", tidy):
            raise NotationError(f"cannot read {quoted(text)} as dice; write them like 2d6+1")
        dice: list[Die[int]] = []
        try:
            for minus, number, d, size in re.findall(r"(-?)\s*(?:(\d*)(d))?(\d+)", tidy):
                die = Die(int(size)) if d else Die([int(size)])
                dice += (Die(die.odds.map(operator.neg)) if minus else die) * int(number or 1)
                check_int("the number of dice", len(dice), 1, _MOST_DICE)
        except OptionError as error:
            raise NotationError(f"cannot read {quoted(text)} as dice: {error}") from None
        return Dice(dice)

    @property
    def odds(self) -> Distribution[tuple[T, ...]]:
        """The odds of each throw, with the faces in the order of the dice.

        There is one result for every combination. For a sum, :attr:`total` is far cheaper.
        """
        odds: Distribution[tuple[T, ...]] = Distribution({(): 1})
        for die in self._dice:
            odds = odds.combine(die.odds, lambda faces, face: (*faces, face))
        return odds

    @property
    def total(self) -> Distribution[T]:
        """The odds of the sum of the faces.

        :raises OptionError: if a face is not a number.
        """
        for face in (face for die in self._dice for face in die.odds):
            if not isinstance(face, Number):
                raise OptionError(f"a total needs numbers, not {quoted(face)}; use odds instead")
        odds = self._dice[0].odds
        for die in self._dice[1:]:
            odds = odds.combine(die.odds, operator.add)
        return odds

    def roll(self, rng: Random) -> tuple[T, ...]:
        """Roll every die once."""
        return tuple(die.roll(rng) for die in self._dice)

    def __add__(self, other: Die[T] | Dice[T]) -> Dice[T]:
        return Dice((*self, *other) if isinstance(other, Dice) else (*self, other))

    def __mul__(self, number: int) -> Dice[T]:
        return Dice(self._dice * check_int("the number of dice", number, 1, _MOST_DICE))

    __rmul__ = __mul__

    def __iter__(self) -> Iterator[Die[T]]:
        return iter(self._dice)

    def __len__(self) -> int:
        return len(self._dice)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self._dice == other._dice

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Dice, (self._dice,)

    def __repr__(self) -> str:
        return f"Dice({list(self._dice)})"
