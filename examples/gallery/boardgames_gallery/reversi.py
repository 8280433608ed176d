"""Reversi: trap a line of the other seat's discs between two of yours, and they turn over."""

from collections.abc import Sequence

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg
from boardgames_core.primitives import CellTable

BOARD, PASS = bg.SquareGrid(8, diagonals=True), bg.Word("pass")


@bg.spelt("{cell}", cell=BOARD)
@attrs.frozen
class Place(bg.Action):
    """A disc goes on a free cell."""

    cell: str


PLACES = CellTable(BOARD, lambda cell: [Place(cell)])


@attrs.frozen(kw_only=True)
class ReversiState(bg.State):
    """The cells that each seat's discs lie on."""

    discs: bg.PerSeat[bg.CellSet]


def openings(state: ReversiState, seat: int) -> bg.CellSet:
    """Return the free cells on which a seat's disc would trap some of the other's."""
    mine, theirs = state.discs[seat], state.discs[1 - seat]
    return mine.beyond(theirs) - mine


@attrs.frozen(kw_only=True)
class Reversi(bg.Ruleset[ReversiState, bg.OpenView[ReversiState]]):
    """Turn over lines of discs, and have the most when neither seat can move.

    Place a disc so that it traps a straight line of the other colour against one of yours. Those
    turn over. With no such move, you pass.
    """

    name, encoding_bounds = "reversi", (0, 1)
    notation = bg.Notation(Place, PASS)

    def _player_counts(self) -> list[int]:
        return [2]

    def _initial_state(self, first: int) -> ReversiState:
        dark, light = bg.CellSet(BOARD, ["d5", "e4"]), bg.CellSet(BOARD, ["d4", "e5"])
        discs = bg.PerSeat([light, dark] if first else [dark, light])
        return ReversiState(rules=self, seat=first, discs=discs)

    def _legal_actions(self, state: ReversiState) -> Sequence[bg.Action]:
        return PLACES.within(openings(state, state.seat)) or [PASS]

    def _apply(self, state: ReversiState, action: bg.Action, emit: bg.Emit) -> ReversiState:
        seat = state.seat
        if not isinstance(action, Place):
            emit(bg.Note("has no move, and passes.", seat=seat))
            return state.with_turn_ended()
        mine, theirs = state.discs[seat], state.discs[1 - seat]
        disc = bg.CellSet(BOARD, [action.cell])
        turned = disc.runs(theirs, to=mine)
        if emit:
            emit(bg.Note(f"plays {action} and turns {len(turned)}.", seat=seat))
        mine, theirs = mine | disc | turned, theirs - turned
        discs = bg.PerSeat([theirs, mine] if seat else [mine, theirs])
        return state._replace(discs=discs, seat=1 - seat, turn=state.turn + 1)

    @bg.hook
    def disc_points(self, cell: str) -> int:
        """Say what a disc on a cell is worth."""
        return 1

    def _scores(self, state: ReversiState) -> list[int]:
        return [sum(map(self.disc_points, cells)) for cells in state.discs]

    def _outcome(self, state: ReversiState) -> bg.Outcome | None:
        goes_on = openings(state, state.seat) or openings(state, 1 - state.seat)
        return None if goes_on else self.standings(state, "no-moves-left")

    def encode(self, view: bg.OpenView[ReversiState]) -> list[float]:
        discs = [cell in view.position.discs[seat] for seat in view.seats for cell in BOARD]
        return [*discs, view.to_move == view.seats[0]]

    def _key(self, state: ReversiState, names: bg.Names) -> list[str]:
        return [f"[{seat}] {names(seat)}: {n}" for seat, n in enumerate(self._scores(state))]

    def draw_text(self, view: bg.OpenView[ReversiState], names: bg.Names) -> str:
        return BOARD.to_text(owners(view.position), captions=self._key(view.position, names))

    def draw_svg(self, view: bg.OpenView[ReversiState], names: bg.Names) -> Svg:
        state = view.position
        return BOARD.to_svg(owners(state), captions=self._key(state, names), title="Reversi")


def owners(state: ReversiState) -> dict[str, int]:
    """Return whose disc lies on each cell."""
    return {cell: seat for seat, cells in enumerate(state.discs) for cell in cells}


@attrs.frozen(kw_only=True)
class RichCorners(bg.HouseRule[ReversiState]):
    """A disc in a corner is worth five."""

    name = "rich-corners"

    @bg.changes(Reversi.disc_points)
    def five_in_a_corner(self, usual: int, cell: str) -> int:
        return 5 if cell in ("a1", "a8", "h1", "h8") else usual
