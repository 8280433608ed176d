"""What a newcomer is told: help, turnings, endings, what is new, and how the pieces moved."""

import re

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.games.indigo import FirstTo, GemMoved
from boardgames_gallery.hearts import Hearts
from boardgames_gallery.leduc import Leduc
from tests.support.playing import play_on
from tests.support.table import indigo_with, links

NAMES = ["Ann", "Bo"]


def apart(game):
    return links(tables.app(game, seats="human"))


def indigo(**options):
    return bg.new_game("indigo", seed=7, names=NAMES, **options)


def leduc(rounds=2):
    return bg.Game(bg.Rounds(Leduc(), rounds), seed=7, names=NAMES)


def call_to_the_end_of_a_round(game, link_of):
    number = game.view(None).round
    while not game.is_over and game.view(None).round == number:
        legal = [*map(str, game.legal_actions())]
        link_of(game.to_move).play(next(it for it in legal if it not in ("raise", "fold")))


def test_a_house_rule_is_named_with_its_values_and_changes_the_goal():
    help_ = apart(indigo(house_rules=[FirstTo(points=5)]))[1].scene()["help"]
    assert [rule["title"] for rule in help_["house_rules"]] == ["First to 5"]
    assert "5 points" in help_["goal"]


def test_only_a_page_with_one_seat_is_called_you():
    host, onlooker, ann, _ = apart(indigo())
    ann.play()
    lays = [link.scene(lifted=1)["log"][2] for link in (ann, onlooker, host)]
    assert lays == ["You lay a tile.", "Ann lays a tile.", "Ann lays a tile."]


def test_seats_without_names_are_players_and_bots():
    host, *_ = links(tables.app(bg.new_game("indigo"), seats="human,random"))
    assert host.scene()["names"] == ["Player 0", "Bot 1"]


def test_a_turning_that_blocks_a_gate_is_shown_with_its_reason_and_never_played():
    game = indigo_with("01-23-45")
    _, _, ann, _ = apart(game)
    scene = ann.scene()
    [refused, *_] = scene["refused"]
    assert "block the gate" in refused["refusal"]
    assert {each["text"] for each in scene["actions"]} == {*map(str, game.legal_actions())}
    assert ann.now("preview", action=refused["text"], refused=True).data["svg"] != scene["svg"]
    assert ann.now("preview", action="e5 02-14-35", refused=True).status == 409
    assert (ann.now("play", action=refused["text"]).status, game.revision) == (409, 0)


def test_everything_from_a_seats_last_move_on_is_news():
    game = bg.new_game("indigo", players=3, seed=7)
    _, _, *seats = apart(game)
    for link in (*seats, *seats):
        link.play()
    for seat, link in enumerate(seats):
        scene = link.scene()
        assert scene["latest"] == len(game.log(seat, since=3 + seat))
        assert scene["log"][-scene["latest"]] == "You lay a tile."


def test_a_rounds_end_stays_up_at_each_page_until_it_goes_on():
    game = leduc()
    _, _, *seats = apart(game)
    call_to_the_end_of_a_round(game, seats.__getitem__)
    mover, other = seats[game.to_move], seats[1 - game.to_move]
    held = mover.scene(went_on=0)
    assert (held["round"], held["actions"]) == ({"number": 1, "revision": game.revision}, [])
    assert held["log"][-1].startswith("Round 1:")
    assert held["scores"] == held["ending"]["scores"] == [*game.view(None).totals]
    going_on = mover.scene(went_on=game.revision)
    assert (going_on["round"], going_on["svg"] == held["svg"]) == (None, False)
    mover.play()
    assert mover.scene(went_on=0)["round"] is None  # as after a reload
    assert other.scene(went_on=0)["round"] == held["round"]


@pytest.mark.parametrize("until_wins", [None, 3])
def test_a_rounds_end_says_how_the_match_stands(until_wins):
    game = bg.Game(bg.Rounds(Leduc(), 5, until_wins=until_wins), seed=7)
    _, onlooker, *seats = apart(game)
    for _ in range(2):
        call_to_the_end_of_a_round(game, seats.__getitem__)
    held = onlooker.scene(went_on=0)
    label = "Rounds won" if until_wins else "Match so far"
    assert held["so_far"] == {"label": label, "points": [*game.view(None).totals]}
    assert held["so_far"]["points"] != held["ending"]["scores"]


def test_a_deal_takes_one_line_for_each_seat():
    game = bg.Game(Hearts(), seed=7, names=["Ann", "Bo", "Cy", "Di"])
    scene = apart(game)[3].scene()
    ann, own, *others = scene["log"]
    assert [ann, *others] == [f"{name} gets 13 cards." for name in ("Ann", "Cy", "Di")]
    assert {*re.findall(r"\w+[♣♦♥♠]", own)} == {card.label for card in game.state.cards[1]}
    assert (own.startswith("You get "), scene["latest"]) == (True, 4)


def test_a_shared_device_sees_a_rounds_end_as_a_spectator():
    game = leduc()
    host, onlooker, *_ = apart(game)
    call_to_the_end_of_a_round(game, lambda seat: host)
    held, public = host.scene(went_on=0, lifted=game.to_move), onlooker.scene(went_on=0)
    assert (held["svg"], held["log"], held["curtain"]) == (public["svg"], public["log"], None)


def test_each_rounds_end_is_in_the_replay():
    game = leduc(3)
    _, onlooker, *seats = apart(game)
    for _ in range(3):
        call_to_the_end_of_a_round(game, seats.__getitem__)
    replay = [onlooker.scene(move=move) for move in range(game.revision + 1)]
    assert [scene["round"]["number"] for scene in replay if scene["round"]] == [1, 2]
    assert [row["label"] for row in replay[-1]["ending"]["sources"]][-1] == "Round 3"


def test_the_host_plays_again_with_the_same_rules_and_people_once_the_game_is_over():
    first = indigo(house_rules=[FirstTo(points=5)])
    host, _, ann, _ = apart(first)
    assert host.now("again").refusal == (409, "not-over")
    ann.now("resign", seat=0)
    assert ann.now("again").refusal == (403, "forbidden")
    twice = [host.ask("again", game=1, revision=1).status for _ in range(2)]
    game = host.table.game
    assert (twice, game.rules, game.names, game.revision) == ([200, 409], first.rules, (*NAMES,), 0)
    assert game.seed != first.seed


def test_a_page_is_told_how_pieces_moved_since_it_last_looked():
    game = play_on(indigo(), 3)
    _, onlooker, *_ = apart(game)
    assert {beat["revision"] for beat in onlooker.scene(since=1)["beats"]} == {2, 3}
    assert onlooker.scene(since=3)["beats"] == onlooker.scene()["beats"] == []
    assert onlooker.scene(since=1, game=9)["beats"] == []


def test_a_movement_that_fails_is_logged_and_the_position_is_shown(monkeypatch, caplog):
    monkeypatch.setattr(GemMoved, "animate", lambda self, view: ["no motion"])
    scene = apart(play_on(indigo(), 3))[1].scene(since=0)
    assert (scene["revision"], scene["beats"]) == (3, [])
    assert "animate of GemMoved gave 'no motion'" in caplog.text


@pytest.mark.parametrize("upright", [False, True])
def test_a_narrow_screen_gets_the_upright_picture(upright):
    svg = apart(bg.new_game("zauberlehrling"))[1].scene(upright=upright)["svg"]
    *_, width, height = map(float, svg.partition('viewBox="')[2].partition('"')[0].split())
    assert (height > width) == upright
