"""A newcomer's page, by real clicks in Chromium."""

import re

import pytest

import boardgames_core as bg
from boardgames_core.games.indigo import FirstTo
from boardgames_gallery.hearts import Hearts
from boardgames_gallery.leduc import Leduc
from tests.support.playing import play_on
from tests.support.table import indigo_with, links, until

pytestmark = [pytest.mark.browser, pytest.mark.slow]

# Each animation stands still until the test ends it.
HELD = """
const animate = Element.prototype.animate;
window.held = [];
Element.prototype.animate = function (...given) {
  const animation = animate.apply(this, given);
  animation.pause();
  held.push(animation);
  return animation;
};
"""


def in_sight(page, selector):
    script = """
    const {top, bottom} = arguments[0].getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight + 1
        && arguments[0].scrollHeight <= arguments[0].clientHeight + 1
    """
    return page.driver.execute_script(script, page.one(selector))


def test_the_banner_has_the_colour_of_whoever_is_to_move(sit):
    _, page = sit(bg.new_game("indigo", seed=7), seats=["human", "random"])
    script = """
    const colour = (...given) => getComputedStyle(...given).backgroundColor;
    return [colour(arguments[0], "::before"), colour(arguments[1])]
    """
    dot, badge = page.driver.execute_script(script, page.one("#status"), page.one(".seat .number"))
    assert dot == badge != "rgba(0, 0, 0, 0)"


def test_how_to_play_has_the_goal_the_pieces_and_the_house_rules(sit):
    _, page = sit(bg.new_game("indigo", house_rules=[FirstTo(points=5)]))
    page.click("#help")
    assert page.text("#goal") == f"Goal: {page.text('#help-goal')}"
    assert page.texts("#house-rules li") == page.texts("#help-rules b") == ["First to 5"]
    assert "Sapphire3 points" in page.texts("#help-key li > div")
    assert len(page.all("#help-key li > span > svg")) == len(page.all("#help-key li"))


def test_a_refused_turning_comes_round_with_its_reason(sit):
    table, page = sit(indigo_with("01-23-45"), seats=["human", "random"])
    refused = links(table)[0].scene()["refused"][0]
    page.click_place(refused["places"][0])
    assert page.text("#preview-label") == "Preview: not played yet"
    while page.chosen != refused["text"]:
        page.click("#next")
    assert page.text("#preview-label") == "Not allowed"
    page.click("#confirm")
    assert "block the gate" in page.text("#prompt")
    assert (page.text("#notice"), table.game.revision) == (page.text("#prompt"), 0)


def test_a_tile_with_one_turning_is_confirmed_like_any_other(sit):
    game = indigo_with("03-14-25")
    _, page = sit(game, seats=["human", "random"])
    page.click_place("e4")
    assert (page.preview, game.revision) == ("preview", 0)
    page.click("#confirm")
    assert str(game.history[2]) == "e4 03-14-25"


def test_a_hint_shows_itself_on_a_phones_board(sit):
    _, page = sit("indigo", width=390, height=700)
    page.click("#hint")
    until(lambda: page.preview == "hint")
    assert page.one(".chosen").get_attribute("data-place") == page.chosen.split()[0]
    assert page.text("#preview-label") == "Hint: not played yet"


def test_hint_can_be_pressed_while_anothers_pieces_are_still_moving(sit, browser):
    table, page = sit("indigo", seats="human", width=390, height=700)
    *_, zoe = links(table)
    browser.get(browser.current_url.replace(table.host_path, table.seat_path(0)))
    page.settle()
    page.move()
    browser.execute_script(HELD)
    page.choose("#pace", '"1"')
    browser.execute_script("localStorage.clear(); scrollTo(0, 0)")
    zoe.play()
    page.one(".beat")
    page.click_at(*page.middle("#hint"))
    until(lambda: page.preview == "hint")


