"""The page in Chromium, on a bad line, with slips of the finger, and with people who leave."""

import json
import threading

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.table import _requests, _seats
from boardgames_gallery.backgammon import Backgammon
from boardgames_gallery.pentominoes import Pentominoes
from tests.support.browser import Page, console_errors
from tests.support.nim import Nim, frozen
from tests.support.playing import play_on
from tests.support.sheets import Sheet
from tests.support.table import indigo_with, links, served, until

pytestmark = [pytest.mark.browser, pytest.mark.slow]
TAB, ENTER, ESCAPE, UP, DOWN = "\ue004", "\ue007", "\ue00c", "\ue013", "\ue015"
NAMES = ["Ann", "Bo", "Cy", "Di"]


def indigo(players=2, **options):
    return bg.new_game("indigo", seed=7, players=players, names=NAMES[:players], **options)


class BadLine:
    """Holds up a table's requests of one kind, or their answers, while it is shut."""

    def __init__(self, verb, holds="request"):
        self.verb, self.holds = verb, holds
        self.open, self.passed = threading.Event(), []
        self.open.set()

    def __call__(self, table):
        def application(environ, start_response):
            if not environ["PATH_INFO"].endswith(f"/api/{self.verb}"):
                return table(environ, start_response)
            if self.holds == "request":
                self.open.wait(100)
            body = table(environ, start_response)
            self.passed.append(json.loads(b"".join(body)))
            self.open.wait(100)
            return [body[0][:-1] + b" "] if self.holds == "a part" else body

        return application


def hurry(page, selector):
    """Click without waiting for the page to be done with it."""
    page._mean_it()
    page.one(selector).click()


def focused(page, attribute="data-place"):
    return page.driver.switch_to.active_element.get_attribute(attribute)


def focus(page, selector):
    page.driver.execute_script("arguments[0].focus()", page.one(selector))


def joined(browser, table, seat):
    site = browser.current_url.removesuffix(table.host_path)
    browser.switch_to.new_window("window")
    return Page.open(browser, site + table.seat_path(seat), width=390)


def test_an_open_page_plays_on_after_a_restart_and_a_dead_link_gets_a_page(browser):
    table = tables.app(indigo(), seats="human", secret=bytes(32))
    with served(table) as port:
        page = Page.open(browser, f"http://127.0.0.1:{port}{table.seat_path(0)}")
    again = tables.app(game := play_on(indigo(), 2), seats="human", secret=bytes(32))
    with served(again, port):
        until(lambda: page.position == "1.2")
        page.move()
        assert (game.revision, links(again)[0].scene()["own"]) == (3, [1])
    with served(tables.app(indigo()), port):
        until(lambda: "a table that has closed" in page.text("#notice"))
        browser.refresh()
        assert page.text("h1") == "This link leads to no table"
        browser.get("about:blank")
    assert all("ERR_" in error or "403" in error for error in console_errors(browser))


@pytest.mark.parametrize("clicks", [["#undo"], ["#resign", "#resign-yes"]])
def test_undo_and_resign_take_effect_although_a_bot_moves_first(sit, clicks):
    line = BadLine(clicks[0][1:])

    def bot(turn):
        until(lambda: not line.open.is_set() and clicked)
        return turn.legal_actions[0]

    clicked = False
    table, page = sit(game := indigo(), seats=["human", bot], through=line)
    page.move()
    line.open.clear()
    for control in clicks:
        hurry(page, control)
    clicked = True
    until(lambda: game.revision == 2)
    line.open.set()
    page.settle()
    assert (table.game.is_over, game.state.turn) == ((True, 2) if clicks[1:] else (False, 0))


def test_one_of_three_who_resigns_is_offered_a_bot_and_the_others_play_on(sit, browser):
    table, host = sit(game := indigo(3), seats="human")
    ann = joined(browser, table, 0)
    ann.click("#resign")
    ann.click("#resign-leave")
    until(lambda: "A bot plays your seat" in ann.text("#own-seat"))
    until(lambda: host.front().text("#status") == "Bo’s turn")
    assert (game.is_over, table.seats[0]) == (False, bg.new_bot(_seats.STAND_IN))
    assert "A bot now plays for Ann." in host.texts("#log li")


def test_on_a_shared_device_one_can_resign_while_a_bot_is_to_move(sit):
    _, page = sit(game := indigo(3), seats=["random", "human", "human"], pace=60)
    page.click("#resign")
    page.choose("#resign-seat", '"2"')
    page.click("#resign-yes")
    assert until(lambda: game.resignation).seat == 2


def test_the_host_is_offered_a_bot_for_one_who_has_gone(sit, browser, monkeypatch):
    monkeypatch.setattr(_requests, "_SILENCE_SECONDS", 1)
    table, host = sit(game := indigo(3), seats="human")
    joined(browser, table, 0).driver.get("about:blank")
    until(lambda: host.front().shows("#awaited"))
    assert host.text("#awaited p") == "Ann plays on their own device, which is not connected."
    host.click("[data-cure=bot]")
    until(lambda: game.revision == 1)


