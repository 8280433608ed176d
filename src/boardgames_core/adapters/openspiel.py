"""A ruleset as an OpenSpiel game. It needs the ``openspiel`` extra."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from random import Random
from typing import Any, TypeVar

from ..engine import Ruleset, State, View
from ..engine._door import GAME_OVER, classes_of, read_rules, write_rules
from ..errors import IllegalActionError, OptionError
from ._openspiel_history import History, observation
from ._spaces import Numbering, Spaces, missing_extra, rewards

try:
    import numpy as np
    import pyspiel
except ImportError as error:
    raise missing_extra("openspiel", error) from None

__all__ = ["game"]

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

_DEFAULTS = {"rules": "", "max_actions": 0}
# OpenSpiel rebuilds a game from its parameters, which name rules but cannot carry their classes.
_CLASSES: dict[str, tuple[type, ...]] = {}


def game(rules: Ruleset[S, V], *, max_actions: int | None = None) -> pyspiel.Game:
    """Return a game with explicit chance, information states and resampling.

    It is for OpenSpiel's Python bots and algorithms: its C++ bots cannot play Python games.

    :param max_actions: a game ends on the standings at this many, by default 10,000 for each
        round. OpenSpiel needs a true longest game.
    :raises OptionError: if the game has no encoding.
    :raises HouseRuleError: naming a rule that lacks ``all_actions`` or ``encode``.
    """
    return _Game(fixed=Spaces(rules, max_actions))


def _rebuilt(rules: Ruleset[State, View], max_actions: int) -> pyspiel.Game:
    return game(rules, max_actions=max_actions)


def _game_type(long_name: str, players: range) -> pyspiel.GameType:
    kinds = pyspiel.GameType
    return kinds(
        short_name="boardgames_core",
        long_name=long_name,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        # A house rule can bring secrets to any game, and ISMCTS takes no other kind.
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM if players == range(1, 2) else kinds.Utility.ZERO_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
    )


class _Game(pyspiel.Game):
    def __init__(
        self, params: Mapping[str, Any] | None = None, fixed: Spaces | None = None
    ) -> None:
        if fixed is None:
            params = {**_DEFAULTS, **(params or {})}
            if not params["rules"]:
                raise OptionError("build this game with boardgames_core.adapters.openspiel.game")
            written = json.loads(bytes.fromhex(params["rules"][1:]))
            rules = read_rules(written, _CLASSES.get(params["rules"], ()))
            fixed = Spaces(rules, params["max_actions"] or None)
        self.spaces, players = fixed, fixed.rules.players
        # Parameter strings break on punctuation, and digits alone would be read as a number.
        text = "x" + json.dumps(write_rules(fixed.rules)).encode().hex()
        _CLASSES[text] = classes_of(fixed.rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(fixed.choices.actions),
            max_chance_outcomes=len(fixed.results.actions),
            num_players=players,
            min_utility=-1 / (players - 1) if players > 1 else 0.0,
            max_utility=1.0,
            utility_sum=0.0 if players > 1 else None,
            max_game_length=fixed.max_actions,
        )
        kind = _game_type(fixed.rules.name, range(players, players + 1))
        super().__init__(kind, info, {"rules": text, "max_actions": fixed.max_actions})

    def new_initial_state(self) -> _State:
        return _State(self, History(self.spaces.rules.initial_state()))

    def max_chance_nodes_in_history(self) -> int:
        return self.spaces.max_actions

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> _Observer:
        if isinstance(iig_obs_type, Mapping):  # make_observer({}) passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise OptionError(f"observers take no parameters, not {params}")
        return _Observer(
            self.spaces, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        )

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, (self.spaces.rules, self.spaces.max_actions)


class _State(pyspiel.State):
    def __init__(self, game: _Game, past: History) -> None:
        super().__init__(game)
        self.past = past

    def _spaces(self) -> Spaces:
        spaces: Spaces = self.get_game().spaces
        return spaces

    def _numbering(self, player: int) -> Numbering:
        return (
            self._spaces().results if player == pyspiel.PlayerId.CHANCE else self._spaces().choices
        )

    def is_terminal(self) -> bool:
        state = self.past.state
        return (
            state.rules.outcome(state) is not None or self.past.length >= self._spaces().max_actions
        )

    def current_player(self) -> int:
        state = self.past.state
        if self.is_terminal():
            return int(pyspiel.PlayerId.TERMINAL)
        by_chance = state.rules.chance(state) is not None
        return int(pyspiel.PlayerId.CHANCE) if by_chance else state.rules.to_move(state)

    def _legal_actions(self, player: int) -> list[int]:
        state = self.past.state
        return sorted(map(self._numbering(player).number, state.rules.legal_actions(state)))

    def chance_outcomes(self) -> list[tuple[int, float]]:
        state, number = self.past.state, self._spaces().results.number
        odds = state.rules.chance(state)
        return sorted((number(each), float(odds[each])) for each in odds) if odds else []

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalActionError(GAME_OVER)
        self.past = self.past.after(self._numbering(self.current_player()).action(action))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self._numbering(player).action(action))

    def returns(self) -> list[float]:
        state, rules = self.past.state, self.past.state.rules
        if not self.is_terminal():
            return [0.0] * rules.players
        return rewards(rules.outcome(state) or rules.standings(state, "unfinished"), rules.players)

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> _State:
        return _State(self.get_game(), self.past.resampled(player, Random(sampler())))

    def __str__(self) -> str:
        state = self.past.state
        return "\n".join(observation(state, seat) for seat in range(state.rules.players))


class _Observer:
    def __init__(self, spaces: Spaces, kind: pyspiel.IIGObservationType) -> None:
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise OptionError("an observer sees one seat's view or a spectator's, and no other")
        self._spaces = spaces
        self._recall = kind.perfect_recall
        self._private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self.tensor = None if self._recall else np.zeros(spaces.size, np.float32)
        self.dict = {} if self.tensor is None else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        if self.tensor is not None:
            view = self._spaces.rules.view(state.past.state, player if self._private else None)
            self.tensor[:] = self._spaces.encode(view)

    def string_from(self, state: _State, player: int) -> str:
        seat = player if self._private else None
        return state.past.information(seat) if self._recall else observation(state.past.state, seat)


pyspiel.register_game(_game_type("A ruleset of boardgames-core", range(1, 1001)), _Game)
