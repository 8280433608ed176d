"""Indigo in SVG."""

from __future__ import annotations

import math

from boardgames_core.drawing import Point, Svg, seat_colour
from boardgames_core.engine import Message, Names
from boardgames_core.primitives import PathTile

from ._board_picture import MARGIN, TREASURE, draw_gates
from ._gem_picture import draw_gem, gem_at
from ._text import pile_names
from ._view import IndigoView
from ._words import empty, gem_words, hidden_tiles, points

_PANEL = 240
_IN_A_ROW, _TILE_WIDTH, _TILE_HEIGHT = 3, 68, 92
_SMALL_SEAT, _STRIP, _EDGE = 129, 78, 4
_MARK = "#ffb000"
_OUT = Message("indigo.panel.out", "out of the game")


def view_svg(view: IndigoView, names: Names) -> Svg:
    """Draw the board, with a panel for the seats beside it."""
    svg = _board_svg(view)
    _draw_panel(svg, view, names)
    return svg


def upright_svg(view: IndigoView, names: Names) -> Svg:
    """Draw the board for a phone, over a strip that is low enough to let it fill the width."""
    svg = _board_svg(view)
    left, top, width, height = svg.box
    x, y = left + _EDGE, top + height

    def room_for(seat: int, across: float) -> Point:
        nonlocal x, y
        if x + across > left + width:
            x, y = left + _EDGE, y + _STRIP
        svg.rect((x, y), across, _STRIP - _EDGE, fill=seat_colour(seat), opacity=0.12)
        x += across
        return x - across + _EDGE, y + 1

    for seat, size in enumerate(view.hand_sizes):
        _draw_small_seat(svg, view, seat, names, room_for(seat, _SMALL_SEAT))
        for tile in (hand := view.known_tiles(seat)):
            u, v = room_for(seat, _TILE_WIDTH)
            tile.draw(svg, (u + 30, v + 36))
        if (hidden := size - len(hand)) > 1:  # one tile goes without saying
            u, v = room_for(seat, _SMALL_SEAT)
            _write(svg, (u, v + 36), hidden_tiles(hidden).describe(names), _SMALL_SEAT - _EDGE)
        x += _EDGE
    x, y = left + _EDGE, y + _STRIP + 8
    for name in pile_names(view):
        y = _draw_pile(svg, view, name, names, (x, y))
    _write(svg, (x, y), _bag(view).describe(names), width - 2 * _EDGE)
    svg.grow(down=y + 14 - top - height)
    return svg


def _draw_small_seat(svg: Svg, view: IndigoView, seat: int, names: Names, corner: Point) -> None:
    (x, y), won, is_out = corner, view.won[seat], seat in view.seats_out
    svg.token((x + 11, y + 12), str(seat), "grey" if is_out else seat_colour(seat), radius=11)
    _write(svg, (x + 26, y + 12), names(seat), _SMALL_SEAT - 32, font_weight="bold")
    score = "?" if won is None else points(view.scores[seat]).describe(names)
    _write(svg, (x, y + 36), _OUT.describe(names) if is_out else score, _SMALL_SEAT - _EDGE)
    for place, gem in enumerate(dict.fromkeys(won or ())):
        draw_gem(svg, (x + 9 + 40 * place, y + 60), gem, 8)
        _write(svg, (x + 20 + 40 * place, y + 60), str((won or ()).count(gem)), 22)


def _write(svg: Svg, at: Point, words: str, room: float, **style: str) -> None:
    """Write large enough for a phone, which shows the picture at three fifths of its size."""
    svg.text(at, words, size=18, anchor="start", max_width=room, **style)


def _bag(view: IndigoView) -> Message:
    return Message("indigo.panel.bag", "Tiles in the bag: {tiles}", tiles=view.bag_size)


def _board_svg(view: IndigoView) -> Svg:
    board, layout = view.board, view.layout
    svg = board.grid.to_svg(margin=MARGIN, title="Indigo")
    for cell, tile in layout.items():
        if cell in board.treasures:
            tile.draw(svg, board.grid.point(cell), fill=TREASURE)
        else:
            tile.draw(svg, board.grid.point(cell))
    draw_gates(svg, board.grid, board.gates, view.owners)
    if view.last is not None:
        svg.polygon(board.grid.outline(view.last), fill="none", stroke=_MARK, stroke_width=4)
    x, y = board.grid.point(board.centre)
    for place, gem in enumerate(view.centre):
        angle = math.tau * place / len(view.centre)
        draw_gem(svg, (x + 15 * math.sin(angle), y - 15 * math.cos(angle)), gem, 7.5)
    for waiting in view.gems:
        with svg.piece(gem_at((waiting.cell, waiting.edge))):
            draw_gem(svg, layout.svg_point(waiting.cell, waiting.edge, beyond=-3), waiting.gem)
    return svg


