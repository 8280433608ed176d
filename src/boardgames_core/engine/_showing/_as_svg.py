"""A spread in SVG: the other seats at the top, the table, and the viewer's own at the bottom."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from ... import primitives
from ...drawing import Point, Svg, seat_colour
from ._boxes import (
    Box,
    at_corners,
    broken,
    centred_on,
    flowed,
    included,
    line,
    marked,
    paragraph,
    plate,
    stacked,
)
from ._row_boxes import Setting, card_box, empty_slot, row_box
from ._sheet_boxes import sheet_box
from ._spread import Board, Fact, Look, Spread, Thing, Trick

# A phone shows this at four fifths of its size, at which words can be read and cards tapped.
_WIDTH = 420
_MARGIN = 6
_INNER = _WIDTH - 2 * _MARGIN
_PAD = 6
_HEAD = 24
_INK, _FAINT, _FELT, _ON_FELT = "#23243a", "#5c5a70", "#2c6a4d", "#e6f2e9"
_OWN_CARD, TABLE_CARD, _FAR_CARD, _CROWDED_CARD = 72, 62, 52, 38
_FAR_BOARD = 180


def as_svg(spread: Spread) -> Svg:
    """Draw all that a seat sees."""
    whole = stacked([*_parts(spread)], _MARGIN)
    svg = Svg(_WIDTH, math.ceil(whole.height) + 2 * _MARGIN + 6, title=spread.title)
    whole.draw(svg, ((_WIDTH - whole.width) / 2, _MARGIN))
    return svg


def caption_lines(text: str) -> list[str]:
    """Break a caption into lines that fit under the picture."""
    return broken(text, 13, _WIDTH - 24)


def _parts(spread: Spread) -> Iterator[Box]:
    own, others = spread.viewer, _from_the_left(spread)
    if spread.shows_seats and (far := [seat for seat in others if seat != own]):
        yield from _far_seats(spread, far)
    yield from (_board(board, _INNER) for board in spread.boards)
    if spread.middle or spread.tricks:
        yield _middle(spread)
    yield from (sheet_box(spread, sheet, _INNER) for sheet in spread.sheets)
    if spread.shows_seats and own is not None:
        content = _holdings(spread, own, _INNER)
        yield _panel(spread, own, _INNER, content, content.height)


def _from_the_left(spread: Spread) -> list[int]:
    """Return the seats in the order of play, with the viewer's last."""
    count, first = len(spread.seats), 0 if spread.viewer is None else spread.viewer + 1
    return [(first + step) % count for step in range(count)]


def _far_seats(spread: Spread, seats: Sequence[int]) -> Iterator[Box]:
    each = math.ceil(len(seats) / math.ceil(len(seats) / 3))
    width = (_INNER - _MARGIN * (each - 1)) / each
    for start in range(0, len(seats), each):
        contents = {seat: _holdings(spread, seat, width) for seat in seats[start : start + each]}
        height = max(content.height for content in contents.values())
        panels = (_panel(spread, seat, width, it, height) for seat, it in contents.items())
        yield flowed(panels, _INNER, _MARGIN)


def _holdings(spread: Spread, seat: int, width: float) -> Box:
    """Return all that stands by a seat."""
    area, is_own, width = spread.seats[seat], seat == spread.viewer, width - 2 * _PAD
    card = _OWN_CARD if is_own else _FAR_CARD if width > _INNER / 2 else _CROWDED_CARD
    setting = Setting(width, card, _FAINT, seat_colour(seat), spread.reader)
    facts = [_fact(fact, width, _FAINT, _INK) for fact in area.facts]
    # The viewer's hand is the largest thing on the table, and its other piles are not.
    beside = setting._replace(card=min(card, _FAR_CARD))
    rows = [
        row_box(row, beside if row.look is Look.CARDS and not row.is_hand else setting)
        for row in area.rows
    ]
    room = width if is_own else min(width, _FAR_BOARD)
    rows += [_board(board, room, is_marked=is_own) for board in area.boards]
    parts = flowed(facts, width, 12), flowed(rows, width, 12, hanging=True)
    return stacked([part for part in parts if part.height], 4)


