"""The laws of both games, written once."""

import copy
import gc
import json
import pickle
import types
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames_core as bg
from boardgames_core import testing
from boardgames_core.games.indigo import Gem, GemsMet, GemWon, Indigo
from boardgames_core.games.zauberlehrling import Board, Lane, Zauberlehrling
from tests.support.playing import GAMES, play_on

ODD_BOARD = Board(
    tracks=[Lane(40, [0, 9]), Lane(3), Lane(12, [5])],
    beside=[(0, 1, -4), (2, 0, 1)],
    links=[((1, 0), (2, 7))],
)
INDIGOS = [
    Indigo(),
    Indigo(players=3, hand_size=2),
    Indigo(players=3, shared_gates=False),
    Indigo(players=4),
]
RULESETS = [
    *INDIGOS,
    *(Zauberlehrling(players=players) for players in (2, 3, 4)),
    Zauberlehrling(players=3, board=ODD_BOARD, colours=["blue", "yellow", "red"]),
    bg.Rounds(Indigo(), 2),
    bg.Rounds(Zauberlehrling(), 3),
]
any_game = st.sampled_from(RULESETS).flatmap(testing.games)
indigo_game = st.sampled_from(INDIGOS).flatmap(testing.games)


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULESETS, ids=range(len(RULESETS)))
def test_the_kit_passes(rules):
    testing.check_ruleset(rules, games=2)


@given(any_game)
def test_every_listed_action_applies_and_every_other_is_refused(game):
    rules = game.rules.rules if isinstance(game.rules, bg.Rounds) else game.rules
    listed, accepted = set(game.legal_actions()), set()
    for action in (*rules.all_actions(), *rules.all_chance_results()):
        assert game.rules.parse_action(f"  {str(action).upper()} ") == action
        try:
            game.rules.apply(game.state, action)
            accepted.add(action)
        except bg.IllegalActionError as error:
            refusal = error.refusal
            assert game.why_not(action) == refusal
    assert accepted == listed


@given(any_game, st.randoms(use_true_random=False))
def test_undo_restores_everything(game, rng):
    def snapshot():
        return game.state, game.history, game.log(0), game.text(0), game.legal_actions()

    before = snapshot()
    if not game.is_over:
        game.play(rng.choice(game.legal_actions()))
        assert game.log(0)[: len(before[2])] == before[2]
        game.undo()
    assert snapshot() == before


@given(any_game)
def test_a_game_is_drawn_pickled_and_copied_at_any_step(game):
    for seat in (None, 0):
        assert ElementTree.fromstring(game.svg(seat)).tag.endswith("svg")
        assert json.loads(json.dumps(bg.to_json(game.view(seat))))["seat"] == seat
        assert game.text(seat) == str(game.view(seat))
    assert all(str(event).endswith(".") for event in game.log(0))
    for twin in (pickle.loads(pickle.dumps(game)), copy.deepcopy(game), copy.copy(game)):
        assert (twin.state, hash(twin.state)) == (game.state, hash(game.state))
        assert bg.dumps(twin) == bg.dumps(game)
        assert play_on(twin).is_over


@given(indigo_game)
def test_gems_and_tiles_are_conserved(game):
    state, log = game.state, game.log(None)
    gems = Counter(state.centre) + Counter(waiting.gem for waiting in state.gems)
    gems.update(event.gem for event in log if isinstance(event, GemWon))
    gems.update(gem for event in log if isinstance(event, GemsMet) for gem in event.gems)
    assert gems == {Gem.AMBER: 6, Gem.EMERALD: 5, Gem.SAPPHIRE: 1}
    for seat, won in enumerate(state.won):
        assert sorted(e.gem for e in log if isinstance(e, GemWon) and seat in e.seats) == list(won)
    laid = [tile.shape for tile in state.layout.values() if len(tile.routes) == 3]
    held = [tile for hand in state.hands for tile in hand]
    assert state.bag.plus(*laid, *held) == game.rules.initial_state().bag


