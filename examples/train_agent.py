"""Train a small agent to play the gallery's Reversi through PettingZoo, with NumPy alone.

Install the gallery and the ``pettingzoo`` extra, then run: python examples/train_agent.py
"""

import numpy as np

from boardgames_core.adapters.pettingzoo import Env, env
from boardgames_gallery.reversi import Reversi

Choice = tuple[np.ndarray, np.ndarray, int]


class Agent:
    """A linear policy over the legal actions, which learns by REINFORCE."""

    def __init__(self, table: Env) -> None:
        inputs = table.observation_space("player_0")["observation"].shape[0]
        self.weights = np.zeros((len(table.actions), inputs))
        self.biases = np.zeros(len(table.actions))
        self.usual_reward = 0.0

    def odds(self, seen: dict[str, np.ndarray]) -> np.ndarray:
        logits = self.weights @ seen["observation"] + self.biases
        logits[seen["action_mask"] == 0] = -np.inf
        odds = np.exp(logits - logits.max())
        return odds / odds.sum()

    def learn(self, choices: list[Choice], reward: float) -> None:
        """Make a game's choices likelier if it went better than usual, and rarer if not."""
        surprise = reward - self.usual_reward
        self.usual_reward += 0.02 * surprise
        for observation, odds, action in choices:
            step = surprise * ((np.arange(len(odds)) == action) - odds)
            self.biases += 0.1 * step
            self.weights += 0.001 * np.outer(step, observation)


def play(table: Env, agent: Agent, rng: np.random.Generator) -> tuple[list[Choice], float]:
    """Play one game from either seat against random moves, and return the choices and reward."""
    table.reset(seed=int(rng.integers(2**31)))
    me, choices, rewards = rng.choice(table.agents), [], {}
    for name in table.agent_iter():
        seen, rewards[name], terminated, truncated, _ = table.last()
        if terminated or truncated:
            action = None
        elif name == me:
            odds = agent.odds(seen)
            action = rng.choice(len(odds), p=odds)
            choices.append((seen["observation"], odds, action))
        else:
            action = rng.choice(np.flatnonzero(seen["action_mask"]))
        table.step(action)
    return choices, rewards[me]


def win_shares(training: int = 1500, trial: int = 400) -> tuple[float, float]:
    """Return the agent's share of the wins before its training, and after."""
    table, rng = env(Reversi()), np.random.default_rng(1)
    agent = Agent(table)

    def share() -> float:
        return sum(play(table, agent, rng)[1] + 1 for _ in range(trial)) / (2 * trial)

    before = share()
    for _ in range(training):
        agent.learn(*play(table, agent, rng))
    return before, share()


if __name__ == "__main__":
    print(
        "Against random moves it wins {:.0%} untrained, and {:.0%} trained.".format(*win_shares())
    )
