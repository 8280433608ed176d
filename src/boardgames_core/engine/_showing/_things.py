"""Items as the things of a row."""

from __future__ import annotations

from collections.abc import Collection, Set
from itertools import islice
from typing import TYPE_CHECKING, Any

from ... import primitives
from .._model._spelling import word
from .._words._messages import Names, seat_name
from ._spread import Thing
from ._words import has_own_text, item_words

if TYPE_CHECKING:
    from ...primitives import Bag

MOST_THINGS = 120
"""The most that one row shows."""
_MOST_APART = 8


def is_several(value: object) -> bool:
    """Say whether a value is a heap of items, and not one thing that has parts."""
    is_heap = isinstance(value, tuple | list | Set | primitives.Bag)
    return is_heap and not hasattr(value, "_fields") and not has_own_text(value)


def items_in(value: Any) -> Collection[object]:
    """Return what a value holds, or else the value alone. A set's own order varies between runs."""
    if isinstance(value, set | frozenset):
        return primitives.Bag(value)
    return value if is_several(value) else [value]


def is_figure(item: object) -> bool:
    """Say whether an item is a shape or a tile."""
    # The first test spares a card game the import of the boards.
    return hasattr(type(item), "rotations") and isinstance(
        item, primitives.Shape | primitives.PathTile | primitives.EdgeTile
    )


def thing(item: object, kind: str | None, copies: int = 1, names: Names = seat_name) -> Thing:
    """Return an item as a thing, which is a place if it has a kind of place."""
    text = item_words(item, names)
    return Thing("?" if text is None else text, kind and f"{kind} {word(item)}", copies, item)


def counted(bag: Bag[Any], kind: str | None, *, most_apart: int = _MOST_APART) -> list[Thing]:
    """Return the items of a bag: one by one if they are few, and else with their counts."""
    if len(bag) <= most_apart:
        return [thing(item, kind) for item in bag]
    return [thing(item, kind, count) for item, count in islice(bag.counts.items(), MOST_THINGS)]
