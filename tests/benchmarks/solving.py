"""``solve`` beside OpenSpiel's Python ``value_iteration``, and how it grows with a game.

Run with ``python -m tests.benchmarks.solving``. It takes about a minute, and needs cvxpy.
"""

import resource
import statistics
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from boardgames_core.analysis import solve
from boardgames_core.games.zauberlehrling import Board, Lane, Zauberlehrling
from tests.support.playing import ROOT

PAIRS = 5
BOARDS = {
    "lanes of 6": Board(tracks=[Lane(6, [3]), Lane(6, [4])]),
    "lanes of 12": Board(tracks=[Lane(12, [5, 9]), Lane(12, [4, 8])]),
    "the default board": Board(),
}


def timed(work):
    start = time.process_time()
    result = work()
    return time.process_time() - start, result


def beside_openspiel():
    sys.path.append(str(ROOT / "examples/gallery"))
    import pyspiel
    from open_spiel.python.algorithms.value_iteration import value_iteration

    from boardgames_gallery.pig import Pig

    game = pyspiel.load_game("pig", {"winscore": 20})

    def theirs(threshold):
        values = value_iteration(game, depth_limit=-1, threshold=threshold, cyclic_game=True)
        return (values[str(game.new_initial_state())] + 1) / 2

    # It stops when a sweep changes little: 1e-9 is like for like, and 1e-6 shows six digits.
    for threshold in (1e-9, 1e-6):
        pairs = [
            (timed(lambda: solve(Pig(target=20)).win_share[0]), timed(lambda: theirs(threshold)))  # noqa: B023
            for _ in range(PAIRS)
        ]
        ratio = statistics.median(other[0] / own[0] for own, other in pairs)
        own, other = map(min, zip(*pairs, strict=True))
        print(
            f"Pig to 20: {own[1]:.9f} in {own[0]:.2f} s; OpenSpiel to {threshold:g}:"
            f" {other[1]:.9f} in {other[0]:.2f} s; {ratio:.1f} times as fast",
            flush=True,
        )


def megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def growth(name):
    before = megabytes()
    seconds, solution = timed(lambda: solve(Zauberlehrling(board=BOARDS[name])))
    count, peak = solution.positions, megabytes()
    return (
        f"Zauberlehrling, {name}: {solution.win_share[0]:.6f} over {count:,} positions in"
        f" {seconds:.1f} s and {peak:.0f} MB; {seconds / count * 1e6:.0f} microseconds and"
        f" {(peak - before) * 2**20 / count:.0f} bytes a position"
    )


if __name__ == "__main__":
    # Each board has a process of its own, since a peak of memory never falls.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for line in pool.map(growth, BOARDS):
            print(line, flush=True)
    beside_openspiel()
