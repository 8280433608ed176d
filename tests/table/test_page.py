"""The page, by real clicks and keys in Chromium."""

import pytest

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.drawing import Svg
from boardgames_core.engine._door import ending_json
from boardgames_core.games.indigo import BoardSize, FirstTo, Indigo
from boardgames_core.games.zauberlehrling import Zauberlehrling
from boardgames_core.table._seats import STAND_IN
from cookbook.indigo import SwapOnce
from cookbook.zauberlehrling import RerollTokens
from tests.support.browser import Page, console_errors
from tests.support.gallery import GALLERY
from tests.support.nim import Nim, frozen
from tests.support.playing import ROOT, play_on
from tests.support.rules import Word, rule
from tests.support.table import reader, served, until

pytestmark = pytest.mark.browser
slow = pytest.mark.slow
TAB, ENTER, ESCAPE, LEFT, RIGHT = "\ue004", "\ue007", "\ue00c", "\ue012", "\ue014"


def result(table, you=None):
    return ending_json(table.game, you, reader(table, you))["headline"]


def turnings_at(game, cell):
    first = next(action for action in game.legal_actions() if action.cell == cell)
    return [*map(str, first.turnings())]


def drawing(page):
    return page.one("#board g").get_attribute("innerHTML").replace(' class="fresh"', "")


def test_a_tile_is_turned_seen_on_the_board_and_confirmed(sit):
    table, page = sit("indigo")
    game = table.game
    assert page.text("#status") == "Your turn"
    assert set(page.offered()) == {action.cell for action in game.legal_actions()}
    first, second, *_ = turnings_at(game, "e4")
    pictures = [drawing(page)]
    for control, text in (('[data-place="e4"]', first), ("#next", second)):
        page.click(control)
        until(lambda: drawing(page) not in pictures)
        pictures.append(drawing(page))
        assert (page.chosen, game.revision) == (text, 0)
    page.click("#confirm")
    until(lambda: page.position == "1.2")
    assert str(game.history[2]) == second
    assert page.texts("#log li") == [*map(reader(table, 0).say, game.log(0))]
    page.click_place("e4")
    assert "tile" in until(lambda: page.text("#notice"))


@slow
@pytest.mark.parametrize(
    "rules",
    [
        Indigo(players=3, hand_size=2),
        Zauberlehrling(house_rules=[RerollTokens()]),
        bg.Rounds(Indigo(house_rules=[bg.TurnLimit(turns=4)]), 2),
        Nim(),
    ],
    ids=["indigo", "zauberlehrling", "rounds", "no-picture"],
)
def test_a_whole_game_is_played_against_bots(sit, rules):
    table, page = sit(bg.Game(rules, seed=7))
    assert page.play_out() >= 2
    assert page.text("#status") == result(table, 0)
    assert page.texts(".score") == [*map(str, table.game.outcome.scores)]


@slow
@pytest.mark.parametrize("name", GALLERY)
def test_a_whole_gallery_game_is_played_on_one_device(sit, name):
    limit = [] if name in ("copse", "lamplighters", "leduc") else [bg.TurnLimit(turns=10)]
    table, page = sit(bg.Game(GALLERY[name].game(house_rules=limit), seed=7), seats="human")
    assert page.play_out() == table.game.revision
    assert page.text("#status") == result(table)


@slow
def test_two_seats_play_in_two_windows(sit, browser):
    small = Indigo(house_rules=[BoardSize(radius=2)])
    table, host = sit(bg.Game(small, seed=7, names=["Ann", "Bo"]), seats="human")
    host.click("#players")
    link = host.one('[aria-label="Link for Bo"]').get_attribute("value")
    host.click("#players-dialog [data-closes]")
    browser.switch_to.new_window("window")
    guest = Page.open(browser, link, width=390)
    assert not any(map(guest.shows, ("#save", "#new", "#players", ".offered")))
    host.front().click("#lift")
    game, pages = table.game, [host, guest]
    while not game.is_over:
        page = pages[game.to_move].front()
        until(lambda: page.stage == "yours")  # noqa: B023
        assert page.texts(".score")[1 - game.to_move] == "?"
        page.move()
    for seat, page in enumerate(pages):
        until(lambda: page.front().text("#status") == result(table, seat))  # noqa: B023


@slow
def test_the_curtain_hides_each_hand_until_its_player_lifts_it(sit, browser):
    table, page = sit(bg.new_game("indigo", seed=7, names=["Ann", "Bo"]), seats="human")
    for seat, name in enumerate(table.game.names):
        assert table.game.to_move == seat
        for _ in range(2):
            assert page.text("#curtain-title") == f"Pass to {name}"
            assert (page.offered(), page.texts("#board text").count("1 hidden tile")) == ([], 2)
            page.click("#lift")
            until(lambda: page.texts("#board text").count("1 hidden tile") == 1)
            browser.refresh()
            page.settle()
        page.click("#lift")
        until(page.offered)
        page.move()


