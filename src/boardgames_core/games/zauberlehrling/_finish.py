"""Whether other dice can still get an apprentice home."""

from __future__ import annotations

from collections.abc import Sequence

from boardgames_core.engine import Message
from boardgames_core.errors import OptionError
from boardgames_core.primitives import BoardGraph

from ._state import ZauberlehrlingState


def check_finish(start: ZauberlehrlingState) -> None:
    """Refuse dice with which ``start.seat`` can get to a square that it never finishes from."""
    rules = start.rules
    # Dice may depend on the position. If the first of these has no way home, another may.
    positions = [
        start._replace(turn=turn, _holder=holder % rules.players)
        for turn in (100, 101, 0, 1)
        for holder in (start.seat, start.seat + 1)
    ]
    if _stuck(positions[:1]) and (squares := _stuck(positions)):
        track = start.square_of(start.seat).track
        complaint = Message(
            f"with the dice of {', '.join(rule.name for rule in rules.house_rules)}, the finish"
            f" of track {track} cannot be reached from square {min(squares)}"
        )
        words = Message("zauberlehrling.no-finish", "With these dice, a player may never finish.")
        raise OptionError(complaint.with_forms(brief=words))


def _stuck(positions: Sequence[ZauberlehrlingState]) -> set[int]:
    first, seat = positions[0], positions[0].seat
    track = first.board._ways.tracks[first.square_of(seat).track]
    moves = {
        (square, track.advance(square, pips) or 0)
        for square in range(track.finish)
        for position in positions
        for pips in position.with_apprentice(seat, square).roll_odds()
    }
    reached = BoardGraph(moves, directed=True).distances(0)
    backward = BoardGraph([(b, a) for a, b in moves], nodes=track, directed=True)
    return reached.keys() - backward.distances(track.finish).keys()
