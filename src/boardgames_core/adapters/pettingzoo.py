"""A ruleset as a PettingZoo AEC environment. It needs the ``pettingzoo`` extra."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from ..drawing._text import ASCII_LINES
from ..engine import Action, Game, Rounds, Ruleset, State, View
from ..engine._door import capped_game, seed_text
from ..errors import IllegalActionError, OptionError, Refusal, UnknownNameError
from ._rewards import ByScore
from ._spaces import Spaces, missing_extra

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.env_logger import EnvLogger
except ImportError as error:
    raise missing_extra("pettingzoo", error) from None

__all__ = ["Env", "env"]

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

_RENDER_MODES = ("human", "ansi")
_SET_BY_RESET = {
    *("agents", "num_agents", "agent_selection"),
    *("rewards", "terminations", "truncations", "infos"),
}


def env(
    rules: Ruleset[S, V],
    *,
    render_mode: str | None = None,
    max_actions: int | None = None,
    rewards: ByScore | None = None,
) -> Env:
    """Return an environment with the agents ``player_0``, ``player_1`` and so on.

    A seat that is out of the game is terminated at once. If its whole team is out, it is paid a
    loss and is the next to step. If its reward is still open, because a partner plays on or it is
    paid by score, its last step comes at the end. In a match it stays, since it is out of one round
    only.

    :param rules: a ruleset with an :class:`~boardgames_core.engine.Encoding`, or rounds of one.
    :param render_mode: ``"human"`` prints the position, and ``"ansi"`` returns it as text.
    :param max_actions: a game is truncated at this many, chance included. The default is 10,000
        for each round.
    :param rewards: pay by the scores. By default a seat is paid for its team's share of the win.
    :raises OptionError: if the game has no encoding, or breaks its own ``encoding_bounds``.
    :raises HouseRuleError: naming a rule that lacks ``all_actions`` or ``memory_shape``.
    :raises UnknownNameError: for another render mode.

    >>> from boardgames_core import new_ruleset
    >>> table = env(new_ruleset("zauberlehrling"))
    >>> table.reset(seed=1)
    >>> [str(table.actions[n]) for n in table.last()[0]["action_mask"].nonzero()[0]]
    ['roll']
    """
    if render_mode not in (None, *_RENDER_MODES):
        raise UnknownNameError.among("render mode", render_mode, _RENDER_MODES)
    return Env(Spaces(rules, max_actions, rewards), render_mode)


class _NotResetError(IllegalActionError, AssertionError):
    """The library's own error, and also the one that PettingZoo's environments raise."""


class Env(AECEnv):
    """What :func:`env` returns: a PettingZoo ``AECEnv``, with its game and its actions.

    Until the first :meth:`reset`, the methods that need a game raise an ``IllegalActionError`` that
    is an ``AssertionError`` too, and ``last()``, ``agents`` and the like raise ``AttributeError``.
    """

    state_space: spaces.Box
    """The space of :meth:`state`."""

    def __init__(self, fixed: Spaces, render_mode: str | None) -> None:
        super().__init__()
        self._spaces = fixed
        self._seeds: Random | None = None  # until a seed is given, so that copies deal differently
        self._game: Game[State, View] | None = None
        self.metadata = {
            "name": f"{fixed.rules.name}_v0",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        players, count = fixed.rules.players, len(fixed.choices.actions)
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self.action_spaces: dict[str, spaces.Discrete[np.int64]] = {
            agent: spaces.Discrete(count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(fixed.low, fixed.high),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }
        self.state_space = spaces.Box(np.tile(fixed.low, players), np.tile(fixed.high, players))

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name in _SET_BY_RESET:
                raise AttributeError(f"{name} cannot be accessed before reset")
            return object.__getattribute__(self, name)

    @property
    def actions(self) -> tuple[Action, ...]:
        """The action that each number stands for."""
        return self._spaces.choices.actions

    @property
    def game(self) -> Game[State, View]:
        """The game in progress, to save or to draw. It holds the secrets."""
        return self._started("game")

    def _started(self, wanted: str) -> Game[State, View]:
        if self._game is None:
            message = f"reset() needs to be called before {wanted}"
            raise _NotResetError(Refusal("not-started", message))
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        """Return the space of an agent's ``observation`` and ``action_mask``.

        :param agent: a name such as ``"player_0"``.
        """
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        """Return the space of an agent's actions.

        :param agent: a name such as ``"player_0"``.
        """
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> None:
        """Start a game.

        :param seed: gives the same deal as in ``Game``, and fixes later resets too. If none
            was ever given, each game is a new one, in a copy of the environment as well.
        :param options: ignored.
        """
        if seed is not None:
            self._seeds = Random(seed_text(seed))
        elif self._seeds is not None:
            seed = self._seeds.getrandbits(128)
        self._game = capped_game(self._spaces.rules, seed, self._spaces.max_actions)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._leaving: list[str] = []  # who has been paid, and has yet to step with None
        self._settle_up(self._game)
        self._select(self._game)

    def agent_iter(self, max_iter: int = 2**63) -> Iterable[str]:
        """Return the agents in the order that they must step, until none is left.

        :param max_iter: stop after this many.
        """
        self._started("agent_iter()")
        agents: Iterable[str] = super().agent_iter(max_iter)
        return agents

    def step(self, action: int | np.integer | None) -> None:
        """Play an action, and then chance. Once every agent has left, it only logs a warning.

        :param action: its number in :attr:`actions`. A finished agent passes ``None``, and leaves.
        :raises IllegalActionError: if it is not legal. The environment is then as it was.
        """
        game = self._started("step")
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
            return
        if (agent := self.agent_selection) in self._leaving:
            self._was_dead_step(action)
            self._leaving.remove(agent)
        else:
            game.play(self._spaces.choices.action(action))
            self._settle_up(game)
            if self.render_mode == "human":
                self.render()
        self._select(game)

    def _settle_up(self, game: Game[State, View]) -> None:
        """End the game for those agents whose game is over, and pay those whose reward is known."""
        payment, seats = self._spaces.payment, self._seats
        if (outcome := game.outcome) is not None:
            paid = payment.rewards(outcome)
            self._let_go({agent: paid[seats[agent]] for agent in self.agents})
        elif game.action_count >= self._spaces.max_actions:
            self.truncations = {agent: not self.terminations[agent] for agent in self.agents}
            self._leaving = self.agents.copy()
        # A seat that is out of one round of a match plays the next. PettingZoo wants every agent
        # there after a reset, so one that the deal puts out is told after the first move.
        elif game.revision and not isinstance(game.rules, Rounds) and game.state.seats_out:
            out = game.state.seats_out
            if game.to_move in out:
                raise OptionError(f"{game.rules.name} asks seat {game.to_move}, which is out")
            gone = {a: payment.on_leaving(seats[a], out) for a in self.agents if seats[a] in out}
            self.terminations |= dict.fromkeys(gone, True)
            self._let_go({agent: reward for agent, reward in gone.items() if reward is not None})

    def _let_go(self, rewards: dict[str, float]) -> None:
        self.rewards |= rewards
        self.terminations |= dict.fromkeys(rewards, True)
        self._accumulate_rewards()
        self._leaving = [*rewards]

    def _select(self, game: Game[State, View]) -> None:
        """Give the turn to the seat to move, once those who are leaving have left."""
        mover = self.possible_agents[game.to_move]
        is_first = mover in self._leaving or not self._leaving
        self.agent_selection: str = mover if is_first else self._leaving[0]

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """Return an agent's view as numbers, and its legal actions if it is to move.

        :param agent: a name such as ``"player_0"``.
        :raises HouseRuleError: naming a rule whose memory is undeclared, or does not fit its shape.
        """
        game, fixed = self._started("observe"), self._spaces
        seat, mask = self.possible_agents.index(agent), bytearray(len(fixed.choices.actions))
        view = game.view(seat)
        if seat == view.to_move and game.action_count < fixed.max_actions:
            for number in fixed.choices.numbers(fixed.rules.legal_actions(game.state)):
                mask[number] = 1
        return {"observation": fixed.observe(view), "action_mask": np.frombuffer(mask, np.int8)}

    def state(self) -> np.ndarray:
        """Return every agent's observation, end to end, for a critic that may see all hands."""
        game = self._started("state")
        seats = range(game.rules.players)
        return np.concatenate([self._spaces.observe(game.view(seat)) for seat in seats])

    def render(self) -> str | None:
        """Print or return a spectator's text picture, as the render mode says."""
        if self.render_mode is None:
            return None
        text = self._started("render").text(None)
        if self.render_mode == "ansi":
            return text
        encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
        if text.encode(encoding, "replace").decode(encoding) != text:
            text = text.translate(ASCII_LINES).encode(encoding, "replace").decode(encoding)
        print(text)
        return None

    def close(self) -> None:
        """Do nothing: there is nothing to release."""
