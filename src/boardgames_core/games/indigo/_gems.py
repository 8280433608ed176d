"""Indigo's gems."""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple


class Gem(enum.StrEnum):
    """A kind of gem."""

    AMBER = "amber"
    """Worth 1. One starts on each corner."""
    EMERALD = "emerald"
    """Worth 2. Five start in the centre."""
    SAPPHIRE = "sapphire"
    """Worth 3. It is the last to leave the centre."""


class WaitingGem(NamedTuple):
    """A gem at the open end of its route."""

    gem: Gem
    """Its kind."""
    cell: str
    """The tile that it rests on."""
    edge: int
    """The edge of that tile at which it waits."""


class Piece(str):
    """A waiting gem as a state keeps it.

    Every placement looks all the gems up. Text is hashed only once, where a tuple is hashed each
    time, and this text sorts as the tuple does.
    """

    __slots__ = ("gem", "cell", "edge", "waiting")
    gem: Gem
    cell: str
    edge: int
    waiting: WaitingGem

    def __reduce__(self) -> tuple[object, ...]:
        return piece, tuple(self.waiting)

    def __repr__(self) -> str:
        return repr(self.waiting)


@functools.cache
def piece(gem: Gem, cell: str, edge: int) -> Piece:
    """Return the piece of a gem that waits at an edge of a cell."""
    waiting = WaitingGem(Gem(gem), str(cell), int(edge))  # 1.0 and 1 share a place in the cache
    made = Piece(" ".join(map(str, waiting)))
    made.gem, made.cell, made.edge = made.waiting = waiting
    return made


def as_pieces(gems: Iterable[WaitingGem | Piece]) -> tuple[Piece, ...]:
    """Return gems as a state keeps them."""
    return tuple([gem if isinstance(gem, Piece) else piece(*gem) for gem in gems])


as_waiting = attrgetter("waiting")
