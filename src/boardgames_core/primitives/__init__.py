"""The parts that board games are made of. They are immutable, and work without the engine."""

from typing import TYPE_CHECKING

from .._on_use import on_use as _on_use

__all__ = [
    "Bag",
    "BoardGraph",
    "CellSet",
    "CellTable",
    "Dice",
    "Die",
    "Distribution",
    "EdgeTile",
    "FrozenMap",
    "Grid",
    "HexGrid",
    "Layout",
    "Loop",
    "Mosaic",
    "Overshoot",
    "PathTile",
    "Piles",
    "Region",
    "Route",
    "RouteEnd",
    "Spot",
    "SquareGrid",
    "Track",
    "Trail",
]

if TYPE_CHECKING:
    from ._bag import Bag
    from ._cell_table import CellTable
    from ._cells import CellSet
    from ._dice import Dice, Die
    from ._distribution import Distribution
    from ._edge_tiles import EdgeTile
    from ._frozen_map import FrozenMap
    from ._graph import BoardGraph
    from ._grid_shapes import HexGrid, SquareGrid
    from ._grids import Grid
    from ._layout import Layout, Route, RouteEnd
    from ._mosaic import Mosaic, Region, Spot
    from ._piles import Piles
    from ._tiles import PathTile
    from ._track import Loop, Overshoot, Track
    from ._trails import Trail
else:
    # Each is imported when it is first used, so that a card game does not wait for the boards.
    __getattr__, __dir__ = _on_use(
        globals(),
        {
            "._bag": "Bag",
            "._cell_table": "CellTable",
            "._cells": "CellSet",
            "._dice": "Dice Die",
            "._distribution": "Distribution",
            "._edge_tiles": "EdgeTile",
            "._frozen_map": "FrozenMap",
            "._graph": "BoardGraph",
            "._grid_shapes": "HexGrid SquareGrid",
            "._grids": "Grid",
            "._layout": "Layout Route RouteEnd",
            "._mosaic": "Mosaic Region Spot",
            "._piles": "Piles",
            "._tiles": "PathTile",
            "._track": "Loop Overshoot Track",
            "._trails": "Trail",
        },
    )
