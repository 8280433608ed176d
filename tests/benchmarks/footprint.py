"""Import time, the memory of a state, and how a very long game scales.

Run with ``python -m tests.benchmarks.footprint``.
"""

import compileall
import pickle
import statistics
import sys
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path
from random import Random

import boardgames_core as bg
from tests.support.playing import GAMES, play_on, python
from tests.support.zauberlehrling import endless


def import_times(modules, runs=25):
    """Return the median seconds of each import, in fresh interpreters that take turns."""
    compileall.compile_dir(Path(bg.__file__).parent, quiet=1)  # as pip does when it installs
    # With -S no .pth file runs, and so none imports part of the standard library in advance.
    script = (
        f"import sys, time; sys.path[:] = {sys.path!r}; start = time.perf_counter();"
        " __import__(sys.argv[1]); print(time.perf_counter() - start)"
    )
    rounds = [[float(python("-S", "-c", script, m).stdout) for m in modules] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def bytes_a_state(name):
    """Return what each successor of a state after a player's move adds, when all are kept."""
    rng, steps = Random(1), []
    for seed in range(500):
        game = play_on(bg.new_game(name, seed=seed), 25, seed)
        if not game.is_over:
            steps.append((game.state, rng.choice(game.legal_actions())))
    tracemalloc.start()
    kept = [state.rules.apply(state, action) for state, action in steps]
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / len(kept)


def long_game(actions):
    """Return the seconds to play, to pickle and unpickle, and to undo a game."""
    marks = [time.perf_counter()]
    game = endless(actions)
    marks.append(time.perf_counter())
    pickle.loads(pickle.dumps(game))
    marks.append(time.perf_counter())
    for _ in range(actions):
        game.undo()
    marks.append(time.perf_counter())
    return [later - earlier for earlier, later in pairwise(marks)]


if __name__ == "__main__":
    modules = ["attrs", "boardgames_core", "boardgames_core.games.indigo"]
    times = import_times(modules)
    for module, seconds in zip(modules, times, strict=True):
        print(f"import {module:<32}{seconds * 1000:6.1f} ms{seconds / times[0]:8.2f} x")
    for name in GAMES:
        print(f"one more state of {name}: {bytes_a_state(name):.0f} bytes")
    for actions in (25_000, 50_000, 100_000):
        runs = [long_game(actions) for _ in range(5)]
        play, pickled, undo = map(statistics.median, zip(*runs, strict=True))
        print(f"{actions:,} actions: play {play:.2f} s, pickle {pickled:.2f} s, undo {undo:.2f} s")
