"""What a seat sees on the table, before it is drawn as text or as SVG."""

from __future__ import annotations

import enum
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import attrs

from ... import primitives
from .._words._messages import Message, Names, said

if TYPE_CHECKING:
    from ...drawing import Piece
    from ...primitives import BoardGraph, Layout, Mosaic

Surface: TypeAlias = "BoardGraph[Any] | Layout | Mosaic"


class Look(enum.Enum):
    """How the things of a row are drawn."""

    CARDS = enum.auto()
    DICE = enum.auto()
    CHIPS = enum.auto()
    FIGURES = enum.auto()
    """Shapes and tiles, which draw themselves."""


class Thing(NamedTuple):
    """A card, a die or any other item, or several that are alike."""

    text: str | None
    """``None`` for a card that is face down."""
    place: str | None = None
    copies: int = 1
    item: Any = None


class Row(NamedTuple):
    """Things that lie together."""

    label: str
    look: Look
    things: Sequence[Thing]
    place: str | None = None
    hidden: int = 0
    """How many cards lie face down, beside any among the things."""
    more: int = 0
    """How many things are no secret, but too many to show."""
    is_ordered: bool = False
    """Whether the last thing lies on top of the others."""
    is_hand: bool = False


class Fact(NamedTuple):
    """A number or a few words. One with no text only says that its label is so."""

    label: str
    text: str = ""
    place: str | None = None


@attrs.define
class Area:
    """What stands by one seat, or in the middle."""

    facts: list[Fact] = attrs.Factory(list)
    rows: list[Row] = attrs.Factory(list)
    boards: list[Board] = attrs.Factory(list)
    """Those that a seat has to itself."""

    def __bool__(self) -> bool:
        return bool(self.facts or self.rows or self.boards)


class Trick(NamedTuple):
    """A pile to which the seats play in turn."""

    label: str
    place: str
    plays: Sequence[tuple[int, Thing]]
    """Each card with its seat, from the one that was led."""


class Line(NamedTuple):
    """A row of a sheet."""

    label: str
    place: str | None
    cells: Sequence[str]


class Sheet(NamedTuple):
    """A table of values."""

    label: str
    lines: Sequence[Line]
    by_seat: bool
    """Whether it has a column for each seat. If not, several columns are numbered."""


@attrs.define
class Board:
    """A board with the pieces on it."""

    surface: Surface
    pieces: dict[Any, list[Piece]] = attrs.Factory(dict)
    owners: dict[Any, int] = attrs.Factory(dict)
    """The seat that each cell belongs to, where some do."""
    letters: dict[str, str] = attrs.Factory(dict)
    """The label of the field that each letter on a piece stands for."""

    @property
    def legend(self) -> list[str]:
        """What the letters mean."""
        return [f"{letter}: {label}" for letter, label in self.letters.items() if letter]


@attrs.define
class Spread:
    """All that a picture shows."""

    title: str
    names: Sequence[str]
    viewer: int | None
    waiting: Sequence[int]
    out: frozenset[int]
    seats: Mapping[int, Area]
    reader: Names
    """Whom its words are for."""
    middle: Area = attrs.Factory(Area)
    tricks: list[Trick] = attrs.Factory(list)
    sheets: list[Sheet] = attrs.Factory(list)
    boards: list[Board] = attrs.Factory(list)
    pile_owners: dict[str | int, int] = attrs.Factory(dict)
    """The seat that a pile is declared to belong to, whether or not it is shown."""

    @property
    def shows_seats(self) -> bool:
        """Whether the seats need a place of their own, beside the heads of a sheet's columns."""
        on_a_sheet = any(sheet.by_seat for sheet in self.sheets)
        return not on_a_sheet or bool(self.boards) or any(self.seats.values())

    def translate_labels(self) -> None:
        """Look each label up in the reader's catalogues, once everything is laid out."""

        def told(label: str) -> str:
            return said(label, self.reader)

        areas = self.middle, *self.seats.values()
        for area in areas:
            area.facts = [it._replace(label=told(it.label)) for it in area.facts]
            area.rows = [it._replace(label=told(it.label)) for it in area.rows]
        for board in (*self.boards, *(board for area in areas for board in area.boards)):
            board.letters = {letter: told(label) for letter, label in board.letters.items()}
        self.tricks = [it._replace(label=told(it.label)) for it in self.tricks]
        for place, sheet in enumerate(self.sheets):
            lines = [it._replace(label=told(it.label)) for it in sheet.lines]
            self.sheets[place] = sheet._replace(label=told(sheet.label), lines=lines)

    def note(self, seat: int) -> str:
        """Return the word that stands beside a seat's name, if any does."""
        if seat in self.out:
            return Message("picture.seat-out", "out").describe(self.reader)
        return Message("picture.you", "you").describe(self.reader) if seat == self.viewer else ""

    def area(self, seat: int | None) -> Area:
        """Return what stands by a seat, or for ``None`` in the middle."""
        return self.middle if seat is None else self.seats[seat]

    def is_by_seat(self, value: object) -> bool:
        """Say whether a value has a part for each seat."""
        return isinstance(value, primitives.PerSeat) and len(value) == len(self.seats)
