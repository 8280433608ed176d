"""The places where a house rule can change Indigo."""

from __future__ import annotations

import attrs

from boardgames_core.engine import HouseRule
from boardgames_core.primitives import Bag, CellSet, PathTile

from ._gems import Gem
from ._state import IndigoState


@attrs.frozen(kw_only=True)
class IndigoRule(HouseRule[IndigoState]):
    """The base of Indigo's house rules. It adds these hooks to those of every game.

    A hook without a ``state`` is asked once, when the ruleset is built.
    """

    def board_radius(self, radius: int) -> int:
        """Change the size of the board, to a radius from 2 to 12."""
        return radius

    def tile_mix(self, tiles: Bag[PathTile]) -> Bag[PathTile]:
        """Change the route tiles. Too few for the free cells are made up, in proportion."""
        return tiles

    def corner_tile(self, tile: PathTile, corner: int) -> PathTile:
        """Change the routes of a corner's treasure tile. A gem is lost at a dead end."""
        return tile

    def gate_owners(self, owners: tuple[int, ...], gate: int) -> tuple[int, ...]:
        """Change the seats that a gate pays."""
        return owners

    def gem_value(self, value: int, gem: Gem) -> int:
        """Change the points for a kind of gem."""
        return value

    def allowed_cells(self, cells: CellSet, state: IndigoState) -> CellSet:
        """Narrow the free cells that ``state.seat`` may use. With none left, it is skipped.

        It is asked once for all cells, so it costs far less than ``forbid``.
        """
        return cells

    def sees_hand(self, sees: bool, viewer: int | None, holder: int, state: IndigoState) -> bool:
        """Decide whether a seat, or a spectator (``None``), sees another seat's hand."""
        return sees

    def collision_taker(self, taker: int | None, state: IndigoState) -> int | None:
        """Give two gems that meet to a seat, or to nobody. ``state.seat`` laid the tile."""
        return taker
