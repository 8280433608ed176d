"""Sealed choices and moves with fields, by real clicks in Chromium."""

import pytest

import boardgames_core as bg
from boardgames_gallery.copse import Copse
from boardgames_gallery.pentominoes import Pentominoes
from tests.support.browser import console_errors
from tests.support.clicked_sheets import Parlour
from tests.support.sheets import Market, Picks
from tests.support.table import links, until

pytestmark = [pytest.mark.browser, pytest.mark.slow]
TICKED = '#values [aria-pressed="true"]'


def test_a_choice_outlasts_anothers_and_is_sealed_and_taken_back(sit):
    table, page = sit(bg.Game(Picks(), names=["Ann", "Bo", "Cy"]), seats="human")
    *_, bo, cy = links(table)
    for link in (bo, cy):
        link.scene(join=True)
    page.click("#lift")
    until(lambda: page.text("#status") == "Choose in secret, Ann")
    page.click("#values :nth-child(2)")
    cy.play("pick a")
    until(lambda: page.position == "1.1")
    assert page.texts(TICKED) == ["b"]
    assert page.texts(".seat small") == ["choosing · you", "choosing", "✓ has chosen"]
    page.click("#draft-done")
    until(lambda: page.text("#sealed-text") == "Pick b")
    assert page.text("#status") == "Bo to choose in secret"
    page.click("#unseal")
    assert (table.game.waiting, page.texts(TICKED), page.shows("#draft")) == ((0, 1), [], True)


def test_a_move_is_filled_in_field_by_field_with_a_way_back(sit):
    table, page = sit(bg.Game(Market(), seed=7))
    card = page.text("#values button")
    assert not page.one("#draft-done").is_enabled()
    page.click("#values button")
    page.click("#draft-done")
    for buyer in (1, 2):
        until(lambda: page.texts("#values button") == ["Bot 1", "Bot 2"])
        page.click(f"#values :nth-child({buyer})")
        until(lambda: page.text("#draft-text") == f"sell {card} to Bot {buyer} for …")  # noqa: B023
        page.click("#draft-back" if buyer == 1 else "#values button")
    until(lambda: f"sell {card} to 2 for 1" in map(str, table.game.history))


def test_the_hosts_old_page_is_not_told_to_ask_the_host(sit, browser):
    table, page = sit("zauberlehrling")
    table._secret = b"as after a restart"
    assert "open the new address" in until(lambda: page.text("#notice"))
    browser.get("about:blank")
    assert all("403" in error for error in console_errors(browser))


def last(table):
    return str(table.game.history[-1])


def test_places_are_clicked_in_the_order_of_the_fields(sit):
    from selenium.webdriver import Keys

    table, page = sit(bg.Game(Parlour(turns=9), names=["Ann", "Bo"]), seats="human", width=390)
    page.click_place("hand 2c")
    assert until(lambda: page.text("#notice")) == "Clubs are not led."
    page.click_place("b")
    assert (page.offered(), page.text("#draft-text")) == (["c"], "hop b …")
    page.click_place("hand qs")  # another move is begun
    page.click_place("seat 1")
    page.click("#draft-back")
    page.click_place("seat 1")
    assert page.text("#draft-text") == "play Q♠ on Bo naming …"
    page.click("#values :nth-child(2)")
    until(lambda: page.position == "1.1")
    assert last(table) == "play qs on 1 naming ace"

    page.click_place("hand 7h")  # which two moves have
    assert page.texts("#values button") == ["play 7♥ on … naming …", "sell 7♥"]
    page.click("#values :nth-child(2)")
    until(lambda: page.position == "1.2")

    first, second = page.all('[data-place="dice 3"]')
    page.click('[data-place="dice 3"] + [data-place="dice 3"]')
    assert page.all(".chosen") == [second]
    page.press(Keys.ARROW_LEFT, Keys.ENTER, Keys.ARROW_RIGHT, " ", Keys.ARROW_RIGHT, Keys.ENTER)
    assert (page.all(".chosen")[0], page.text("#draft-text")) == (first, "keep 3 and 5")
    page.click("#draft-done")
    until(lambda: page.position == "1.3")
    assert [*map(str, table.game.history[1:])] == ["sell 7h", "keep 3 5"]


def test_a_shape_is_picked_turned_previewed_and_put_down(sit):
    from selenium.webdriver import Keys

    table, page = sit(bg.Game(Pentominoes()), seats="human")
    page.click_place("pieces i")
    upright = page.offered()
    page.click("#turnings > :nth-child(2)")
    assert len(upright) == len(page.offered()) == 32
    [cell, *_] = (cell for cell in page.offered() if cell in upright)
    assert page.offered() != upright
    page.click_place(cell)
    page.click("#turnings > :nth-child(1)")
    assert (table.game.revision, page.text("#draft-text")) == (0, f"lay I turned 0 at {cell}")
    page.press(Keys.ARROW_RIGHT)
    page.click_place(cell)
    until(lambda: table.game.revision)
    assert last(table) == f"lay i turned 1 at {cell}"


def test_a_tile_turns_through_a_turning_that_does_not_fit_and_is_not_laid_so(sit):
    game = bg.Game(Copse(), manual_chance=True)
    game.play("draw brook-brook-meadow-meadow")
    _, page = sit(game, seats="human")
    page.click_place("1,0")
    assert page.preview == "preview"
    page.click("#turnings > :nth-child(2)")
    assert (page.preview, len(page.all(".sketch svg"))) == ("refused", 1)
    page.click("#draft-done")
    assert page.text("#notice") == page.text("#draft-text")
    assert "must be brook" in page.text("#notice")
    page.click_place("1,0")
    assert (page.preview, page.all(".sketch svg"), len(game.history)) == ("preview", [], 1)
    page.click("#draft-done")
    until(lambda: str(game.history[-1]) == "lay 1,0 turned 2")
