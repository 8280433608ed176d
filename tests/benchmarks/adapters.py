"""Our environment beside PettingZoo's own, and our playouts beside OpenSpiel's C++ games.

Run with ``python -m tests.benchmarks.adapters``.
"""

import numpy as np
import pyspiel
from pettingzoo.classic.connect_four import connect_four

import boardgames_core as bg
from boardgames_core.adapters import openspiel, pettingzoo
from tests.benchmarks.playouts import race, show, steps
from tests.support.playing import GAMES


def environment_steps(environment):
    def play(rng):
        count = 0
        environment.reset(seed=rng.getrandbits(31))
        for _ in environment.agent_iter():
            observation, _, terminated, truncated, _ = environment.last()
            over = terminated or truncated
            environment.step(
                None if over else rng.choice(np.flatnonzero(observation["action_mask"]))
            )
            count += not over
        return count

    return play


def spiel_steps(game):
    def play(rng):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        return len(state.history())

    return play


if __name__ == "__main__":
    ours = {name: bg.new_ruleset(name) for name in GAMES}
    environments = {"connect_four": connect_four.env()}
    environments.update({name: pettingzoo.env(rules) for name, rules in ours.items()})
    print("PettingZoo: players' steps, each with its observation")
    show(race({name: environment_steps(env) for name, env in environments.items()}), "connect_four")
    games = {name: spiel_steps(pyspiel.load_game(name)) for name in ("hex", "backgammon")}
    for name, rules in ours.items():
        games[name] = steps(rules)
        games[f"{name} through the adapter"] = spiel_steps(openspiel.game(rules))
    print("OpenSpiel: steps, chance included, driven from Python")
    rates = race(games)
    show(rates, "hex")
    print("OpenSpiel: the same, beside our own loop")
    for name in ours:
        show({each: rates[each] for each in rates if each.startswith(name)}, name)
