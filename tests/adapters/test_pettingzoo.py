import attrs
import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import boardgames_core as bg
from boardgames_core.adapters.pettingzoo import env
from boardgames_core.engine import installed_house_rules
from cookbook.indigo import FavouriteGem
from tests.support.adapted import CHANGED, PLAIN
from tests.support.nim import Nim
from tests.support.playing import GAMES, python


def run(environment):
    environment.reset(seed=1)
    ends = {}
    for agent in environment.agent_iter():
        observation, reward, terminated, truncated, _ = environment.last()
        assert environment.observation_space(agent).contains(observation)
        if terminated or truncated:
            ends[agent] = reward, truncated
        environment.step(None if agent in ends else np.argmax(observation["action_mask"]))
    return [ends[agent] for agent in environment.possible_agents]


@pytest.mark.filterwarnings("ignore:Observation")  # it frowns on any dict with an action mask
@pytest.mark.parametrize("rules", PLAIN + CHANGED)
def test_pettingzoos_own_suites_pass(rules, capsys):
    api_test(env(rules), num_cycles=100)
    seed_test(lambda: env(rules), num_cycles=100)
    render_test(lambda render_mode: env(rules, render_mode=render_mode))
    assert "Passed API test" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("game", "rule"), [(game, rule) for game in GAMES for rule in installed_house_rules(game)]
)
def test_each_built_in_rule_plays_to_rewards_that_sum_to_nothing(game, rule):
    environment = env(bg.new_ruleset(game, players=3, house_rules=[rule]))
    rewards = [reward for reward, _ in run(environment)]
    assert sum(rewards) == pytest.approx(0)
    best = tuple(seat for seat in range(3) if rewards[seat] == max(rewards))
    assert best == environment.game.outcome.winners


def test_a_game_is_truncated_at_the_cap():
    assert run(env(bg.new_ruleset("indigo"), max_actions=10)) == [(0, True), (0, True)]


def test_only_the_agent_to_move_gets_a_mask_and_a_wrong_action_changes_nothing():
    environment = env(bg.new_ruleset("indigo"))
    environment.reset(seed=7)
    assert environment.game.history == bg.new_game("indigo", seed=7).history
    mask = environment.observe("player_0")["action_mask"]
    assert {environment.actions[n] for n in np.flatnonzero(mask)} == set(
        environment.game.legal_actions()
    )
    assert not environment.observe("player_1")["action_mask"].any()
    for wrong in (np.argmin(mask), -1, len(mask), None):
        with pytest.raises(bg.IllegalActionError):
            environment.step(wrong)
    assert environment.game.revision == 0


@attrs.frozen(kw_only=True)
class Grudge(bg.HouseRule[bg.State]):
    name = "grudge"

    def after(self, state, before, action, emit):
        return self.remember(state, 1) if state.turn > 10**6 else state


@attrs.frozen(kw_only=True)
class EncodedGrudge(Grudge):
    def encode(self, revealed):
        return [revealed]


def count_turns(rule, state):
    return rule.remember(state, state.turn)


@attrs.frozen(kw_only=True)
class Clock(Grudge):
    def after(self, state, before, action, emit):
        return count_turns(self, state)


def test_what_has_no_fixed_spaces_is_refused_by_name():
    with pytest.raises(bg.OptionError, match="nim has no encoding"):
        env(Nim())
    with pytest.raises(bg.HouseRuleError, match=r"'favourite-gem'.*all_actions"):
        env(bg.new_ruleset("indigo", house_rules=[FavouriteGem()]))
    for rule, advice in ((Grudge(), "encode"), (Clock(), "encode"), (EncodedGrudge(), "setup")):
        with pytest.raises(bg.HouseRuleError, match=f"'grudge'.*{advice}"):
            env(bg.new_ruleset("indigo", house_rules=[rule]))


@pytest.mark.parametrize(("extra", "module"), [("pettingzoo",) * 2, ("openspiel", "pyspiel")])
def test_without_the_extra_the_error_says_what_to_install(extra, module):
    script = f"import sys; sys.modules[{module!r}] = None; import boardgames_core.adapters.{extra}"
    assert f'pip install "boardgames-core[{extra}]"' in python("-c", script).stderr
