"""The bundled games as a newcomer meets them at the table."""

import math
import re
from itertools import pairwise
from random import Random

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.engine import Reader, draw_view, installed_house_rules
from boardgames_core.engine._door import (
    about_json,
    action_label,
    beats,
    ending_json,
    help_json,
    prompt_words,
    refused_svg,
    turnings,
    view_svg,
)
from boardgames_core.games.indigo import FirstTo, Gem, GemValues, Indigo
from boardgames_core.games.zauberlehrling import Board, Lane, Zauberlehrling
from tests.support.languages import watch_for_english

GAMES = ["indigo", "zauberlehrling"]
NAMES = ["Ada", "Zoé"]
NOTATION = r"\d\d-\d\d-\d\d|\d,\d|track \d|gate \d"


def by_hand(rules, *texts):
    game = bg.Game(rules, names=NAMES, manual_chance=True)
    for text in texts:
        game.play(text)
    return game


def last_motions(game, **options):
    [beat] = beats(game, 0, game.reader(), since=game.revision - 1, **options)
    return beat["motions"]


def all_that_is_told(game, reader):
    """Play a game out, and return the words that a table would show."""
    rng, told = Random(1), [str(help_json(game.rules, reader)["text"])]
    while not game.is_over:
        view = game.view(game.to_move)
        action = game.chance.sample(rng) if game.chance else rng.choice(game.legal_actions())
        told += prompt_words(view, reader), action_label(view, action, reader)
        refusals = map(game.why_not, ["e5 02-14-35", "a6 05-12-34", "gnome 3,23"])
        told += [
            reader.say(it)
            for it in refusals
            if it and game.chance is None and it.code != "unreadable"
        ]
        game.play(action)
    pictures = (draw_view(game.at(9).view(0), names=reader, upright=it) for it in (False, True))
    told += re.findall(r">([^<]+)</text>", "".join(pictures))
    return [*told, *map(reader.say, game.log(0)), ending_json(game, 0, reader)["why"]]


@pytest.mark.parametrize("name", GAMES)
def test_no_notation_is_told_to_a_reader_who_has_the_picture(name):
    game = bg.new_game(name, players=4, manual_chance=True)
    told = all_that_is_told(game, game.reader(seat=0, brief=True))
    assert [words for words in told if re.search(NOTATION, words)] == []
    assert any(words.startswith("You ") for words in told)


@pytest.mark.parametrize(
    ("name", "rule"), [(name, rule) for name in GAMES for rule in installed_house_rules(name)]
)
def test_all_of_it_is_in_french_under_any_house_rule(name, rule, monkeypatch):
    missing = watch_for_english(monkeypatch)
    game = bg.new_game(name, players=4, house_rules=[rule], manual_chance=True)
    all_that_is_told(game, game.reader("fr", seat=0, brief=True))
    for each in (game.rules, *game.rules.house_rules):
        about_json(type(each), ["fr"], game=type(game.rules))
    assert missing == set()


@pytest.mark.parametrize("name", GAMES)
def test_every_move_can_be_played_back_and_the_points_add_up(name):
    rule = {"indigo": "lost-at-corners", "zauberlehrling": "two-dice"}[name]
    game, rng = bg.new_game(name, players=3, seed=5, house_rules=[rule]), Random(5)
    kinds = set()
    while not game.is_over:
        game.play(rng.choice(game.legal_actions()))
        for beat in beats(game, 1, game.reader(), since=game.revision - 1):
            kinds |= {motion["kind"] for motion in beat["motions"]}
    assert kinds >= ({"slide", "pause"} if name == "indigo" else {"show", "hop"})
    rows = [row["points"] for row in ending_json(game, 1, game.reader())["sources"]]
    assert len(rows) == (3 if name == "indigo" else 1)
    assert tuple(map(sum, zip(*rows, strict=True))) == game.outcome.scores


def test_indigos_help_is_true_under_its_house_rules():
    told = help_json(Indigo(house_rules=[GemValues(amber=4), FirstTo(points=5)]), Reader())
    assert [(it["name"], it["text"]) for it in told["key"][:3]] == [
        ("Amber", "4 points"),
        ("Emerald", "2 points"),
        ("Sapphire", "5 points"),
    ]
    assert told["house_rules"][1]["title"] == "First to 5"
    assert told["goal"].endswith("be the first to 5 points.")


def test_a_tile_turns_clockwise_through_the_turning_that_would_block_a_gate():
    game = by_hand(Indigo(), "draw 01-24-35", "draw 01-24-35")
    reader = game.reader(brief=True)
    ways = turnings(game, 0, [it for it in game.legal_actions() if it.cell == "a6"], reader)
    tiles = [action.tile for action, _ in ways]
    assert tiles == [tiles[0].rotated(by) for by in range(6)]
    [(blocking, reason)] = [way for way in ways if way[1]]
    assert (blocking.tile.exit(5), reason) == (0, "this way round, the tile would block the gate")
    assert refused_svg(game.view(0), blocking, reader).count("<path") == 6 + game.svg(0).count(
        "<path"
    )


