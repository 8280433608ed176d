"""Every number of both games' encodings, in the order that their pages give."""

import pytest

import boardgames_core as bg
from boardgames_core.games.indigo import Gem
from boardgames_core.games.zauberlehrling import Board, Lane
from tests.support import indigo, zauberlehrling
from tests.support.playing import after

AMBER, EMERALD, SAPPHIRE = Gem
tile = bg.PathTile.parse
ROUTES = "01 02 03 04 05 12 13 14 15 23 24 25 34 35 45".split()  # noqa: SIM905


def encoded(state, seat):
    numbers = state.rules.encode(state.rules.view(state, seat))
    assert {type(number) for number in numbers} == {float}
    return numbers


def test_indigo_gives_each_cell_its_tile_routes_and_gems():
    gems = ["amber a9 3", "emerald c5 0", "sapphire c5 5"]
    state = indigo.position("02-14-35", {"c5": "04-13-25", "i4": "01-23-45"}, gems)
    meanings = ["tile", *ROUTES, *(f"{gem}-{edge}" for gem in Gem for edge in range(6))]
    numbers, found = iter(encoded(state, 0)), {}
    for cell in state.board.grid:
        own = {meaning: n for meaning, n in zip(meanings, numbers, strict=False) if n}
        assert set(own.values()) <= {1}
        found[cell] = " ".join(own)
    assert {cell: words for cell, words in found.items() if words} == {
        "a5": "tile 13",
        "a9": "tile 24 amber-3",
        "c5": "tile 04 13 25 emerald-0 sapphire-5",
        "e1": "tile 02",
        "e5": "tile",
        "e9": "tile 35",
        "i1": "tile 15",
        "i4": "tile 01 23 45",
        "i5": "tile 04",
    }


def test_indigo_then_gives_the_pile_the_unseen_tiles_and_each_seat():
    state = indigo.position("02-14-35 01-23-45", players=3, hand_size=2)
    state = state.with_hand(1, [tile("01-25-34")] * 2).with_centre([EMERALD, EMERALD, SAPPHIRE])
    state = state.with_won(0, [AMBER, AMBER, SAPPHIRE]).with_won(2, [EMERALD] * 3)
    state = state.with_bag(bg.Bag({tile("01-24-35"): 9, tile("02-14-35"): 2, tile("03-14-25"): 5}))
    parts = [
        [0, 2 / 6, 1 / 6],
        [1 / 54, 9 / 54, 0, 3 / 54, 5 / 54],
        *([0, 1, 0], [1, 1, 0, 1, 0, 0], [0, 0, 0, 0, 0], [2 / 12, 0, 1 / 12]),
        *([1, 0, 1], [0, 1, 0, 0, 1, 1], [0, 0, 1, 0, 0], [0, 0, 0]),
        *([0, 0, 0], [0, 0, 1, 1, 0, 1], [0, 0, 0, 0, 0], [0, 3 / 12, 0]),
    ]
    assert encoded(state, 1)[61 * 34 :] == [number for part in parts for number in part]
    assert encoded(state, 0)[61 * 34 + 8 :][9:14] == [1 / 2, 0, 0, 1 / 2, 0]


def test_indigo_keeps_to_its_bounds_when_a_rule_brings_more_than_the_box_holds():
    state = indigo.position("02-14-35 02-14-35").with_won(0, [AMBER] * 13).with_centre([AMBER] * 7)
    numbers = encoded(state, 0)
    assert (min(numbers), max(numbers)) == state.rules.encoding_bounds == (0, 1)
    assert numbers[61 * 34 :][:3] == [1, 0, 0]


@pytest.mark.parametrize(("seat", "looks"), [(0, [1, 0]), (1, [0, 1]), (None, [0, 0])])
def test_zauberlehrling_gives_the_seats_the_gnome_the_phase_and_the_rolls(seat, looks):
    options = {
        "board": Board(tracks=[Lane(3), Lane(4, [2]), Lane(5)]),
        "colours": ["blue", "yellow"],
    }
    state = zauberlehrling.position(0, 2, holder=1, gnome=(1, 1), **options)
    state = after(state, "roll", "die 3", "roll", "die 1", "gnome 1,2", "roll", "die 5")
    parts = [
        *([looks[0], 1, 0], [0, 0, 0, 1, 0, 0]),
        *([looks[1], 0, 1], [0, 0, 1, 0]),
        *([0, 0, 0], [0, 0, 1, 0], [0, 0, 0, 0, 0]),
        [0, 0, 0, 0, 0, 0, 1, 0],
        [3 / 36, 5 / 36, 1 / 36],
    ]
    assert encoded(state, seat) == [number for part in parts for number in part]


def test_zauberlehrling_before_the_opening_has_no_holder_gnome_or_roll():
    rules = bg.new_ruleset("zauberlehrling", board=Board(tracks=[Lane(1)] * 2))
    parts = [[1, 0, 0], [1, 0], [0, 1, 0], [1, 0], [0, 0], [1, 0, 0, 0, 0, 0, 0, 0], [0, 0, 0]]
    assert encoded(rules.initial_state(1), 0) == [number for part in parts for number in part]
