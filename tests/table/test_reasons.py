"""A refused form or file is explained in a player's words, and in their language."""

import base64
import json

import attrs
import pytest
from attrs import validators

import boardgames_core as bg
from boardgames_core import table as tables
from boardgames_core.errors import check_int
from tests.support.languages import compile_into, watch_for_english
from tests.support.nim import frozen
from tests.support.table import links


@frozen
class Bounded(bg.HouseRule[bg.State]):
    name = "bounded"
    low: int = attrs.field(default=1, validator=[validators.ge(1), validators.lt(9)])
    share: float | None = attrs.field(default=None, validator=validators.optional(validators.gt(0)))
    size: int = attrs.field(default=3, validator=validators.in_((3, 5)))
    dice: bg.Dice[int] = bg.Die(6) * 2


@frozen
class Needy(bg.HouseRule[bg.State]):
    name = "needy"
    width: int
    height: int

    def __attrs_post_init__(self):
        check_int("width", self.width, 1, 5)
        check_int("the area", self.width * self.height, 1, 10)


@frozen
class Rude(bg.HouseRule[bg.State]):
    name = "rude"
    parts: int = 1

    def __attrs_post_init__(self):
        if 6 % self.parts:
            raise ValueError("n_parts does not divide 6")


@frozen
class Loner(bg.HouseRule[bg.State]):
    name = "loner"
    conflicts = ("rude",)


@frozen
class Late(bg.HouseRule[bg.State]):
    name = "late"
    requires = follows = ("rude",)


@frozen
class Polite(bg.HouseRule[bg.State]):
    name = "polite"
    pairs: int = 2

    def __attrs_post_init__(self):
        if self.pairs % 2:
            raise bg.OptionError(bg.Message("polite.odd", "{number} is odd.", number=self.pairs))


def refusal(verb, language, using=(Bounded, Needy, Rude, Loner, Late), **body):
    table = tables.app(game := bg.new_game("zauberlehrling"), seats="human", using=using)
    reply = links(table)[0].ask(verb, seats=["human"], languages=[language], **body)
    assert (reply.status, table.game) == (400, game)
    return reply.data["error"].get("field"), reply.message


def form(game="indigo", options=None, **ticked):
    rules = [{"name": name.replace("_", "-"), "options": each} for name, each in ticked.items()]
    return {"rules": {"game": game, "options": options or {}, "house_rules": rules}}


def colours(*names):
    return form("zauberlehrling", {"colours": names})


FORMS = [
    (form(first_to={"points": 0}), "rules.first-to.points", "Choose 1 or more."),
    (form(first_to={"points": "x"}), "rules.first-to.points", "Type a whole number, such as 3."),
    (form(options={"players": 5}), "options.players", "These rules are for 2 to 4 players."),
    (form(options={"hand_size": 0}), "options.hand_size", "Choose a number from 1 to 13."),
    (
        form(options={"players": 4, "shared_gates": False}),
        "options.shared_gates",
        "Four players must share the gates, as there are six.",
    ),
    (
        form(board_size={"radius": 1}),
        "rules.board-size.radius",
        "The game needs a radius from 2 to 12.",
    ),
    (
        form(options={"players": 3}, teams={"seats": [[0], [1]]}),
        "rules.teams.seats",
        "Each player must be in one team, and no team can be empty.",
    ),
    (colours("red", "red"), "options.colours", "Give each player a colour of their own."),
    (
        colours("red", "purple"),
        "options.colours",
        "This board has only these colours: yellow, red, blue, green.",
    ),
    (
        colours("red", "pink"),
        "options.colours",
        "Type some of these, with commas between them: yellow, red, blue, green, purple, orange.",
    ),
    (
        {**form(), "match": {"until_wins": 2}},
        "match.until_wins",
        "This is for a match. Choose 2 or more rounds too.",
    ),
    (
        {**form(), "match": {"rounds": 3, "until_wins": 4}},
        "match.until_wins",
        "Choose a number from 1 to 3.",
    ),
    ({**form(), "seed": "x" * 501}, "chance.seed", "A seed has at most 500 characters."),
    (form(bounded={"low": 0}), "rules.bounded.low", "Choose 1 or more."),
    (form(bounded={"low": 9}), "rules.bounded.low", "Choose less than 9."),
    (form(bounded={"share": 0}), "rules.bounded.share", "Choose more than 0."),
    (form(bounded={"size": 4}), "rules.bounded.size", "Choose one of these: 3, 5."),
    (form(bounded={"dice": "x"}), "rules.bounded.dice", "Type some dice, such as 2d6."),
    (form(needy={"width": 1}), "rules.needy.height", "Fill this in."),
    (form(needy={"width": 6, "height": 1}), "rules.needy.width", "Choose a number from 1 to 5."),
    (
        form(rude={}, loner={}, must_touch={}),
        "rules.loner",
        "“Loner” and “Rude” do not go together. Leave one out.",
    ),
    (form(late={}, must_touch={}), "rules.late", "“Late” needs “Rude” too."),
    (form(late={}, rude={}), "rules.rude", "Choose “Rude” first, and then “Late”."),
]


