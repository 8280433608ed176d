"""Reversi: trap a line of the other seat's discs between two of yours, and they turn over."""

import functools

import attrs

import boardgames_core as bg
from boardgames_core.drawing import Svg

BOARD, PASS = bg.SquareGrid(8, diagonals=True), bg.Word("pass")


@bg.spelt("{cell}", cell=BOARD)
@attrs.frozen
class Place(bg.Action):
    """A disc goes on a free cell."""

    cell: str


@attrs.frozen(kw_only=True)
class ReversiState(bg.State):
    """Whose disc lies on each cell."""

    discs: bg.FrozenMap[str, int]


@functools.lru_cache
def captures(discs: bg.FrozenMap[str, int], seat: int) -> dict[bg.Action, list[str]]:
    """Return each move that a seat has, with its own cell and then the cells that it turns."""
    moves: dict[bg.Action, list[str]] = {}
    owner = dict(discs.items()).get
    for cell in (cell for cell in BOARD if owner(cell) is None):
        for ray in BOARD.rays(cell):
            run = 0
            while run < len(ray) - 1 and owner(ray[run]) == 1 - seat:
                run += 1
            if run and owner(ray[run]) == seat:
                moves.setdefault(Place(cell), [cell]).extend(ray[:run])
    return moves


@attrs.frozen(kw_only=True)
class ReversiRule(bg.HouseRule[ReversiState]):
    """The base of Reversi's house rules."""

    def disc_points(self, points: int, cell: str) -> int:
        """Say what a disc on a cell is worth. It is asked for each disc when points are counted."""
        return points


@attrs.frozen(kw_only=True)
class RichCorners(ReversiRule):
    """A disc in a corner is worth five."""

    name = "rich-corners"

    def disc_points(self, points: int, cell: str) -> int:
        return 5 if cell in ("a1", "a8", "h1", "h8") else points


@attrs.frozen(kw_only=True)
class Reversi(bg.Ruleset[ReversiState, bg.OpenView[ReversiState]]):
    """Turn over lines of discs, and have the most when neither seat can move."""

    name, rule_base, encoding_bounds = "reversi", ReversiRule, (0, 1)
    notation = bg.Notation(Place, PASS)

    def _player_counts(self) -> list[int]:
        return [2]

    def _initial_state(self, first: int) -> ReversiState:
        discs = bg.FrozenMap({"d5": first, "e4": first, "d4": 1 - first, "e5": 1 - first})
        return ReversiState(rules=self, seat=first, discs=discs)

    def _legal_actions(self, state: ReversiState) -> list[bg.Action]:
        return [*captures(state.discs, state.seat)] or [PASS]

    def _apply(self, state: ReversiState, action: bg.Action, emit: bg.Emit) -> ReversiState:
        won = captures(state.discs, state.seat).get(action, [])
        words = f"plays {action} and turns {len(won) - 1}." if won else "has no move, and passes."
        emit(bg.Note(words, seat=state.seat))
        return state._replace(discs=state.discs | dict.fromkeys(won, state.seat)).with_turn_ended()

    def _scores(self, state: ReversiState) -> list[int]:
        points = [0, 0]
        for cell, seat in state.discs.items():
            points[seat] += self.ask(ReversiRule.disc_points, 1, cell)
        return points

    def _outcome(self, state: ReversiState) -> bg.Outcome | None:
        goes_on = captures(state.discs, state.seat) or captures(state.discs, 1 - state.seat)
        return None if goes_on else self.standings(state, "no-moves-left")

    def encode(self, view: bg.OpenView[ReversiState]) -> list[float]:
        discs = [view.position.discs.get(cell) == seat for seat in view.seats for cell in BOARD]
        return [*discs, view.to_move == view.seats[0]]

    def _key(self, state: ReversiState, names: bg.Names) -> list[str]:
        return [f"[{seat}] {names(seat)}: {n}" for seat, n in enumerate(self._scores(state))]

    def draw_text(self, view: bg.OpenView[ReversiState], names: bg.Names) -> str:
        return BOARD.to_text(view.position.discs, captions=self._key(view.position, names))

    def draw_svg(self, view: bg.OpenView[ReversiState], names: bg.Names) -> Svg:
        state = view.position
        return BOARD.to_svg(state.discs, captions=self._key(state, names), title="Reversi")
