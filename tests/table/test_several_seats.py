"""Seats that choose at once, answer out of turn, or are out."""

import json
import threading

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from tests.support.rules import rule
from tests.support.sheets import Picks, Raid
from tests.support.table import links, opening, until

NAMES = ["Ann", "Bo", "Cy", "Di"]


def named(rules):
    return bg.Game(rules, seed=7, names=NAMES[: rules.players])


def apart(rules, seats="human", **options):
    """Return a game and its links, with everyone on their own."""
    game = rules if isinstance(rules, bg.Game) else named(rules)
    host, onlooker, *own = links(tables.app(game, seats=seats, pace=0, **options))
    for link in own:
        link.scene(join=True)
    return game, host, onlooker, *own


def some(scene, keys):
    return [scene[key] for key in keys.split()]


@pytest.mark.parametrize("rules", [Picks(), bg.Rounds(Picks(), 2)], ids=["game", "match"])
def test_everyone_chooses_from_the_same_page_in_any_order(rules):
    game, _, onlooker, ann, bo, cy = apart(rules)
    assert all(link.scene()["drafts"] for link in (ann, bo, cy))
    assert cy.ask("play", revision=0, seat=2, action="pick a b").status == 200
    assert ann.ask("play", revision=0, seat=0, action="pick c").status == 200
    assert some(cy.scene(), "sealed drafts actions") == ["Pick a and b", [], []]
    assert some(onlooker.scene(), "waiting chosen sealed at_once") == [[1], [0, 2], None, True]
    assert bo.ask("draft", revision=0, seat=1, draft=0, fields=[["b"]]).data["text"] == "pick b"
    assert bo.ask("play", revision=0, seat=1, action="pick b").status == 200
    assert onlooker.scene()["scores"] == [1, 1, 2]
    assert bo.ask("play", revision=0, seat=1, action="pick b").refusal == (409, "stale-revision")
    assert game.revision == 3


def test_no_link_chooses_for_another_seat():
    game, host, _, ann, _, _ = apart(Picks())
    for link, seat, action in ((ann, 1, "pick a"), (ann, 0, "seat 1: pick a"), (host, 0, "pick a")):
        assert link.now("play", seat=seat, action=action).refusal == (409, "not-your-turn")
    assert game.revision == 0


@pytest.mark.parametrize("join", [True, False], ids=["apart", "one-device"])
def test_nothing_that_another_gets_depends_on_a_sealed_choice(join):
    def answers(choice):
        game = named(Picks(turns=1))
        host, onlooker, ann, bo, _ = links(tables.app(game, seats="human"))
        for link in (ann, bo):
            link.scene(join=join)
        game.play(choice, seat=0)
        asker = bo if join else host
        asked = {"seat": 1, "action": "pick a", "place": "x", "draft": 0, "fields": []}
        found = [link.scene(lifted=1, move=0) for link in (host, onlooker, bo)]
        found += [asker.now(verb, **asked).data for verb in ("preview", "hint", "why", "draft")]
        found.append(host.ask("record").data)
        assert not any("error" in each for each in found)
        return found

    assert answers("pick a") == answers("pick b c")


def test_a_download_leaves_out_only_the_sealed_choices():
    game, host, *_ = apart(Picks())
    for seat in (0, 1, 2):
        game.play("pick a", seat=seat)
    before = game.history
    assert not host.ask("record").data["is_cut"]
    game.play("pick b", seat=2)
    record = host.ask("record").data
    assert (bg.loads(record["text"], using=[Picks]).history, record["is_cut"]) == (before, True)
    assert game.waiting == (0, 1)


def test_one_device_is_passed_on_behind_the_curtain_from_the_first_choice():
    game = named(Picks())
    host, *_ = links(tables.app(game, seats="human"))
    for seat in range(3):
        assert some(host.scene(lifted=(seat - 1) % 3), "curtain seat drafts") == [seat, None, []]
        assert some(host.scene(lifted=seat), "curtain seat sealed") == [None, seat, None]
        revision = game.revision
        for named_seat in (seat, seat, None):  # sent again, it counts for nobody else
            host.ask("play", revision=revision, seat=named_seat, action="pick a")
        assert game.revision == seat + 1


def test_one_device_asks_its_own_seat_while_an_earlier_one_is_away():
    host, _, ann, *_ = links(tables.app(named(Picks()), seats="human"))
    ann.scene(join=True)
    assert host.scene()["curtain"] == 1


def test_a_sealed_choice_is_taken_back_with_nobody_asked_and_the_others_stand():
    game, _, _, ann, bo, cy = apart(Picks())
    cy.play("pick a")
    bo.play("pick b")
    for status in (200, 409):
        assert cy.ask("unseal", revision=2, seat=2).status == status
    assert (game.waiting, bo.scene()["sealed"], cy.scene()["undo"]) == ((0, 2), "Pick b", None)
    assert cy.now("unseal", seat=1).status == 403
    cy.play("pick c")
    ann.play("pick c")
    assert ann.now("unseal", seat=0).refusal == (409, "nothing-to-undo")


