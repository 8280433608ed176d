"""Laying out piles as a seat knows them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from ... import primitives
from ...errors import OptionError, UnknownNameError, check_int
from ._notes import Field, Notes, in_words
from ._spread import Look, Row, Spread, Thing, Trick
from ._things import counted, is_figure, thing

if TYPE_CHECKING:
    from ...primitives import Bag, Piles

_Name = str | int

# The most that show of a pile which lies in order, and of the known cards in a face-down one.
_MOST_ON_TOP = 10
_MOST_RECALLED = 10


def lay_piles(spread: Spread, field: Field, *, is_only: bool) -> None:
    """Put each hand by its seat, and the other piles in the middle.

    :param is_only: whether there are no other piles, from which these need to be told apart.
    """
    piles: Piles[Any] = field.value
    declared = dict(_declared(spread, field))
    for name in piles:
        notes, seat = declared.get(name, (Notes(""), None))
        if seat is not None:
            spread.pile_owners[name] = seat
        is_hand = name in spread.seats
        is_in_use = piles.size(name) or piles._pile(name).seers is None or notes.led_by
        if not (is_in_use if notes.shown is None else notes.shown):
            continue
        label = notes.label or ("hand" if is_hand else in_words(str(name)))
        if not notes.label and not is_only:
            label = field.label if is_hand else f"{field.label} {label}"
        if notes.led_by:
            spread.tricks.append(_trick(spread, field, name, label, notes))
        elif isinstance(name, int) and is_hand:
            row = _row(piles, name, label, "hand" if name == spread.viewer else None)
            spread.seats[name].rows.append(row._replace(is_hand=True))
        else:
            row = _row(piles, name, label, str(name))
            spread.area(seat).rows.append(row._replace(place=f"pile {name}"))


def _declared(spread: Spread, field: Field) -> Iterator[tuple[_Name, tuple[Notes, int | None]]]:
    """Yield each pile that has notes, with those and the seat that it stands by."""
    for key, notes in field.notes.piles.items():
        names: dict[_Name, int | None] = {key: None}
        if "{seat}" in str(key):
            names = {key.replace("{seat}", str(seat)): seat for seat in spread.seats}
            notes = notes._replace(label=notes.label or in_words(key.replace("{seat}", "")))
        for name, seat in names.items():
            if name not in field.value:
                unknown = UnknownNameError.among("pile", name, field.value)
                raise OptionError(f"the metadata of {field.notes.where} has an {unknown}")
            yield name, (notes, seat)


def _row(piles: Piles[Any], name: _Name, label: str, kind: str | None) -> Row:
    top, rest = _known(piles, name)
    hidden = piles.size(name) - len(top) - len(rest)
    if len(top) > _MOST_ON_TOP and isinstance(name, str):
        top, rest = top[:_MOST_ON_TOP], primitives.Bag()
    things = [*counted(rest, kind), *_things(reversed(top), kind)]
    more = piles.size(name) - hidden - sum(each.copies for each in things)
    look = Look.FIGURES if things and all(is_figure(it.item) for it in things) else Look.CARDS
    is_ordered = bool(top) and piles.size(name) > 1
    return Row(label, look, things, hidden=hidden, more=more, is_ordered=is_ordered)


def _known(piles: Piles[Any], name: _Name) -> tuple[tuple[Any, ...], Bag[Any]]:
    """Return the cards in order from the top, down to the last that is known, and the others."""
    top = piles.top(name)
    rest = piles.known(name) - primitives.Bag(item for item in top if item is not None)
    is_face_down = piles._pile(name).seers == frozenset()
    if is_face_down and (name == "deck" or len(rest) > _MOST_RECALLED):
        rest = primitives.Bag()  # to count cards is the player's own work
    if rest and None in top:  # one of the others may be that card
        return (), piles.known(name)
    while top and top[-1] is None:
        top = top[:-1]
    return top, rest


def _things(items: Iterable[object], kind: str | None) -> list[Thing]:
    return [Thing(None) if item is None else thing(item, kind) for item in items]


def _trick(spread: Spread, field: Field, name: _Name, label: str, notes: Notes) -> Trick:
    cards = _things(reversed(field.value.top(name)), str(name))
    if len(cards) < field.value.size(name):
        raise OptionError(f"{notes.where} has 'led_by', so move its cards there with on_top=True")
    plays: list[tuple[int, Thing]] = []
    if cards and notes.led_by:
        count = len(spread.seats)
        led = check_int(f"'led_by' of {notes.where}", notes.led_by(field.owner), 0, count - 1)
        seats = [
            led,
            *(seat for n in range(1, count) if (seat := (led + n) % count) not in spread.out),
        ]
        plays = [(seats[number % len(seats)], card) for number, card in enumerate(cards)]
    return Trick(label, f"pile {name}", plays)
