import copy
import pickle
import tempfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pandas as pd
import pytest

import boardgames_core as bg
from boardgames_core.analysis import _rows
from boardgames_core.bots import GreedyBot, RandomBot, bot_rng
from boardgames_core.games.zauberlehrling import Zauberlehrling
from tests.support.nim import Nim


def test_the_rows_load_into_pandas_and_their_means_are_the_reports():
    measures = {"long": lambda game: game.state.turn if game.state.turn > 12 else None}
    report = bg.simulate(Zauberlehrling(), games=30, seed=1, measures=measures, max_actions=90)
    frame = pd.DataFrame(report.per_game())
    assert list(frame["game"]) == list(range(30))
    assert list(frame["bot 1 (random) seat"][:3]) == [1, 0, 1]
    assert list(frame.columns[frame.isna().any()]) == ["long"]
    for each in report.estimates:
        assert frame[each.measure].mean() == pytest.approx(each.value)


def test_a_rows_seed_plays_its_game_again():
    bots = [GreedyBot(), RandomBot()]
    row = bg.simulate(Zauberlehrling(), bots, games=4).per_game()[3]
    game = bg.Game(Zauberlehrling(), seed=row["seed"])
    rngs = [bot_rng(game.seed, bot) for bot in (0, 1)]
    while not game.is_over:
        bot = int(game.to_move != row["bot 0 (greedy) seat"])
        game.play(bots[bot](game.turn(rngs[bot])))
    assert game.outcome.scores == (row["seat 0 score"], row["seat 1 score"])
    assert len(game.history) == row["actions"]


def test_the_rows_are_the_same_with_an_executor_and_in_a_copy(monkeypatch):
    alone = bg.simulate(Nim(), games=301, seed=1)
    monkeypatch.setattr(_rows, "_MOST_BYTES_IN_MEMORY", 100)
    with ThreadPoolExecutor(2) as pool:
        spread = bg.simulate(Nim(), games=301, seed=1, executor=pool)
    assert len(alone.per_game()) == 301
    for report in (spread, spread, pickle.loads(pickle.dumps(spread)), copy.deepcopy(alone)):
        assert report.per_game() == alone.per_game()


def test_the_memory_of_the_rows_does_not_grow(monkeypatch):
    monkeypatch.setattr(_rows, "_MOST_BYTES_IN_MEMORY", 1000)
    rng, rows, sizes = Random(1), _rows.Rows(), []
    tracemalloc.start()
    for _ in range(3):
        for _ in range(1000):
            rows.add({"x": rng.randbytes(100).hex()})
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[2] - sizes[1] < 10_000  # the rows themselves pack into 100,000
    assert len(list(rows)) == 3000


def test_a_run_without_a_temporary_folder_loses_its_rows_alone(monkeypatch, tmp_path):
    monkeypatch.setattr(_rows, "_MOST_BYTES_IN_MEMORY", 100)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    report = bg.simulate(Nim(), games=201, seed=1)
    assert sum(report.win_share) == pytest.approx(1)
    with pytest.raises(bg.RecordError, match="No such file"):
        report.per_game()


def test_a_measure_called_seed_does_not_hide_the_seed():
    row = bg.simulate(Nim(), games=1, seed=3, measures={"seed": lambda game: 5}).per_game()[0]
    assert (row["seed"], row["measure: seed"]) == ("3/0", 5)


def test_a_comparison_gives_the_games_of_both_rulesets_the_same_columns():
    result = bg.compare(Nim(), Nim(house_rules=[bg.TurnLimit(turns=1)]), games=2, seed=1)
    assert [(row["label"], row["seed"], row["ended: empty"]) for row in result.per_game()] == [
        ("A", "1/0", 1),
        ("A", "1/1", 1),
        ("B", "1/0", 0),
        ("B", "1/1", 0),
    ]
