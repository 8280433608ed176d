"""The tracks and squares that Zauberlehrling's boards are made of."""

from __future__ import annotations

import enum
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple, TypeVar

import attrs

from boardgames_core.errors import OptionError, check_int, quoted

T = TypeVar("T")

LONGEST_TRACK = 500
LONGEST_LIST = 5000


class Colour(enum.StrEnum):
    """The colour of one of the first four tracks. They are in the order of the tracks."""

    YELLOW = "yellow"
    """Track 0."""
    RED = "red"
    """Track 1."""
    BLUE = "blue"
    """Track 2."""
    GREEN = "green"
    """Track 3."""


class ExtraColour(enum.StrEnum):
    """The colour of a fifth or sixth track, which the published game does not have."""

    PURPLE = "purple"
    """Track 4."""
    ORANGE = "orange"
    """Track 5."""


# They are two enums so that `list(Colour)` fits the usual board.
COLOURS: tuple[Colour | ExtraColour, ...] = (*Colour, *ExtraColour)


class Square(NamedTuple):
    """A place on the board."""

    track: int
    """The track's number."""
    square: int
    """The steps from its start."""

    def __str__(self) -> str:
        return f"{self.track},{self.square}"


# One move of the gnome, as the squares that he enters.
Route = tuple[Square, ...]


def listed(what: str, items: Iterable[T], length: int | None = None) -> tuple[T, ...]:
    """Return a user's list as a tuple, or say that it is no list or of the wrong length."""
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise OptionError(f"{what} must be a list, not {quoted(items)}")
    found = tuple(islice(items, LONGEST_LIST + 1))
    if len(found) > LONGEST_LIST:
        raise OptionError(f"{what} can have at most {LONGEST_LIST} items")
    if length is not None and len(found) != length:
        raise OptionError(f"{what} must have {length} items, not {quoted(items)}")
    return found


def _as_finish(finish: int) -> int:
    return check_int("a track's finish", finish, 1, LONGEST_TRACK)


def _as_magic(squares: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted({check_int("a magic square", n, 0) for n in listed("magic", squares)}))


@attrs.frozen
class Lane:
    """One track of a :class:`Board`."""

    finish: int = attrs.field(converter=_as_finish)
    """The number of its last square, from 1 to 500. The start is square 0."""
    magic: tuple[int, ...] = attrs.field(default=(), converter=_as_magic)
    """Its magic squares. The finish cannot be one."""

    def __attrs_post_init__(self) -> None:
        if self.magic and self.magic[-1] >= self.finish:
            raise OptionError(
                f"magic square {quoted(self.magic[-1])} must lie before the finish, {self.finish}"
            )
