import ast
import inspect
import itertools
import re
from fractions import Fraction as F
from random import Random

import pytest

import boardgames_core as bg
from boardgames_core.engine import installed_house_rules
from boardgames_core.games.indigo import BoardSize, Gem
from boardgames_core.testing import check_ruleset
from cookbook import indigo, pieces, seats, zauberlehrling
from my_rules import Gift
from tests.support import indigo as in_indigo
from tests.support import zauberlehrling as in_zauberlehrling
from tests.support.playing import ROOT, after, legal, play_on, python, refusal

COOKBOOK = {
    "indigo": [*indigo.RULES, seats.BidToStart()],
    "zauberlehrling": [*zauberlehrling.RULES, seats.BidToStart()],
}


def every_rule(game):
    # The two team rules exclude each other. test_cookbook_stacked.py tries each with all the rest.
    names = [name for name in installed_house_rules(game) if name not in ("teams", "cooperative")]
    registered = bg.new_ruleset(game, house_rules=names).house_rules
    return list({rule.name: rule for rule in (*registered, *COOKBOOK[game])}.values())


def combinations():
    for game in COOKBOOK:
        rules = every_rule(game)
        chosen = [*itertools.combinations(rules, 1), *itertools.combinations(rules, 2)]
        for number, some in enumerate([*chosen, rules, rules[::-1]]):
            # Pairs take turns in order, and in the number of players.
            some = some[::-1] if len(some) == 2 and number % 2 else some
            label = "+".join(rule.name for rule in some) if len(some) < 3 else "all"
            marks = [pytest.mark.slow] * (some is not rules)
            yield pytest.param(game, some, 2 + number % 3, id=f"{game}:{label}", marks=marks)
    yield pytest.param("indigo", [BoardSize(), Gift()], 3, id="gift")
    yield pytest.param("indigo", [BoardSize(radius=5), indigo.Highways()], 2, id="radius-5")


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules", "players"), list(combinations()))
def test_every_rule_and_every_pair_keeps_the_laws(game, rules, players):
    ruleset = bg.new_ruleset(game, players=players, house_rules=rules)
    check_ruleset(ruleset, games=1)


@pytest.mark.slow
@pytest.mark.parametrize("game", COOKBOOK)
def test_bots_play_every_rule_at_once_over_rounds(game):
    others = [rule for rule in every_rule(game) if rule.name != "turn-limit"]
    rules = bg.new_ruleset(game, house_rules=[*others, bg.TurnLimit(turns=3)], rounds=2)
    report = bg.simulate(rules, [bg.new_bot("search", budget=100), "greedy"], games=1, seed=1)
    assert (report.unfinished, sum(report.win_share)) == (0, 1)


@pytest.mark.parametrize(
    "rule",
    [
        *indigo.RULES,
        *zauberlehrling.RULES,
        bg.TurnLimit(),
        seats.BidToStart(),
        *(pieces.SecondGnome(), pieces.Ladders()),
        *(seats.Partners(), seats.Family(), seats.Solo(), seats.Six(), seats.MoreApprentices()),
    ],
    ids=repr,
)
def test_a_rule_is_short_and_needs_no_private_name(rule):
    source = inspect.getsource(type(rule))
    assert len([line for line in source.split("\n") if line.strip()]) <= 30
    names = [node.attr for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Attribute)]
    assert not [name for name in names if name.startswith("_") and name not in vars(type(rule))]


def test_gems_that_collide_go_to_whoever_caused_it():
    options = {"house_rules": [indigo.CollisionPrize()]}
    state = in_indigo.position("03-14-25", {"e7": "03-14-25"}, ["amber e7 4"], **options)
    assert after(state, "e6 03-14-25").won == ((Gem.AMBER, Gem.EMERALD), ())


def test_highways_changes_the_mix():
    bag = bg.new_ruleset("indigo", house_rules=[indigo.Highways()]).initial_state().bag
    assert {str(tile): n for tile, n in bag.counts.items()} == {
        "01-24-35": 14,
        "01-25-34": 14,
        "02-14-35": 14,
        "03-14-25": 12,
    }


