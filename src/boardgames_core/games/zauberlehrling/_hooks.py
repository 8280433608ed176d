"""The places where a house rule can change Zauberlehrling."""

from __future__ import annotations

import attrs

from boardgames_core.engine import HouseRule, returns
from boardgames_core.primitives import Bag, Dice

from . import _answers
from ._pearls import Pearl
from ._squares import Square
from ._state import ZauberlehrlingState


@attrs.frozen(kw_only=True)
class ZauberlehrlingRule(HouseRule[ZauberlehrlingState]):
    """The base of Zauberlehrling's house rules. It adds these hooks to those of every game.

    Rules are asked in the order of their list, and each gets the answer of the one before. A last
    answer that does not fit raises :class:`~boardgames_core.errors.HouseRuleError`, which names
    the rule. ``state.seat`` is always the seat whose turn it is.
    """

    @returns("Dice with whole numbers, such as Die(8) * 1", _answers.is_dice)
    def dice(self, dice: Dice[int], state: ZauberlehrlingState) -> Dice[int]:
        """Change the dice, whose sum is the roll. It is asked whenever a roll's odds are needed.

        :param dice: the dice.
        :param state: the position. Its ``phase`` is ``DIE`` for the apprentice and ``GNOME_DIE``
            for the gnome.
        :returns: dice with whole numbers. A single die is written ``Die(8) * 1``.

        >>> @attrs.frozen(kw_only=True)
        ... class Eight(ZauberlehrlingRule):
        ...     name = "eight"
        ...     def dice(self, dice: Dice[int], state: ZauberlehrlingState) -> Dice[int]:
        ...         return Dice.parse("d8")
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[Eight()], manual_chance=True)
        >>> for text in ["red 0", "roll"]:
        ...     game.play(text)
        >>> len(game.chance)
        8
        """
        return dice

    @returns("a Bag of two pearls or more, for general magic", _answers.is_pearls)
    def pearls(self, pearls: Bag[Pearl]) -> Bag[Pearl]:
        """Change the bag of pearls. It is asked once, as the ruleset is built.

        :param pearls: the bag.
        :returns: a bag with which exactly one seat can have red in a general magic.

        >>> @attrs.frozen(kw_only=True)
        ... class Rarer(ZauberlehrlingRule):
        ...     name = "rarer"
        ...     def pearls(self, pearls: Bag[Pearl]) -> Bag[Pearl]:
        ...         return pearls.plus(Pearl.WHITE)
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[Rarer()], manual_chance=True)
        >>> odds = game.rules.chance(game.state.with_phase("pearls"))
        >>> print(odds[game.rules.parse_action("red 0")])
        2/5
        """
        return pearls

    @returns("a tuple of seats", _answers.is_seats)
    def magic_seats(self, seats: tuple[int, ...], state: ZauberlehrlingState) -> tuple[int, ...]:
        """Change who draws in a general magic. It is asked whenever its odds are needed.

        :param seats: the seats that draw.
        :param state: the position. Its ``holder`` is ``None`` at the opening.
        :returns: seats, in any order. If there are none, everybody draws.

        >>> @attrs.frozen(kw_only=True)
        ... class YoungestFirst(ZauberlehrlingRule):
        ...     name = "youngest-first"
        ...     def magic_seats(
        ...         self, seats: tuple[int, ...], state: ZauberlehrlingState
        ...     ) -> tuple[int, ...]:
        ...         return (1,) if state.holder is None else seats
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[YoungestFirst()], manual_chance=True)
        >>> print(*game.chance)
        red 1
        """
        return seats

    @returns("a square's number from 0 to the finish, or None", _answers.is_landing)
    def landing(self, square: int | None, pips: int, state: ZauberlehrlingState) -> int | None:
        """Change where a roll takes the apprentice. It is asked after each roll for one.

        :param square: where it lands, after any bounce, or ``None`` if it stays put.
        :param pips: the roll.
        :param state: the position before the move.
        :returns: a square of the apprentice's track, which then takes effect. ``None`` stays
            put, and is no landing.

        >>> @attrs.frozen(kw_only=True)
        ... class Ladder(ZauberlehrlingRule):
        ...     name = "ladder"
        ...     def landing(
        ...         self, square: int | None, pips: int, state: ZauberlehrlingState
        ...     ) -> int | None:
        ...         return 10 if square == 2 else square
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[Ladder()], manual_chance=True)
        >>> for text in ["red 0", "roll", "die 2"]:
        ...     game.play(text)
        >>> game.state.apprentices
        (10, 0)
        """
        return square

    @returns("a tuple of the board's Squares that ends on no finish", _answers.is_route)
    def gnome_route(
        self, route: tuple[Square, ...], state: ZauberlehrlingState
    ) -> tuple[Square, ...]:
        """Change one move of the gnome. It is asked for each move that his roll gives him.

        That is before :meth:`gnome_chases`, which may then rule the move out.

        :param route: the squares that he enters, in order.
        :param state: the position, with the roll in ``gnome_pips``.
        :returns: squares of the board, of which the last is no finish. An empty route is no move.

        >>> @attrs.frozen(kw_only=True)
        ... class ShortLegs(ZauberlehrlingRule):
        ...     name = "short-legs"
        ...     def gnome_route(
        ...         self, route: tuple[Square, ...], state: ZauberlehrlingState
        ...     ) -> tuple[Square, ...]:
        ...         return route[:1]
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[ShortLegs()], manual_chance=True)
        >>> for text in ["red 0", "roll", "die 2", "roll", "die 1", "roll", "die 5"]:
        ...     game.play(text)
        >>> print(*game.legal_actions())
        gnome 0,1
        """
        return route

    @returns("True or False", _answers.is_truth)
    def gnome_chases(self, chases: bool, state: ZauberlehrlingState) -> bool:
        """Decide whether the gnome must head for the holder. It is asked as his moves are listed.

        :param chases: whether he must.
        :param state: the position, with the roll in ``gnome_pips``.
        :returns: ``False`` to allow every move that the roll gives him.

        >>> @attrs.frozen(kw_only=True)
        ... class FreeOnSix(ZauberlehrlingRule):
        ...     name = "free-on-six"
        ...     def gnome_chases(self, chases: bool, state: ZauberlehrlingState) -> bool:
        ...         return chases and state.gnome_pips != 6
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[FreeOnSix()], manual_chance=True)
        >>> for text in ["red 0", "roll", "die 2", "roll", "die 1", "roll", "die 6"]:
        ...     game.play(text)
        >>> print(*game.legal_actions(), sep=" | ")
        gnome 0,6 | gnome 1,0
        """
        return chases

    @returns("True or False", _answers.is_truth)
    def extra_gnome_roll(self, offered: bool, state: ZauberlehrlingState) -> bool:
        """Offer another roll for the gnome. It is asked after each move that catches nobody.

        :param offered: whether it is offered, as it is on a magic square.
        :param state: the position after his move.
        :returns: whether the player may roll for him again.

        >>> @attrs.frozen(kw_only=True)
        ... class AgainOnOne(ZauberlehrlingRule):
        ...     name = "again-on-one"
        ...     def extra_gnome_roll(self, offered: bool, state: ZauberlehrlingState) -> bool:
        ...         return offered or state.gnome_pips == 1
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[AgainOnOne()], manual_chance=True)
        >>> for text in ["red 0", "roll", "die 2", "roll", "die 1", "roll", "die 1", "gnome 0,1"]:
        ...     game.play(text)
        >>> print(*game.legal_actions())
        roll pass
        """
        return offered

    @returns("a square's number from 0 to the finish", _answers.is_holders_square)
    def caught_square(self, square: int, state: ZauberlehrlingState) -> int:
        """Move a holder whom the gnome has caught. It is asked at each catch.

        :param square: where the holder stands.
        :param state: the position, in which ``holder`` is still the caught seat.
        :returns: a square of the holder's track. It is no landing, so it takes no effect.

        >>> @attrs.frozen(kw_only=True)
        ... class BackToStart(ZauberlehrlingRule):
        ...     name = "back-to-start"
        ...     def caught_square(self, square: int, state: ZauberlehrlingState) -> int:
        ...         return 0
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[BackToStart()], manual_chance=True)
        >>> for text in ["red 0", "roll", "die 2", "roll", "die 1", "roll", "die 2", "gnome 0,2"]:
        ...     game.play(text)
        >>> game.state.apprentices, game.state.holder
        ((0, 1), 1)
        """
        return square

    @returns("True or False", _answers.is_truth)
    def plays_again(self, again: bool, state: ZauberlehrlingState) -> bool:
        """Let a seat start over, within the same turn. It is asked whenever a turn would end.

        :param again: whether it plays again.
        :param state: the position, with the turn's rolls.
        :returns: ``True`` to play again. A game that has been won still ends.

        >>> @attrs.frozen(kw_only=True)
        ... class TwoAgain(ZauberlehrlingRule):
        ...     name = "two-again"
        ...     def plays_again(self, again: bool, state: ZauberlehrlingState) -> bool:
        ...         return again or state.apprentice_pips == 2
        >>> from boardgames_core import new_game
        >>> game = new_game("zauberlehrling", house_rules=[TwoAgain()], manual_chance=True)
        >>> for text in ["red 0", "roll", "die 2"]:
        ...     game.play(text)
        >>> game.to_move
        0
        """
        return again
