"""A sampled state that refuses a legal action is the fault of whatever made it up."""

from random import Random

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.games.indigo import Indigo
from boardgames_core.testing import check_ruleset
from tests.support.nim import Nim, Take
from tests.support.rules import frozen


@frozen
class Mine(bg.HouseRule):
    """There is no mine, but nobody is told, and where one is guessed it forbids actions."""

    name = "mine"
    turn: int = 0
    odds: float = 1.0

    def setup(self, state):
        return self.remember(state, False)

    def reveal(self, memory, seat, state):
        return None

    def guess(self, revealed, rng):
        return rng.random() < self.odds

    def forbid(self, state, action):
        mined = state.turn == self.turn and self.memory(state, False)
        return "mined" if mined and "2" in str(action)[:6] else None


@frozen
class Forgetful(Nim):
    def _sample_state(self, view, rng):
        return attrs.evolve(view.position, left=1)


def own_bot(turn):
    state = turn.rules.sample_state(turn.view, turn.rng)
    return max(turn.legal_actions, key=lambda action: turn.rules.apply(state, action).turn)


@pytest.mark.parametrize("bot", ["greedy", "search"])
@pytest.mark.parametrize("rounds", [False, True])
def test_a_bot_names_the_rule_whose_guess_forbids_a_legal_action(bot, rounds):
    rules = Nim(house_rules=[Mine()])
    game = bg.Game(bg.Rounds(rules, 2) if rounds else rules)
    with pytest.raises(bg.HouseRuleError, match=r"take 2 is legal.*mined.*guess of.* 'mine'"):
        bg.new_bot(bot)(game.turn(Random(1)))


@pytest.mark.parametrize("bot", ["greedy", bg.new_bot("search", budget=50), own_bot])
@pytest.mark.parametrize("odds", [1.0, 0.05])
def test_a_study_blames_the_rule_whichever_bot_meets_its_guess(bot, odds):
    with pytest.raises(bg.HouseRuleError, match="guess of house rule 'mine'") as caught:
        bg.simulate(Nim(house_rules=[Mine(turn=1, odds=odds)]), bot, games=200, seed=1)
    assert "bot" not in str(caught.value)
    assert bg.loads(caught.value.record, using=[Nim, Mine]).state.turn == 1


@pytest.mark.parametrize("bot", ["greedy", own_bot])
def test_a_study_blames_the_game_for_its_own_samples(bot):
    with pytest.raises(bg.OptionError, match="_sample_state of nim"):
        bg.simulate(Forgetful(), bot, games=1)


def test_a_bot_that_tries_an_illegal_action_under_a_sound_guess_is_blamed():
    def careless(turn):
        return turn.rules.apply(turn.rules.sample_state(turn.view, turn.rng), Take(9))

    with pytest.raises(bg.BotError, match="careless"):
        bg.simulate(Nim(house_rules=[Mine(odds=0.0)]), careless, games=1)


@pytest.mark.slow
@pytest.mark.parametrize(("turn", "odds"), [(3, 0.5), (20, 0.1)])
def test_the_kit_finds_a_guess_that_matters_in_one_turn_alone(turn, odds):
    with pytest.raises(AssertionError, match=r"'sampled view'.*guess of house rule 'mine'"):
        check_ruleset(Indigo(house_rules=[Mine(turn=turn, odds=odds)]))