@pytest.mark.parametrize("rounds", [1, 2])
def test_swapping_the_hidden_tile_changes_nothing_that_another_seat_gets(rounds):
    def outputs(hidden, seat):
        game = bg.new_game("indigo", manual_chance=True, rounds=rounds)
        for text in ("draw 02-14-35", f"draw {hidden}", "e4 02-14-35", "draw 01-23-45"):
            game.play(text)
        view = game.view(seat)
        own = view.current if rounds > 1 else view
        refusals = [game.why_not(f"c5 {tile}", seat=seat) for tile in ("03-14-25", "01-25-34")]
        pictures = game.text(seat), game.svg(seat), own.rules.encode(own)
        return view, repr(view), bg.to_json(view), bg.to_json(game.log(seat)), refusals, pictures

    for seat in (0, None):
        assert outputs("03-14-25", seat) == outputs("01-25-34", seat)
    assert outputs("03-14-25", 1) != outputs("01-25-34", 1)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("rounds", [1, 2])
def test_nothing_leads_from_a_turn_to_a_state_a_game_or_the_seed(name, rounds):
    game = play_on(bg.new_game(name, seed="a secret seed", rounds=rounds), 5)
    reached, ids = [game.turn(Random(1))], set()
    for thing in reached:
        assert not isinstance(thing, bg.State | bg.Game)
        assert thing is not game.seed
        if id(thing) not in ids and not isinstance(thing, type | types.FunctionType):
            ids.add(id(thing))
            reached += gc.get_referents(thing)
    assert len(ids) > 100


def test_the_unseen_tiles_do_not_tell_which_is_in_the_hand():
    state = bg.Game(Indigo(), seed=1).state
    one, other = map(bg.PathTile.parse, ("01-23-45", "03-14-25"))
    swapped = (
        state.with_hand(1, [a]).with_bag(bg.Bag([b])) for a, b in ((one, other), (other, one))
    )
    assert len({repr(state.rules.view(each, 0)) for each in swapped}) == 1


def test_sampled_hands_vary_and_never_hold_a_tile_that_has_run_out():
    game = bg.Game(Indigo(players=4, hand_size=2), manual_chance=True)
    for text in ["draw 03-14-25"] * 5 + ["draw 01-24-35"] * 3:
        game.play(text)
    rng, straights = Random(1), bg.PathTile.parse("03-14-25")
    samples = [game.rules.sample_state(game.view(0), rng) for _ in range(300)]
    assert len({sample.hands[1] for sample in samples}) > 10
    for sample in samples:
        assert sample.hands[0] == (straights, straights)
        assert sample.bag.plus(*sum(sample.hands, ())).count(straights) == 6


@pytest.mark.parametrize("name", GAMES)
def test_names_stay_text_in_pictures(name):
    game = bg.new_game(name, seed=1, names=['<script>&"', "\x1b[2J\n李"])
    svg = ElementTree.fromstring(play_on(game).svg(0))
    assert {'<script>&"', "\\x1b[2J\\n李"} <= {element.text for element in svg}
    assert not [element for element in svg.iter() if "script" in element.tag]
    assert "\x1b" not in game.text(0)
    assert "\\x1b[2J\\n李" in game.text(0)


@pytest.mark.parametrize("board", [Board(), ODD_BOARD, Indigo().board])
def test_boards_show_themselves_in_a_notebook(board):
    assert len(ElementTree.fromstring(board._repr_svg_())) > 50


@pytest.mark.parametrize("name", GAMES)
def test_the_text_picture_fits_a_terminal(name):
    game = play_on(bg.new_game(name, players=4, seed=1), 20)
    assert max(map(len, game.text(0).split("\n"))) <= 80


@pytest.mark.parametrize("name", GAMES)
@given(
    text=st.text()
    | st.from_regex(r"(draw|gnome|die|red|[a-z]\d+)[ ,]*[-\d ,.]*", fullmatch=True)
    | st.sampled_from(["die " + "9" * 5000, "e4 " + "0-" * 400, "\ud800"])
)
def test_any_text_is_played_or_refused_with_our_error(name, text):
    game = bg.new_game(name, seed=1, manual_chance=len(text) % 2 == 0)
    refusal = game.why_not(text)
    if refusal is None:
        game.play(text)
    else:
        with pytest.raises(bg.IllegalActionError):
            game.play(text)
    assert game.revision == (refusal is None)
