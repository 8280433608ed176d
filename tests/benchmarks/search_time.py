"""The CPU time that ``search`` takes for a move, at its default budget.

Run with ``python -m tests.benchmarks.search_time``. Give it the ``src`` folder of another release
to get the ratio to that one, from rounds in which the two take turns.
"""

import statistics
import sys
import time
from random import Random

import boardgames_core as bg
from tests.support.playing import GAMES, ROOT, python

ROUNDS, MOVES = 5, 18


def seconds_a_move(name):
    game, rng, turns = bg.new_game(name, seed=1), Random(1), []
    while not game.is_over:
        if len(game.legal_actions()) > 1:
            turns.append(game.turn(Random(1)))
        game.play(rng.choice(game.legal_actions()))
    turns, bot = turns[:: len(turns) // MOVES or 1], bg.new_bot("search")
    start = time.process_time()
    for turn in turns:
        bot(turn)
    return (time.process_time() - start) / len(turns)


def in_release(source, name):
    script = f"from tests.benchmarks.search_time import *; print(seconds_a_move({name!r}))"
    return float(python("-c", script, cwd=ROOT, PYTHONPATH=str(source)).stdout)


if __name__ == "__main__":
    for name in GAMES:
        sources = ROOT / "src", *sys.argv[1:2]
        rounds = [[in_release(source, name) for source in sources] for _ in range(ROUNDS)]
        line = f"{name}: {statistics.median(times[0] for times in rounds):.3f} s a move"
        if len(sources) == 2:
            ratio = statistics.median(ours / theirs for ours, theirs in rounds)
            line += f", {ratio:.2f} times the other release's"
        print(line, flush=True)
