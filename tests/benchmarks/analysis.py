"""The speed-up from more processes, and how often ``compare`` finds what is not there.

Run with ``python -m tests.benchmarks.analysis``. It takes some minutes.
"""

import os
import time
from concurrent.futures import ProcessPoolExecutor

import boardgames_core as bg
from tests.playing import GAMES

RUNS, GAMES_A_RUN = 500, 50


def seconds(executor):
    start = time.perf_counter()
    bg.simulate(bg.new_ruleset("indigo"), "greedy", games=300, seed=1, executor=executor)
    return time.perf_counter() - start


def finds_something(name, run):
    rules = bg.new_ruleset(name)
    seeds = {"seed": f"a{run}", "other_seed": f"b{run}"}
    return bool(bg.compare(rules, rules, games=GAMES_A_RUN, **seeds).findings)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        ratios = sorted(seconds(None) / seconds(pool) for _ in range(3))
        print(f"{os.cpu_count()} processes: {ratios[1]:.2f} x the speed of one", flush=True)
        for name in GAMES:
            found = sum(pool.map(finds_something, [name] * RUNS, range(RUNS)))
            print(f"{name} differs from itself in {found} of {RUNS} runs ({found / RUNS:.1%})")
