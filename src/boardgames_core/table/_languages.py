"""Who reads a page in which language, and the page's own texts in it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..engine import Message, Reader
from ..engine._door import seat_name, translated_parts
from ._page import page_files
from ._seats import AnyGame, Players

MOST_LANGUAGES = 16
PAGE = "page"
"""The key of each text that is in the page's own files."""

# The command prints these beside the links.
HOSTS_LINK = Message(
    "links.host", "That address is the host's: keep it to yourself. Ctrl-C closes the table."
)
OWN_LINKS = Message("links.own", "To play on several devices, give each person their own link:")
ONLOOKERS = Message("links.onlookers", "Onlookers")


class _Table:
    translations = Path(__file__).with_name("locale")


def reader_of(
    languages: Sequence[str], game: AnyGame, players: Players = (), you: int | None = None
) -> Reader:
    """Return a game's reader at the table, who knows the table's words and gets no notation.

    :param players: tells which of the seats that have no name are to be called bots.
    :param you: the reader's own seat.
    """
    parts = translated_parts(game.rules)
    plain, names = reader_with(languages, parts), [*game.names]
    for seat in unnamed(game):
        if players and players[seat] is not None:
            names[seat] = plain.say(Message("unnamed.bot", "Bot {number}", number=seat))
        else:
            names[seat] = plain.say(Message("unnamed.person", "Player {number}", number=seat))
    return Reader(languages, names=names, rules=[*parts, _Table], seat=you, brief=True)


def unnamed(game: AnyGame) -> list[int]:
    """Return the seats that were given no name."""
    return [seat for seat, name in enumerate(game.names) if name == seat_name(seat)]


def reader_with(languages: Sequence[str], rules: Iterable[object] = ()) -> Reader:
    """Return a reader of the table's words, and of some games' and rules' that are not in play."""
    return Reader(languages, rules=[*rules, _Table], brief=True)


def accepted(header: str) -> list[str]:
    """Return the languages of ``Accept-Language``, which a browser lists best first."""
    return [each.partition(";")[0] for each in header.split(",")[:MOST_LANGUAGES]]


def page_texts(reader: Reader) -> dict[str, str]:
    """Translate the page's templates. Each placeholder is given itself, for the page to fill in."""
    texts: dict[str, list[str]] = json.loads(page_files()["texts.json"])
    return {
        english: reader.say(Message(PAGE, english, **{name: f"{{{name}}}" for name in names}))
        for english, names in texts.items()
    }
