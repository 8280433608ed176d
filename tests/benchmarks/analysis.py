"""The speed-up from more processes, and how often ``compare`` finds what is not there.

Run with ``python -m tests.benchmarks.analysis``. It takes some minutes.
"""

import os
import statistics
import time
from concurrent.futures import ProcessPoolExecutor

import boardgames_core as bg
from tests.support.playing import GAMES

RUNS, GAMES_A_RUN = 200, 50


def study(executor):
    bg.simulate(bg.new_ruleset("indigo"), "greedy", games=200, seed=1, executor=executor)


def spin(count):
    return sum(number % 7 for number in range(count))


def bare_loop(executor):
    """Work with nothing to send, which shows the most that the machine's cores can give."""
    list((executor.map if executor else map)(spin, [2_000_000] * 16 * os.cpu_count()))


def seconds(work, executor):
    start = time.perf_counter()
    work(executor)
    return time.perf_counter() - start


def finds_something(name, run):
    rules = bg.new_ruleset(name)
    seeds = {"seed": f"a{run}", "other_seed": f"b{run}"}
    return bool(bg.compare(rules, rules, games=GAMES_A_RUN, **seeds).findings)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        for work in (study, bare_loop):
            ratio = statistics.median(seconds(work, None) / seconds(work, pool) for _ in range(5))
            print(f"{work.__name__}: {ratio:.2f} x with {os.cpu_count()} processes", flush=True)
        for name in GAMES:
            found = sum(pool.map(finds_something, [name] * RUNS, range(RUNS)))
            print(f"{name} differs from itself in {found} of {RUNS} runs ({found / RUNS:.1%})")
