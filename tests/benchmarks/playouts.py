"""Random playouts through the public, checked loop, beside python-chess in the same run.

Run with ``python -m tests.benchmarks.playouts``. Contestants take turns in short slices of CPU
time, so that a change in the machine's load falls on all of them. A ratio is taken within each
round of slices, and each figure is the median round. A first round, not counted, fills the caches.
"""

import statistics
import time
from random import Random

import boardgames_core as bg


def playout(rules, rng):
    """Play one game, and return how many actions players chose and how many chance did."""
    chosen = by_chance = 0
    state = rules.initial_state(first=0)
    while rules.outcome(state) is None:
        odds = rules.chance(state)
        if odds:
            action = odds.sample(rng)
            by_chance += 1
        else:
            action = rng.choice(rules.legal_actions(state))
            chosen += 1
        state = rules.apply(state, action)
    return chosen, by_chance


def placements(rules):
    return lambda rng: playout(rules, rng)[0]


def steps(rules):
    return lambda rng: sum(playout(rules, rng))


def chess_moves(rng):
    """python-chess at its fastest: it lists the moves and pushes one, and looks for no draw.

    A game stops at 200 moves, since one with no draws could go on for ever.
    """
    import chess

    board = chess.Board()
    while board.ply() < 200 and (moves := list(board.legal_moves)):
        board.push(rng.choice(moves))
    return board.ply()


def race(contestants, slices=15, seconds=0.25):
    """Return the units of work a second, slice by slice, for each ``name: play_one_game(rng)``."""
    rates = {name: [] for name in contestants}
    rngs = {name: Random(1) for name in contestants}
    for length in (4 * seconds, *[seconds] * slices):
        for name, play in contestants.items():
            done, start = 0, time.process_time()
            while (spent := time.process_time() - start) < length:
                done += play(rngs[name])
            rates[name].append(done / spent)
    return {name: own[1:] for name, own in rates.items()}


def show(rates, peer):
    for name, own in rates.items():
        ratio = statistics.median(a / b for a, b in zip(own, rates[peer], strict=True))
        print(f"{name:<48}{statistics.median(own):>12,.0f} a second{ratio:>8.2f} x")


if __name__ == "__main__":
    contestants = {"python-chess, moves": chess_moves}
    for players in (2, 4):
        indigo = bg.new_ruleset("indigo", players=players)
        race_game = bg.new_ruleset("zauberlehrling", players=players)
        contestants[f"Indigo, {players} players, placements"] = placements(indigo)
        contestants[f"Zauberlehrling, {players} players, steps"] = steps(race_game)
    show(race(contestants), "python-chess, moves")
