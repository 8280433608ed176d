"""Wayfarer: draw a tile, lay it before your pawn, and follow your route. Stay on the board."""

from collections.abc import Iterator, Sequence

import attrs

from boardgames_core.drawing import Svg
from boardgames_core.engine import (
    Action,
    Emit,
    Names,
    Notation,
    Note,
    OpenView,
    Outcome,
    Ruleset,
    State,
    spelt,
)
from boardgames_core.primitives import Bag, Distribution, Layout, PathTile, SquareGrid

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


def shape_of(tile: PathTile) -> PathTile:
    """Let a drawn tile be typed in any of its turnings."""
    return tile.shape


@spelt("draw {tile}", tile=TURNINGS)
@attrs.frozen
class Draw(Action):
    """A tile comes out of the bag, for all to see."""

    tile: PathTile = attrs.field(converter=shape_of)


@spelt("lay {tile}", tile=TURNINGS)
@attrs.frozen
class Lay(Action):
    """The drawn tile goes before the pawn, in one of its rotations."""

    tile: PathTile


@attrs.frozen(kw_only=True)
class Position(State):
    """The board, the pawns that are still on it, and how many turns each has lasted."""

    layout: Layout
    bag: Bag[PathTile]
    pawns: tuple[Pawn | None, ...]
    lasted: tuple[int, ...]
    drawn: PathTile | None = None


@attrs.frozen(kw_only=True)
class Wayfarer(Ruleset[Position, OpenView[Position]]):
    """Follow your route across square tiles, and be the last on the board."""

    name = "wayfarer"
    notation = Notation(Lay, chance=[Draw])

    def _player_counts(self) -> range:
        return range(2, len(STARTS) + 1)

    def _initial_state(self, first: int) -> Position:
        layout = Layout(SquareGrid(6), ports_per_side=2)
        pawns, lasted = STARTS[: self.players], (0,) * self.players
        return Position(
            rules=self, seat=first, layout=layout, bag=TILES, pawns=pawns, lasted=lasted
        )

    def _chance(self, state: Position) -> Distribution[Action] | None:
        return state.bag.draw(Draw) if state.drawn is None and state.bag else None

    def _legal_actions(self, state: Position) -> list[Lay]:
        return [Lay(tile) for tile in state.drawn.rotations] if state.drawn else []

    def _apply(self, state: Position, action: Action, emit: Emit) -> Position:
        if isinstance(action, Draw):
            return attrs.evolve(state, bag=state.bag.without(action.tile), drawn=action.tile)
        own = state.pawns[state.seat]
        assert isinstance(action, Lay)
        assert own is not None
        emit(Note(f"lays {action.tile} on {own[0]}.", seat=state.seat))
        layout, pawns = state.layout.lay(own[0], action.tile), list(state.pawns)
        for seat, pawn in enumerate(pawns):
            if pawn is not None and pawn[0] == own[0]:
                route = layout.enter(*pawn)
                pawns[seat] = layout.facing(route.cell, route.port)  # None at the rim
                if pawns[seat] is None:
                    emit(Note("leaves the board.", seat=seat))
        lasted = tuple(n + bool(pawn) for n, pawn in zip(state.lasted, pawns, strict=True))
        state = attrs.evolve(state, layout=layout, pawns=tuple(pawns), lasted=lasted, drawn=None)
        return self._settle(state.with_turn_ended(), emit)

    def _settle(self, state: Position, emit: Emit) -> Position:
        """Skip the seats that are out. The engine also calls this after house rules have acted."""
        seats = [(state.seat + step) % self.players for step in range(self.players)]
        return state.with_seat(next((seat for seat in seats if state.pawns[seat]), state.seat))

    def _scores(self, state: Position) -> tuple[int, ...]:
        return state.lasted

    def _outcome(self, state: Position) -> Outcome | None:
        if sum(pawn is not None for pawn in state.pawns) < 2:
            return self.standings(state, "last-on-board")
        return None if state.bag or state.drawn else self.standings(state, "no-tiles-left")

    def draw_svg(self, view: OpenView[Position], names: Names) -> Svg:
        state = view.position
        pawns, key = self._pawns(state), self._key(state, names)
        svg = state.layout.to_svg(on_ports=pawns, captions=key, title="Wayfarer")
        if state.drawn is not None:
            left, top, width, _ = svg.box
            state.drawn.draw(svg, (left + width + 30, top + 54))
            svg.grow(right=84)
        return svg

    def draw_text(self, view: OpenView[Position], names: Names) -> str:
        state = view.position
        pawns, key = self._pawns(state), self._key(state, names)
        return str(state.layout.to_text(on_ports=pawns, captions=key))

    def _pawns(self, state: Position) -> dict[Pawn, int]:
        return {pawn: seat for seat, pawn in enumerate(state.pawns) if pawn is not None}

    def _key(self, state: Position, names: Names) -> Iterator[str]:
        for (cell, port), seat in self._pawns(state).items():
            side = ("top", "right", "bottom", "left")[port // 2]
            yield f"[{seat}] {names(seat)} enters {cell} from the {side}."

    def draw_action(self, action: Action) -> str | None:
        return action.tile.to_text() if isinstance(action, Lay) else None
