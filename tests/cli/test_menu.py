"""What a typed number means."""

import boardgames_core as bg
from boardgames_core.cli._console import Console
from boardgames_core.cli._terminal._menu import Menu
from boardgames_core.engine import Reader
from tests.support.race import Race
from tests.support.rules import Word, frozen


def test_a_number_never_picks_from_a_list_of_actions_that_are_spelt_with_numbers():
    choices = [Word(text, "race") for text in ("shut 3 9", "shut 4 8", "shut 5 7")]
    rules = frozen(type("Box", (Race,), {"_legal_actions": lambda self, state: choices}))()
    menu = Menu(bg.Game(rules), 0, Console(), Reader())
    assert menu.text() == "Type one of: shut 3 9, shut 4 8, shut 5 7"
    for typed in ("3", "shut 3"):
        assert str(*menu.read(typed)) != "shut 5 7"
