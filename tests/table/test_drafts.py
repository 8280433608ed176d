"""Moves that are chosen field by field."""

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_gallery.backgammon import Backgammon
from boardgames_gallery.canals import Canals
from boardgames_gallery.copse import Copse
from boardgames_gallery.pentominoes import Pentominoes
from tests.support.clicked_sheets import Bazaar, Parlour
from tests.support.sheets import Market
from tests.support.table import links
from tests.support.wide_sheets import Feast, Safe, never_listed


def sit(rules):
    game = bg.Game(rules, seed=7, names=["Ann", "Bo", "Cy"][: rules.players])
    return game, *links(tables.app(game, seats="human"))[2:]


def after(link, *fields):
    return link.now("draft", draft=0, fields=fields)


def words(stage):
    return [value["word"] for value in stage["values"]]


def test_one_of_a_million_moves_is_chosen_without_listing_them(monkeypatch):
    never_listed(monkeypatch)
    game, ann, bo = sit(Safe())
    scene = ann.scene()
    assert [each["text"] for each in scene["actions"]] == ["wait"]
    assert [(each["text"], len(each["values"])) for each in scene["drafts"]] == [
        ("dial ? ? ?", 100)
    ]
    second = after(ann, ["7"]).data
    assert (second["field"], words(second)[6:8]) == ("middle", ["6", "8"])
    assert ann.now("hint").refusal == (409, "no-hint")
    ann.play(after(ann, ["7"], ["8"], ["99"]).data["text"])
    bo.play("wait")
    assert str(game.history[0]) == "dial 7 8 99"
    scene = ann.scene()
    assert (scene["scores"], scene["ending"]["winners"], scene["lowest_wins"]) == (
        [99, 50],
        [1],
        True,
    )


def test_the_items_of_a_part_are_ticked_and_the_rules_say_why_not(monkeypatch):
    never_listed(monkeypatch)
    _, _, bo = sit(Feast())
    [draft] = bo.scene()["drafts"]
    assert (len(draft["values"]), draft["how_many"]) == (20, "0 to 20")
    assert after(bo, ["3"]).message == "dishes come in pairs"
    assert after(bo, [], ["red wine"]).data["text"] == "take none with red wine"
    bo.play(after(bo, ["5", "3"], ["tea"]).data["text"])
    assert bo.scene()["sealed"] == "Take 3 and 5 with tea"


def test_each_field_is_narrowed_by_the_last_and_goes_to_its_seat_alone():
    game, ann, bo, _ = sit(Market())
    hand = words(ann.scene()["drafts"][0])
    assert sorted(hand) == sorted(map(str, game.state.cards[0]))
    assert words(after(ann, hand).data) == ["1", "2"]
    assert words(after(ann, hand[:1], ["2"]).data) == ["1"]
    assert words(after(ann, hand, ["2"]).data) == ["1", "2"]
    assert (bo.scene()["drafts"], after(bo, hand).refusal) == ([], (409, "not-your-turn"))


@pytest.mark.parametrize(
    ("fields", "status"),
    [([["x"]], 409), ([[]], 409), ([["1", "2"]], 409), ([["1"], ["2"]] * 2, 409), ([[1]], 400)],
)
def test_a_value_that_is_not_on_offer_is_refused(fields, status):
    _, ann, _ = sit(Safe())
    assert after(ann, *fields).status == status
    assert ann.now("draft", draft=1, fields=[]).status == 400


PLAY, KEEP, HOP = range(3)


def shown(stage):
    return [(value["label"], *value["places"]) for value in stage["values"]]


def test_a_card_and_then_its_target_are_places_and_are_shown_in_players_words():
    _, ann, _ = sit(Parlour())
    scene = ann.scene()
    assert shown(scene["drafts"][PLAY]) == [("Q♠", "hand qs"), ("7♥", "hand 7h")]
    assert [each["words"] for each in scene["actions"]] == ["Draw", "Burn Ann", "Burn Bo"]
    target = after(ann, ["qs"]).data
    assert (target["words"], target["field"]) == (["play Q♠ on ", " naming …"], "player")
    assert shown(target) == [("Bo", "seat 1")]
    assert shown(after(ann, ["qs"], ["1"]).data) == [("king",), ("ace",)]


def test_fields_that_can_only_be_none_are_neither_asked_nor_worded():
    done = after(sit(Parlour())[1], ["7h"]).data
    assert (done["field"], done["words"]) == (None, ["play 7♥", ""])
    assert done["text"] == "play 7h on none naming none"


