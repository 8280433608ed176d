"""The parts that board games are made of. They are immutable, and work without the engine."""

from ._bag import Bag
from ._cell_table import CellTable
from ._cells import CellSet
from ._dice import Dice, Die
from ._distribution import Distribution
from ._graph import BoardGraph
from ._grids import Grid, HexGrid, SquareGrid
from ._layout import Layout, Route, RouteEnd
from ._tiles import PathTile
from ._track import Overshoot, Track

__all__ = [
    "Bag",
    "BoardGraph",
    "CellSet",
    "CellTable",
    "Dice",
    "Die",
    "Distribution",
    "Grid",
    "HexGrid",
    "Layout",
    "Overshoot",
    "PathTile",
    "Route",
    "RouteEnd",
    "SquareGrid",
    "Track",
]
