"""The parts that board games are made of. They are immutable, and work without the engine."""

from typing import TYPE_CHECKING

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
    _ON_USE = {
        "Bag": "._bag",
        "BoardGraph": "._graph",
        "CellSet": "._cells",
        "CellTable": "._cell_table",
        "Dice": "._dice",
        "Die": "._dice",
        "Distribution": "._distribution",
        "EdgeTile": "._edge_tiles",
        "FrozenMap": "._frozen_map",
        "Grid": "._grids",
        "HexGrid": "._grid_shapes",
        "Layout": "._layout",
        "Loop": "._track",
        "Mosaic": "._mosaic",
        "Overshoot": "._track",
        "PathTile": "._tiles",
        "Piles": "._piles",
        "Region": "._mosaic",
        "Route": "._layout",
        "RouteEnd": "._layout",
        "Spot": "._mosaic",
        "SquareGrid": "._grid_shapes",
        "Track": "._track",
        "Trail": "._trails",
    }

    def __getattr__(name: str) -> object:
        if name not in _ON_USE:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        value = globals()[name] = getattr(import_module(_ON_USE[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *_ON_USE})