def _draw_panel(svg: Svg, view: IndigoView, names: Names) -> None:
    left, top, width, height = svg.box
    x, y = left + width + 4, top + 30
    for seat in range(len(view.hands)):
        y = _draw_seat(svg, view, seat, names, (x, y))
    for name in pile_names(view):
        y = _draw_pile(svg, view, name, names, (x, y))
    notes = [
        _bag(view),
        Message("indigo.panel.centre", "Centre: {gems}", gems=gem_words(view.centre)),
    ]
    if view.last:
        last = Message("indigo.panel.last", "Last tile: {cell}", cell=view.last)
        notes.append(last.with_forms(brief=""))
    for note in notes:
        svg.text((x, y), note.describe(names), size=12, anchor="start", max_width=_PANEL - 12)
        y += 18
    svg.grow(right=_PANEL, down=max(0, y - top - height))


def _draw_seat(svg: Svg, view: IndigoView, seat: int, names: Names, at: Point) -> float:
    """Draw one seat's name, gems and hand, and return the height at which the next can start."""
    x, y = at
    is_out = seat in view.seats_out
    svg.token((x + 11, y), str(seat), "grey" if is_out else seat_colour(seat), radius=11)
    svg.text(
        (x + 30, y), names(seat), size=15, anchor="start", max_width=_PANEL - 44, font_weight="bold"
    )
    y += 25
    won, score = view.won[seat], view.scores[seat]
    words = points(None if won is None else score).describe(names)
    svg.text(
        (x + 30, y), words, size=12, anchor="start", max_width=_PANEL - 44 if won is None else 66
    )
    for place, gem in enumerate(dict.fromkeys(won or ())):
        draw_gem(svg, (x + 108 + 43 * place, y), gem, 8)
        svg.text((x + 120 + 43 * place, y), str((won or ()).count(gem)), size=12, anchor="start")
    hand = view.known_tiles(seat)
    if (hidden := view.hand_sizes[seat] - len(hand)) or is_out:
        note = _OUT if is_out else hidden_tiles(hidden)
        y += 18
        svg.text((x + 30, y), note.describe(names), size=12, anchor="start")
    for place, tile in enumerate(hand):
        y += 0 if place % _IN_A_ROW else _TILE_HEIGHT
        _draw_tile(svg, tile, _notation(tile, names), (x, y), place % _IN_A_ROW)
    return y + 32


def _draw_pile(svg: Svg, view: IndigoView, name: int | str, names: Names, at: Point) -> float:
    """Draw a house rule's pile, and return the height at which the next thing can start.

    While a rule asks for a move of its own, each shape is a place. Otherwise a placement, whose
    notation may have the same shape in it, would seem to be played there.
    """
    (x, y), known, column = at, view.piles.known(name), _IN_A_ROW
    hidden, title = view.piles.size(name) - len(known), Message(str(name))
    words = Message("indigo.panel.pile", "Pile {name}", name=title)
    if hidden or not known:
        tiles = hidden_tiles(hidden) if hidden else empty()
        words = Message("indigo.pile", "Pile {name}: {tiles:, }", name=title, tiles=tiles)
    svg.text(
        (x, y),
        words.describe(names),
        size=12,
        anchor="start",
        max_width=_PANEL - 12,
        font_weight="bold",
    )
    for tile, count in sorted(known.counts.items()):
        copies = count if count <= _IN_A_ROW else 1  # like tiles stay together, as one place
        if column + copies > _IN_A_ROW:
            y, column = y + _TILE_HEIGHT, 0
        left = x + 26 + _TILE_WIDTH * column
        for _ in range(copies):
            label = _notation(tile, names) + f" x{count}" * (copies < count)
            _draw_tile(svg, tile, label, (x, y), column)
            column += 1
        if view.interrupted_by:
            right, top, bottom = left + _TILE_WIDTH * copies, y - 80, y + 8
            svg.place(str(tile), [(left, top), (right, top), (right, bottom), (left, bottom)])
    return y + 26


def _notation(tile: PathTile, names: Names) -> str:
    return Message("indigo.tile", "{tile}", tile=tile).with_forms(brief="").describe(names)


def _draw_tile(svg: Svg, tile: PathTile, label: str, row: Point, column: int) -> None:
    x, y = row[0] + 60 + _TILE_WIDTH * column, row[1]
    tile.draw(svg, (x, y - 43))
    svg.text((x, y), label, size=10)
