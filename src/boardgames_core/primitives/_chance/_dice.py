"""Dice, alone and in pools."""

from __future__ import annotations

import math
import operator
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import product
from numbers import Number
from random import Random
from typing import Any, Generic, TypeVar, overload

from ...errors import NotationError, OptionError, check_int, quoted
from .._listing import listed
from ._bag import Bag
from ._distribution import MOST_RESULTS, Distribution, Throws, refuse_so_many, weighted
from ._rerolls import USUAL_DEPTH, exploded, rerolled

# The notation and ._pools are imported on use, since most games need neither.

T = TypeVar("T")

_MOST_FACES = 10_000
_MOST_DICE = 100
_MOST_DEPTH = 100


class Die(Generic[T]):
    """A die with any faces and weights.

    ``die + other``, ``die + 1`` and ``die - other`` make :class:`Dice`, as the same signs do in
    notation. ``die * 2`` is two such dice, as ``2d6`` is. ``-die`` has each face negated.

    :param faces: a number of sides or the faces, up to 10,000, or a mapping of face to weight. Text
        gives a face for each character.
    :raises OptionError: if it has no faces or too many, if a weight is not exact, or for text that
        reads as a number of sides, as a list, or as notation for :meth:`Dice.parse`.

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
        if isinstance(faces, str):
            from ._dice_text import looks_like_dice

            if looks_like_dice(faces):
                raise OptionError(f"those would be the faces; write Dice.parse({quoted(faces)})")
            if re.fullmatch(r"\s*([1-9][0-9]{0,3}|10000)\s*", faces):
                raise OptionError(
                    f"each digit would be a face; write Die({int(faces)}), or Die(list({faces!r}))"
                    " if you mean that"
                )
        if not isinstance(faces, Iterable):
            faces = range(1, _checked_sides(faces) + 1)
        if not isinstance(faces, Mapping):
            faces = Counter(listed("faces", faces, _MOST_FACES))
        self._odds: Distribution[Any] = Distribution(faces)
        self._hash = hash(self._odds)

    @property
    def odds(self) -> Distribution[T]:
        """The odds of each face."""
        return self._odds

    def roll(self, rng: Random) -> T:
        """Roll it once, and return the face.

        :param rng: the source of randomness.

        >>> Die(6).roll(Random(1))
        2
        """
        return self.odds.sample(rng)

    def exploding(self, depth: int = USUAL_DEPTH) -> Die[T]:
        """Return a die that is rolled again on its highest face, with the rolls added up.

        :param depth: how many further rolls there are at most, up to 100. The last one counts as
            it falls. ``d6!`` in notation has the default.
        :raises OptionError: if a face is not a number, or the depth is out of range.

        >>> Die(2).exploding(depth=2)
        Die({1: 4, 3: 2, 5: 1, 6: 1})
        """
        depth = check_int("depth", depth, 0, _MOST_DEPTH)
        _check_numbers([self], "an exploding die")
        return Die(exploded(self._odds, {max(self._odds)}, depth).weights)

    def rerolling_once(self, *faces: T) -> Die[T]:
        """Return a die that is rolled again on some faces. The second roll counts as it falls.

        :param faces: the faces that are rolled again. ``d6ro<=2`` in notation has 1 and 2.
        :raises OptionError: if none is given, or one that the die does not have.

        >>> Die(3).rerolling_once(1)
        Die({1: 1, 2: 4, 3: 4})
        """
        _check_faces([self], faces)
        return self._rerolling(faces, once=True)

    def rerolling_always(self, *faces: T) -> Die[T]:
        """Return a die that is rolled again for as long as it shows one of some faces.

        :param faces: the faces that are rolled again. ``d6rr1`` in notation has 1.
        :raises OptionError: if none is given, or one that the die does not have, or all that it
            has, since that would never end.

        >>> Die(6).rerolling_always(1).odds.expectation()
        Fraction(4, 1)
        """
        _check_faces([self], faces)
        return self._rerolling(faces, once=False)

    def _rerolling(self, faces: Iterable[T], *, once: bool) -> Die[T]:
        return Die(rerolled(self._odds, set(faces), once=once).weights)

    def _json(self) -> str:
        return repr(self)

    def __mul__(self, number: int) -> Dice[T]:
        return Dice([self]) * number

    __rmul__ = __mul__

    def __add__(self, other: Die[T] | Dice[T] | int) -> Dice[T]:
        return Dice([self]).__add__(other)

    def __radd__(self, other: int) -> Dice[T]:
        return Dice([self]).__radd__(other)

    def __sub__(self, other: Die[T] | Dice[T] | int) -> Dice[T]:
        return Dice([self]).__sub__(other)

    def __rsub__(self, other: int) -> Dice[T]:
        return Dice([self]).__rsub__(other)

    def __neg__(self) -> Die[T]:
        _check_numbers([self], "a die that is taken away")
        return Die(self._odds.map(operator.neg).weights)

    def __eq__(self, other: object) -> bool:
        return self._odds.weights == other._odds.weights if isinstance(other, Die) else False

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return Die, (dict(self._odds._pairs()),)

    def __repr__(self) -> str:
        weights = self._odds.weights
        plain = weights == dict.fromkeys(range(1, len(weights) + 1), 1)
        return f"Die({len(weights) if plain else weights})"


class Dice(Generic[T]):
    """Dice that are rolled together. ``+``, ``-`` and ``*`` make larger pools.

    A constant, such as the 1 of ``dice + 1``, is a die of one face.

    Sums never list the throws. :attr:`total` multiplies the dice as polynomials. :meth:`highest`
    and :meth:`lowest` go through the faces in order, and count how many dice show each.

    :param dice: from 1 to 100 dice, and up to 100 constants beside them.
    :raises OptionError: for more or fewer, or for something that is no :class:`Die`. For text,
        use :meth:`parse`.

    >>> Dice.parse("2d6").total[7]
    Fraction(1, 6)
    >>> Die(6) * 2 + 1 == Dice.parse("2d6+1")
    True
    """

    __slots__ = ("_dice", "_hash")

    def __init__(self, dice: Iterable[Die[T]]) -> None:
        if isinstance(dice, str):
            raise OptionError(f"Dice takes Die objects; for text write Dice.parse({quoted(dice)})")
        try:
            each = iter(dice)
        except TypeError:
            raise OptionError(
                f"Dice takes a list of Die objects, not {quoted(dice)}; for two dice of six sides"
                " write Die(6) * 2"
            ) from None
        self._dice = tuple(listed("dice", each, _MOST_FACES))
        for die in self._dice:
            if not isinstance(die, Die):
                raise OptionError(
                    f"dice are made of Die objects, not {quoted(die)}; write Die(...) round it"
                )
        if not 1 <= len(self._dice) <= _MOST_DICE:
            _check_size([len(die.odds) for die in self._dice])
        self._hash = hash(self._dice)

    @staticmethod
    def parse(text: str) -> Dice[int]:
        """Return the dice that text such as ``"2d6"`` or ``"4d6kh3 - d4 + 1"`` stands for.

        It reads dice as macros for Roll20, Foundry and Avrae write them, up to 2,000 characters
        with brackets 20 deep. A minus or times sign that is pasted from a page works too.

        .. list-table::
           :header-rows: 1

           * - Text
             - Means
           * - ``3d6``, ``3W6``, ``d6``
             - three six-sided dice, the same in German, and one
           * - ``d%``, ``4dF``
             - a die of 100 sides, and four Fudge dice, with the faces -1, 0 and 1
           * - ``2d6ro<=2``, ``d6rr1``
             - reroll once, or for as long as the face comes up. ``ro1ro3`` names two faces
           * - ``d6!``, ``d6!>=5``
             - explode: a six, or a five or six, is rolled again and added, at most 9 times. Also
               ``d6x`` and ``d6e6``. :meth:`Die.exploding` takes another depth
           * - ``d6!!``
             - the same, but the rolls are one die when dice are kept or counted. ``4d6!kh3`` is
               refused, since other tools keep each roll apart
           * - ``8d6min2``, ``8d6max5``
             - count a lower face as 2, or a higher one as 5. Also ``mi2`` and ``ma5``
           * - ``4d6kh3``, ``2d20kl1``
             - keep the highest 3, or the lowest 1. ``k`` is short for ``kh``, and the number is 1
               if it is left out
           * - ``4d6dl1``, ``4d6dh1``
             - drop the lowest, or the highest. Also ``d1``, ``-L`` and ``pl1``, or ``-H`` and
               ``ph1``
           * - ``3d6>=4``, ``10d10>=8f1``
             - count the dice that succeed, less those that show a failure. Also ``<=``, ``=`` and
               ``<>``
           * - ``(3d6)>=11``, ``1d20+5>=15``
             - 1 if the total succeeds, or else 0. Several dice need the brackets
           * - ``1d10+-1``, ``(2d6+6)*5``, ``8d6//2``
             - arithmetic on totals. ``//`` rounds down. ``d6*2`` doubles one die, whereas
               ``Die(6) * 2`` is two dice
           * - ``/roll 1d8[fire]+2 # note``
             - the command, the label and the note are ignored

        Suffixes come in this order: one kind of reroll, explosion or bound, then one keep or drop,
        then a comparison. So ``4d6ro1kh3>=4`` has all three, and ``5d10!10>=8`` explodes on 10 and
        counts from 8.

        Text that those tools read in different ways is refused, and the error says how to write
        each reading:

        .. list-table::
           :header-rows: 1

           * - Refused
             - Write
             - Or
           * - ``2d6r2``
             - ``2d6ro2``, once
             - ``2d6rr2``, until it is no 2
           * - ``2d6ro<3``, ``3d6>4``
             - ``2d6ro<=3`` and ``3d6>=4``, as Roll20 reads them
             - ``2d6ro<=2`` and ``3d6>=5``
           * - ``3d6>=4+1``
             - ``(3d6>=4)+1``
             - ``3d6>=5``
           * - ``3d6+1>=5``
             - ``(3d6+1)>=5``, the total
             - ``3d6>=4``, each die
           * - ``3d6x5``
             - ``3d6*5``
             - ``3d6!5``
           * - ``5d10cs>=8``
             - ``5d10>=8``, as Foundry reads it
             - ``5d10``, since Roll20 only marks those dice

        Also refused are a count that no roll would change (``2d6>=7``), a ``d`` that would drop
        every die (``2d6d6``), and a reroll that would never end.

        A pool is always the sum of its dice. So a constant is a die of one face, a die that is
        counted shows its score, and a product or a term that keeps or drops is a single die whose
        faces are the possible results. Totals that are multiplied, divided or compared have up to
        10,000 results, and take a million steps in all.

        :param text: the notation, in any letter case and spacing.
        :raises NotationError: for anything else, naming what is wrong. For text that dice tools
            read in different ways, such as ``"2d6r2"``, it says how to write each reading.

        >>> Dice.parse("4d6kh3").total[18]
        Fraction(7, 432)
        >>> Dice.parse("(2d6+6)*5 # gold").total.expectation()
        Fraction(65, 1)
        """
        from ._dice_terms import Reckoner, groups_in
        from ._dice_text import read_term

        try:
            term = read_term(text)
            groups = list(groups_in(term))
            for group in groups:
                check_int("the number of dice", group.number, 1, _MOST_DICE)
                _checked_sides(len(group.faces))
            _check_size([len(group.faces) for group in groups for _ in range(group.number)])
            kinds = Reckoner().dice(term)
            return Dice(die for odds, number in kinds for die in [Die(odds.weights)] * number)
        except OptionError as error:
            raise NotationError(f"cannot read {quoted(text)} as dice: {error}") from None

    def rerolling_once(self, *faces: T) -> Dice[T]:
        """Return the pool with :meth:`Die.rerolling_once` for each die. Constants stay as they are.

        :param faces: the faces that are rolled again, on whichever dice have them.
        :raises OptionError: if none is given, or one that no die has.

        >>> (Die(6) * 2).rerolling_once(1, 2).total.expectation()
        Fraction(25, 3)
        """
        return self._rerolling(faces, once=True)

    def rerolling_always(self, *faces: T) -> Dice[T]:
        """Return the pool with :meth:`Die.rerolling_always` for each die. Constants stay.

        :param faces: the faces that are rolled again, on whichever dice have them.
        :raises OptionError: if none is given, or one that no die has, or all that some die has.

        >>> (Die(6) * 2 + 1).rerolling_always(1) == Dice.parse("2d6rr1+1")
        True
        """
        return self._rerolling(faces, once=False)

    def _rerolling(self, faces: tuple[T, ...], *, once: bool) -> Dice[T]:
        _check_faces([die for die in self._dice if len(die.odds) > 1], faces)
        return Dice(
            die._rerolling(faces, once=once) if len(die.odds) > 1 else die for die in self._dice
        )

    @property
    def odds(self) -> Distribution[tuple[T, ...]]:
        """The odds of each throw, with the faces in the order of the dice.

        There is one result for every combination. :attr:`unordered` and :attr:`total` have far
        fewer.

        :raises OptionError: past 20 million results, which ten six-sided dice have.

        >>> (Die("ht") * 2).odds["h", "t"]
        Fraction(1, 4)
        """
        dice = self._odds()
        if math.prod(map(len, dice)) > MOST_RESULTS:
            refuse_so_many(
                f"a throw of these {len(dice)} dice in order",
                "use unordered, or total, highest or lowest for a sum",
            )
        weights = [1]
        for die in dice:
            own = [weight for _, weight in die._pairs()]
            weights = [earlier * weight for earlier in weights for weight in own]
        return weighted(Throws(tuple(product(*dice))), weights)

    @property
    def unordered(self) -> Distribution[Bag[T]]:
        """The odds of each throw as a bag of faces, when it is all one which die shows which.

        :raises OptionError: past 20 million results.

        >>> (Die(6) * 5).unordered.probability(lambda faces: len(faces.counts) == 1)
        Fraction(1, 1296)
        """
        from ._pools import unordered

        odds = unordered(self._odds())
        return weighted(Throws(odds._kinds.values), odds._weights)

    @property
    def total(self) -> Distribution[T]:
        """The odds of the sum of the faces.

        :raises OptionError: if a face is not a number, or if the work would pass 50 million steps,
            as for 100 dice of 10,000 sides.

        >>> (Die(2) * 2).total
        Distribution({2: 1, 3: 2, 4: 1})
        """
        _check_numbers(self._dice, "a total", "; use odds or unordered instead")
        if len(self._dice) == 1:
            return self._dice[0].odds
        from ._pools import total

        return total(self._odds())

    def highest(self, number: int = 1) -> Distribution[T]:
        """Return the odds of the sum of the highest dice. They may be of different kinds.

        A constant counts as a die here, so add a bonus afterwards, with ``map``.

        :param number: how many dice are kept.
        :raises OptionError: if there are fewer, if a face is not a number, or if the work would
            pass 50 million steps, as for half of 100 hundred-sided dice.

        >>> (Die(20) * 2).highest().expectation()
        Fraction(553, 40)
        """
        return self._kept(number, highest=True)

    def lowest(self, number: int = 1) -> Distribution[T]:
        """Return the odds of the sum of the lowest dice, as :meth:`highest` does.

        :param number: how many dice are kept.
        :raises OptionError: as :meth:`highest` does.

        >>> (Die(2) + Die(3)).lowest()
        Distribution({1: 2, 2: 1})
        """
        return self._kept(number, highest=False)

    def _kept(self, number: int, *, highest: bool) -> Distribution[T]:
        number = check_int("the number of dice to keep", number, 0, len(self._dice))
        _check_numbers(self._dice, "keeping dice", "; use unordered instead")
        from ._pools import kept_total

        return kept_total(self._odds(), number, highest=highest)

    def roll(self, rng: Random) -> tuple[T, ...]:
        """Roll every die once, and return the faces in the order of the dice.

        :param rng: the source of randomness.

        >>> Dice.parse("2d6+1").roll(Random(1))
        (2, 5, 1)
        """
        return tuple(die.roll(rng) for die in self._dice)

    def _odds(self) -> list[Distribution[T]]:
        return [die.odds for die in self._dice]

    def _json(self) -> str:
        return repr(self)

    def __add__(self, other: Die[T] | Dice[T] | int) -> Dice[T]:
        return Dice((*self, *_operand(other)))

    def __radd__(self, other: int) -> Dice[T]:
        return Dice((*_operand(other), *self))

    def __sub__(self, other: Die[T] | Dice[T] | int) -> Dice[T]:
        return self + -Dice(_operand(other))

    def __rsub__(self, other: int) -> Dice[T]:
        return other + -self

    def __neg__(self) -> Dice[T]:
        return Dice(-die for die in self._dice)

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


def _operand(other: object) -> Iterable[Die[Any]]:
    if isinstance(other, Die | Dice):
        return other if isinstance(other, Dice) else [other]
    if isinstance(other, bool) or not hasattr(other, "__index__"):
        raise OptionError(f"dice add up with dice and whole numbers, not {quoted(other)}")
    return [Die([operator.index(other)])]


def _checked_sides(sides: object) -> int:
    return check_int("a die's number of sides", sides, 1, _MOST_FACES)


def _check_size(numbers_of_faces: list[int]) -> None:
    constants = min(numbers_of_faces.count(1), _MOST_DICE, max(0, len(numbers_of_faces) - 1))
    check_int("the number of dice", len(numbers_of_faces) - constants, 1, _MOST_DICE)


def _check_faces(dice: list[Die[T]], faces: tuple[T, ...]) -> None:
    advice = "name each face to roll again, as in rerolling_once(1, 2)"
    if not faces:
        raise OptionError(advice)
    for face in faces:
        try:
            is_shown = any(face in die.odds for die in dice)
        except TypeError:  # a list or a set of faces
            is_shown = False
        if not is_shown:
            raise OptionError(f"no die here has the face {quoted(face)}; {advice}")


def _check_numbers(dice: Iterable[Die[Any]], what: str, advice: str = "") -> None:
    for die in dict.fromkeys(dice):
        for face in die.odds:
            if type(face) is not int and not isinstance(face, Number):
                raise OptionError(f"{what} needs numbers, not {quoted(face)}{advice}")
