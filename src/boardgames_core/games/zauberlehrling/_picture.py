"""Zauberlehrling in SVG."""

from __future__ import annotations

import math

from boardgames_core.drawing import Point, Svg
from boardgames_core.engine import Names

from ._board import Board, Colour, Square
from ._plan import Plan, seat_words, step_words
from ._view import ZauberlehrlingView

_LEFT, _STEP, _ROW, _SIZE = 88, 36, 62, 32
_INK = "#23243a"
_MAGIC = "#6a3fb5"
# For each track: the colour of its squares, and that of its apprentice.
_TRACKS = (
    ("#fbeeb0", "#8a6d00"),
    ("#f8d0cb", "#b3261e"),
    ("#cfe2f7", "#1558a6"),
    ("#cfebd0", "#1d7032"),
)


def board_svg(board: Board) -> Svg:
    """Draw a board with nobody on it."""
    return _board(board, Plan(board, 26))


def view_svg(view: ZauberlehrlingView, names: Names) -> Svg:
    """Draw the board and the pieces, with a line for each seat below."""
    board, plan = view.board, Plan(view.board, 26)
    svg = _board(board, plan)
    squares = [Square(track, view.apprentices[seat]) for seat, track in enumerate(view.tracks)]
    if view.gnome is not None:
        x, y = _spot(board, plan, view.gnome)
        _draw_gnome(svg, (x - 11, y + 9) if view.gnome in squares else (x, y))
    for seat, square in enumerate(squares):
        x, y = _spot(board, plan, square)
        x, y = (x + 5, y - 3) if square == view.gnome else (x, y)
        _draw_apprentice(svg, (x, y), view, seat)
    for seat in range(len(squares)):
        _, _, width, y = svg.box
        svg.grow(down=32)
        _draw_apprentice(svg, (26, y + 14), view, seat)
        room = min(200.0, width - 360)
        svg.text((52, y + 14), names(seat), anchor="start", max_width=room, font_weight="bold")
        svg.text((60 + room, y + 14), seat_words(view, seat), anchor="start")
    svg.grow(down=10)
    for line in step_words(view, names):
        svg.caption(line)
    return svg


def _spot(board: Board, plan: Plan, square: Square) -> Point:
    band, column = plan.place(square)
    return _LEFT + _STEP * column, 44 + _ROW * (square.track + band * (len(board.tracks) + 0.5))


def _board(board: Board, plan: Plan) -> Svg:
    height = _ROW * (plan.bands * (len(board.tracks) + 0.5) - 0.5) + 20
    svg = Svg(max(_LEFT + _STEP * plan.columns, 520), height, title="Zauberlehrling")
    for square in plan.rungs():
        x, y = _spot(board, plan, square)
        svg.line([(x, y), (x, y + _ROW)], stroke="#c9c2b0", stroke_width=2)
    for link in board.links:
        ends = (_spot(board, plan, Square(*end)) for end in link)
        svg.line(ends, stroke="#7a7360", stroke_width=2, stroke_dasharray="4 3")
    for square in board.graph:
        x, y = _spot(board, plan, square)
        if square.square == 0 or plan.place(square)[1] == 0:
            label = f"{square.track} {list(Colour)[square.track]}"
            svg.text((10, y), label, size=12, anchor="start", fill=_TRACKS[square.track][1])
        _draw_square(svg, (x, y), board, square)
    for note in plan.notes():
        svg.caption(note)
    return svg


def _draw_square(svg: Svg, centre: Point, board: Board, square: Square) -> None:
    (x, y), (light, dark) = centre, _TRACKS[square.track]
    finish = square.square == board.tracks[square.track].finish
    magic = board.is_magic(square)
    corner = x - _SIZE / 2, y - _SIZE / 2
    frame = _MAGIC if magic else dark
    svg.rect(corner, _SIZE, _SIZE, rx=6, fill=light, stroke=frame, stroke_width=2.5 if magic else 1)
    left, top, right, bottom = *corner, x + _SIZE / 2, y + _SIZE / 2
    svg.place(str(square), [(left, top), (right, top), (right, bottom), (left, bottom)])
    if finish:
        for place in range(0, 9, 2):
            svg.rect((x - 12 + 8 * (place % 3), y - 12 + 8 * (place // 3)), 8, 8, fill=dark)
    elif magic:
        _draw_star(svg, centre, 13)
    if finish or magic:
        svg.text((x - 9, y + 23), str(square.square), size=10)
    else:
        svg.text(centre, str(square.square), size=12)


def _draw_star(svg: Svg, centre: Point, radius: float) -> None:
    points = []
    for tip in range(10):
        reach, angle = radius * (0.45 if tip % 2 else 1), math.tau * tip / 10
        points.append((centre[0] + reach * math.sin(angle), centre[1] - reach * math.cos(angle)))
    svg.polygon(points, fill=_MAGIC)


def _draw_apprentice(svg: Svg, centre: Point, view: ZauberlehrlingView, seat: int) -> None:
    svg.token(centre, str(seat), _TRACKS[view.tracks[seat]][1], radius=13)
    if seat == view.holder:
        x, y = centre[0] + 11, centre[1] - 13
        outline = (-5, -6), (5, -6), (9, -1), (0, 9), (-9, -1)
        svg.polygon(((x + dx, y + dy) for dx, dy in outline), fill="#bdf1ff", stroke=_INK)
        svg.line([(x - 9, y - 1), (x + 9, y - 1)], stroke_width=0.7)


def _draw_gnome(svg: Svg, centre: Point) -> None:
    x, y = centre
    svg.circle((x, y + 4), 11, fill=_INK, stroke="white", stroke_width=1.5)
    svg.polygon([(x - 12, y - 2), (x + 2, y - 23), (x + 12, y - 2)], fill="#e2571e", stroke="white")
    svg.text((x, y + 6), "G", size=12, fill="white", font_weight="bold")
