"""The standard pack of 52 cards."""

from __future__ import annotations

import enum
from typing import NoReturn, final

from ..._labels import Labelled
from ...errors import NotationError, UnknownNameError, check_int, quoted

_RANKS = dict(enumerate("23456789tjqka", start=2))
# Each symbol is followed by its outline, which some keyboards give instead.
_SYMBOLS = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡", "spades": "♠♤"}
_AS_EMOJI = "\ufe0f"  # a phone puts this after a symbol


class Suit(enum.StrEnum):
    """A suit of the standard pack. They sort from clubs up to spades, as in bridge.

    >>> f"follow {Suit.HEARTS}"
    'follow hearts'
    """

    CLUBS = "clubs"
    """♣, typed as ``c``."""
    DIAMONDS = "diamonds"
    """♦, typed as ``d``."""
    HEARTS = "hearts"
    """♥, typed as ``h``."""
    SPADES = "spades"
    """♠, typed as ``s``."""


@final
class Card(Labelled):
    """A card of the standard pack. Cards sort by suit, and then by rank.

    ``str(card)`` is its notation, such as ``qs`` or ``th``, which is also its JSON form. In the log
    and in pictures it has its :attr:`label`. In a move, players may type whatever :meth:`parse`
    reads.

    :param rank: 2 to 10, then 11 for the jack, 12 the queen, 13 the king and 14 the ace.
    :param suit: a :class:`Suit`, or its name such as ``"spades"``.
    :raises OptionError: if there is no such rank.
    :raises UnknownNameError: if there is no such suit.

    >>> queen = Card(12, Suit.SPADES)
    >>> str(queen), queen.label, queen.rank
    ('qs', 'Q♠', 12)
    """

    # There is one object for each card, so they compare and hash as quickly as Python can.
    __slots__ = ("rank", "suit", "label", "_spellings", "_order")

    rank: int
    """From 2 to 14, with the ace high."""
    suit: Suit
    """Its suit."""
    label: str
    """What players read, such as ``10♥``."""
    _order: int

    def __new__(cls, rank: int, suit: Suit | str) -> Card:
        if not isinstance(suit, str) or suit not in _SYMBOLS:
            raise UnknownNameError.among("suit", suit, _SYMBOLS)
        return _BY_SPELLING[_RANKS[check_int("a card's rank", rank, 2, 14)] + suit[0]]

    @staticmethod
    def pack(suit: Suit | None = None) -> tuple[Card, ...]:
        """Return the 52 cards in order, or the 13 of one suit.

        :param suit: the suit, if only one is wanted.
        :raises UnknownNameError: if there is no such suit.

        >>> len(Card.pack()), Card.pack(Suit.HEARTS)[-1]
        (52, <Card A♥>)
        """
        if suit is None:
            return _PACK
        lowest = Card(2, suit)._order
        return _PACK[lowest : lowest + len(_RANKS)]

    @staticmethod
    def parse(text: str) -> Card:
        """Return the card of a rank and then a suit's initial or symbol, in either case.

        :param text: such as ``qs``, ``Q♠``, ``10h`` or ``TH``.
        :raises NotationError: if that is no card.

        >>> Card.parse("10h") == Card.parse("T♥")
        True
        """
        card = _BY_SPELLING.get(text.strip().lower()) if isinstance(text, str) else None
        if card is None:
            raise NotationError(
                f"cannot read {quoted(text)} as a card; write a rank and a suit, as in qs or 10h"
            )
        return card

    def _json(self) -> str:
        return str(self)

    def __lt__(self, other: Card) -> bool:
        return self._order < other._order if type(other) is Card else NotImplemented

    def __le__(self, other: Card) -> bool:
        return self._order <= other._order if type(other) is Card else NotImplemented

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __reduce__(self) -> tuple[object, ...]:
        return Card, (self.rank, self.suit)

    def __str__(self) -> str:
        return self._spellings[0]

    def __repr__(self) -> str:
        return f"<Card {self.label}>"


def _printed(rank: int, suit: Suit) -> Card:
    ranks = [_RANKS[rank], *["10"] * (rank == 10)]
    symbol = _SYMBOLS[suit][0]
    suits = [suit[0], *_SYMBOLS[suit], symbol + _AS_EMOJI]
    fields = {
        "rank": rank,
        "suit": suit,
        "label": ranks[-1].upper() + symbol,
        "_spellings": tuple(first + last for first in ranks for last in suits),
        "_order": list(Suit).index(suit) * len(_RANKS) + rank - 2,
    }
    card = object.__new__(Card)
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


_PACK = tuple(_printed(rank, suit) for suit in Suit for rank in _RANKS)
_BY_SPELLING = {text: card for card in _PACK for text in card._spellings}
