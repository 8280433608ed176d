"""A ruleset as an OpenSpiel game. It needs the ``openspiel`` extra.

Importing this module registers each installed game that has an encoding, under a name such as
``boardgames_core_indigo``.
"""

from __future__ import annotations

import contextlib
import json
import re
from collections.abc import Callable, Mapping
from hashlib import blake2b
from typing import Any, TypeVar

import attrs

from ..engine import Encoding, Ruleset, State, View, installed_games, new_ruleset
from ..engine._door import classes_of, read_rules, write_options, write_rules
from ..errors import OptionError
from ._openspiel_history import History
from ._rewards import ByScore, Payment
from ._spaces import Spaces, missing_extra
from ._traits import is_open, may_have_chance

try:
    import pyspiel

    from ._openspiel_state import Observer, SpielState
except ImportError as error:
    raise missing_extra("openspiel", error) from None

__all__ = ["game"]

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)

_NAME = "boardgames_core"
_WRITTEN = {"rules": "", "max_actions": 0}
_COMMON = {"house_rules": "", "rounds": 1, "max_actions": 0}
# OpenSpiel rebuilds a game from its parameters, which name rules but cannot carry their classes.
_CLASSES: dict[str, tuple[type, ...]] = {}
# The names under which one set-up loads with no parameters.
_OWN_NAMES: dict[str, tuple[object, ...]] = {}


def game(
    rules: Ruleset[S, V], *, max_actions: int | None = None, rewards: ByScore | None = None
) -> pyspiel.Game:
    """Return a game with explicit chance, information states and resampling.

    It is for OpenSpiel's Python bots and algorithms: its C++ bots cannot play Python games.

    The game has observation strings and tensors, and information-state strings. It has no
    information-state tensor, and its type says so.

    - A game is declared deterministic if it has no chance step, no ``_chance`` method and no house
      rule with an ``interrupt`` hook. The same holds for a match of it.
    - Such a game has perfect information, unless it has piles, seats that choose at once, a
      ``_view`` of its own, or a rule with moves or a ``reveal`` hook. ``alpha_beta_search`` then
      takes it, as it does the gallery's Reversi. For tree search in it use ``MCTSBot``.
    - The adapter looks for piles in the initial state, and for sealed choices in three trial games.
      One that it missed raises an error when it comes up, which says how to declare it.
    - Every other game is declared to have imperfect information, since ``ISMCTSBot`` takes no other
      kind.
    - Every kind of observer works. A private one gives only what a seat sees and a spectator does
      not: the keys of the view that differ, and the seat's numbers less the spectator's.
    - A resampled state keeps the player's information state. Its ``history()`` starts empty,
      because the true one holds the secrets.
    - A game pickles with its rules. Its string only names them, so another process can load that
      string only if the game and its rules are installed.
    - Shimmy loads a game again by its name at each ``reset``. So
      ``game(rules).get_type().short_name`` is a name for just those rules, which holds within one
      process. If you load a game by its own name, give Shimmy the parameters as its ``config``.

    :param rules: a ruleset with an :class:`~boardgames_core.engine.Encoding`, or rounds of one.
    :param max_actions: a game ends on the standings at this many, by default 10,000 for each
        round. OpenSpiel needs a true longest game.
    :param rewards: pay by the scores. By default a seat is paid for its team's share of the win.
    :raises OptionError: if the game has no encoding, or breaks its own ``encoding_bounds``.
    :raises HouseRuleError: naming a rule that lacks ``all_actions`` or ``memory_shape``.

    >>> from boardgames_core import new_ruleset
    >>> spiel = game(new_ruleset("indigo", players=3))
    >>> spiel.num_players(), spiel.min_utility(), spiel.max_utility()
    (3, -0.5, 1.0)
    """
    return _WrittenGame(Spaces(rules, max_actions, rewards))


def _game_type(
    name: str, title: str, players: range, payment: Payment | None, defaults: Mapping[str, object]
) -> pyspiel.GameType:
    kinds = pyspiel.GameType
    modes, known = kinds.ChanceMode, kinds.Information
    chance = payment is None or may_have_chance(payment.rules)
    perfect = payment is not None and is_open(payment.rules)
    return kinds(
        short_name=name,
        long_name=title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=modes.EXPLICIT_STOCHASTIC if chance else modes.DETERMINISTIC,
        # A game with chance counts as imperfect even without secrets: ISMCTS takes no other kind.
        information=known.PERFECT_INFORMATION if perfect else known.IMPERFECT_INFORMATION,
        utility=_utility(payment),
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=players[-1],
        min_num_players=players[0],
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=dict(defaults),
        default_loadable=defaults.get("rules") != "",
    )


def _utility(payment: Payment | None) -> pyspiel.GameType.Utility:
    kinds = pyspiel.GameType.Utility
    if payment is None:
        return kinds.GENERAL_SUM
    if payment.total is not None:
        return kinds.CONSTANT_SUM if payment.total else kinds.ZERO_SUM
    # OpenSpiel calls its own games for one player general-sum.
    together = len(payment.teams) == 1 and len(payment.teams[0]) > 1
    return kinds.IDENTICAL if together else kinds.GENERAL_SUM


def _register(kind: pyspiel.GameType, load: Callable[[Mapping[str, Any]], pyspiel.Game]) -> None:
    # OpenSpiel lets go of the loader after Python has shut down, which crashes if that frees it.
    # A class refers to itself, so it is not freed then.
    loader = type("Loader", (), {"__new__": lambda _, parameters: load(parameters)})
    pyspiel.register_game(kind, loader)


