"""Rulesets, house rules, games and records: all that a game's author builds on."""

from ._actions import Action, Step
from ._events import Emit, Event, Names, Note
from ._files import DataFile
from ._game import Game, Turn
from ._house_rule import HouseRule
from ._json import Json, to_json
from ._outcome import Outcome
from ._protocols import ActionPictures, Bot, Encoding, Evaluation, Pictures
from ._records import dumps, load, loads, save
from ._registry import installed_bots, installed_games, installed_house_rules
from ._rounds import Rounds, RoundsState, RoundsView
from ._ruleset import Ruleset
from ._setup import new_game, new_ruleset
from ._state import State
from ._turn_limit import TurnLimit
from ._view import OpenView, View

__all__ = [
    "Action",
    "ActionPictures",
    "Bot",
    "DataFile",
    "Emit",
    "Encoding",
    "Evaluation",
    "Event",
    "Game",
    "HouseRule",
    "Json",
    "Names",
    "Note",
    "OpenView",
    "Outcome",
    "Pictures",
    "Rounds",
    "RoundsState",
    "RoundsView",
    "Ruleset",
    "State",
    "Step",
    "Turn",
    "TurnLimit",
    "View",
    "dumps",
    "installed_bots",
    "installed_games",
    "installed_house_rules",
    "load",
    "loads",
    "new_game",
    "new_ruleset",
    "save",
    "to_json",
]
