"""Dealing cards from piles, as a ready step."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, TypeVar

from ... import primitives
from ...errors import OptionError, check_int, quoted
from .._model._due import Due, Entries
from .._model._lines import line
from .._model._state import State
from ._turn_step import CHANCE, TurnStep

if TYPE_CHECKING:
    from ...primitives import Piles

S = TypeVar("S", bound=State)

DEALT, DEALT_UNSEEN = "{seat} gets {card}.", "{seat} gets a card."
"""The lines of a card that goes to a hand."""


class Deal(TurnStep[S, [S, Hashable, str | int, str | int]]):
    """A chance step that moves one card from a pile to another. Assign it in a class's body.

    Each card is logged to those who may look into either pile. The others read that a card was
    dealt. Once the source is empty, the rest of a deal is skipped. For :func:`changes`, its
    arguments are ``(state, card, pile, source)``.

    A card for another pile "goes to the" name of that pile, so name it with a noun.

    :param field: the state's field that holds the :class:`~boardgames_core.primitives.Piles`. In a
        house rule, ``None`` stands for its memory.
    :param cards: every card that can be dealt, or a function of the ruleset.
    :param template: the notation, whose one field is ``card``.
    :raises OptionError: if the template has another field.

    >>> import attrs
    >>> import boardgames_core as bg
    >>> @attrs.frozen(kw_only=True)
    ... class Missions(bg.HouseRule[bg.State]):
    ...     name = "missions"
    ...     deal = bg.Deal[bg.State](None, "ABC")
    ...     def setup(self, state: bg.State) -> bg.State:
    ...         return self.remember(state, bg.Piles("ABC", hands=2)).then(self.deal.to(0, 1))
    >>> print(*bg.new_game("indigo", seed=1, house_rules=[Missions()]).log(0)[:2])
    Seat 0 gets ... Seat 1 gets a card.
    """

    def __init__(
        self,
        field: str | None,
        cards: Iterable[Hashable] | Callable[..., Iterable[Hashable]],
        template: str = "deal {card}",
    ) -> None:
        def deal(
            self: object, state: Any, card: Hashable, pile: str | int, source: str | int
        ) -> Any:
            """Deal a card."""
            before = _piles(self, state, field)
            piles = before.move(card, source, pile)
            state = _with_piles(self, state, field, piles)
            if state._trail is None:  # nobody reads the log
                return state
            values = {"seat": pile, "pile": pile, "card": card}
            seen_by = before._witnesses(source, pile)
            if isinstance(pile, int):
                said = line(
                    DEALT,
                    values,
                    seen_by,
                    DEALT_UNSEEN,
                    you="You get {card}.",
                    you_among_others="You get a card.",
                )
            else:
                said = line(
                    "{card} goes to the {pile}.", values, seen_by, "A card goes to the {pile}."
                )
            return state.say(said)

        def odds(self: object, state: State, source: str | int) -> object:
            return _piles(self, state, field).draw(source)

        super().__init__(CHANCE, deal, template, values={"card": cards}, odds=odds, says="")
        self._field = field

    def to(self, *piles: str | int, cards: int = 1, source: str | int = "deck") -> Due:
        """Return a deal of so many cards to each of some piles, one at a time and in turn.

        :param piles: seats for their hands, or the names of other piles.
        :param cards: how many each gets.
        :param source: the pile that they come from.
        :raises OptionError: if ``cards`` is negative.

        >>> Deal("cards", "ABC").to(0, "market")
        <Due: deal by 0 given pile=0 given source='deck'; deal given pile='market' given source=...>
        """
        once: Entries = ()
        for pile in piles:
            step = self.given(pile=pile, source=source)
            once += (step.by(pile) if isinstance(pile, int) else step)._entries
        return Due(once * check_int("cards", cards, 0, 10_000))

    def _has_run_out(self, holder: object, state: State, source: str | int) -> bool:
        return not _piles(holder, state, self._field).size(source)


def _piles(holder: Any, state: State, field: str | None) -> Piles[Any]:
    remembers = field is None and hasattr(holder, "remember")
    piles = holder.memory(state, None) if remembers else getattr(state, field or "", None)
    if not isinstance(piles, primitives.Piles):
        where = "the memory" if field is None else f"state.{field}"
        raise OptionError(f"a Deal of {holder.name} needs Piles in {where}, not {quoted(piles)}")
    return piles


def _with_piles(holder: Any, state: State, field: str | None, piles: Piles[Any]) -> Any:
    return holder.remember(state, piles) if field is None else state._replace(**{field: piles})
