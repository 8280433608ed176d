"""Who plays each seat, how a record remembers that, and who is asking."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable
from typing import TypeAlias, cast

import attrs

from ..bots import new_bot
from ..bots._lookup import bot_label
from ..engine import Bot, Game, State, View, installed_bots
from ..engine._door import find_bot
from ..errors import BoardGameError, OptionError, quoted

AnyGame: TypeAlias = Game[State, View]
Seats: TypeAlias = "str | Iterable[str | Bot | None]"
Players: TypeAlias = tuple["Bot | None", ...]
"""A bot for each seat, or ``None`` for a person."""

HUMAN = "human"
STRENGTHS = ("easy", "fair", "hard")
"""The bots that a page offers first."""
STAND_IN = "fair"
"""The bot that is offered for an empty seat."""


@attrs.frozen(kw_only=True)
class Guest:
    """Whoever holds a link: the host, one seat's player, or else an onlooker."""

    host: bool = False
    seat: int | None = None


HOST = Guest(host=True)
ONLOOKER = Guest()


def seated(seats: Seats, count: int) -> Players:
    """Read who plays each of ``count`` seats. One entry stands for them all."""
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


def usual_players(game: AnyGame) -> Players:
    """Return whom the game remembers, or for a new game a person against greedy bots."""
    if game.revision or seat_words(game):
        return recalled(game)[0]
    return seated(usual_seats(game.rules.players), game.rules.players)


def usual_seats(players: int) -> list[str]:
    """Return the seats of a new game that names none."""
    return [HUMAN, *["greedy"] * (players - 1)]


def recalled(game: AnyGame) -> tuple[Players, bool]:
    """Return whom the game remembers, and whether a seat is in doubt. A person gets such a seat."""
    words = seat_words(game) or []
    players: dict[int, Bot | None] = {}
    for seat, word in enumerate(words):
        with contextlib.suppress(BoardGameError):
            players[seat] = _player(word)
    return tuple(map(players.get, range(game.rules.players))), len(players) < game.rules.players


def remember(game: AnyGame, players: Players) -> None:
    """Write who plays into the game's ``meta``."""
    write_seats(game, [HUMAN if bot is None else _word(bot) for bot in players])


def write_seats(game: AnyGame, words: Iterable[str]) -> None:
    """Note a word of ``--seats`` for each seat, unless an app keeps its own data there."""
    if "seats" not in game.meta or seat_words(game):
        game.meta["seats"] = [*words]


def seat_words(game: AnyGame) -> list[str] | None:
    """Return ``meta["seats"]`` if it tells who plays, which ``["north", "south"]`` does not."""
    found = game.meta.get("seats")
    if not isinstance(found, list) or [*map(type, found)] != [str] * game.rules.players:
        return None
    words, known = cast("list[str]", found), {HUMAN, *installed_bots()}
    return words if any(word.partition(":")[0].strip().lower() in known for word in words) else None


def _word(bot: Bot) -> str:
    """Write a bot as ``--seats`` takes it, or else so that it is read as no other player."""
    for name in (bot_label(bot), *installed_bots()):
        with contextlib.suppress(BoardGameError):
            if find_bot(name) in (bot, type(bot)):
                usual, kind = new_bot(name), cast("type", type(bot))
                fields = attrs.fields(kind) if attrs.has(kind) else ()
                options = ",".join(
                    f"{field.alias}={getattr(bot, field.name)}"
                    for field in fields
                    if field.init and getattr(bot, field.name) != getattr(usual, field.name)
                )
                return f"{name}:{options}" if options else name
    return f"{bot_label(bot)} (not installed)"