class _Game(pyspiel.Game):
    def __init__(
        self,
        fixed: Spaces,
        name: str,
        defaults: Mapping[str, object],
        parameters: Mapping[str, object],
    ) -> None:
        self.spaces, self.is_open = fixed, is_open(fixed.rules)
        self._start = History.start(fixed.rules.initial_state(), fixed.max_actions)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(fixed.choices.actions),
            max_chance_outcomes=len(fixed.results.actions) if may_have_chance(fixed.rules) else 0,
            num_players=fixed.rules.players,
            min_utility=fixed.payment.low,
            max_utility=fixed.payment.high,
            utility_sum=fixed.payment.total,
            max_game_length=fixed.max_actions,
        )
        super().__init__(self._type(name, defaults), info, dict(parameters))

    def _type(self, name: str, defaults: Mapping[str, object]) -> pyspiel.GameType:
        rules = self.spaces.rules
        players = range(rules.players, rules.players + 1)
        return _game_type(name, rules.name, players, self.spaces.payment, defaults)

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._start)

    def max_chance_nodes_in_history(self) -> int:
        return self.spaces.max_actions if may_have_chance(self.spaces.rules) else 0

    def make_py_observer(self, iig_obs_type: Any = None, params: object = None) -> Observer:
        if isinstance(iig_obs_type, Mapping):  # make_observer({}) passes the parameters first
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise OptionError(f"observers take no parameters, not {params}")
        return Observer(
            self.spaces, iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        )

    def __reduce__(self) -> tuple[object, ...]:
        return _load_named, (str(self),)


class _WrittenGame(_Game):
    """A game whose one parameter holds all of its rules, as a record writes them."""

    def __init__(self, fixed: Spaces) -> None:
        written: dict[str, object] = {**write_rules(fixed.rules)}
        if by_score := fixed.payment.by_score:
            written["rewards"] = attrs.asdict(by_score)
        # Parameter strings break on punctuation, and digits alone would be read as a number.
        text = "x" + json.dumps(written).encode().hex()
        _CLASSES[text] = classes_of(fixed.rules)
        self._setup = fixed.rules, fixed.max_actions, by_score
        self._own_type: pyspiel.GameType | None = None
        super().__init__(fixed, _NAME, _WRITTEN, {"rules": text, "max_actions": fixed.max_actions})

    def get_type(self) -> pyspiel.GameType:
        """Return a type whose name loads this very game with no parameters, as Shimmy needs.

        The game's string keeps the common name, which another process knows too.
        """
        if self._own_type is None:
            setup, own = self._setup, self.get_parameters()
            name = f"{_NAME}_{blake2b(str(self).encode(), digest_size=8).hexdigest()}"
            while _OWN_NAMES.setdefault(name, setup) != setup:  # another class of the same name
                name += "_"
            self._own_type = self._type(name, own)
            if name not in pyspiel.registered_names():
                fixed = self.spaces
                _register(
                    self._own_type,
                    lambda given: _WrittenGame(fixed) if given == own else _load_written(given),
                )
        return self._own_type

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuilt, self._setup


def _rebuilt(
    rules: Ruleset[State, View], cap: int | None, by_score: ByScore | None
) -> pyspiel.Game:
    return game(rules, max_actions=cap, rewards=by_score)


def _load_written(parameters: Mapping[str, Any]) -> pyspiel.Game:
    text = parameters["rules"]
    if not text:
        raise OptionError(
            f"load a game by its own name, such as {_NAME}_indigo,"
            " or build it with boardgames_core.adapters.openspiel.game"
        )
    written = json.loads(bytes.fromhex(text[1:]))
    by_score = ByScore(**written.pop("rewards")) if "rewards" in written else None
    rules = read_rules(written, _CLASSES.get(text, ()))
    return _rebuilt(rules, parameters["max_actions"] or None, by_score)


def _register_by_name(rules: Ruleset[State, View]) -> None:
    """Register a game with those of its options that OpenSpiel's plain parameters can hold."""
    name = f"{_NAME}_" + re.sub(r"[^\w-]", "_", rules.name)
    options = {
        option: default
        for option, default in write_options(rules).items()
        if isinstance(default, bool | int | float | str) and option not in {*_COMMON, "name"}
    }
    defaults = {**options, **_COMMON}

    def load(given: Mapping[str, Any]) -> pyspiel.Game:
        named = [each.strip() for each in given["house_rules"].split("+")]
        written = {
            **write_rules(rules),
            "options": {option: given[option] for option in options},
            "house_rules": [{"name": each} for each in named if each],
            "rounds": given["rounds"],
        }
        fixed = Spaces(read_rules(written, ()), given["max_actions"] or None, None)
        changed = {key: value for key, value in given.items() if value != defaults[key]}
        return _Game(fixed, name, defaults, changed)

    counts = rules._player_counts()
    players = range(min(counts), max(counts) + 1)
    _register(_game_type(name, rules.name, players, Payment(rules, None), defaults), load)


def _load_named(text: str) -> pyspiel.Game:
    return pyspiel.load_game(text)  # unpickling imports this module, which registers the name


def _register_all() -> None:
    _register(
        _game_type(_NAME, "A ruleset of boardgames-core", range(1, 1001), None, _WRITTEN),
        _load_written,
    )
    for name in installed_games():
        # A broken plug-in is reported by `boardgames-core list`, and must not hide the others.
        with contextlib.suppress(Exception):
            if isinstance(rules := new_ruleset(name), Encoding):
                rules.encode(rules.view(rules.initial_state(), 0))  # a rule sheet's may refuse
                _register_by_name(rules)


_register_all()
