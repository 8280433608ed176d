"""The picture of a game that draws none."""

from typing import NamedTuple

import attrs

import boardgames_core as bg
from boardgames_core.engine._play._field_lines import field_lines


class Card(NamedTuple):
    rank: int
    suit: str

    def __str__(self):
        return f"{self.rank}{self.suit}"


def lines(**fields):
    cls = attrs.make_class("Seen", list(fields), (bg.View,), frozen=True, kw_only=True)
    return field_lines(cls(**fields))


def test_piles_are_shown_one_to_a_line_as_the_seat_knows_them():
    deck = [Card(rank, "H") for rank in range(5)]
    cards = bg.Piles(deck, hands=2).move(deck[0], "deck", 0).move(deck[1], "deck", 1)
    assert lines(cards=cards.view(0), owed=(1, "deck"), giving=False) == [
        "cards:",
        "  deck: 3 hidden",
        "  hand 0: 0H",
        "  hand 1: 1 hidden",
        "owed: [1, 'deck']",
        "giving: False",
    ]


def test_what_has_a_text_is_shown_as_that_text_wherever_it_lies():
    card = Card(5, "S")
    assert lines(a=card, b=bg.Bag([card]), c=bg.FrozenMap({card: (card,)}), d={card}) == [
        "a: 5S",
        "b: ['5S']",
        "c: {'5S': ['5S']}",
        "d: ['5S']",
    ]


def test_a_board_draws_itself_and_a_long_field_wraps():
    assert lines(grid=bg.SquareGrid(2, 1)) == ["grid:", "    1 2", "  a . ."]
    wrapped = lines(numbers=tuple(range(100)))
    assert max(map(len, wrapped)) <= 78
    assert " ".join(map(str.strip, wrapped)) == f"numbers: {list(range(100))}"
