"""Typed board-game rules with stackable house rules. These are the everyday names."""

from typing import TYPE_CHECKING

from .engine import (
    Action,
    Bot,
    Cooperative,
    Emit,
    Event,
    Game,
    HouseRule,
    MaskedView,
    Names,
    Notation,
    Note,
    OpenView,
    Outcome,
    Rounds,
    Ruleset,
    State,
    Step,
    Teams,
    Turn,
    TurnLimit,
    View,
    Word,
    dumps,
    load,
    loads,
    new_game,
    new_ruleset,
    returns,
    save,
    spelt,
    to_json,
)
from .errors import (
    BoardGameError,
    BotError,
    HouseRuleError,
    IllegalActionError,
    NotationError,
    OptionError,
    PluginError,
    RecordError,
    Refusal,
    UnknownNameError,
)
from .primitives import (
    Bag,
    BoardGraph,
    Dice,
    Die,
    Distribution,
    HexGrid,
    Layout,
    Loop,
    PathTile,
    SquareGrid,
    Track,
)

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Bag",
    "BoardGameError",
    "BoardGraph",
    "Bot",
    "BotError",
    "Cooperative",
    "Dice",
    "Die",
    "Distribution",
    "EdgeTile",
    "Emit",
    "Event",
    "FrozenMap",
    "Game",
    "HexGrid",
    "HouseRule",
    "HouseRuleError",
    "IllegalActionError",
    "Layout",
    "Loop",
    "MaskedView",
    "Mosaic",
    "Names",
    "Notation",
    "NotationError",
    "Note",
    "OpenView",
    "OptionError",
    "Outcome",
    "PathTile",
    "Piles",
    "PluginError",
    "RecordError",
    "Refusal",
    "Rounds",
    "Ruleset",
    "SquareGrid",
    "State",
    "Step",
    "Teams",
    "Track",
    "Turn",
    "TurnLimit",
    "UnknownNameError",
    "View",
    "Word",
    "compare",
    "dumps",
    "hints",
    "load",
    "loads",
    "new_bot",
    "new_game",
    "new_ruleset",
    "returns",
    "save",
    "simulate",
    "solve",
    "spelt",
    "sweep",
    "to_json",
]

if TYPE_CHECKING:
    from . import table as table
    from .analysis import compare, simulate, solve, sweep
    from .bots import hints, new_bot
    from .primitives import EdgeTile, FrozenMap, Mosaic, Piles
else:
    # An app that only plays games does not wait for these to be imported.
    _ON_USE = {
        **dict.fromkeys(("compare", "simulate", "solve", "sweep"), ".analysis"),
        **dict.fromkeys(("hints", "new_bot"), ".bots"),
        **dict.fromkeys(("EdgeTile", "FrozenMap", "Mosaic", "Piles"), ".primitives"),
    }

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name == "table":
            return import_module(".table", __name__)
        if name not in _ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

        return getattr(import_module(_ON_USE[name], __name__), name)

    def __dir__() -> list[str]:
        return [*globals(), *_ON_USE]
