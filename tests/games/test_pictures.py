"""The places that both games mark in their pictures, and the pictures for a small terminal."""

import re
import unicodedata
from random import Random

import pytest

import boardgames_core as bg
from boardgames_core.games.zauberlehrling import Board, Lane
from tests.support import indigo, zauberlehrling
from tests.support.playing import after

NAMES = ["Bartholomew the Great, of Lyon", "李" * 30, "W" * 1000, "Dee"].__getitem__


def columns(line):
    return sum(1 + (unicodedata.east_asian_width(char) in "WF") for char in line)


def under(picture, place, width=1):
    x, y = picture.point(place)
    return picture.split("\n")[y][x : x + width]


@pytest.mark.parametrize(
    ("name", "options"), [("indigo", {"hand_size": 2}), ("zauberlehrling", {})]
)
def test_the_small_picture_leaves_a_line_free_in_78_by_14_at_every_step(name, options):
    game, rng = bg.new_game(name, players=4, manual_chance=True, **options), Random(1)
    while not game.is_over:
        game.play(rng.choice(game.legal_actions()))
        lines = game.rules.draw_compact_text(game.view(game.revision % 4), NAMES).split("\n")
        assert len(lines) <= 13
        assert max(map(columns, lines)) <= 78


def test_indigos_small_picture_has_every_tile_gem_and_gate():
    state = indigo.position("02-14-35", {"c4": "03-14-25"}, ["amber c4 1", "sapphire c4 4"])
    picture = state.rules.draw_compact_text(state.rules.view(state, 0), NAMES)
    assert under(picture, "c3", 38) == " c3S1    031425  c5A4    c6····  c7···"
    assert picture.count("[1]") == 9 + 1
    assert "Hand: 02-14-35. Centre: 5 emeralds, 1 sapphire. Bag: 54." in picture
    assert "03-14-25" not in picture  # the other seat's hand


def test_gems_that_do_not_fit_their_cell_in_the_small_picture_are_listed():
    gems = ["amber c4 1", "amber c6 4", "amber b5 2", "emerald d5 5"]
    state = indigo.position("02-14-35", {g.split()[1]: "03-14-25" for g in gems}, gems)
    picture = state.rules.draw_compact_text(state.rules.view(state, 0), NAMES)
    assert under(picture, "c5", 9) == " c5A5A4A1"
    assert picture.endswith("More gems: emerald on d5 at edge 5.")


def test_indigo_marks_each_cell_where_it_is_drawn():
    rules = bg.new_ruleset("indigo")
    view, grid = rules.view(rules.initial_state(), 0), rules.board.grid
    svg, text = rules.draw_svg(view, NAMES), rules.draw_text(view, NAMES)
    small = rules.draw_compact_text(view, NAMES)
    assert set(svg.places) == set(text.places) == set(small.places) == set(grid)
    for cell in view.layout.free:
        assert svg.point(cell) == pytest.approx(grid.point(cell))
        assert under(text, cell) == cell[1]
        assert under(small, cell, 3) == f" {cell}"


@pytest.mark.parametrize(
    "board", [Board(), Board(tracks=[Lane(40, [7]), Lane(30)] * 2, beside=[(0, 1, -4)])]
)
def test_zauberlehrling_marks_each_square_by_its_name_in_the_notation(board):
    state = zauberlehrling.position(3, 11, holder=0, gnome=(2, 23), board=board)
    rules, view = state.rules, state.rules.view(state, 0)
    svg = rules.draw_svg(view, NAMES)
    assert set(svg.places) == {f"{track},{square}" for track, square in board.graph}
    x, y = svg.point("1,11")
    assert re.search(f'<circle cx="{x:g}" cy="{y:g}"', str(svg))
    for picture in (rules.draw_text(view, NAMES), rules.draw_compact_text(view, NAMES)):
        assert set(picture.places) == set(svg.places)
        assert [under(picture, place) for place in ("0,3", "1,11", "2,23", "0,7")] == [*"01G*"]


def test_gems_that_meet_tell_where_and_by_which_way():
    tiles = {"c4": "03-14-25", "c6": "01-23-45", "b6": "01-23-45", "d4": "03-14-25"}
    state = indigo.position("03-14-25", tiles, ["emerald c4 1", "amber d4 0"])
    met = state.rules.events(state, state.rules.parse_action("c5 03-14-25"))[-1]
    assert (met.gems, met.cell) == (("emerald", "amber"), "c5")
    assert bg.to_json(met)["route"] == [["c5", 1], ["c6", 5], ["b6", 3], ["c5", 3]]
    assert after(state, "c5 03-14-25").gems == ()
