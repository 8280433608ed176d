"""A class that uses one of the library's names in its own sense is told which to change."""

import attrs
import pytest

import boardgames_core as bg
from tests.support.race import Counts, Race, RaceRule, race_rule
from tests.support.rules import frozen, rule


@pytest.mark.parametrize("slots", [True, False])
@pytest.mark.parametrize(
    ("name", "members"),
    [
        ("teams", {"__annotations__": {"teams": int}, "teams": 2}),
        ("teams", {"teams": lambda self: 2}),
        ("win_shares", {"win_shares": lambda self, outcome: 2}),
        ("_teams", {"_teams": lambda self, seat: 2}),
        ("_player_counts", {"_player_counts": 7}),
    ],
)
def test_a_game_is_refused(name, members, slots):
    with pytest.raises(bg.OptionError, match=f"rename {name}"):
        attrs.frozen(kw_only=True, slots=slots)(type("Old", (Race,), members))


@pytest.mark.parametrize("slots", [True, False])
@pytest.mark.parametrize("name", ["seats_out", "round_number"])
def test_a_state_is_refused(name, slots):
    members = {"__annotations__": {name: int}, name: 0}
    state = attrs.frozen(kw_only=True, slots=slots)(type("Mine", (Counts,), members))

    def start(self, first):
        return state(rules=self, points=(0, 0), bag=bg.Bag([1]))

    with pytest.raises(bg.OptionError, match=f"rename {name}"):
        bg.Game(frozen(type("Old", (Race,), {"_initial_state": start}))())


def test_a_games_own_hook_is_refused():
    base = frozen(type("OldRule", (RaceRule,), {"evaluate": lambda self, points, card: points}))
    with pytest.raises(bg.HouseRuleError, match="rename evaluate"):
        frozen(type("Old", (Race,), {"rule_base": base}))()


@pytest.mark.parametrize("name", ["requires", "follows", "conflicts"])
def test_a_house_rule_is_refused(name):
    option = rule(base=RaceRule, options={name: int})(**{name: 2})
    with pytest.raises(bg.HouseRuleError, match=f'rename it.*alias="{name}"'):
        Race(house_rules=[option])
    for value in ("a steady hand", 3, (1, 2)):
        with pytest.raises(bg.HouseRuleError, match=f"rename {name}"):
            Race(house_rules=[race_rule(**{name: value})])
