"""Reachable games and states, for Hypothesis."""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING, TypeVar

from ..engine import Game, Ruleset, State, View
from ..errors import PluginError

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


def random_game(rules: Ruleset[S, V], seed: int, max_actions: int) -> Game[S, V]:
    """Play at random, with chance by its odds, to the end or to a number of actions."""
    game, rng = Game(rules, seed=seed, manual_chance=True), Random(seed)
    for _ in range(max_actions):
        if game.is_over:
            break
        odds = game.chance
        game.play(odds.sample(rng) if odds else rng.choice(game.legal_actions()))
    return game


def games(rules: Ruleset[S, V], *, max_actions: int = 500) -> SearchStrategy[Game[S, V]]:
    """Return a Hypothesis strategy for games at any point from the deal to the end.

    They have ``manual_chance=True``, so that they also rest at chance steps. A failing example
    shrinks toward an earlier point, and its ``history`` shows the way there.

    :raises PluginError: if Hypothesis is not installed.
    """
    try:
        from hypothesis import strategies
    except ImportError:
        raise PluginError(
            'the strategies need Hypothesis: pip install "boardgames-core[testing]"'
        ) from None

    def stopped(seed: int, percent: int) -> Game[S, V]:
        game = random_game(rules, seed, max_actions)
        return game.at(len(game.history) * percent // 100)

    return strategies.builds(stopped, strategies.integers(0, 2**32), strategies.integers(0, 100))


def states(rules: Ruleset[S, V], *, max_actions: int = 500) -> SearchStrategy[S]:
    """Return a Hypothesis strategy for reachable states: those of :func:`games`."""
    return games(rules, max_actions=max_actions).map(lambda game: game.state)
