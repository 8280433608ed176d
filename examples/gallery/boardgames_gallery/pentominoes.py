"""Pentominoes: take turns laying one of the twelve pieces, and be the last to lay one."""

import attrs

import boardgames_core as bg

BOARD = bg.SquareGrid(8)
ART = {
    "F": ".##/##./.#.",
    "I": "#####",
    "L": "####/#...",
    "N": "##../.###",
    "P": "##/##/#.",
    "T": "###/.#./.#.",
    "U": "#.#/###",
    "V": "#../#../###",
    "W": "#../##./.##",
    "X": ".#./###/.#.",
    "Y": "####/.#..",
    "Z": "##./.#./.##",
}
PIECES = tuple(bg.Shape.parse(art, name=name) for name, art in ART.items())


@attrs.frozen(kw_only=True)
class Position(bg.State):
    """The cells that each seat has covered, and the pieces that are left for both."""

    covered: bg.PerSeat[bg.CellSet]
    pieces: tuple[bg.Shape, ...] = PIECES


@attrs.frozen(kw_only=True)
class Pentominoes(bg.RuleSheet[Position]):
    """Lay pieces of five squares on a board, until the other seat has no room for one.

    Both share the twelve pieces. Turn or flip one as you like, and lay it on free cells.
    """

    name = "pentominoes"

    def _player_counts(self) -> list[int]:
        return [2]

    def _initial_state(self, first: int) -> Position:
        return Position(rules=self, seat=first, covered=bg.PerSeat([bg.CellSet(BOARD)] * 2))

    def _turn(self, state: Position) -> Position:
        return state.then(self.lay)

    @bg.hook
    def room(self, state: Position, seat: int) -> bg.CellSet:
        """Say which cells a seat may cover."""
        return ~(state.covered[0] | state.covered[1])

    def turnings(self, state: Position, seat: int, piece: bg.Shape) -> list[int]:
        """Return the numbers of the orientations in which a piece fits somewhere."""
        room = self.room(state, seat)
        return [turning for turning, shape in enumerate(piece.orientations) if shape.fits(room)]

    def handles(self, state: Position, seat: int, piece: bg.Shape, turning: int) -> bg.CellSet:
        """Return the cells on which a piece can be laid, once it is turned."""
        return piece.orientations[turning].fits(self.room(state, seat))

    def misfit(self, state: Position, seat: int, piece: bg.Shape, turning: int) -> str | None:
        """Say why a piece cannot be turned so."""
        fits = turning >= len(piece.orientations) or self.handles(state, seat, piece, turning)
        return None if fits else "turned this way, it fits nowhere"

    @bg.move(
        "lay {piece} turned {turning} at {cell}",
        piece=PIECES,
        turning=range(8),
        cell=BOARD,
        choices={"piece": lambda state: state.pieces, "turning": turnings, "cell": handles},
        explain=misfit,
        places={"piece": "pieces", "cell": "cell"},
        labels={"turning": lambda piece, turning: piece.orientations[turning]},
        prompt="pick a piece to lay",
        says="{seat} lays the {piece} at {cell}.",
        you="You lay the {piece} at {cell}.",
    )
    def lay(self, state: Position, seat: int, piece: bg.Shape, turning: int, cell: str) -> Position:
        cells = state.covered[seat] | piece.orientations[turning].at(BOARD, cell)
        left = tuple(other for other in state.pieces if other != piece)
        return state._replace(covered=state.covered.with_value(seat, cells), pieces=left)

    @bg.cache_last
    def can_lay(self, state: Position) -> bool:
        """Say whether the seat to move has room for a piece."""
        return any(self.turnings(state, state.seat, piece) for piece in state.pieces)

    def _scores(self, state: Position) -> list[int]:
        return [int(seat != state.seat and not self.can_lay(state)) for seat in (0, 1)]

    def _outcome(self, state: Position) -> bg.Outcome | None:
        return None if self.can_lay(state) else self.standings(state, "no-room-left")


@attrs.frozen(kw_only=True)
class KeepApart(bg.HouseRule[Position]):
    """A seat's own pieces may not share a side."""

    name = "keep-apart"

    @bg.changes(Pentominoes.room)
    def not_by_my_own(self, usual: bg.CellSet, state: Position, seat: int) -> bg.CellSet:
        return usual - state.covered[seat].neighbours()