def test_a_tile_is_swapped_once_in_secret_and_the_turn_goes_on():
    game = bg.new_game("indigo", house_rules=[indigo.SwapOnce()], manual_chance=True)
    for text in ("draw 02-14-35", "draw 03-14-25", "Swap 02-14-35", "draw 01-23-45"):
        game.play(text)
    assert (game.to_move, game.state.turn, len(game.state.bag)) == (0, 0, 52)
    assert "swap 01-23-45" not in legal(game.state)
    assert refusal(game.state, "swap 01-23-45").code == "swap-once"
    assert game.why_not("swap 02-14").code == "unreadable"
    assert "02-14-35" not in str(bg.to_json(game.log(1)))
    game.undo()
    game.undo()
    assert "swap 02-14-35" in legal(game.state)


def test_a_favourite_gem_scores_and_stays_secret_until_the_end():
    def dealt(favourite):
        game = bg.new_game("indigo", house_rules=[indigo.FavouriteGem()], manual_chance=True)
        for text in ("favour amber", f"favour {favourite}", "draw 02-14-35", "draw 03-14-25"):
            game.play(text)
        return game

    one, other = dealt("emerald"), dealt("sapphire")
    assert (one.text(0), one.svg(0), one.log(0)) == (other.text(0), other.svg(0), other.log(0))
    assert "Seat 0: 1 hidden; Seat 1: emerald" in one.text(1)
    state = one.state.with_won(0, [Gem.AMBER, Gem.EMERALD]).with_won(1, [Gem.EMERALD])
    assert one.rules.scores(state) == (4, 3)
    rng = Random(1)
    samples = (one.rules.sample_state(one.view(0), rng) for _ in range(30))
    guesses = {min(indigo.FavouriteGem().memory(sample, None)[1]) for sample in samples}
    assert guesses == set(Gem)
    assert "Seat 0: amber; Seat 1: emerald" in play_on(one).text(None)


def test_a_caught_holder_goes_back_three_and_no_further_than_the_start():
    rules = [zauberlehrling.CaughtGoesBack()]
    for square, back in ((10, 7), (2, 0)):
        state = in_zauberlehrling.chase((1, square - 2), square, 2, rules=rules)
        state = after(state, f"gnome 1,{square}")
        assert (state.apprentices[1], state.holder) == (back, 0)


def test_a_second_red_pearl_changes_the_two_pearl_draw_and_keeps_general_magic_fair():
    state = in_zauberlehrling.position(4, 0, holder=1, rules=[zauberlehrling.SecondRedPearl()])
    assert in_zauberlehrling.odds(after(state, "roll", "die 3"))["red 0"] == F(7, 10)
    opening = in_zauberlehrling.odds(state.rules.initial_state())
    assert opening == {"red 0": F(1, 2), "red 1": F(1, 2)}


def test_a_roll_is_held_until_it_is_kept_and_tokens_run_out():
    rules = [zauberlehrling.RerollTokens(), "six-again"]
    state = after(in_zauberlehrling.position(0, 0, holder=0, rules=rules), "roll", "die 6")
    assert (legal(state), state.apprentices) == (["keep", "reroll"], (0, 0))
    view = state.rules.view(state, 0)
    assert "reroll-tokens" in str(view).split("\n")[-1]
    assert "Next:" not in str(view)
    kept = after(state, "keep")
    assert (kept.apprentices, kept.seat) == ((6, 0), 0)
    spent = after(state, "reroll", "die 1", "reroll", "die 2")
    assert (spent.apprentices, spent.seat) == ((2, 0), 1)


@pytest.mark.slow
@pytest.mark.parametrize("game", COOKBOOK)
def test_the_cookbook_runs_as_a_script(game):
    assert re.search("Scores: ", python(ROOT / f"examples/cookbook/{game}.py").stdout)
