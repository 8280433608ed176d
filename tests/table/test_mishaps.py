"""Requests that come late or twice, people who leave, and a table that is started again."""

import threading

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.table import _requests
from boardgames_core.table._seats import STAND_IN
from tests.support.table import links, until

NAMES = ["Ann", "Bo", "Cy"]
MOVE = {"action": "e4 02-14-35", "revision": 0}


@pytest.fixture
def seated():
    def seated(seats="human", pace=0, **options):
        game = bg.new_game("indigo", players=3, seed=7, names=NAMES)
        made.append(tables.app(game, seats=seats, pace=pace, **options))
        return game, *links(made[-1])

    made = []
    yield seated
    for table in made:
        table.close()


@pytest.mark.parametrize("seen", [1, 2])
def test_an_undo_counts_once_however_many_bots_have_moved_since_it_was_sent(seated, seen):
    game, _, _, ann, *_ = seated(["human", "random", "random"])
    ann.play()
    until(lambda: game.revision == 3)
    assert ann.ask("undo", revision=seen).status == 200
    assert game.state.turn == 0
    ann.play()
    until(lambda: game.state.turn == 3)
    assert ann.ask("undo", revision=seen).refusal == (409, "stale-revision")


def test_an_undo_that_a_persons_move_has_overtaken_is_refused(seated):
    game, host, _, ann, bo, _ = seated(["human", "human", "random"])
    ann.play()
    bo.play()
    until(lambda: game.revision == 3)
    assert host.ask("undo", revision=1).refusal == (409, "stale-revision")


def test_bots_wait_for_the_answer_to_an_undo(seated):
    go = threading.Event()

    def bot(turn):
        assert go.wait(60)
        return turn.legal_actions[0]

    game, _, _, ann, _, cy = seated(["human", bot, "human"])
    ann.play()
    ann.now("undo")
    go.set()
    until(lambda: not ann.table._room._bots_awake)
    assert (game.revision, cy.scene()["undo"]["waiting"]) == (1, [2])
    cy.now("decline", seat=2)
    until(lambda: game.revision == 2)


def test_a_resignation_counts_whoever_has_moved_since_but_not_in_the_next_game(seated):
    game, host, _, ann, bo, _ = seated()
    ann.play()
    assert bo.ask("resign", seat=1, revision=0, game=1).status == 200
    assert game.resignation.seat == 1
    host.ask("new", rules={"game": "indigo"}, seats=["human"])
    assert bo.ask("resign", seat=1, revision=0, game=1).refusal == (409, "stale-revision")


def test_a_bot_plays_on_for_one_who_leaves_and_nobody_leaves_for_another(seated):
    game, host, onlooker, ann, bo, _ = seated(pace=60)
    bo.scene(join=True)
    for link in (host, onlooker, ann):
        assert link.now("leave", seat=1).refusal == (403, "forbidden")
    assert bo.now("leave", seat=1).status == 200
    assert (game.is_over, game.meta["seats"]) == (False, ["human", STAND_IN, "human"])
    assert (bo.scene()["own"], ann.scene()["log"][-1]) == ([], "A bot now plays for Bo.")


def test_a_seat_whose_page_falls_silent_is_named_when_the_game_waits_for_it(seated, monkeypatch):
    monkeypatch.setattr(_requests, "_SILENCE_SECONDS", 1000)
    _, host, _, ann, bo, _ = seated(pace=60)
    bo.scene(join=True)
    ann.play()
    news = host.ask("scene").data
    assert news["scene"]["awaited"] == []
    monkeypatch.setattr(_requests, "_SILENCE_SECONDS", -1)
    assert host.scene(seen=news["stamp"])["awaited"] == [{"seat": 1, "is_silent": True}]
    host.ask("replace", seat=1)
    assert (host.scene()["awaited"], host.table.seats[1]) == ([], bg.new_bot(STAND_IN))


def test_a_seat_that_was_away_in_the_last_game_is_named_until_it_moves(seated, monkeypatch):
    monkeypatch.setattr(_requests, "_SILENCE_SECONDS", 1000)
    _, host, _, ann, bo, _ = seated()
    ann.scene(join=True)
    host.ask("new", rules={"game": "indigo"}, seats=["human"])
    assert host.scene()["awaited"] == [{"seat": 0, "is_silent": False}]
    ann.play()
    bo.play()
    assert (host.scene()["waiting"], host.scene()["awaited"]) == ([0], [])
    host.ask("new", rules={"game": "indigo"}, seats=["human"], away=[1])
    assert host.scene()["own"] == [0]


def test_a_request_has_one_answer_however_often_it_is_sent_or_asked_after(seated):
    game, host, _, ann, *_ = seated()
    assert [ann.ask("play", ticket="a", **MOVE).status for _ in range(2)] == [200, 200]
    assert (ann.ask("receipt", of="a").data, game.revision) == ({"answer": {}}, 1)
    refused = ann.ask("play", ticket="b", **MOVE).data
    assert ann.ask("receipt", of="b").data == {"answer": refused}
    assert host.ask("receipt", of="b").data["answer"]["error"]["code"] == "called-off"


def test_a_request_that_was_said_not_to_have_come_is_not_played_if_it_still_does(seated):
    game, _, _, ann, *_ = seated()
    assert ann.ask("receipt", of="a").data["answer"]["error"]["code"] == "called-off"
    assert (ann.ask("play", ticket="a", **MOVE).refusal, game.revision) == ((409, "called-off"), 0)


def test_a_request_that_is_being_saved_is_not_called_off(seated):
    def save(game):
        answers.append(ann.ask("receipt", of="a").data["answer"])

    answers = []
    game, _, _, ann, *_ = seated(save=save)
    assert ann.ask("play", ticket="a", **MOVE).status == 200
    assert (answers, game.revision) == ([{"is_under_way": True}], 1)


def test_a_page_from_before_a_restart_takes_its_seat_again_and_changes_nothing_unseen(seated):
    *_, before, _, _ = seated(secret=bytes(32))
    old = before.ask("scene", join=True).data
    game, host, _, ann, *_ = seated(secret=bytes(32))
    for verb in ("play", "receipt"):
        assert ann.ask(verb, run=old["run"], of="a", **MOVE).refusal == (409, "restarted")
    new = ann.ask("scene", run=old["run"], seen=old["stamp"]).data
    assert (new["scene"]["own"], host.scene()["own"], game.revision) == ([0], [1, 2], 0)
    assert ann.ask("play", run=new["run"], **MOVE).status == 200