@pytest.mark.parametrize(("filled", "field", "words"), FORMS, ids=[it[1] for it in FORMS])
def test_a_field_at_fault_is_told_what_would_do_in_each_language(filled, field, words, monkeypatch):
    assert refusal("new", "en", **filled) == (field, words)
    missing = watch_for_english(monkeypatch)
    marked, french = refusal("new", "fr", **filled)
    assert (marked, french != words) == (field, True)
    # The finished sentence is looked up once more, as any plain text is.
    assert missing <= {french, "loner", "late", "rude"}


def test_with_two_faults_the_words_are_about_the_field_that_is_marked():
    filled = form(options={"hand_size": 0}, first_to={"points": 0})
    assert refusal("new", "en", **filled) == ("rules.first-to.points", "Choose 1 or more.")


def test_the_bounds_of_a_number_that_was_not_typed_are_not_given_as_the_fields():
    _, words = refusal("new", "en", **form(needy={"width": 3, "height": 4}))
    assert words.startswith("The game cannot be played like this. Details: the area must be")


@pytest.mark.parametrize(
    ("parts", "detail"), [(4, "Rude: n_parts does not divide 6"), (0, "ZeroDivisionError: ")]
)
def test_a_rules_own_exception_is_the_detail_of_a_translated_sentence(parts, detail):
    field, words = refusal("new", "fr", **form(rude={"parts": parts}))
    assert field == "rules.rude.parts"
    assert words.startswith(f"On ne peut pas jouer ainsi. Détails\xa0: {detail}")


def test_a_rules_own_message_is_translated_though_the_rule_is_not_in_play(tmp_path, monkeypatch):
    compile_into(tmp_path, "fr", {("polite.odd", "{number} is odd."): "{number} est impair."})
    monkeypatch.setattr(Polite, "translations", tmp_path)
    found = refusal("new", "fr", using=[Polite], **form(polite={"pairs": 3}))
    assert found == ("rules.polite.pairs", "3 est impair.")


def test_the_choices_of_a_list_are_shown_in_the_players_language():
    host = links(tables.app(bg.new_game("indigo"), seats="human"))[0]
    [starter] = [it for it in host.ask("form", languages=["fr"]).data["match"] if it["choices"]]
    assert starter["choices"] == ["next", "winner", "loser"]
    assert starter["choice_labels"] == ["le suivant", "le gagnant", "le perdant"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"actions": 7}, "This file is no saved game, or is damaged. Details: "),
        ({"options": {"players": 9}}, "This file is no saved game, or is damaged. Details: "),
        ({"format": 99}, "This file is from a later version. Upgrade to open it."),
        ({"rules_version": 99}, "This file is from a later version. Upgrade to open it."),
        ({"game": "chess"}, "The rules 'chess' are not installed here."),
        ({"house_rules": ["mine"]}, "The rules 'mine' are not installed here."),
        ({"actions": ["pass"]}, "This file has a move that the rules do not allow. Details: "),
        ({"result": {}}, "This game now comes out differently"),
    ],
)
def test_a_file_that_does_not_open_is_told_by_its_kind_of_fault(keys, words, monkeypatch):
    record = json.dumps({"format": 3, "game": "indigo", "actions": [], **keys})
    file = base64.b64encode(record.encode()).decode()
    assert refusal("open", "en", file=file)[1].startswith(words)
    missing = watch_for_english(monkeypatch)
    assert not refusal("open", "fr", file=file)[1].startswith(words)
    assert missing == set()
