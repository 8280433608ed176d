"""The places where a house rule can change Indigo."""

from __future__ import annotations

import attrs

from boardgames_core.engine import HouseRule, Message, returns
from boardgames_core.primitives import Bag, CellSet, PathTile

from . import _answers
from ._gems import Gem
from ._state import IndigoState


@attrs.frozen(kw_only=True)
class IndigoRule(HouseRule[IndigoState]):
    """The base of Indigo's house rules. It adds these hooks to those of every game.

    Rules are asked in the order of their list, and each gets the answer of the one before. A last
    answer that does not fit raises :class:`~boardgames_core.errors.HouseRuleError`, which names
    the rule.
    """

    @returns(Message("indigo.a-radius", "a radius from 2 to 12"), _answers.is_radius)
    def board_radius(self, radius: int) -> int:
        """Change the size of the board. It is asked once, first of all, as the ruleset is built.

        :param radius: the steps from the centre to a corner. The published board has 4.
        :returns: a radius from 2 to 12.

        >>> @attrs.frozen(kw_only=True)
        ... class Larger(IndigoRule):
        ...     name = "larger"
        ...     def board_radius(self, radius: int) -> int:
        ...         return radius + 1
        >>> from boardgames_core.games.indigo import Indigo
        >>> len(Indigo(house_rules=[Larger()]).board.grid)
        91
        """
        return radius

    @returns("a Bag of six-sided PathTiles, at least one", _answers.is_bag_of_tiles)
    def tile_mix(self, tiles: Bag[PathTile]) -> Bag[PathTile]:
        """Change the route tiles. It is asked once, as the ruleset is built.

        :param tiles: the tiles of the bag.
        :returns: a bag of six-sided tiles, at least one. If there are too few for the free
            cells, more are added in proportion.

        >>> @attrs.frozen(kw_only=True)
        ... class Straight(IndigoRule):
        ...     name = "straight"
        ...     def tile_mix(self, tiles: Bag[PathTile]) -> Bag[PathTile]:
        ...         return Bag([PathTile.parse("03-14-25")])
        >>> from boardgames_core.games.indigo import Indigo
        >>> Indigo(house_rules=[Straight()]).initial_state().bag
        Bag({PathTile.parse('03-14-25'): 54})
        """
        return tiles

    @returns("a six-sided PathTile", _answers.is_tile)
    def corner_tile(self, tile: PathTile, corner: int) -> PathTile:
        """Change a corner's treasure tile. It is asked for each corner as the ruleset is built.

        :param tile: the tile, as it lies.
        :param corner: from 0 to 5, clockwise from the upper right.
        :returns: a six-sided tile. A gem that runs into one of its dead ends is lost.

        >>> @attrs.frozen(kw_only=True)
        ... class OneTrap(IndigoRule):
        ...     name = "one-trap"
        ...     def corner_tile(self, tile: PathTile, corner: int) -> PathTile:
        ...         return PathTile() if corner == 0 else tile
        >>> from boardgames_core.games.indigo import Indigo
        >>> Indigo(house_rules=[OneTrap()]).initial_state().layout["a9"].routes
        ()
        """
        return tile

    @returns("a tuple of this game's seats", _answers.is_seats)
    def gate_owners(self, owners: tuple[int, ...], gate: int) -> tuple[int, ...]:
        """Change the seats that a gate pays. It is asked for each gate as the ruleset is built.

        :param owners: the seats that own it.
        :param gate: from 0 to 5, clockwise from the upper right side.
        :returns: any number of seats. A gem that leaves by a gate with none is lost.

        >>> @attrs.frozen(kw_only=True)
        ... class Halves(IndigoRule):
        ...     name = "halves"
        ...     def gate_owners(self, owners: tuple[int, ...], gate: int) -> tuple[int, ...]:
        ...         return (gate // 3,)
        >>> from boardgames_core.games.indigo import Indigo
        >>> Indigo(house_rules=[Halves()]).owners
        ((0,), (0,), (0,), (1,), (1,), (1,))
        """
        return owners

    @returns(
        Message("indigo.a-worth", "a whole number of points, within a billion of 0"),
        _answers.is_points,
    )
    def gem_value(self, value: int, gem: Gem) -> int:
        """Change the points for a gem. It is asked for each kind as the ruleset is built.

        :param value: its points.
        :param gem: its kind.
        :returns: a whole number, which may be negative.

        >>> @attrs.frozen(kw_only=True)
        ... class BadAmber(IndigoRule):
        ...     name = "bad-amber"
        ...     def gem_value(self, value: int, gem: Gem) -> int:
        ...         return -1 if gem is Gem.AMBER else value
        >>> from boardgames_core.games.indigo import Indigo
        >>> rules = Indigo(house_rules=[BadAmber()])
        >>> rules.scores(rules.initial_state().with_won(0, [Gem.AMBER]))
        (-1, 0)
        """
        return value

    @returns("a set of cells that the board has", _answers.is_cells)
    def allowed_cells(self, cells: CellSet, state: IndigoState) -> CellSet:
        """Narrow the cells on which a seat may lay its tile.

        It is asked whenever placements are listed or judged, once for all the cells, so it costs
        far less than ``forbid``.

        :param cells: the free cells.
        :param state: the position. ``state.seat`` is to lay a tile.
        :returns: cells of the board, in any collection. Occupied ones are left out. A seat with
            none is skipped.

        >>> @attrs.frozen(kw_only=True)
        ... class NorthOnly(IndigoRule):
        ...     name = "north-only"
        ...     def allowed_cells(self, cells: CellSet, state: IndigoState) -> CellSet:
        ...         return CellSet(cells.grid, [cell for cell in cells if cell < "e"])
        >>> from boardgames_core import new_game
        >>> new_game("indigo", house_rules=[NorthOnly()]).why_not("g4 02-14-35").code
        'north-only'
        """
        return cells

    @returns("True or False", _answers.is_truth)
    def sees_hand(self, sees: bool, viewer: int | None, holder: int, state: IndigoState) -> bool:
        """Decide who sees another seat's hand. It is asked for each view and each logged draw.

        :param sees: whether the hand is seen.
        :param viewer: the seat that looks, or ``None`` for a spectator.
        :param holder: the seat whose hand it is. A seat always sees its own.
        :param state: the position.
        :returns: whether the viewer sees it.

        >>> @attrs.frozen(kw_only=True)
        ... class Audience(IndigoRule):
        ...     name = "audience"
        ...     def sees_hand(
        ...         self, sees: bool, viewer: int | None, holder: int, state: IndigoState
        ...     ) -> bool:
        ...         return sees or viewer is None
        >>> from boardgames_core import new_game
        >>> None in new_game("indigo", house_rules=[Audience()]).view(None).hands
        False
        """
        return sees

    @returns("one of this game's seats, or None", _answers.is_seat_or_none)
    def collision_taker(self, taker: int | None, state: IndigoState) -> int | None:
        """Give two gems that meet to a seat. It is asked at each meeting.

        :param taker: the seat that takes both, or ``None`` if they are lost.
        :param state: the position with the new tile, before any gem has moved. ``state.seat``
            laid it.
        :returns: a seat, or ``None``.

        >>> @attrs.frozen(kw_only=True)
        ... class Salvage(IndigoRule):
        ...     name = "salvage"
        ...     def collision_taker(self, taker: int | None, state: IndigoState) -> int | None:
        ...         return state.seat
        >>> from boardgames_core.games.indigo import Indigo
        >>> rules = Indigo(house_rules=[Salvage()])
        >>> rules.ask(IndigoRule.collision_taker, None, rules.initial_state(first=1))
        1
        """
        return taker
