"""Starting and opening games from the page."""

import enum
import sys
from fractions import Fraction
from typing import Literal

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.games.indigo import FirstTo, Indigo
from cookbook.indigo import SwapOnce
from tests.support.nim import Nim, frozen
from tests.support.playing import play_on
from tests.support.table import links, opening


class Mood(enum.Enum):
    CALM = 1
    WILD = 2


@frozen
class Fancy(Nim):
    """Nim with an option of each kind.

    More words.
    """

    name = "fancy"
    fast: bool = True
    limit: int | None = None
    odds: float = 0.5
    motto: str = "hi"
    mood: Mood = Mood.WILD
    size: Literal[3, 5] = 3
    heaps: tuple[int, ...] = (1, 2)
    share: Fraction = Fraction(1, 2)
    either: int | str = 1
    dice: bg.Dice[int] = bg.Die(6) * 2


def hosted(game=None, **options):
    table = tables.app(game or bg.new_game("indigo", seed=7), pace=60, **options)
    return table, links(table)[0]


def test_the_form_comes_from_the_fields():
    games = {each["name"]: each for each in hosted(using=[Fancy])[1].ask("form").data["games"]}
    assert games["fancy"]["about"] == "Nim with an option of each kind."
    fields = games["fancy"]["fields"]
    assert {each["name"]: (each["control"], each["default"]) for each in fields} == {
        "players": ("whole", 2),
        "fast": ("switch", True),
        "limit": ("whole", None),
        "odds": ("number", 0.5),
        "motto": ("text", "hi"),
        "mood": ("choice", "wild"),
        "size": ("choice", 3),
        "heaps": ("list", None),
        "share": ("json", None),
        "either": ("json", None),
        "dice": ("json", "2d6"),
    }
    assert [each["choices"] for each in fields if each["choices"]] == [["calm", "wild"], [3, 5]]
    assert [each["name"] for each in fields if each["optional"]] == ["limit"]
    assert games["zauberlehrling"]["fields"][-1]["control"] == "file"


def test_dice_go_to_the_form_and_back_as_people_write_them():
    table, host = hosted(bg.Game(rules := Fancy(dice=bg.Die(8) * 3)))
    filled = host.ask("form").data["rules"]
    assert filled["options"]["dice"] == "3d8"
    assert host.ask("new", rules=filled, seats=["human"]).status == 200
    assert table.game.rules == rules


def test_the_form_offers_own_rules_for_their_game_alone():
    _, host = hosted(bg.Game(Indigo(house_rules=[SwapOnce()])))
    games = host.ask("form").data["games"]
    offered = {each["name"]: [rule["name"] for rule in each["house_rules"]] for each in games}
    assert offered["indigo"] == sorted([*bg.engine.installed_house_rules("indigo"), "swap-once"])
    assert offered["zauberlehrling"] == [*bg.engine.installed_house_rules("zauberlehrling")]


def test_a_filled_form_starts_that_game():
    table, host = hosted(seats=["human", strong := bg.new_bot("search", budget=9)])
    rules = {
        "game": "indigo",
        "options": {"players": 3},
        "house_rules": [{"name": "first-to", "options": {"points": 4}}],
    }
    match = {"rounds": 3, "until_wins": 2, "until_points": None}
    seats = ["human", "search", "random"]
    assert host.ask("new", rules=rules, match=match, names=[*"ABC"], seats=seats).status == 200
    one_round = Indigo(players=3, house_rules=[FirstTo(points=4)])
    assert table.game.rules == bg.Rounds(one_round, 3, until_wins=2)
    assert (table.game.names, table.seats) == ((*"ABC",), (None, strong, bg.new_bot("random")))
    assert host.ask("form").data["match_values"].items() >= match.items()


def test_a_click_meant_for_the_last_game_is_not_played_in_the_next():
    table, host = hosted()
    host.ask("new", rules={"game": "indigo"}, seats=["human"], seed=7)
    reply = host.ask("play", action="e4 02-14-35", revision=0, game=1)
    assert (reply.refusal, table.game.revision) == ((409, "stale-revision"), 0)


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ({"rules": {"game": "os.path:join"}}, "unknown game"),
        ({"rules": {"game": "indigo", "house_rules": ["mine.py"]}}, "unknown house rule"),
        ({"rules": {"game": "indigo", "options": {"players": 9}}}, "players"),
        ({"rules": {"game": "zauberlehrling", "options": {"board": "a.json"}}}, "be an object"),
        ({"seats": ["human", "os:system"]}, "unknown bot"),
        ({"match": {"until_wins": 2}}, "rounds"),
        ({"names": ["Ann"]}, "2 players need 2 names"),
    ],
)
def test_a_bad_form_is_explained_and_leaves_the_game(form, words):
    table, host = hosted()
    game = table.game
    reply = host.ask("new", **{"rules": {"game": "indigo"}, "seats": ["human"], **form})
    assert (reply.status, words in reply.message, table.game) == (400, True, game)


