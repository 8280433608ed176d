import copy
import itertools
import json
import pickle
from random import Random

import attrs
import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts, minimax
from open_spiel.python.observation import make_observation
from shimmy import OpenSpielCompatibilityV0

import boardgames_core as bg
from boardgames_core.adapters.openspiel import game
from boardgames_core.primitives import Piles
from boardgames_gallery.reversi import Reversi, RichCorners
from tests.support.adapted import CHANGED, PLAIN
from tests.support.nim import Nim, Take
from tests.support.playing import python
from tests.support.rules import Word, frozen, rule

Private = pyspiel.PrivateInfoType


def played(spiel, *texts):
    state = spiel.new_initial_state()
    for text in texts:
        state.apply_action(state.string_to_action(text))
    return state


@pytest.mark.slow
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


@pytest.mark.parametrize(
    ("name", "parameters", "options"),
    [
        ("zauberlehrling", {}, {}),
        ("indigo", {"players": 3, "shared_gates": False}, {"players": 3, "shared_gates": False}),
        (
            "indigo",
            {"house_rules": "must-touch+board-size", "rounds": 2},
            {"house_rules": ["must-touch", "board-size"], "rounds": 2},
        ),
    ],
)
def test_a_game_loads_by_its_own_name_with_plain_parameters(name, parameters, options):
    spiel = pyspiel.load_game(f"boardgames_core_{name}", parameters)
    for twin in (spiel, pyspiel.load_game(str(spiel)), pickle.loads(pickle.dumps(spiel))):
        assert twin.spaces.rules == bg.new_ruleset(name, **options)
    assert spiel.get_type().short_name == f"boardgames_core_{name}"
    pyspiel.random_sim_test(spiel, num_sims=1, serialize=False, verbose=False)


def test_the_registered_type_says_how_many_can_play():
    [kind] = (it for it in pyspiel.registered_games() if it.short_name == "boardgames_core_indigo")
    assert (kind.min_num_players, kind.max_num_players, kind.default_loadable) == (2, 4, True)
    assert kind.parameter_specification["hand_size"] == 1


@pytest.mark.parametrize(
    ("name", "parameters", "cause"),
    [
        ("boardgames_core_indigo", {"players": 9}, "players"),
        ("boardgames_core_indigo", {"house_rules": "must-tuch"}, "must-touch"),
        ("boardgames_core", {}, "by its own name"),
    ],
)
def test_wrong_parameters_are_refused_with_the_cause(name, parameters, cause):
    with pytest.raises(bg.BoardGameError, match=cause):
        pyspiel.load_game(name, parameters)


def test_a_serialized_state_opens_in_another_process_which_then_ends_cleanly():
    spiel = game(bg.new_ruleset("zauberlehrling", players=3, house_rules=["two-dice"]))
    state = played(spiel, "red 0", "roll", "die 12")
    script = """if True:
        import sys, pyspiel, boardgames_core.adapters.openspiel
        game, state = pyspiel.deserialize_game_and_state(sys.stdin.read())
        print(game.get_type().long_name, state.history(), state.information_state_string(0))
    """
    done = python("-c", script, stdin=pyspiel.serialize_game_and_state(spiel, state))
    shown = f"zauberlehrling {state.history()} {state.information_state_string(0)}\n"
    assert (done.returncode, done.stdout) == (0, shown)


def test_a_long_game_pickles_and_copies():
    spiel, rng = game(bg.new_ruleset("zauberlehrling", rounds=100)), Random(1)
    state = spiel.new_initial_state()
    for _ in range(1200):
        state.apply_action(rng.choice(state.legal_actions()))
    for twin in (pickle.loads(pickle.dumps(state)), copy.deepcopy(state), copy.copy(state)):
        assert (twin.history(), twin.legal_actions()) == (state.history(), state.legal_actions())
        twin.apply_action(twin.legal_actions()[0])
        assert (len(twin.history()), len(state.history())) == (1201, 1200)
        assert str(twin) != str(state)
    assert pickle.loads(pickle.dumps(state)).information_state_string(
        1
    ) == state.information_state_string(1)


def test_the_quick_answers_are_those_of_openspiels_own_methods():
    state, rng = game(bg.new_ruleset("zauberlehrling")).new_initial_state(), Random(1)
    while True:
        assert state.is_chance_node() == pyspiel.State.is_chance_node(state)
        for player in ((), (0,), (1,)):
            assert state.legal_actions(*player) == pyspiel.State.legal_actions(state, *player)
        if state.is_terminal():
            break
        state.apply_action(rng.choice(state.legal_actions()))


def observed(state, player, **kind):
    observer = make_observation(state.get_game(), pyspiel.IIGObservationType(**kind))
    observer.set_from(state, player)
    tensor = None if observer.tensor is None else observer.tensor.tolist()
    return observer.string_from(state, player), tensor


@pytest.mark.parametrize(
    ("public", "recall", "private"),
    list(itertools.product([True, False], [True, False], Private.__members__.values())),
)
def test_each_kind_of_observer_sees_what_it_should_and_no_more(public, recall, private):
    spiel = game(bg.new_ruleset("indigo"))
    kind = {"public_info": public, "perfect_recall": recall, "private_info": private}
    one, other = (played(spiel, "draw 02-14-35", f"draw {it}") for it in ("03-14-25", "01-25-34"))
    differs = [observed(one, seat, **kind) != observed(other, seat, **kind) for seat in (0, 1)]
    assert differs == [private == Private.ALL_PLAYERS, private != Private.NONE]
    assert spiel.make_observer(pyspiel.IIGObservationType(**kind), {}) is not None