def _panel(spread: Spread, seat: int, width: float, content: Box, height: float) -> Box:
    """Return a seat's name over its holdings. The name is lit while the seat is to move."""
    is_out, is_lit = seat in spread.out, seat in spread.waiting
    colour = "#77748c" if is_out else seat_colour(seat)
    ink, height = "white" if is_lit else colour, _HEAD + (height and height + 2 * _PAD - 2)
    ground = plate(
        width, height, rx=8, fill="#ecebe6" if is_out else "white", stroke=colour,
        stroke_width=2.5 if is_lit else 1,
    )  # fmt: skip
    bar = plate(width, _HEAD, rx=8, fill=colour, opacity=1 if is_lit else 0.1)
    note = spread.note(seat)
    words = [line(f"({note})", 13, 40, fill=ink)] if note else []
    if spread.boards:
        words.insert(0, _piece(seat))
    room = width - 2 * _PAD - sum(box.width + 4 for box in words)
    words.insert(
        len(words) - bool(note), line(spread.names[seat], 14, room, fill=ink, font_weight="bold")
    )
    parts = [
        ((0.0, 0.0), ground),
        ((0.0, 0.0), centred_on(bar, flowed(words, width, 4))),
        (((width - content.width) / 2, _HEAD + _PAD - 2), content),
    ]
    return marked(at_corners((width, height), parts), f"seat {seat}")


def _piece(seat: int) -> Box:
    """Return a seat's piece, as a board shows it."""

    def draw(svg: Svg, corner: Point) -> None:
        svg.token((corner[0] + 9, corner[1] + 9), str(seat), seat_colour(seat), radius=9)

    return Box(20, 18, draw)


def _fact(fact: Fact, width: float, faint: str, ink: str) -> Box:
    if not fact.text:
        words = line(fact.label, 13, width - 16, font_weight="600")
        return marked(
            centred_on(plate(words.width + 16, 22, rx=11, fill="#f2d98b"), words), fact.place
        )
    size = 19 if len(fact.text) <= 4 else 14
    value = paragraph(fact.text, size, width, fill=ink, font_weight="bold")
    label = paragraph(fact.label, 13, width, fill=faint)
    if label.width + 8 + value.width > width:
        return marked(stacked([label, value], 0), fact.place)
    return marked(flowed([label, value], width, 8), fact.place)


def _board(board: Board, width: float, *, is_marked: bool = True) -> Box:
    surface = board.surface
    if isinstance(surface, primitives.BoardGraph):
        fills = {cell: _tint(seat_colour(seat)) for cell, seat in board.owners.items()}
        has_names_outside = not isinstance(surface, primitives.Grid | primitives.Track)
        art = surface.to_svg(board.pieces, fills=fills, margin=36 if has_names_outside else 10)
    else:
        art = surface.to_svg(board.pieces, margin=4)
    scale = min(1.5, width / art.box[2], 1.2 * width / art.box[3])
    box = included(art, scale, is_marked=is_marked)
    legend = flowed([line(each, 13, _INNER, fill=_FAINT) for each in board.legend], _INNER, 12)
    return stacked([box, legend], 2) if board.legend else box


def _tint(colour: str) -> str:
    """Return a colour such as ``#0066a6``, mixed with white."""
    return "#" + "".join(f"{(part + 2 * 255) // 3:02x}" for part in bytes.fromhex(colour[1:]))


def _middle(spread: Spread) -> Box:
    width = _INNER - 2 * _PAD
    setting = Setting(width, TABLE_CARD, _ON_FELT, "#5b5790", spread.reader)
    piles = [_trick(spread, trick, width) for trick in spread.tricks]
    piles += [row_box(row, setting) for row in spread.middle.rows]
    facts = [_fact(fact, width, _ON_FELT, "white") for fact in spread.middle.facts]
    content = stacked([flowed(boxes, width, 18) for boxes in (piles, facts) if boxes], 6)
    return centred_on(plate(_INNER, content.height + 20, rx=14, fill=_FELT), content)


def _trick(spread: Spread, trick: Trick, width: float) -> Box:
    """Return each seat's card on its own side: the viewer's in front, and the rest in an arch."""
    *far, near = _from_the_left(spread)
    pitch = min(90, width / max(1, len(far)))

    def slot(seat: int) -> Box:
        cards: list[Thing] = [card for player, card in trick.plays if player == seat]
        boxes = [card_box(card, TABLE_CARD, pitch) for card in cards]
        body = flowed(boxes or [empty_slot(TABLE_CARD, _ON_FELT)], pitch, 2)
        leads = bool(trick.plays) and trick.plays[0][0] == seat
        style = {"font_weight": "bold"} if leads else {}
        name = line(spread.names[seat], 12, pitch - 4, fill=_ON_FELT, **style)
        return stacked([body, name], 1)

    slots, front = [slot(seat) for seat in far], slot(near)
    reach, whole = (len(far) - 1) / 2, max(pitch * len(far), front.width)
    drop = max((box.height for box in slots), default=0) + 2
    parts = [(((whole - front.width) / 2, drop), front)]
    for number, box in enumerate(slots):
        away = number - reach
        down = drop / 2 * (abs(away) == reach >= 1)
        parts.append(((whole / 2 + pitch * away - box.width / 2, down), box))
    height = max(y + box.height for (_, y), box in parts)
    return marked(at_corners((whole, height), parts), trick.place)
