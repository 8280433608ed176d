"""Wayfarer: draw a tile, lay it before your pawn, and follow your route. Stay on the board."""

from collections.abc import Iterator, Sequence

import attrs

import boardgames_core as bg
from boardgames_core import Bag, Layout, PathTile, PerSeat
from boardgames_core.drawing import Svg

# A pawn is a free cell and the port by which it will enter that cell. Ports run clockwise:
# 0 and 1 along the top, 2 and 3 down the right side, and so on.
Pawn = tuple[str, int]
STARTS: tuple[Pawn, ...] = (("a3", 0), ("f4", 4), ("c6", 2), ("d1", 6))


def pairings(ports: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    """Give every way to join the ports in pairs."""
    if not ports:
        yield []
    for partner in ports[1:]:
        for rest in pairings([port for port in ports[1:] if port != partner]):
            yield [(ports[0], partner), *rest]


TURNINGS = [PathTile(routes, 4, 2) for routes in pairings(range(8))]
TILES = Bag({tile.shape for tile in TURNINGS})


@attrs.frozen(kw_only=True)
class Position(bg.State):
    """The board, each seat's pawn, and how many turns each has lasted."""

    layout: Layout
    bag: Bag[PathTile]
    pawns: PerSeat[Pawn]
    lasted: PerSeat[int]
    drawn: PathTile | None = None


@attrs.frozen(kw_only=True)
class Wayfarer(bg.RuleSheet[Position]):
    """Follow your route across square tiles, and be the last on the board."""

    name = "wayfarer"

    def _player_counts(self) -> range:
        return range(2, len(STARTS) + 1)

    def _initial_state(self, first: int) -> Position:
        return Position(
            rules=self,
            seat=first,
            layout=Layout(bg.SquareGrid(6), ports_per_side=2),
            bag=TILES,
            pawns=PerSeat(STARTS[: self.players]),
            lasted=PerSeat([0] * self.players),
        )

    def _turn(self, state: Position) -> Position:
        return state.then(self.draw, self.lay, self.follow.by(*range(self.players)))

    @bg.chance("draw {tile}", tile=TILES, odds=lambda state: state.bag, says="")
    def draw(self, state: Position, tile: PathTile) -> Position:
        """A tile comes out of the bag, for all to see."""
        return attrs.evolve(state, bag=state.bag.without(tile), drawn=tile)

    @bg.move(
        "lay {tile}",
        tile=TURNINGS,
        choices=lambda state: state.drawn.rotations,
        says="{seat} lays {tile}.",
        you="You lay {tile}.",
    )
    def lay(self, state: Position, seat: int, tile: PathTile) -> Position:
        """The drawn tile goes before the seat's pawn, in one of its rotations."""
        cell, _ = state.pawns[seat]
        return attrs.evolve(state, layout=state.layout.lay(cell, tile), drawn=None)

    @bg.automatic
    def follow(self, state: Position, seat: int) -> Position:
        """A pawn that has a tile before it follows its route. At the rim, it is out."""
        pawn = state.pawns[seat]
        if pawn[0] in state.layout.occupied:
            route = state.layout.enter(*pawn)
            ahead = state.layout.facing(route.cell, route.port)
            if ahead is None:
                return state.with_seat_out(seat).say(
                    "{seat} leaves the board.", you="You leave the board.", seat=seat
                )
            state = attrs.evolve(state, pawns=state.pawns.with_value(seat, ahead))
        return attrs.evolve(state, lasted=state.lasted.plus(seat, 1))

    def _scores(self, state: Position) -> PerSeat[int]:
        return state.lasted

    def _outcome(self, state: Position) -> bg.Outcome | None:
        if self.players - len(state.seats_out) < 2:
            return self.standings(state, "last-on-board")
        return None if state.bag or state.drawn else self.standings(state, "no-tiles-left")

    def draw_svg(self, view: bg.OpenView[Position], names: bg.Names) -> Svg:
        state = view.position
        pawns, key = self._pawns(state), self._key(state, names)
        svg = state.layout.to_svg(on_ports=pawns, captions=key, title="Wayfarer")
        if state.drawn is not None:
            left, top, width, _ = svg.box
            state.drawn.draw(svg, (left + width + 30, top + 54))
            svg.grow(right=84)
        return svg

    def draw_text(self, view: bg.OpenView[Position], names: bg.Names) -> str:
        state = view.position
        pawns, key = self._pawns(state), self._key(state, names)
        return str(state.layout.to_text(on_ports=pawns, captions=key))

    def _pawns(self, state: Position) -> dict[Pawn, int]:
        return {pawn: seat for seat, pawn in enumerate(state.pawns) if seat not in state.seats_out}

    def _key(self, state: Position, names: bg.Names) -> Iterator[str]:
        for (cell, port), seat in self._pawns(state).items():
            side = ("top", "right", "bottom", "left")[port // 2]
            yield f"[{seat}] {names(seat)} enters {cell} from the {side}."

    def draw_action(self, action: bg.Action) -> str | None:
        tile: PathTile | None = getattr(action, "tile", None)
        return None if tile is None else tile.to_text()
