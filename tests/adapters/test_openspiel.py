import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

import boardgames_core as bg
from boardgames_core.adapters.openspiel import game
from tests.support.adapted import CHANGED, PLAIN


def played(spiel, *texts):
    state = spiel.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


@pytest.mark.parametrize("rules", PLAIN + CHANGED)
def test_openspiels_own_simulation_test_passes(rules):
    pyspiel.random_sim_test(game(rules), num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize("rules", PLAIN)
def test_its_python_ismcts_bot_plays_a_whole_game(rules):
    spiel, rng = game(rules), np.random.RandomState(1)
    rollouts = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(spiel, rollouts, 2.0, max_simulations=2, random_state=rng)
    state = spiel.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            results, odds = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(results, p=odds))
        else:
            state.apply_action(bot.step(state))
    assert sum(state.returns()) == pytest.approx(0)


def test_an_information_state_keeps_the_secrets_and_survives_resampling():
    spiel = game(bg.new_ruleset("indigo"))
    one, other = (
        played(spiel, "draw 02-14-35", f"draw {hidden}", "e4 02-14-35", "draw 01-23-45")
        for hidden in ("03-14-25", "01-25-34")
    )
    assert one.information_state_string(0) == other.information_state_string(0)
    assert one.observation_tensor(0) == other.observation_tensor(0)
    assert one.information_state_string(1) != other.information_state_string(1)
    seen = set()
    for seed in range(20):
        samples = [state.resample_from_infostate(0, Random(seed).random) for state in (one, other)]
        assert samples[0].information_state_string(0) == one.information_state_string(0)
        assert len({sample.information_state_string(1) for sample in samples}) == 1
        seen.add(samples[0].observation_string(1))
    assert len(seen) > 2


def test_actions_are_checked():
    state = played(game(bg.new_ruleset("zauberlehrling")), "red 0")
    for wrong in (1, 10**6):
        with pytest.raises(bg.IllegalActionError):
            state.apply_action(wrong)
    assert len(state.history()) == 1


def test_a_game_ends_at_its_stated_length():
    spiel = game(bg.new_ruleset("zauberlehrling"), max_actions=3)
    assert spiel.max_game_length() == spiel.max_chance_nodes_in_history() == 3
    end = played(spiel, "red 0", "roll", "die 1")
    assert end.is_terminal()
    with pytest.raises(bg.IllegalActionError, match="over"):
        end.apply_action(0)


@pytest.mark.parametrize("rules", CHANGED)
def test_a_game_keeps_its_rules_through_a_pickle_and_its_string(rules):
    spiel = game(rules)
    for twin in (pickle.loads(pickle.dumps(spiel)), pyspiel.load_game(str(spiel))):
        assert (str(twin), twin.spaces.rules) == (str(spiel), rules)
    assert spiel.make_observer({}) is not None
