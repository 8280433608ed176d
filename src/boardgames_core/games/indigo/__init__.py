"""Indigo: lay path tiles to lead gems to your gates."""

from ._actions import Draw, Place
from ._board import Board
from ._events import (
    GemLost,
    GemMoved,
    GemReleased,
    GemsMet,
    GemWon,
    SeatSkipped,
    TileDrawn,
    TileLaid,
)
from ._gates import Gate
from ._gems import Gem, WaitingGem
from ._hooks import IndigoRule
from ._house_rules import BoardSize, FirstTo, GemValues, LostAtCorners, MustTouch, OpenHands
from ._ruleset import Indigo
from ._state import IndigoState
from ._view import IndigoView

__all__ = [
    "Board",
    "BoardSize",
    "Draw",
    "FirstTo",
    "Gate",
    "Gem",
    "GemLost",
    "GemMoved",
    "GemReleased",
    "GemValues",
    "GemWon",
    "GemsMet",
    "Indigo",
    "IndigoRule",
    "IndigoState",
    "IndigoView",
    "LostAtCorners",
    "MustTouch",
    "OpenHands",
    "Place",
    "SeatSkipped",
    "TileDrawn",
    "TileLaid",
    "WaitingGem",
]
