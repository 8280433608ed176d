"""The published schemas, held against what the library really writes."""

import functools
import json

import pytest
from jsonschema import Draft202012Validator

import boardgames_core as bg
from boardgames_core.engine import actions_json
from boardgames_core.games import indigo, zauberlehrling
from cookbook import indigo as indigo_rules
from cookbook import zauberlehrling as zauberlehrling_rules
from tests.support.gallery import GALLERY
from tests.support.playing import GAMES, ROOT, play_on

ODD_BOARD = zauberlehrling.Board(
    tracks=[zauberlehrling.Lane(9, [2, 5]), zauberlehrling.Lane(7, [3])],
    beside=[(0, 1, -1)],
    links=[((0, 0), (1, 4))],
)
RULESETS = [
    bg.new_ruleset("indigo", players=3, hand_size=2),
    bg.new_ruleset("indigo", players=4, house_rules=["teams", "lost-at-corners"], rounds=2),
    bg.new_ruleset("indigo", house_rules=indigo_rules.RULES),
    bg.new_ruleset("indigo", house_rules=[indigo_rules.FaceDown()]),
    bg.new_ruleset("zauberlehrling", players=3),
    bg.new_ruleset("zauberlehrling", board=ODD_BOARD, rounds=3, until_wins=2),
    bg.new_ruleset("zauberlehrling", house_rules=zauberlehrling_rules.RULES),
    *(exhibit.game() for exhibit in GALLERY.values()),
]


@functools.cache
def schema(kind):
    found = json.loads((ROOT / f"docs/{kind}.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(found)
    return found


def validator(kind, game="any", **more):
    return Draft202012Validator({**schema(kind), "$ref": f"#/$defs/{game}", **more})


@pytest.mark.parametrize("rules", RULESETS, ids=lambda rules: rules.name)
def test_the_output_fits_and_a_bundled_game_has_no_key_that_is_not_described(rules):
    game = play_on(bg.Game(rules, seed=1, manual_chance=True), moves=300)
    if not game.is_over:
        game.resign(0, reason="timeout")
    steps = game.action_count
    positions = [game.at(n) for n in (0, 1, steps // 3, steps // 2, steps - 1, steps)]
    seen = [event for seat in (0, None) for event in game.log(seat)]
    output = {
        "view": [bg.to_json(each.view(seat)) for each in positions for seat in (0, None)],
        "event": bg.to_json(seen),
        "action": actions_json(game.view(0), game.history),
    }
    for kind, values in output.items():
        check = Draft202012Validator(schema(kind))
        if rules.name in GAMES:
            check = validator(kind, rules.name, unevaluatedProperties=False)
        # One of each shape is enough, and validation is slow.
        for value in {(v.get("type"), *map(type, v.values())): v for v in values}.values():
            check.validate(json.loads(json.dumps(value)))


@pytest.mark.parametrize("package", [indigo, zauberlehrling])
def test_every_event_of_a_bundled_game_is_described(package):
    classes = [each for each in vars(package).values() if isinstance(each, type)]
    cases = schema("event")["$defs"][package.__name__.rpartition(".")[2]]["allOf"][1:]
    described = {
        case["if"]["properties"]["type"]["const"]: case["then"]["required"] for case in cases
    }
    assert described == {
        cls.type: [field.name for field in cls.__attrs_attrs__ if field.name[0] != "_"]
        for cls in classes
        if issubclass(cls, bg.Event)
    }


@pytest.mark.parametrize(
    ("kind", "change"),
    [
        ("view", {"to_move": None}),
        ("view", {"outcome": {"winners": [0]}}),
        ("view", {"hands": [["02-14-36"]]}),
        ("event", {"text": None}),
        ("event", {"type": "gems-met"}),
        ("action", {"places": "e4"}),
        ("action", {"fields": {"cell": "e4"}}),
    ],
)
def test_wrong_data_does_not_fit(kind, change):
    game = bg.new_game("indigo", seed=1)
    right = {
        "view": bg.to_json(game.view(0)),
        "event": bg.to_json(game.log(0)[0]),
        "action": actions_json(game.view(0), game.legal_actions())[0],
    }[kind]
    check = validator(kind, "indigo")
    assert (check.is_valid(right), check.is_valid({**right, **change})) == (True, False)
