"""Zauberlehrling in a terminal."""

from __future__ import annotations

from boardgames_core.drawing import TextCanvas
from boardgames_core.engine import Names

from ._board import Square
from ._plan import Plan, seat_words, step_words
from ._view import ZauberlehrlingView


def view_text(view: ZauberlehrlingView, names: Names) -> str:
    """Draw the tracks, and then a line for each seat."""
    board, plan, canvas = view.board, Plan(view.board, 25), TextCanvas()
    rows = 3 * len(board.tracks) + 1

    def spot(square: Square) -> tuple[int, int]:
        band, column = plan.place(square)
        return 3 * column + 4, band * rows + 3 * square.track + 1

    seats = {Square(track, view.apprentices[seat]): seat for seat, track in enumerate(view.tracks)}
    for square in board.graph:
        x, y = spot(square)
        finish = square.square == board.tracks[square.track].finish
        canvas.put((0, y), f"{square.track}:")
        canvas.put((x, y), "#" if finish else "*" if board.is_magic(square) else ".")
        if square in seats:
            canvas.put((x - 1, y), f"[{seats[square]}]")
        if square == view.gnome:
            canvas.put((x + (2 if square in seats else board.is_magic(square)), y), "G")
        if square.square % 5 == 0 or finish:
            canvas.put((x - (len(str(square.square)) > 1), y - 1), str(square.square))
    for square in plan.rungs():
        x, y = spot(square)
        canvas.put((x, y + 1), "│")
    lines = [str(canvas), "", "* magic, # finish, G gnome, [0] seat 0, │ adjoining.", *plan.notes()]
    lines += (f"[{s}] {names(s)}: {seat_words(view, s)}." for s in range(len(view.tracks)))
    lines.append(f"Gnome: {view.gnome or 'not on the board yet'}.")
    return "\n".join([*lines, *step_words(view, names)])