@slow
def test_a_rules_own_action_is_a_button_and_a_double_click_plays_it_once(sit, browser):
    from selenium.webdriver import ActionChains

    table, page = sit(bg.Game(Indigo(house_rules=[SwapOnce()]), seed=7))
    assert page.texts("#buttons button") == [f"Swap {table.game.state.hands[0][0]}"]
    page.click("#buttons button")
    assert page.texts("#buttons button") == []

    table, page = sit("zauberlehrling", seats="human")
    clicks = ActionChains(browser).click(page.one("#buttons button")).pause(0.15).click()
    clicks.perform()
    page.settle()
    assert (table.game.revision, page.texts("#buttons button")) == (1, ["Roll"])


@frozen
class Slide(Nim):
    """Each action names two places, and both orders of one pair are legal."""

    def _legal_actions(self, state):
        return [Word(text) for text in ("a b", "b a", "a c")]

    def _parse_action(self, text):
        return Word(text)

    def _apply(self, state, action, emit):
        return state.with_turn_ended()

    def draw_svg(self, view, names):
        svg = Svg(200, 50)
        for x, name in zip(range(0, 200, 50), "abcd", strict=True):
            svg.place(name, [(x, 0), (x + 50, 0), (x + 50, 50), (x, 50)])
        return svg


@slow
def test_an_action_with_two_places_is_chosen_by_clicking_both(sit):
    table, page = sit(bg.Game(Slide()), seats="human")
    for first, further, second in (("a", "bc", "b"), ("b", "a", "a"), ("c", "a", "a")):
        assert page.offered() == [*"abc"]
        page.click_place(first)
        assert page.offered() == [*further]
        page.click_place(second)
    assert [*map(str, table.game.history)] == ["a b", "b a", "a c"]
    page.click_place("a")
    page.click_place("d")
    assert until(lambda: page.text("#notice")) == "That cannot be played now."


@slow
def test_a_refused_click_gives_the_house_rules_reason_as_text(sit):
    words = "<img src=x onerror=alert(1)> & co"
    mine = rule(
        forbid=lambda self, state, action: words if action.cell == "e4" else None, __doc__=words
    )
    _, page = sit(bg.Game(Indigo(house_rules=[mine()]), names=[words, "Bo"], seed=7))
    assert "e4" not in page.offered()
    page.click_place("e4")
    assert until(lambda: page.text("#notice")) == f"{words}."
    page.click("#new")
    until(lambda: words in page.texts(".rule small"))
    assert (page.text("#status"), page.all("img")) == (f"Your turn, {words}", [])


@slow
def test_hint_undo_resign_and_stepping_back(sit):
    table, page = sit("indigo")
    game, start = table.game, drawing(page)
    page.click("#hint")
    hinted = until(lambda: page.shows("#stepper") and page.chosen)
    page.click("#confirm")
    until(lambda: page.position == "1.2")
    assert str(game.history[2]) == hinted
    page.click("#undo")
    assert (len(game.history), drawing(page)) == (2, start)
    page.move()
    until(lambda: page.stage == "yours")
    page.click("#resign")
    page.click("#resign-dialog [data-closes]")
    assert not game.is_over
    page.click("#resign")
    page.click("#resign-yes")
    until(lambda: page.stage == "over")
    assert page.text("#status") == result(table, 0)
    for _ in range(3):
        page.click("#back")
    until(lambda: page.text("#status") == "At the start")
    assert drawing(page) == start


@slow
def test_a_game_is_saved_to_a_file_and_opened_again(sit, browser, tmp_path):
    table, page = sit(
        play_on(bg.new_game("indigo", seed=7, names=["Zoë", "Bo"]), 4),
        seats=["human", lambda turn: None],
    )
    record = bg.dumps(table.game)
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    page.click("#save")
    until((path := tmp_path / "indigo.json").exists)
    until(lambda: path.read_text("utf-8") == record)

    table, page = sit("zauberlehrling", seats="human")
    page.one("#file").send_keys(str(path))
    until(lambda: page.shows("#players-dialog"))
    page.choose('[aria-label="Player of seat 1"]', "random")
    page.click("#players-apply")
    until(lambda: table.seats == (None, bg.new_bot("random")))
    record = record.replace("<lambda> (not installed)", "random")
    assert (page.text("#title"), bg.dumps(table.game)) == ("Indigo", record)


