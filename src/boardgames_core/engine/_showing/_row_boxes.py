"""Cards, dice, chips and shapes as parts of an SVG picture."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from ... import primitives
from ...drawing import Point, Svg
from ...drawing._card_art import draw_backs, draw_card, fan
from ...drawing._die_art import draw_die
from .._words._messages import Message, Names, as_message
from ._boxes import Box, at_corners, centred_on, flowed, included, line, marked, plate, stacked
from ._spread import Look, Row, Thing

if TYPE_CHECKING:
    from ...primitives import EdgeTile, PathTile, Shape

_MOST_BACKS = 13
_FIVE_CELLS = 162  # the width of so long a shape as it draws itself
_NAMED = 44  # where cards are smaller, shapes have no names
_TILE = 66  # the height of a hexagonal tile as it draws itself


class Setting(NamedTuple):
    """Where a row lies."""

    width: float
    card: float
    """The height of a card, by which all else is sized."""
    ink: str
    """The colour of labels."""
    colour: str
    """The colour of shapes."""
    reader: Names


def row_box(row: Row, setting: Setting) -> Box:
    """Return a row with its label below it. That a hand is one goes without saying."""
    parts = [_backs(row, setting)] if row.hidden else []
    if row.look is Look.CARDS and row.things:
        room = setting.width - sum(part.width + 4 for part in parts)
        room = room if room > 2 * setting.card else setting.width
        top = Message("pile.top", "top").describe(setting.reader) if row.is_ordered else ""
        parts.append(_cards(row.things, room, setting.card, top=top))
    else:
        parts += [marked(_counted(_one(it, row.look, setting), it), it.place) for it in row.things]
    body = flowed(parts or [empty_slot(setting.card, setting.ink)], setting.width, 4)
    more = Message("pile.more", "{count} more", "{count} more", count=row.more)
    label = f"{row.label} ({more.describe(setting.reader)})" if row.more else row.label
    if row.more or as_message(row.label).key != "hand":
        body = stacked([body, line(label, 13, setting.width, fill=setting.ink)], 2)
    return marked(body, row.place)


def card_box(thing: Thing, height: float, width: float) -> Box:
    """Return one card."""
    return _cards([thing], width, height)


def empty_slot(height: float, ink: str) -> Box:
    """Return the outline of where a card would lie."""
    width, _ = fan([], 0, height).card
    return plate(width, height, rx=4, fill="none", stroke=ink, opacity=0.35)


def _cards(things: Sequence[Thing], width: float, height: float, *, top: str = "") -> Box:
    row = fan([each.text for each in things], width, height)

    def draw(svg: Svg, corner: Point) -> None:
        corners = [(corner[0] + x, corner[1] + y) for x, y in row.corners]
        svg._mark_each([each.place for each in things], corners, row.card)
        for (x, y), each in zip(corners, things, strict=True):
            with svg.piece(each.place if each.place and each.copies == 1 else ""):
                draw_card(svg, (x, y), row.card, each.text)
            if each.copies > 1:
                badge = _badge(f"x{each.copies}")
                badge.draw(svg, (x + 1, y + height - badge.height - 1))
        if top:
            (x, y), badge = corners[-1], _badge(top)
            badge.draw(svg, (x + row.card[0] - badge.width + 5, y - 7))

    return Box(*row.size, draw)


def _backs(row: Row, setting: Setting) -> Box:
    """Return the cards that are face down: a hand or a few spread out, and many as a stack."""
    size = fan([], 0, setting.card).card
    is_fanned = row.is_hand and not row.things
    count = min(row.hidden, _MOST_BACKS if is_fanned else 3)
    step = size[0] * 0.45 if row.hidden <= 3 else size[0] * 0.25 if is_fanned else 2
    step = min(step, (setting.width - size[0]) / count)
    width = size[0] + step * (count - 1)
    backs = Box(width, size[1], lambda svg, corner: draw_backs(svg, corner, size, count, step))
    if row.hidden <= 3:
        return backs
    badge = _badge(str(row.hidden))
    corner = width - (size[0] + badge.width) / 2, (size[1] - badge.height) / 2
    return at_corners((width, size[1]), [((0, 0), backs), (corner, badge)])


def _badge(text: str) -> Box:
    words = line(text, 12, 70, fill="white", font_weight="bold")
    return centred_on(plate(words.width + 7, 17, rx=8, fill="#23243a", stroke="white"), words)


def _counted(box: Box, thing: Thing) -> Box:
    if thing.copies == 1:
        return box
    badge = _badge(f"x{thing.copies}")
    corner = box.width - 6, (box.height - badge.height) / 2
    return at_corners((corner[0] + badge.width, box.height), [((0, 0), box), (corner, badge)])


def _one(thing: Thing, look: Look, setting: Setting) -> Box:
    text = thing.text or ""
    if look is Look.DICE:
        size = max(24, setting.card * 0.8)
        return Box(size, size, lambda svg, corner: draw_die(svg, corner, size, text))
    if look is Look.FIGURES and thing.item is not None:
        is_shape = isinstance(thing.item, primitives.Shape)
        return _shape(thing.item, setting) if is_shape else _tile(thing.item, setting)
    height = max(22, setting.card * 0.55)
    words = line(text, min(15, height * 0.56), setting.width - 50, font_weight="600")
    width = max(height, words.width + height * 0.6)
    return centred_on(plate(width, height, rx=height / 2, fill="#f6e7bd", stroke="#b39a58"), words)


def _tile(tile: PathTile | EdgeTile, setting: Setting) -> Box:
    art = Svg(_TILE, _TILE + 4)
    tile.draw(art, (_TILE / 2, _TILE / 2 + 2))
    return included(art, setting.card / _TILE)


def _shape(shape: Shape, setting: Setting) -> Box:
    """Return a shape with its name, on a tray that makes a thin one as easy to tap as any."""
    art, side = shape.to_svg(colour=setting.colour), min(setting.card, 60)
    figure = included(art, min(side / _FIVE_CELLS, setting.width / art.box[2]))
    if setting.card < _NAMED:
        return figure
    width, height = max(side, figure.width), max(side * 0.78, figure.height)
    name = line(shape.name, 12, width, fill="#5c5a70")
    figure = centred_on(at_corners((width, height), []), figure)
    body = stacked([figure, name], -4) if shape.name else figure
    return centred_on(plate(width, body.height + 4, rx=6, fill="#fffdf6", stroke="#c4bba4"), body)