def test_a_turning_is_not_played_before_it_has_been_shown(sit):
    _, page = sit(game := indigo(), seats="human", through=(line := BadLine("preview")))
    page.click("#lift")
    page.click_place("e4")
    line.open.clear()
    hurry(page, "#next")
    hurry(page, "#confirm")
    until(lambda: game.revision or "Nothing was played" in page.text("#notice"))
    line.open.set()
    page.settle()
    assert game.revision == 0
    shown = page.chosen
    page.click("#confirm")
    assert str(game.history[2]) == shown


def test_a_shape_is_not_put_down_before_it_has_been_shown(sit):
    game = bg.Game(Pentominoes())
    _, page = sit(game, seats="human", through=(line := BadLine("preview")))
    page.click_place("pieces i")
    line.open.clear()
    hurry(page, ".offered")
    until(lambda: page.shows("#draft-done"))
    hurry(page, "#draft-done")
    until(lambda: game.revision or "Nothing was played" in page.text("#notice"))
    line.open.set()
    page.settle()
    assert game.revision == 0
    page.click("#draft-done")
    assert game.revision == 1


def test_a_preview_that_a_move_has_overtaken_is_dropped_without_a_word(sit, browser):
    _, page = sit(game := indigo(), through=(line := BadLine("preview")))
    page.click_place("e4")
    line.open.clear()
    for control in ("#next", "#previous", "#confirm"):
        hurry(page, control)
    until(lambda: page.position == "1.2")
    line.open.set()
    page.settle()
    assert (game.revision, page.text("#notice")) == (2, "")
    assert ["409" in error for error in console_errors(browser)] == [True]


@pytest.mark.parametrize("holds", ["answer", "a part"])
def test_a_move_whose_answer_hangs_or_is_lost_is_played_and_so_is_the_next(sit, holds):
    _, page = sit(game := bg.Game(Nim()), seats="human", through=(line := BadLine("play", holds)))
    if holds == "answer":
        line.open.clear()
    for revision in (1, 2):
        page.click("#buttons button")
        assert (game.revision, page.position) == (revision, f"1.{revision}")
        assert page.text("#notice") == ""
    line.open.set()


def test_a_move_that_hangs_on_its_way_is_said_not_to_be_played_and_never_is(sit):
    _, page = sit(game := bg.Game(Nim()), seats="human", through=(line := BadLine("play")))
    line.open.clear()
    page.click("#buttons button")
    assert page.text("#notice") == "That did not reach the table. Try it again."
    line.open.set()
    until(lambda: line.passed)
    assert game.revision == 0
    page.click("#buttons button")
    assert game.revision == 1


def test_a_new_game_says_that_a_seat_is_elsewhere_and_brings_it_back(sit):
    table, page = sit(indigo(), seats="human")
    links(table)[2].scene(join=True)
    page.click("#new")
    page.click("#start")
    until(lambda: page.position == "2.0")
    assert page.text("#awaited p").startswith("Ann plays on their own device")
    page.click("[data-cure=here]")
    page.click("#lift")
    until(lambda: page.stage == "yours")


def test_an_arrow_in_the_list_of_players_counts_once_confirmed_and_the_seat_is_told(sit, browser):
    table, host = sit(indigo(), seats="human", pace=60)
    ann = joined(browser, table, 0)
    for last in ("#players-dialog [data-closes]", "#players-apply"):
        host.front().click("#players")
        until(lambda: host.shows("#players-dialog"))
        focus(host, '[aria-label="Player of seat 0"]')
        host.press(DOWN)
        assert focused(host, "value") == links(table)[0].ask("players").data["bots"][0]
        assert table.seats == (None, None)
        host.click(last)
    until(lambda: "A bot plays your seat" in ann.front().text("#own-seat"))
    assert ann.text("#latest") == "A bot now plays for Ann."


def test_a_mistyped_option_is_marked_and_counts_for_nothing_once_its_rule_is_unticked(sit):
    table, page = sit(indigo(), seats="human")
    page.click("#new")
    page.click("[data-rule=first-to]")
    page.fill('[data-field="rules.first-to.points"] input', "2.5")
    page.click("#start")
    assert page.text("#fault") == "Type a whole number, such as 3."
    assert (focused(page, "name"), focused(page, "aria-invalid")) == ("points", "true")
    page.click("[data-rule=first-to]")
    page.click("#start")
    until(lambda: page.position == "2.0")
    assert table.game.rules.house_rules == ()