def test_a_private_observer_leaves_out_the_board():
    state = played(game(bg.new_ruleset("indigo")), "draw 02-14-35", "draw 03-14-25")
    text, _ = observed(state, 1, public_info=False, perfect_recall=False)
    assert json.loads(text)["hands"] == [None, ["03-14-25"]]
    assert "layout" not in json.loads(text)


def test_what_the_type_does_not_provide_is_refused():
    spiel = game(bg.new_ruleset("zauberlehrling"))
    assert not spiel.get_type().provides_information_state_tensor
    with pytest.raises(pyspiel.SpielError, match="use observation_tensor"):
        played(spiel, "red 0").information_state_tensor(0)


def test_shimmy_plays_each_game_with_its_own_rules():
    changed = [bg.new_ruleset("indigo", players=n, house_rules=["board-size"]) for n in (2, 3)]
    tables = [OpenSpielCompatibilityV0(env=game(rules)) for rules in changed]
    tables.append(
        OpenSpielCompatibilityV0(game_name="boardgames_core_zauberlehrling", config={"players": 3})
    )
    changed.append(bg.new_ruleset("zauberlehrling", players=3))
    for table, rules in zip(tables, changed, strict=True):
        table.reset(seed=1)
        for _ in table.agent_iter():
            _, _, over, _, info = table.last()
            table.step(None if over else np.argmax(info["action_mask"]))
        assert table.game_state.is_terminal()
        assert table.game_state.get_game().spaces.rules == rules


def test_two_classes_of_one_name_load_as_themselves():
    rulesets = [bg.new_ruleset("indigo", house_rules=[rule()()]) for _ in range(2)]
    names = [game(rules).get_type().short_name for rules in rulesets]
    assert [pyspiel.load_game(name).spaces.rules for name in names] == rulesets


def best_result(rules, state):
    """Return what seat 0 gets with perfect play, by trying everything."""
    if outcome := rules.outcome(state):
        return 2 * rules.win_shares(outcome)[0] - 1
    best = min if rules.to_move(state) else max
    return best(best_result(rules, rules.apply(state, each)) for each in rules.legal_actions(state))


@pytest.mark.parametrize("seed", range(4))
def test_alpha_beta_search_solves_the_end_of_a_game_of_reversi(seed):
    rules, rng = Reversi(), Random(seed)
    ours, texts = bg.Game(rules), []
    while not ours.is_over:
        texts.append(str(rng.choice(ours.legal_actions())))
        ours.play(texts[-1])
    ours, spiel = bg.Game(rules), game(rules)
    for text in texts[:-6]:
        ours.play(text)
    value, _ = minimax.alpha_beta_search(spiel, played(spiel, *texts[:-6]), maximizing_player_id=0)
    assert value == best_result(rules, ours.state)


@frozen
class Numbered(Nim):
    def all_actions(self):
        return [Take(1), Take(2), Take(3)]

    def all_chance_results(self):
        return []

    def encode(self, view):
        return [view.turn]


@frozen
class OwnView(Numbered):
    def _view(self, state, seat):
        return bg.OpenView(position=attrs.evolve(state, secret=0))


@frozen
class WithPiles(Numbered):
    def _initial_state(self, first):
        return attrs.evolve(super()._initial_state(first), secret=PILES)


@frozen
class LatePiles(Numbered):
    def _apply(self, state, action, emit):
        return attrs.evolve(super()._apply(state, action, emit), secret=PILES)


@frozen
class LateCoin(bg.HouseRule):
    name = "late-coin"

    def interrupt(self, state):
        return bg.Step(0, bg.Distribution.uniform([Word("toss")])) if state.turn == 999 else None

    def parse_action(self, text):
        return Word(text) if text == "toss" else None

    def play(self, state, action, emit):
        return state.with_turn_ended()

    def all_actions(self, rules):
        return [Word("toss")]


PILES = Piles("JQK", hands=2)
HIDING = rule(base=bg.HouseRule, reveal=lambda self, memory, seat, state: 0, guess=lambda *_: 0)


@pytest.mark.parametrize(
    ("rules", "has_chance", "is_perfect"),
    [
        (Reversi(), False, True),
        (Reversi(house_rules=[RichCorners(), bg.TurnLimit()]), False, True),
        (Numbered(house_rules=[LateCoin()]), True, False),
        (Numbered(house_rules=[HIDING()]), False, False),
        (OwnView(), False, False),
        (WithPiles(), False, False),
        (bg.new_ruleset("zauberlehrling"), True, False),
    ],
)
def test_the_type_says_whether_a_game_or_its_match_has_chance_and_secrets(
    rules, has_chance, is_perfect
):
    for spiel in (game(rules), game(bg.Rounds(rules, 2))):
        kind = spiel.get_type()
        assert (kind.chance_mode != kind.ChanceMode.DETERMINISTIC) == has_chance
        assert bool(spiel.max_chance_outcomes()) == has_chance
        assert (kind.information == kind.Information.PERFECT_INFORMATION) == is_perfect


def test_a_match_without_chance_passes_openspiels_own_test():
    pyspiel.random_sim_test(game(bg.Rounds(Numbered(), 2)), 2, serialize=True, verbose=False)


def test_a_game_that_began_without_secrets_cannot_gain_them():
    with pytest.raises(bg.OptionError, match="piles after take 1"):
        played(game(LatePiles()), "take 1")
