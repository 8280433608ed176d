"""What games share cannot be changed, and play never depends on what ran before."""

import ast
import graphlib
import itertools
import pickle
from pathlib import Path

import attrs
import numpy as np
import pytest

import boardgames_core as bg
from boardgames_core.games import indigo, zauberlehrling
from boardgames_core.games.zauberlehrling import Board, Lane, Pearl, Zauberlehrling
from tests.support.playing import GAMES, after, legal, play_on
from tests.support.zauberlehrling import chase, position


def public_parts(value, seen):
    """Give everything that public attributes and items lead to."""
    if id(value) in seen or isinstance(value, str | int | float | type | None) or callable(value):
        return
    seen[id(value)] = value
    yield value
    names = [] if isinstance(value, dict) else [name for name in dir(value) if name[0] != "_"]
    items = value if isinstance(value, tuple) else ()
    for part in (*(getattr(value, name) for name in names), *items):
        yield from public_parts(part, seen)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_that_a_game_hands_out_can_be_changed(name):
    game = play_on(bg.new_game(name, seed=1), 9)
    unspoilt = play_on(game.at(len(game.history)), seed=5).history
    parts = list(public_parts((game.state, game.view(0), game.history, game.log(0)), {}))
    assert any(part is game.rules.board for part in parts)
    for part in parts:
        if isinstance(part, list | dict | set):
            part.clear()  # it must be a copy
        for attribute in (each for each in dir(part) if each[0] != "_"):
            with pytest.raises(AttributeError):
                setattr(part, attribute, getattr(part, attribute))
    assert play_on(game, seed=5).history == unspoilt


def test_indigos_board_is_frozen_and_stays_one_object():
    board = indigo.Indigo().board
    with pytest.raises(AttributeError):
        board.centre = "a5"
    with pytest.raises(AttributeError):
        del board.gates
    assert pickle.loads(pickle.dumps(board)) is board is indigo.Indigo(players=3).board


@pytest.mark.parametrize("name", GAMES)
def test_changing_a_returned_list_changes_no_later_answer(name):
    game = play_on(bg.new_game(name, seed=1), 9)
    rules, state = game.rules, game.state
    questions = (
        lambda: rules.legal_actions(state),
        lambda: rules.evaluate(state),
        lambda: rules.encode(game.view(0)),
        rules.all_actions,
        rules.all_chance_results,
    )
    for ask in questions:
        answer = ask()
        copy = list(answer)
        if isinstance(answer, list):
            answer.clear()
        assert list(ask()) == copy != []


@attrs.frozen(kw_only=True)
class Faces(zauberlehrling.ZauberlehrlingRule):
    name = "faces"
    faces: tuple[int | float, ...]

    def dice(self, dice, state):
        return bg.Die(self.faces) * 1


def test_dice_keep_their_own_order_after_a_game_with_equal_dice():
    for faces in itertools.permutations((1, 2, 3)):
        state = after(position(0, 0, holder=0, rules=[Faces(faces=faces)]), "roll")
        assert legal(state) == [f"die {face}" for face in faces]
    with pytest.raises(bg.OptionError, match="whole number"):
        Zauberlehrling(house_rules=[Faces(faces=(1.0, 2.0, 3.0))])


def test_pearls_keep_their_own_order_after_a_game_with_an_equal_bag():
    def results(bag):
        @attrs.frozen(kw_only=True)
        class Pearls(zauberlehrling.ZauberlehrlingRule):
            name = "pearls"

            def pearls(self, pearls):
                return bag

        return legal(after(position(4, 0, holder=1, rules=[Pearls()]), "roll", "die 3"))

    assert results(bg.Bag({Pearl.RED: 1, Pearl.WHITE: 3})) == ["red none", "red 0"]
    assert results(bg.Bag({"red": 1, Pearl.WHITE: 3})) == ["red 0", "red none"]


def test_the_gnomes_moves_follow_a_rule_that_changes_its_mind():
    @attrs.frozen(kw_only=True)
    class FreeAtFirst(zauberlehrling.ZauberlehrlingRule):
        name = "free-at-first"

        def gnome_chases(self, chases, state):
            return state.turn > 0

    state = chase((1, 10), 12, 1, rules=[FreeAtFirst()])
    assert legal(state) == ["gnome 1,11", "gnome 1,9"]
    later = state.with_turn_ended(0).with_phase("gnome-roll")
    assert legal(after(later, "roll", "die 1")) == ["gnome 1,11"]


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: indigo.Board(1), "from 2 to 12"),
        (lambda: indigo.Board(13), "from 2 to 12"),
        (lambda: Lane(24, range(10**12)), "at most 5000"),
        (lambda: Board(tracks=itertools.repeat(Lane(5))), "at most 5000"),
        (lambda: Board(beside=[(0, 1)] * 51), "from 0 to 50"),
        (lambda: Board(beside=[itertools.count()]), "at most 5000"),
        (lambda: Board(links=[((0, 1), (1, 2))] * 5001), "at most 5000"),
    ],
)
def test_a_board_past_its_limits_is_refused_when_it_is_built(build, cause):
    with pytest.raises(bg.OptionError, match=cause):
        build()


def test_a_board_of_numpy_numbers_is_saved_like_any_other():
    lanes = [Lane(finish) for finish in np.array([9, 9])]
    board = Board(tracks=lanes, beside=np.array([[0, 1]]), links=np.array([[[0, 1], [1, 5]]]))
    assert board.dumps() == Board(tracks=[Lane(9)] * 2, links=[((0, 1), (1, 5))]).dumps()


@pytest.mark.parametrize("game", [indigo, zauberlehrling])
def test_a_games_imports_go_one_way_however_late_they_are_made(game):
    imports = {}
    for path in Path(game.__file__).parent.glob("_[a-z]*.py"):
        nodes = ast.walk(ast.parse(path.read_text("utf-8")))
        own = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.level]
        imports[path.stem] = {node.module or name.name for node in own for name in node.names}
    order = list(graphlib.TopologicalSorter(imports).static_order())
    assert order.index("_board") < order.index("_state") < order.index("_ruleset")
