"""What is in the box, and how it is set out."""

from __future__ import annotations

from typing import Any, Protocol, TypeAlias

import attrs

from boardgames_core.engine import Message
from boardgames_core.errors import OptionError, quoted
from boardgames_core.primitives import Bag, Layout, PathTile

from ._board import Board
from ._gems import Gem

Owners: TypeAlias = tuple[tuple[int, ...], ...]

RADIUS = 4
GEM_VALUES = {Gem.AMBER: 1, Gem.EMERALD: 2, Gem.SAPPHIRE: 3}
CENTRE_PILE = (Gem.EMERALD,) * 5 + (Gem.SAPPHIRE,)
CENTRE_TILE = PathTile()
CORNER_TILES = tuple(PathTile([(2, 4)]).rotated(k) for k in range(6))
ROUTE_TILES = Bag(
    {
        PathTile.parse("01-23-45"): 6,
        PathTile.parse("01-24-35"): 14,
        PathTile.parse("01-25-34"): 14,
        PathTile.parse("02-14-35"): 14,
        PathTile.parse("03-14-25"): 6,
    }
)
SHARED_GATES = {
    3: ((0,), (0, 1), (2,), (0, 2), (1,), (1, 2)),
    4: ((0, 1), (1, 2), (0, 3), (1, 3), (0, 2), (2, 3)),
}


@attrs.frozen(eq=False)
class Components:
    """The set-up of one ruleset, as its house rules leave it."""

    board: Board
    layout: Layout
    bag: Bag[PathTile]
    owners: Owners
    values: dict[Gem, int]
    restricts_cells: bool
    rules_move_pieces: bool
    """Whether a house rule could move a gem, or take a seat's tiles."""
    asks_hooks: bool
    """Whether anything could change the hooks that every turn goes through."""


class Seating(Protocol):
    """What states and views need of the ruleset, which imports them."""

    @property
    def board(self) -> Board:
        """The cells, corners and gates."""

    def _owners_now(self, state: Any) -> Owners: ...

    def _watchers(self, state: Any, holder: int) -> tuple[int | None, ...]: ...


def usual_owners(gate: int, players: int, shared_gates: bool) -> tuple[int, ...]:
    """Return the seats of a gate. More than four players have one each, and a spare is nobody's."""
    if players > 4:
        return (gate,) if gate < players else ()
    if shared_gates and players in SHARED_GATES:
        return SHARED_GATES[players][gate]
    return (gate % players,)


def check_gates(players: int, are_shared: bool) -> None:
    """See that the gates can be divided among the players."""
    if players == 4 and not are_shared:
        complaint = Message("shared_gates cannot be false for 4 players: there are six gates")
        words = Message("indigo.must-share", "Four players must share the gates, as there are six.")
        raise OptionError(complaint.with_forms(brief=words))


def check_seats(players: int, hand_size: int, owners: Owners, tiles: int) -> None:
    """Where a house rule has allowed more players, see that the box has enough for them."""
    without_gate = set(range(players)).difference(*owners)
    if players > len(owners) and without_gate:
        complaint = Message(
            f"Indigo cannot seat {players} players: seat {min(without_gate)} has none of the six"
            " gates; share them out with a house rule's gate_owners"
        )
        words = Message("indigo.few-gates", "There are too few gates for so many players.")
        raise OptionError(complaint.with_forms(brief=words))
    if players > 4 and players * hand_size > tiles:
        complaint = Message(
            f"Indigo cannot seat {players} players: {tiles} tiles are too few for hands of"
            f" {hand_size}; lower hand_size, or add tiles with a house rule's tile_mix"
        )
        words = Message("indigo.few-tiles", "There are too few tiles to fill every hand.")
        raise OptionError(complaint.with_forms(brief=words))


def shape_of(tile: object) -> PathTile:
    """Return the shape of a tile that fits Indigo's board."""
    if not isinstance(tile, PathTile) or (tile.sides, tile.ports_per_side) != (6, 1):
        raise OptionError(f"Indigo's tiles have six sides of one port each, unlike {quoted(tile)}")
    return tile.shape


def shapes_of(tiles: Bag[PathTile]) -> Bag[PathTile]:
    """Return a bag with each tile as its shape."""
    counts: dict[PathTile, int] = {}
    for tile, count in tiles.counts.items():
        counts[shape_of(tile)] = counts.get(shape_of(tile), 0) + count
    return Bag(counts)


def grown(tiles: Bag[PathTile], size: int) -> Bag[PathTile]:
    """Add tiles until there are ``size``, each of the shape that is furthest below its share."""
    counts = dict(tiles.counts)
    for total in range(len(tiles) + 1, size + 1):
        lack = {shape: n * total - counts[shape] * len(tiles) for shape, n in tiles.counts.items()}
        counts[max(lack, key=lack.__getitem__)] += 1
    return Bag(counts)