def test_a_gem_runs_from_where_it_waited_to_where_it_waits():
    game = by_hand(Indigo(), "draw 03-14-25", "draw 03-14-25")
    before, ambers = game.state, game.svg(0).count(">A<")
    game.play("e2 03-14-25")
    [beat] = beats(game, 0, game.reader(), since=game.revision - 1)
    [start], [end] = {*before.gems} - {*game.state.gems}, {*game.state.gems} - {*before.gems}
    _, run = beat["motions"]
    for point, gem in ((run["path"][0], start), (run["path"][-1], end)):
        assert math.dist(point, game.state.layout.svg_point(gem.cell, gem.edge)) < 0.1
    assert beat["svg"].count(">A<") == ambers - 1


def test_another_seats_tile_is_in_no_beat():
    games = [
        by_hand(Indigo(), "draw 03-14-25", f"draw {tile}", "e4 03-14-25")
        for tile in ("01-23-45", "02-14-35")
    ]
    one, other = (beats(game, 0, game.reader(), since=0) for game in games)
    assert one == other != []


def test_equal_points_are_told_apart_by_the_number_of_gems():
    @attrs.frozen(kw_only=True)
    class Start(bg.HouseRule):
        name = "start"

        def setup(self, state):
            return state.with_won(0, [Gem.EMERALD]).with_won(1, [Gem.AMBER] * 2)

    game = by_hand(Indigo(house_rules=[Start(), FirstTo(points=2)]))
    end = ending_json(game, 1, game.reader(seat=1))
    assert (end["headline"], end["why"]) == ("You win!", "The target of 2 points is reached.")
    assert end["tiebreak"] == "The points are level, so the number of gems decides: Ada 1, Zoé 2."


SHORT = Board(tracks=[Lane(4), Lane(4)], beside=[(0, 1)])


@pytest.mark.parametrize("upright", [False, True])
def test_an_apprentice_hops_to_the_finish_and_back(upright):
    game = by_hand(Zauberlehrling(board=SHORT), "red 0", "roll", "die 6")
    svg = view_svg(game.view(0), game.reader(), upright=upright)
    die, _, apprentice = last_motions(game, upright=upright)
    assert die["piece"].count("<circle") == 6
    assert apprentice["path"] == [[*svg.point(f"0,{n}")] for n in (0, 1, 2, 3, 4, 3, 2)]


def test_a_catch_gets_a_pause_and_words_for_the_catcher():
    game = by_hand(Zauberlehrling(), "red 0", "roll", "die 3", "roll", "die 1", "roll", "die 3")
    reader, view = game.reader(seat=1, brief=True), game.view(1)
    assert prompt_words(view, reader) == "Move the gnome: the roll is 3"
    assert [action_label(view, it, reader) for it in game.legal_actions()] == ["Gnome forward to 3"]
    game.play("gnome 0,3")
    hops, pause = last_motions(game)
    assert (len(hops["path"]), pause["kind"], pause["path"]) == (4, "pause", hops["path"][-1:])
    assert reader.say(game.log(1)[-1]) == "The gnome catches Ada, and you take the diamond."


def test_the_seats_have_the_colours_of_their_tracks():
    game = bg.new_game("zauberlehrling", colours=["green", "red"])
    assert help_json(game.rules, game.reader())["colours"] == ["#1d7032", "#b3261e"]


@pytest.mark.parametrize(
    "options",
    [{}, {"board": SHORT}, {"board": Board(tracks=[Lane(20)] * 6, beside=[*pairwise(range(6))])}],
)
def test_a_finger_can_hit_every_square_of_the_upright_board(options):
    view = bg.new_game("zauberlehrling", **options).view(0)
    svg = view_svg(view, str, upright=True)
    assert (svg.box[2], {*svg.places}) == (390, {*view_svg(view, str).places})
    for (left, top), _, (right, bottom), _ in svg._place_outlines.values():
        assert 0 <= left <= right - 42 <= 390 - 42
        assert bottom - top >= 33
    assert len({*map(svg.point, svg.places)}) == len(svg.places)
    assert svg.point("0,0")[0] == svg.point("0,1")[0]


def test_the_upright_board_fits_a_phones_first_screen_to_the_end():
    game = bg.new_game("zauberlehrling", players=4)
    reader = game.reader(seat=0, brief=True)
    heights = [view_svg(game.view(0), reader, upright=True).box[3]]
    game.resign(0)
    heights.append(view_svg(game.view(0), reader, upright=True).box[3])
    assert heights[0] == heights[1] <= 480


def test_a_variant_that_changes_only_the_usual_picture_keeps_it_on_a_phone():
    @attrs.frozen(kw_only=True)
    class Signed(Zauberlehrling):
        def draw_svg(self, view, names):
            svg = super().draw_svg(view, names)
            svg.caption("Signed")
            return svg

    assert ">Signed<" in draw_view(bg.Game(Signed()).view(0), upright=True)
