"""OpenSpiel's CFR on the gallery's Leduc poker, beside the same solver on OpenSpiel's own.

Install the gallery and the ``openspiel`` extra, then run: python examples/leduc_cfr.py
"""

from collections.abc import Iterator

import pyspiel
from open_spiel.python.algorithms import cfr, exploitability

from boardgames_core.adapters import ByScore, openspiel
from boardgames_gallery.leduc import Leduc


def our_leduc() -> pyspiel.Game:
    """Return the game, paid in chips. Nobody can stake more than 13."""
    return openspiel.game(Leduc(), rewards=ByScore(-13, 13, total=0))


def exploitabilities(game: pyspiel.Game, after: list[int]) -> Iterator[float]:
    """Yield the chips a hand that a perfect opponent would win, after so many iterations."""
    solver = cfr.CFRSolver(game)
    for iteration in range(1, max(after) + 1):
        solver.evaluate_and_update_policy()
        if iteration in after:
            yield exploitability.exploitability(game, solver.average_policy())


if __name__ == "__main__":
    after = [1, 2, 4, 8]
    ours = exploitabilities(our_leduc(), after)
    theirs = exploitabilities(pyspiel.load_game("leduc_poker"), after)
    print("iterations   leduc  leduc_poker")
    for row in zip(after, ours, theirs, strict=True):
        print("{:>10}{:>8.4f}{:>13.4f}".format(*row))
