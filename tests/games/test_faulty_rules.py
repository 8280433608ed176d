"""A wrong answer to any of the games' own hooks is blamed on its rule, and a loose one is taken."""

import inspect

import attrs
import numpy as np
import pytest

import boardgames_core as bg
from boardgames_core.games.indigo import Gem, IndigoRule
from boardgames_core.games.zauberlehrling import Pearl, ZauberlehrlingRule
from boardgames_core.primitives import CellSet
from tests.support import indigo, zauberlehrling
from tests.support.playing import after, legal

tile = bg.PathTile.parse
NO_TRUTH = ["yes", None, object(), len]
WRONG = {
    "board_radius": [1, 13, "4", 4.0, True, None],
    "tile_mix": [{tile("03-14-25"): 54}, bg.Bag(), bg.Bag(["03-14-25"]), bg.Bag([tile("02-13")])],
    "corner_tile": ["02-14-35", tile("02-13"), None],
    "gate_owners": [0, (2,), (-1,), ("0",), "01", (None,), None],
    "gem_value": ["3", 2.5, True, 10**10, None],
    "allowed_cells": [{"c5", "z9"}, "c5", 5, [("c", 5)], CellSet(bg.HexGrid(5), ["k1"]), None],
    "sees_hand": NO_TRUTH,
    "collision_taker": [2, -1, "0", True, (0,)],
    "dice": [6, bg.Die(6), "2d6", bg.Die("ab") * 1, bg.Die([1.5]) * 1, None],
    "pearls": [{Pearl.RED: 1, Pearl.WHITE: 3}, bg.Bag([Pearl.RED]), 4, None],
    "magic_seats": [0, (7,), "01", (None,), None],
    "landing": [25, -1, "3", 3.0, (0, 3)],
    "gnome_route": [((1, 24),), ((9, 0),), (1, 8), ((1.0, 8),), "1,8", 3, None],
    "gnome_chases": NO_TRUTH,
    "extra_gnome_roll": NO_TRUTH,
    "caught_square": [25, -1, "3", (1, 3), None],
    "plays_again": NO_TRUTH,
}


def rule_with(hook, answer, name="mine"):
    base = IndigoRule if hasattr(IndigoRule, hook) else ZauberlehrlingRule
    methods = {"name": name, hook: lambda self, *args: answer(*args)}
    return attrs.frozen(kw_only=True)(type("Mine", (base,), methods))()


def ask_every_hook(*rules):
    if isinstance(rules[0], IndigoRule):
        state = indigo.position("03-14-25", {"e7": "03-14-25"}, ["amber e7 4"], house_rules=rules)
        state.rules.view(state, 0)
        return after(state, "e6 03-14-25")
    state = zauberlehrling.position(0, 9, holder=1, gnome=(1, 5), rules=rules)
    state = after(state, "roll", "die 2", "roll", "die 2", "gnome 1,7")
    return after(state.with_seat(0), "roll", "die 2", "roll", "die 2", "gnome 1,9")


def test_every_hook_of_both_games_is_tried_here():
    bases = IndigoRule, ZauberlehrlingRule
    own = [(name, it) for base in bases for name, it in vars(base).items() if name[0] != "_"]
    assert {name for name, member in own if inspect.isfunction(member)} == set(WRONG)


@pytest.mark.parametrize("hook", WRONG)
def test_a_wrong_answer_names_the_rule_the_hook_the_answer_and_what_was_wanted(hook):
    harmless = rule_with(hook, lambda value, *_: value, name="harmless")
    for answer in WRONG[hook]:
        with pytest.raises(bg.HouseRuleError) as caught:
            ask_every_hook(rule_with(hook, lambda *_, answer=answer: answer), harmless)
        for words in (hook, "'mine'", "must return", repr(answer)[:40]):
            assert words in str(caught.value)
        assert "harmless" not in str(caught.value)


@pytest.mark.parametrize(
    ("hook", "loosely"),
    [
        ("board_radius", np.int64),
        ("gate_owners", list),
        ("gate_owners", set),
        ("gate_owners", iter),
        ("gate_owners", np.array),
        ("gem_value", np.int8),
        ("allowed_cells", list),
        ("allowed_cells", iter),
        ("allowed_cells", lambda cells: {*cells, "e5"}),
        ("sees_hand", int),
        ("sees_hand", np.bool_),
        ("pearls", lambda pearls: bg.Bag(map(str, pearls))),
        ("magic_seats", lambda seats: [3, 2, 1, 0]),
        ("landing", np.int64),
        ("gnome_route", lambda route: [tuple(square) for square in route]),
        ("gnome_chases", lambda chases: [1] * chases),
        ("extra_gnome_roll", int),
        ("caught_square", np.int64),
        ("plays_again", int),
    ],
)
def test_an_answer_of_a_looser_type_plays_as_the_declared_one_does(hook, loosely):
    loose = ask_every_hook(rule_with(hook, lambda value, *_: loosely(value)))
    exact = ask_every_hook(rule_with(hook, lambda value, *_: value))
    assert (repr(loose), legal(loose), loose.rules.scores(loose.with_seat(0))) == (
        repr(exact),
        legal(exact),
        exact.rules.scores(exact),
    )
    if hook == "gate_owners":
        assert repr(loose.rules.owners) == repr(exact.rules.owners)
    if hook == "gem_value":
        assert loose.rules.scores(loose.with_won(0, [Gem.SAPPHIRE] * 50)) == (150, 0)


def test_pearls_that_cannot_decide_general_magic_are_blamed_on_their_rule():
    with pytest.raises(bg.HouseRuleError, match=r"pearls of house rule 'mine'.* 4 white pearls"):
        ask_every_hook(rule_with("pearls", lambda _: bg.Bag({Pearl.WHITE: 4})))
