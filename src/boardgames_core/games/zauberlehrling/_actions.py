"""Zauberlehrling's actions and their notation."""

from __future__ import annotations

import re

import attrs

from boardgames_core.engine import Action
from boardgames_core.errors import check_int


def _as_number(number: int) -> int:
    """Refuse ``4.0`` or ``True``, which equal a legal number but are written as no record reads."""
    return check_int("a number in an action", number, -(10**9), 10**9)


@attrs.frozen
class Roll(Action):
    """Pick up the die: ``roll``."""

    def __str__(self) -> str:
        return "roll"


@attrs.frozen
class Pass(Action):
    """Decline an extra roll for the gnome: ``pass``."""

    def __str__(self) -> str:
        return "pass"


@attrs.frozen
class MoveGnome(Action):
    """Move the gnome: ``gnome 1,7``."""

    track: int = attrs.field(converter=_as_number)
    """The track on which he ends."""
    square: int = attrs.field(converter=_as_number)
    """The square on which he ends."""

    def __str__(self) -> str:
        return f"gnome {self.track},{self.square}"


@attrs.frozen
class DieResult(Action):
    """What a roll shows, by chance: ``die 4``."""

    pips: int = attrs.field(converter=_as_number)
    """The number, or with several dice their sum."""

    def __str__(self) -> str:
        return f"die {self.pips}"


@attrs.frozen
class RedPearl(Action):
    """How a draw of pearls comes out, by chance: ``red 2`` or ``red none``."""

    seat: int | None = attrs.field(converter=attrs.converters.optional(_as_number))
    """The seat that drew the red pearl, if one did."""

    def __str__(self) -> str:
        return f"red {'none' if self.seat is None else self.seat}"


def parse(text: str) -> Action | None:
    """Read an action, or return ``None`` if the text is of no known form."""
    if text in ("roll", "pass"):
        return Roll() if text == "roll" else Pass()
    if found := re.fullmatch(r"gnome ?([0-9]{1,9})(?: ?, ?| )([0-9]{1,9})", text):
        return MoveGnome(int(found[1]), int(found[2]))
    if found := re.fullmatch(r"die ?(-?[0-9]{1,9})", text):
        return DieResult(int(found[1]))
    if found := re.fullmatch(r"red ?(none|[0-9]{1,9})", text):
        return RedPearl(None if found[1] == "none" else int(found[1]))
    return None
