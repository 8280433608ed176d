"""A ruleset as a PettingZoo AEC environment. It needs the ``pettingzoo`` extra."""

from __future__ import annotations

from random import Random
from typing import Any, TypeVar

from ..engine import Action, Game, Ruleset, State, View
from ..engine._door import seed_text
from ..errors import IllegalActionError, Refusal, UnknownNameError
from ._spaces import Spaces, missing_extra, rewards

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
except ImportError as error:
    raise missing_extra("pettingzoo", error) from None

__all__ = ["Env", "env"]

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

# A house rule's numbers have no stated range, and a space must have a finite one.
_BOUND = 1e9
_RENDER_MODES = ("human", "ansi")


def env(
    rules: Ruleset[S, V], *, render_mode: str | None = None, max_actions: int | None = None
) -> Env:
    """Return an environment with the agents ``player_0``, ``player_1`` and so on.

    :param render_mode: ``"human"`` prints the position, and ``"ansi"`` returns it as text.
    :param max_actions: a game is truncated at this many, by default 10,000 for each round.
    :raises OptionError: if the game has no encoding.
    :raises HouseRuleError: naming a rule that lacks ``all_actions`` or ``encode``.
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise UnknownNameError.among("render mode", render_mode, _RENDER_MODES)
    return Env(Spaces(rules, max_actions), render_mode)


class Env(AECEnv):
    """What :func:`env` returns: a PettingZoo ``AECEnv``, with its game and its actions."""

    def __init__(self, fixed: Spaces, render_mode: str | None) -> None:
        super().__init__()
        self._spaces = fixed
        self._seeds = Random()
        self._game: Game[State, View] | None = None
        self.metadata = {
            "name": f"{fixed.rules.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(fixed.rules.players)]
        count = len(fixed.choices.actions)
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-_BOUND, _BOUND, (fixed.size,), np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action that each number stands for."""
        return self._spaces.choices.actions

    @property
    def game(self) -> Game[State, View]:
        """The game in progress, to save or to draw. It holds the secrets."""
        if self._game is None:
            raise IllegalActionError(Refusal("not-started", "call reset() first"))
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's ``observation`` and ``action_mask``."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """Return the space of an agent's actions."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Start a game. A seed gives the same deal as in ``Game``, and fixes later resets too."""
        if seed is not None:
            self._seeds = Random(seed_text(seed))
        self._game = Game(
            self._spaces.rules, seed=self._seeds.getrandbits(128) if seed is None else seed
        )
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._pass_on()

    def step(self, action: int | np.integer | None) -> None:
        """Play an action by its number, and then chance. A finished agent passes ``None``.

        :raises IllegalActionError: if it is not legal. The environment is then as it was.
        """
        game, agent = self.game, self.agent_selection
        if self.terminations.get(agent) or self.truncations.get(agent):
            self._was_dead_step(action)
            return
        game.play(self._spaces.choices.action(action))
        if len(game._actions) >= self._spaces.max_actions and not game.is_over:
            self.truncations = dict.fromkeys(self.agents, True)
        self._pass_on()
        if self.render_mode == "human":
            self.render()

    def _pass_on(self) -> None:
        self.agent_selection: str = self.possible_agents[self.game.to_move]
        if (outcome := self.game.outcome) is not None:
            self.rewards = dict(zip(self.agents, rewards(outcome, len(self.agents)), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """Return an agent's view as numbers, and its legal actions if it is to move."""
        seat, choices = self.possible_agents.index(agent), self._spaces.choices
        mask = np.zeros(len(choices.actions), np.int8)
        if seat == self.game.to_move:
            mask[[choices.number(action) for action in self.game.legal_actions()]] = 1
        numbers = np.array(self._spaces.encode(self.game.view(seat)), np.float32)
        return {"observation": numbers, "action_mask": mask}

    def render(self) -> str | None:
        """Print or return a spectator's text picture, as the render mode says."""
        if self.render_mode == "human":
            print(self.game.text(None))
        return self.game.text(None) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """Do nothing: there is nothing to release."""