def test_opened_choices_are_taken_back_together_if_all_agree():
    game, _, _, ann, bo, cy = apart(Picks())
    for link in (bo, cy, ann):
        link.play("pick a")
    bo.now("undo")
    asked = {"what": "Ann, Bo and Cy's choice", "asker": 1, "waiting": [0, 2], "is_own": False}
    assert ann.scene()["undo"] == asked
    ann.now("agree", seat=0)
    cy.now("agree", seat=2)
    assert (game.history, game.waiting) == ((), (0, 1, 2))


def test_the_last_move_belongs_to_the_seat_that_chose_early():
    _, host, _, ann, _, cy = apart(Picks())
    cy.play("pick a")
    assert ann.now("undo").refusal == (409, "not-your-move")
    host.now("undo")
    assert ann.scene()["undo"]["what"] == "Cy's choice"


def test_bots_choose_without_waiting_and_see_no_sealed_choice():
    views, may_go = [], threading.Event()

    def bot(turn):
        may_go.wait(60)
        views.append((turn.seat, bg.to_json(turn.view)))
        return "pick a"

    game, _, _, ann, bo, _ = apart(Picks(), ["human", "human", bot])
    bo.play("pick b c")
    may_go.set()
    until(lambda: ann.scene()["chosen"] == [1, 2])
    assert game.waiting == (0,)
    assert {seat for seat, _ in views} == {2}
    assert "b c" not in repr(views)


def test_bots_choose_the_same_whoever_was_first_and_again_after_an_undo():
    def opened(person_first):
        game = named(Picks(players=4, turns=1))
        if person_first:
            game.play("pick a")
        host, *_ = links(tables.app(game, seats=["human", *["random"] * 3], pace=0))
        found = []
        for _ in range(2):
            until(lambda: host.scene()["waiting"] in ([0], []))
            if not game.is_over:
                host.play("pick a")
            found.append(sorted(str(each).split(": ")[-1] for each in game.history))
            assert host.now("undo").status == 200
        return found

    first, *others = (*opened(True), *opened(False))
    assert others == [first] * 3
    assert len(set(first)) > 2


def test_a_table_goes_on_from_a_save_in_the_middle_of_a_sealed_choice():
    saved = []
    *_, cy = apart(Picks(), save=lambda game: saved.append(bg.dumps(game)))
    cy.play("pick a b")
    _, _, _, ann, bo, cy = apart(bg.loads(saved[-1], using=[Picks]))
    assert some(cy.scene(), "sealed waiting") == ["Pick a and b", [0, 1]]
    bo.play("pick a")
    ann.play("pick a")
    assert ann.scene()["scores"] == [1, 1, 2]


def test_a_file_that_replays_to_other_scores_is_refused_in_the_pages_own_terms():
    game, host, *_ = apart(Picks())
    record = json.loads(bg.dumps(game))
    record["result"]["scores"][0] = 9
    assert opening(host, json.dumps(record).encode()).message.endswith(
        'since it was saved. To open it all the same, delete "result" from the file.'
    )


def test_a_choice_before_the_first_turn_is_in_nobodys_turn():
    call = bg.move("call")(lambda self, state, seat: state)
    opening = rule(
        base=bg.HouseRule, call=call, setup=lambda self, state: state.then(self.call.by(1))
    )
    _, _, _, ann, *_ = apart(Raid(house_rules=[opening()]))
    assert some(ann.scene(), "in_turn_of waiting") == [None, [1]]


def test_an_answer_out_of_turn_says_whose_turn_it_is_and_who_is_asked():
    _, _, _, ann, bo, cy, _ = apart(Raid())
    assert some(ann.scene(), "in_turn_of prompt") == [None, "Raid or strike"]
    ann.play("raid")
    bo.play("allow")
    assert some(ann.scene(), "in_turn_of waiting actions") == [0, [2], []]
    assert cy.scene()["prompt"] == "Block or allow"
    assert [each["text"] for each in cy.scene()["actions"]] == ["block", "allow"]
    assert ann.now("play", action="block").refusal == (409, "not-your-turn")


def test_a_seat_that_is_out_neither_resigns_nor_has_a_say_in_an_undo():
    game, _, _, ann, bo, cy, di = apart(Raid())
    ann.play("strike 1")
    assert some(bo.scene(), "out waiting") == [[1], [2]]
    assert bo.now("resign", seat=1).refusal == (409, "seat-out")
    cy.play("raid")
    cy.now("undo")
    assert bo.scene()["undo"]["waiting"] == [0, 3]
    assert bo.now("decline", seat=1).refusal == (409, "seat-out")
    ann.now("agree", seat=0)
    di.now("agree", seat=3)
    assert [*map(str, game.history)] == ["strike 1"]