@slow
def test_a_new_game_is_set_up_in_the_form(sit, browser):
    table, page = sit("zauberlehrling", seats="human", using=[SwapOnce])
    page.click("#new")
    page.choose("#new-name", "indigo")
    page.fill("[name=players]", "5")
    page.click("#start")
    assert "layers" in until(lambda: page.text("#new-error"))
    assert ["400" in error for error in console_errors(browser)] == [True]
    page.fill("[name=players]", "3")
    page.click("[name=shared_gates]")
    page.click("[data-rule=swap-once]")
    page.click("[data-rule=first-to]")
    page.fill(".rule:has([data-rule=first-to]) [name=points]", "4")
    page.fill("[name=rounds]", "2")
    page.fill('[aria-label="Name of seat 0"]', "Ann")
    page.choose('[aria-label="Player of seat 1"]', "search")
    page.click("#start")
    until(lambda: not page.shows("#new-dialog"))
    rules = Indigo(players=3, shared_gates=False, house_rules=[SwapOnce(), FirstTo(points=4)])
    assert (table.game.rules, table.game.names[:2]) == (bg.Rounds(rules, 2), ("Ann", "Seat 1"))
    assert table.seats == (None, bg.new_bot("search"), bg.new_bot(STAND_IN))

    page.click("#new")
    page.click("#start")  # the form starts out as the game in play
    until(lambda: page.position == "3.0")
    assert table.game.rules == bg.Rounds(rules, 2)


@slow
def test_the_form_takes_a_list_and_a_board_file(sit):
    table, page = sit("zauberlehrling", seats="human")
    path = ROOT / "tests/golden/format-1/ring.board.json"
    page.click("#new")
    page.fill("[name=colours]", "red, yellow")
    page.one("#new-options [type=file]").send_keys(str(path))
    until(lambda: '"format"' in page.one("[name=board]").get_attribute("value"))
    page.click("#start")
    until(lambda: page.position == "2.0")
    board = type(table.game.rules.board).load(path)
    assert table.game.rules == Zauberlehrling(colours=["red", "yellow"], board=board)


@slow
def test_a_game_is_played_with_the_keyboard_alone(sit, browser):
    def focus():
        return browser.switch_to.active_element

    table, page = sit(bg.new_game("indigo", seed=7, house_rules=[bg.TurnLimit(turns=4)]))
    until(lambda: page.press(TAB) or focus().get_attribute("data-place"), seconds=10)
    start = focus().get_attribute("data-place")
    page.press(RIGHT)
    cell = focus().get_attribute("data-place")
    choices = turnings_at(table.game, cell)
    assert cell != start
    assert (focus().aria_role, focus().accessible_name) == (
        "button",
        f"{cell}, {len(choices)} choices",
    )
    page.press(ENTER, ESCAPE)
    assert (page.shows("#stepper"), focus().get_attribute("data-place")) == (False, cell)
    page.press(ENTER, LEFT)
    page.press(ENTER)  # once the preview is on show
    until(lambda: page.position == "1.2")
    assert str(table.game.history[2]) == choices[-1]
    assert focus().get_attribute("data-place") == cell
    page.press(LEFT, ENTER)
    page.press(ENTER)
    until(lambda: page.stage == "over")


@slow
def test_every_control_has_a_label_and_a_phone_needs_no_sideways_scrolling(sit, browser):
    _, page = sit(bg.new_game("indigo", players=4, hand_size=2, names=["W" * 200] * 4), width=360)
    widths = "return [document.documentElement.scrollWidth <= 360, arguments[0].scrollWidth <= 360]"
    page.click_place("e4")
    assert page.one('[data-place="e4"]').rect["width"] >= 28
    for part, opener in (
        ("#table", None),
        ("#players-dialog", "#players"),
        ("#new-dialog", "#new"),
    ):
        if opener:
            page.press(ESCAPE)
            page.click(opener)
            until(lambda: page.shows(part))  # noqa: B023
        assert browser.execute_script(widths, page.one(part)) == [True, True]
        controls = [
            each for each in page.all(f"{part} :is(button, input, select)") if each.is_displayed()
        ]
        assert {bool(each.accessible_name) for each in controls} == {True}


@slow
def test_the_page_comes_back_after_a_lost_connection(browser):
    table = tables.app(bg.new_game("indigo", seed=7), seats="human")
    with served(table) as port:
        page = Page.open(browser, f"http://127.0.0.1:{port}{table.seat_path(1)}")
    assert "does not answer" in until(lambda: page.text("#notice"))
    table.game.play("e4 02-14-35")
    with served(table, port):
        until(lambda: page.stage == "yours")
        assert page.text("#notice") == ""
        page.move()
        browser.get("about:blank")
    assert table.game.revision == 2
    assert all("net::ERR_CONNECTION" in error for error in console_errors(browser))