def test_the_form_keeps_what_was_typed_and_marks_what_the_table_refuses(sit, browser):
    table, page = sit(indigo(), seats="human")
    page.click("#new")
    until(lambda: page.shows("#new-dialog"))
    page.fill("[name=hand_size]", "20")
    page.fill('[aria-label="Name of seat 1"]', "ann")
    page.one("[data-rule=must-touch]").send_keys(" ")
    page.choose("#new-name", "zauberlehrling")
    page.press(ESCAPE)
    page.click("#new")
    page.choose("#new-name", "indigo")
    for words, control, mended in (
        ("Choose a number from 1 to 13.", "[name=hand_size]", "2"),
        ("Two players are called ann.", '[aria-label="Name of seat 1"]', "Eve"),
    ):
        page.click("#start")
        assert page.one("#fault").text.startswith(words)
        assert page.all("[aria-invalid]") == page.all(control)
        page.fill(control, mended)
    page.click("#start")
    until(lambda: page.position == "2.0")
    assert table.game.rules == bg.new_ruleset("indigo", hand_size=2, house_rules=["must-touch"])
    assert ["400" in error for error in console_errors(browser)] == [True, True]


def test_teams_are_ticked(sit):
    table, page = sit(indigo(4), seats="human")
    page.click("#new")
    page.click("[data-rule=teams]")
    page.click('.teams [aria-label="Bo"] label:nth-of-type(1)')
    page.click('.teams [aria-label="Cy"] label:nth-of-type(2)')
    for position in ("2.0", "3.0"):  # the form then starts out with those teams
        page.click("#start")
        until(lambda: page.position == position)  # noqa: B023
        assert table.game.rules.teams == ((0, 1), (2, 3))
        page.click("#new")


def test_the_log_follows_when_a_phone_is_turned_unless_it_was_scrolled_back(sit, browser):
    def turn(width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
        browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")
        play_on(game, 1)
        until(lambda: page.position == f"1.{game.revision}")
        return page._each("#log", "each.scrollHeight - each.scrollTop - each.clientHeight")[0]

    _, page = sit(game := play_on(indigo(), 20), seats="human", width=390, height=844)
    assert max(turn(844, 390), turn(390, 844), turn(844, 390)) < 2
    page._each("#log", "each.scrollTop = 0")
    turn(844, 390)
    assert turn(390, 844) > 100


@pytest.mark.parametrize("width", [360, 844, 1280])
def test_a_long_name_leaves_the_scores_on_the_screen(sit, width):
    _, page = sit(bg.new_game("indigo", names=["W" * 31, "Bo"]), width=width)
    [edge] = page._each("#seats", "each.getBoundingClientRect().right")
    assert max(page._each(".score", "each.getBoundingClientRect().right")) <= edge <= width


def test_the_arrows_keep_their_column_from_edge_to_edge(sit):
    def x():
        return page.middle(f'[data-place="{focused(page)}"]')[0]

    _, page = sit(indigo())
    focus(page, '[data-place="e3"]')
    column, seen = x(), {}
    for key in [DOWN] * 8 + [UP] * 8:
        page.press(key)
        seen[focused(page)] = abs(x() - column)
    assert {cell[0] for cell in seen} >= {*"bcdefgh"}  # every row
    assert max(seen.values()) < page.one('[data-place="e3"]').rect["width"] * 0.6


def test_the_keyboard_stays_on_the_button_of_the_last_move(sit):
    _, page = sit(bg.Game(Nim()), seats="human")
    focus(page, '[data-action="take 2"]')
    page.press(ENTER)
    assert (page.position, focused(page, "data-action")) == ("1.1", "take 2")


@frozen
class Bids(Sheet):
    name = "bids"

    def _turn(self, state):
        return state.then(self.bid.by(*range(self.players)))

    @bg.move("bid {coins}", coins=range(3))
    def bid(self, state, seat, coins):
        return state


def test_behind_a_curtain_the_keyboard_does_not_tell_what_the_last_player_chose(sit):
    game = bg.Game(Bids())
    _, page = sit(game, seats="human")
    page.click("#lift")
    first, *_, last = until(lambda: page._each("#buttons button", "each.dataset.action"))
    focus(page, f'[data-action="{last}"]')
    page.press(ENTER)
    page.press(TAB, ENTER)
    assert until(lambda: focused(page, "data-action")) == first


def test_one_qr_code_is_on_show_at_a_time(sit):
    pytest.importorskip("segno")
    _, page = sit(indigo(), seats="human")
    page.click("#players")
    for name in NAMES[:2]:
        page.click(f'[aria-label="Show the QR code for {name}"]')
        shown = [each.accessible_name for each in page.all(".qr svg") if each.is_displayed()]
        assert shown == [f"QR code for {name}"]


def test_a_screen_reader_is_told_the_cell_of_a_tile_that_lies_one_way(sit):
    _, page = sit(indigo_with("03-14-25"), seats=["human", "random"])
    until(lambda: page.all('[aria-label="e4, Lay the tile here"]'))


def test_a_hint_that_is_asked_for_during_a_move_is_for_the_next_one(sit):
    game = bg.Game(Backgammon(), seed=7)
    seats = ["human" if seat == game.to_move else "random" for seat in (0, 1)]
    _, page = sit(game, seats=seats, through=(line := BadLine("play")))
    page.click_place(page.offered()[0])
    line.open.clear()
    hurry(page, ".offered")
    until(lambda: page.text("#notice"))  # it says that it is waiting
    hurry(page, "#hint")
    line.open.set()
    until(lambda: (page.position, page.preview) == ("1.1", "hint"))
