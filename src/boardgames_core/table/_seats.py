"""Who plays each seat, and who is asking."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from ..bots import new_bot
from ..engine import Bot
from ..errors import OptionError, quoted

Seats: TypeAlias = "str | Iterable[str | Bot | None] | None"
Players: TypeAlias = tuple["Bot | None", ...]
"""A bot for each seat, or ``None`` for a person."""

HUMAN = "human"


@attrs.frozen(kw_only=True)
class Guest:
    """Whoever holds a link: the host, one seat's player, or else an onlooker."""

    host: bool = False
    seat: int | None = None


HOST = Guest(host=True)
ONLOOKER = Guest()


def seated(seats: Seats, count: int) -> Players:
    """Read who plays each of ``count`` seats. One entry stands for them all."""
    if seats is None:
        seats = [HUMAN, *["greedy"] * (count - 1)]
    if not isinstance(seats, Iterable):
        raise OptionError(f"seats is a list with 'human' or a bot for each, not {quoted(seats)}")
    given = seats.split(",") if isinstance(seats, str) else list(seats)
    if len(given) not in (1, count):
        raise OptionError(f"{count} players need {count} seats or one, not {len(given)}")
    return tuple(map(_player, given * (count // len(given))))


def _player(who: str | Bot | None) -> Bot | None:
    if isinstance(who, str):
        return None if who.strip().lower() == HUMAN else new_bot(who)
    if who is not None and (isinstance(who, type) or not callable(who)):
        raise OptionError(f"a seat is 'human', a bot or a bot's name, not {quoted(who)}")
    return who