def ticked(**rules):
    return {"house_rules": [{"name": k.replace("_", "-"), "options": v} for k, v in rules.items()]}


@pytest.mark.parametrize(
    ("rules", "form", "field"),
    [
        ({"options": {"players": 9, "hand_size": 2}}, {}, "options.players"),
        ({"options": {"players": 3, "hand_size": 0}, **ticked(teams={})}, {}, "options.hand_size"),
        (ticked(first_to={"points": 0}, must_touch={}), {}, "rules.first-to.points"),
        (ticked(must_touch={}, board_size={"radius": 99}), {}, "rules.board-size.radius"),
        (ticked(teams={"seats": [[0], [5]]}), {}, "rules.teams.seats"),
        (ticked(teams={}, cooperative={}), {}, "rules.teams"),
        (ticked(cooperative={}, teams={}), {}, "rules.teams"),
        ({}, {"match": {"rounds": 2, "until_wins": 5, "starter": "next"}}, "match.until_wins"),
        ({}, {"match": {"rounds": 0, "until_wins": None}}, "match.rounds"),
        ({}, {"seed": "x" * 501}, "chance.seed"),
        ({}, {"names": ["Zoë", " ZOE\u0308"]}, "names.1"),
    ],
)
def test_a_refused_form_names_the_field_at_fault(rules, form, field):
    table, host = hosted()
    game = table.game
    reply = host.ask("new", rules={"game": "indigo", **rules}, seats=["human"], **form)
    assert (reply.status, reply.data["error"]["field"], table.game) == (400, field, game)


def test_the_three_strengths_come_first_and_the_fair_one_stands_in():
    _, host = hosted(seats="human")
    form = host.ask("form").data
    assert (form["bots"][:3], form["stand_in"]) == (["easy", "fair", "hard"], "fair")
    assert form["bots"][3:] == sorted({*bg.engine.installed_bots()} - {"easy", "fair", "hard"})
    assert host.ask("players").data["bots"] == form["bots"]


def test_each_link_has_its_qr_code():
    segno = pytest.importorskip("segno")
    table, host = hosted()
    rows = host.ask("players", site="http://den.test/").data["seats"][1]["qr"]
    code = segno.make_qr(f"http://den.test{table.seat_path(1)}")
    assert [bytearray(map(int, row[4:-4])) for row in rows[4:-4]] == [*code.matrix]
    assert set("".join(rows[:4])) == {"0"}  # the margin that a camera needs


def test_without_the_extra_the_links_come_without_codes(monkeypatch):
    monkeypatch.setitem(sys.modules, "segno", None)
    table, host = hosted()
    onlookers = host.ask("players", site="http://den.test/").data["onlookers"]
    assert onlookers == {"link": table.onlooker_path.strip("/"), "qr": None}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_opens_whatever_its_encoding(encoding):
    table, host = hosted(using=[SwapOnce])
    saved = play_on(bg.Game(Indigo(house_rules=[SwapOnce()]), names=["Zoë", "Bo"]), 5)
    assert opening(host, bg.dumps(saved).encode(encoding)).data == {"reseated": True}
    saved.meta["seats"] = ["human", "human"]
    assert (bg.dumps(table.game), table.seats) == (bg.dumps(saved), (None, None))


def test_a_bad_file_is_explained_and_leaves_the_game():
    table, host = hosted()
    game = table.game
    assert "cut off" in opening(host, bg.dumps(game).encode()[:50]).message
    assert "base64" in host.ask("open", file="é").message
    assert table.game is game


def test_the_host_lists_the_links_and_changes_who_plays():
    table, host = hosted()
    assert host.ask("seat", seat=1, player="human", away=True).status == 200
    answer = host.ask("players").data
    assert [(each["player"], each["away"], f"/{each['link']}/") for each in answer["seats"]] == [
        ("human", False, table.seat_path(0)),
        ("human", True, table.seat_path(1)),
    ]
    assert f"/{answer['onlookers']['link']}/" == table.onlooker_path
    assert host.ask("seat", seat=2, player="human").status == 400
