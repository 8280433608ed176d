"""Zauberlehrling: a dice race for a diamond, with a gnome who chases whoever holds it."""

from ._actions import DieResult, MoveGnome, Pass, RedPearl, Roll
from ._board import Board
from ._events import (
    ApprenticeMoved,
    DieRolled,
    GeneralMagic,
    GnomeMoved,
    HolderCaught,
    Passed,
    PearlsDrawn,
)
from ._hooks import ZauberlehrlingRule
from ._house_rules import (
    CatchInPassing,
    FinishedSitOut,
    FreeGnome,
    NoBounce,
    OneExtraRoll,
    SixAgain,
    TwoDice,
)
from ._pearls import Pearl
from ._ruleset import Zauberlehrling
from ._squares import Colour, ExtraColour, Lane, Square
from ._state import Phase, ZauberlehrlingState
from ._view import ZauberlehrlingView

__all__ = [
    "ApprenticeMoved",
    "Board",
    "CatchInPassing",
    "Colour",
    "DieResult",
    "DieRolled",
    "ExtraColour",
    "FinishedSitOut",
    "FreeGnome",
    "GeneralMagic",
    "GnomeMoved",
    "HolderCaught",
    "Lane",
    "MoveGnome",
    "NoBounce",
    "OneExtraRoll",
    "Pass",
    "Passed",
    "Pearl",
    "PearlsDrawn",
    "Phase",
    "RedPearl",
    "Roll",
    "SixAgain",
    "Square",
    "TwoDice",
    "Zauberlehrling",
    "ZauberlehrlingRule",
    "ZauberlehrlingState",
    "ZauberlehrlingView",
]
