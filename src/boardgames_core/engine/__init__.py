"""Rulesets, house rules, games and records: all that a game's author builds on."""

from ._model._actions import Action, Step
from ._model._events import Emit, Event, Names, Note
from ._model._json import Json, to_json
from ._model._notation import Notation, Word, spelt
from ._model._outcome import Outcome
from ._model._state import State
from ._model._view import OpenView, View
from ._play._game import Game, Turn
from ._play._rounds import Rounds, RoundsState, RoundsView
from ._play._turn_limit import TurnLimit
from ._rules._house_rule import HouseRule
from ._rules._protocols import ActionPictures, Bot, Encoding, Evaluation, Pictures
from ._rules._ruleset import Ruleset
from ._storage._files import DataFile
from ._storage._records import dumps, load, loads, save
from ._storage._registry import installed_bots, installed_games, installed_house_rules
from ._storage._setup import new_game, new_ruleset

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
    "Notation",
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
    "Word",
    "dumps",
    "installed_bots",
    "installed_games",
    "installed_house_rules",
    "load",
    "loads",
    "new_game",
    "new_ruleset",
    "save",
    "spelt",
    "to_json",
]
