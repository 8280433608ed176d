"""Both adapters pay what a seat plays for, and OpenSpiel is told the truth about it."""

import attrs
import pyspiel
import pytest

import boardgames_core as bg
from boardgames_core.adapters import ByScore
from boardgames_core.adapters.openspiel import game
from boardgames_core.adapters.pettingzoo import env
from boardgames_core.engine import Cooperative, Teams
from tests.support.nim import Heap, Nim, Take

Utility = pyspiel.GameType.Utility


@attrs.frozen(kw_only=True)
class Fixed(Nim):
    """One move, and then these scores."""

    points: tuple[int, ...]

    def _initial_state(self, first):
        return Heap(rules=self, left=1)

    def _apply(self, state, action, emit):
        return state._replace(left=0)

    def _scores(self, state):
        return self.points

    def all_actions(self):
        return [Take(1)]

    def all_chance_results(self):
        return []

    def encode(self, view):
        return [view.position.left]


def fixed(points, *house_rules):
    return Fixed(players=len(points), points=points, house_rules=house_rules)


def paid(rules, **options):
    table, state = env(rules, **options), game(rules, **options).new_initial_state()
    table.reset()
    table.step(0)
    state.apply_action(0)
    assert list(table.rewards.values()) == state.returns()
    return state.returns()


@pytest.mark.parametrize(
    ("rules", "rewards", "kind", "low", "total"),
    [
        (fixed((1, 0, 0)), [1, -0.5, -0.5], Utility.ZERO_SUM, -0.5, 0),
        (fixed((1, 1, 0)), [0.25, 0.25, -0.5], Utility.ZERO_SUM, -0.5, 0),
        (fixed((5, 4, 0, 4), Teams()), [-1, 1, -1, 1], Utility.ZERO_SUM, -1, 0),
        (fixed((5, 4, 3, 4), Teams()), [0, 0, 0, 0], Utility.ZERO_SUM, -1, 0),
        (fixed((3, 1, 1), Teams(seats=[(0,), (1, 2)])), [1, -1, -1], Utility.GENERAL_SUM, -1, None),
        (fixed((3, 2), Cooperative(points=5)), [1, 1], Utility.IDENTICAL, 0, None),
        (fixed((3, 1), Cooperative(points=5)), [0, 0], Utility.IDENTICAL, 0, None),
        (fixed((5,), Cooperative(points=5)), [1], Utility.GENERAL_SUM, 0, None),
        (fixed((4,), Cooperative(points=5)), [0], Utility.GENERAL_SUM, 0, None),
    ],
)
def test_rewards_follow_the_teams_and_are_declared_truly(rules, rewards, kind, low, total):
    assert paid(rules) == rewards
    spiel = game(rules)
    assert (spiel.get_type().utility, spiel.min_utility(), spiel.max_utility()) == (kind, low, 1)
    assert spiel.utility_sum() == total
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=False, verbose=False)


@pytest.mark.parametrize(
    ("rules", "by_score", "rewards", "kind"),
    [
        (fixed((3, -3)), ByScore(-5, 5, total=0), [3, -3], Utility.ZERO_SUM),
        (fixed((3, 1)), ByScore(0, 4, total=4), [3, 1], Utility.CONSTANT_SUM),
        (fixed((3, 1, 2, 0), Teams()), ByScore(0, 9), [5, 1, 5, 1], Utility.GENERAL_SUM),
    ],
)
def test_a_seat_can_be_paid_its_teams_score(rules, by_score, rewards, kind):
    assert paid(rules, rewards=by_score) == rewards
    spiel = pyspiel.load_game(str(game(rules, rewards=by_score)))
    assert (spiel.get_type().utility, spiel.max_utility()) == (kind, by_score.high)


@pytest.mark.parametrize("by_score", [ByScore(0, 2), ByScore(2, 9), ByScore(0, 9, total=0)])
def test_a_score_that_breaks_what_was_stated_is_refused(by_score):
    with pytest.raises(bg.OptionError, match=r"pays \[3.0, 1.0\], which breaks ByScore"):
        paid(fixed((3, 1)), rewards=by_score)


def test_wrong_rewards_are_refused():
    with pytest.raises(bg.OptionError, match="high"):
        ByScore(1, 1)
    with pytest.raises(bg.OptionError, match="a ByScore or None"):
        env(fixed((1, 0)), rewards="scores")
