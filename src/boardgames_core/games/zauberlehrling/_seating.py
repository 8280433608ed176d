"""Which seat takes which track."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Set

from boardgames_core.engine import Message
from boardgames_core.errors import OptionError, UnknownNameError, quoted

from ._board import Board
from ._squares import COLOURS, Colour, ExtraColour, listed


def as_colours(colours: Iterable[Colour | str] | None) -> tuple[Colour | ExtraColour, ...] | None:
    """Return the option ``colours``, from names in any letter case."""
    if colours is None:
        return None
    if isinstance(colours, Set):
        raise OptionError(f"colours is a list in the order of the seats, not {quoted(colours)}")
    names = [str(colour).strip().lower() for colour in listed("colours", colours)]
    known = {colour.value: colour for colour in COLOURS}
    for name in names:
        if name not in known:
            raise UnknownNameError.among("colour", name, known)
    return tuple(known[name] for name in names)


def seats_tracks(
    players: int, chosen: Sequence[Colour | ExtraColour] | None, board: Board
) -> tuple[int, ...]:
    """Return the track of each seat, or say what the board lacks."""
    on_board = COLOURS[: len(board.tracks)]
    if players > len(on_board):
        advice = f"give it a Board with {players} tracks"
        complaint = Message(
            f"the board has too few tracks for {players} players: it has {len(on_board)}; "
            + (advice if players <= len(COLOURS) else f"none has over {len(COLOURS)}")
        )
        words = Message(
            "zauberlehrling.few-tracks",
            "This board is for at most {most} players.",
            most=len(on_board),
        )
        raise OptionError(complaint.with_forms(brief=words))
    colours = on_board[:players] if chosen is None else chosen
    if len(colours) != players or len(set(colours)) < len(colours):
        given = ", ".join(colours) or "none"
        complaint = Message(f"{players} players need as many different colours, not {given}")
        words = Message("zauberlehrling.colour-each", "Give each player a colour of their own.")
        raise OptionError(complaint.with_forms(brief=words))
    if not set(colours) <= set(on_board):
        complaint = Message(
            f"the board has too few tracks for {', '.join(colours)}: it has only"
            f" {', '.join(on_board)}"
        )
        words = Message(
            "zauberlehrling.board-colours",
            "This board has only these colours: {colours:, }.",
            colours=[colour.value for colour in on_board],  # as they are typed
        )
        raise OptionError(complaint.with_forms(brief=words))
    return tuple(map(on_board.index, colours))