def test_a_match_waits_after_a_round_and_ends_with_another_game_on_offer(sit):
    table, page = sit(first := bg.Game(bg.Rounds(Leduc(), 2), seed=7))
    while until(lambda: page.stage != "waiting") and page.stage == "yours":
        page.move()
    assert (page.stage, page.text("#status")[:8]) == ("between", "Round 1:")
    assert page.one("#status").rect["x"] == page.one("#goal").rect["x"]
    assert (page.shows("#again"), page.all("#buttons button")) == (False, [])
    page.play_out()
    assert page.texts("#ending th[scope]") == ["Round 1", "Round 2", "Total"]
    assert page.texts("#ending tfoot td") == [*map(str, first.outcome.scores)]
    page.click("#again")
    until(lambda: page.stage == "yours")
    assert (table.game is first, page.shows("#ending")) == (False, False)


def test_pieces_move_before_the_result_is_told_and_a_click_only_hurries_them(sit, browser):
    table, page = sit("zauberlehrling", seats="human")
    assert page.one("#pace").get_attribute("value") == "0"  # the browser asks for less motion
    browser.execute_script(HELD)
    page.choose("#pace", '"1"')
    log = page.texts("#log li")
    page.one("#buttons button").click()
    page.one("[data-motion=show]")
    assert page.texts("#log li") == log
    finish = "held.at(-1).finish(); return document.querySelector('[data-motion=hop]')"
    until(lambda: browser.execute_script(finish))
    page.click_at(*page.middle("#board"))
    page.settle()
    assert (page.all(".beat"), page.position, table.game.revision) == ([], "1.1", 1)
    browser.refresh()
    page.settle()
    assert page.one("#pace").get_attribute("value") == "1"
    browser.execute_script("localStorage.clear()")


def test_a_game_is_played_to_its_end_with_pieces_moving(sit, browser):
    table, page = sit(bg.new_game("indigo", seed=7, house_rules=[bg.TurnLimit(turns=4)]))
    page.choose("#pace", '"0.45"')
    browser.execute_script("localStorage.clear()")
    page.play_out()
    assert (page.position, page.all(".beat")) == (f"1.{table.game.revision}", [])
    assert table._room._is_hurried


@pytest.mark.parametrize("game", ["indigo", "zauberlehrling"])
def test_all_that_a_move_needs_is_on_a_phones_first_screen(sit, game):
    _, page = sit(bg.new_game(game, seed=7, players=3), width=390, height=760, reads="fr")
    while until(lambda: page.stage == "yours"):
        if re.match("Vous.*Robot 1.*Robot 2", page.text("#latest")):
            break
        page.move()
    for part in ("#goal", "#hint", "#board", "#latest", "#prompt"):
        assert in_sight(page, part), part
    news = page.one("#latest").rect
    assert news["y"] + news["height"] <= page.one("#controls").rect["y"] + 1
    assert page.one("[data-place]").rect["width"] >= 28


def test_indigos_board_fills_a_small_phone_over_the_hand_with_four_players(sit):
    game = play_on(bg.new_game("indigo", seed=7, players=4), 12)
    _, page = sit(game, seats=["human", *["random"] * 3], width=390, height=700, reads="fr")
    page.move()
    until(lambda: page.position == "1.16")
    picture = page.one("#board > svg > g").rect
    assert picture["width"] > 360
    assert picture["y"] + picture["height"] <= page.one("#controls").rect["y"]
    assert (in_sight(page, "#hint"), in_sight(page, "#prompt")) == (True, True)


def test_a_whole_round_of_four_in_french_is_in_sight_on_a_small_phone(sit):
    game = bg.new_game("indigo", seed=3, players=4)
    _, page = sit(
        game, seats=["human", *[beside_the_centre] * 3], width=390, height=700, reads="fr"
    )
    page.move()
    until(lambda: page.position == "1.4")
    news = page.one("#latest").rect
    assert len(page.text("#latest")) > 330
    assert in_sight(page, "#latest")
    assert news["y"] + news["height"] <= page.one("#controls").rect["y"] + 1


def beside_the_centre(turn):
    return next(it for it in turn.legal_actions if it.cell in ("e4", "e6", "d5", "f5"))


def test_four_seats_points_fit_a_phone_at_the_end(sit):
    _, page = sit(play_on(bg.Game(Hearts(), seed=7), 64), width=390, height=700, reads="fr")
    assert page.one("#ending table").rect["width"] <= page.one("#ending").rect["width"]