def test_a_place_offers_the_moves_from_it_and_none_that_end_there():
    _, ann, _ = sit(Parlour())
    assert shown(ann.now("draft", draft=HOP, fields=[["b"]]).data) == [("c", "c")]


def test_a_value_whose_place_the_picture_lacks_is_a_button():
    _, ann, _ = sit(Parlour(lacks="hand qs"))
    assert shown(ann.scene()["drafts"][PLAY]) == [("Q♠",), ("7♥", "hand 7h")]


@pytest.mark.parametrize("rules", [Parlour(), bg.Rounds(Parlour(), rounds=2)])
@pytest.mark.parametrize(
    ("place", "begun", "reason"),
    [
        ("hand 2c", {}, "clubs are not led"),
        ("c", {}, "c is stuck"),
        ("pile deck", {}, "the deck is empty"),
        ("seat 0", {}, "that cannot be chosen now"),
        ("seat 1", {"draft": PLAY, "fields": [["qs"]]}, "not on yourself"),
        ("hand 2c", {"draft": PLAY, "fields": [["qs"]]}, "clubs are not led"),
        ("c", {"draft": HOP, "fields": [["a"]]}, "“hop a c” is not possible now"),
    ],
)
def test_a_place_that_cannot_be_chosen_gets_the_moves_reason(rules, place, begun, reason):
    _, ann, bo = sit(rules)
    ann.play("draw")
    assert bo.now("why", place=place, **begun).data == {"reason": reason}


def test_a_game_that_words_its_own_refusals_is_asked_about_the_last_field():
    game, *seats = sit(Backgammon())
    mover = seats[game.to_move]
    [[place]] = (it["places"] for it in mover.scene()["drafts"][0]["values"] if it["word"] == "6")
    reason = mover.now("why", place=place, draft=0, fields=[["13"]]).data["reason"]
    assert reason == str(game.why_not("13/6"))


def test_the_buttons_of_several_moves_do_not_add_up():
    scene = sit(Bazaar())[1].scene()
    texts = ["trade ? for ?", "buy ?", "bid ?", "offer ?"]
    assert (scene["actions"], [each["text"] for each in scene["drafts"]]) == ([], texts)


def test_a_shape_is_turned_among_pictures_and_then_marked_where_it_fits():
    game, ann, _ = sit(Pentominoes())
    turning = after(ann, ["i"]).data
    [piece] = (piece for piece in game.state.pieces if piece.name == "I")
    assert turning["turns"]
    assert [it["picture"] for it in turning["values"]] == [
        str(shape.to_svg()) for shape in piece.orientations
    ]
    assert len({it["places"][0] for it in after(ann, ["i"], ["1"]).data["values"]}) == 32
    assert after(ann, ["x"]).data["turns"]  # it has one turning, and is confirmed like the others


def test_a_canal_is_called_by_its_towns_and_a_refusal_says_what_is_lacking():
    game, ann, bo = sit(Canals())
    lack = "the canal from Fen to Glen costs 2 clay, and you lack 2"
    assert ann.now("why", place="12").data["reason"] == str(game.why_not("dig 12")) == lack
    ann.play("take clay")
    bo.play("draw")
    assert shown(ann.scene()["drafts"][0]) == [("Dale-Glen for 1 clay", "9")]
    ann.play("dig 9")
    assert str(game.why_not("dig 9")) == "that canal from Dale to Glen is dug already"


def refusals(stage):
    return [(value["word"], value["refusal"]) for value in stage["values"]]


def copse_with(tile):
    game = bg.Game(Copse(), manual_chance=True)
    game.play(f"draw {tile}")
    return links(tables.app(game, seats="human"))[2]


def test_a_tile_turns_round_the_clock_through_the_turnings_that_do_not_fit():
    ann = copse_with("brook-brook-meadow-meadow")
    lack = "at 1,0 the west edge must be brook, not meadow"
    assert refusals(after(ann, ["1,0"]).data) == [
        ("0", lack),
        ("1", lack),
        ("2", None),
        ("3", None),
    ]
    assert after(ann, ["1,0"], ["0"]).status == 409


def test_turnings_that_look_alike_come_round_once():
    assert words(after(copse_with("wood1-meadow-wood2-meadow"), ["0,1"]).data) == ["0", "1"]


def test_a_shape_that_fits_nowhere_when_turned_says_so():
    game, ann, _ = sit(Pentominoes())
    for text in ("l turned 0 at d1", "y turned 0 at d5"):
        game.play(f"lay {text}")
    assert refusals(after(ann, ["i"]).data) == [
        ("0", None),
        ("1", "turned this way, it fits nowhere"),
    ]
