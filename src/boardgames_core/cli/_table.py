"""The ``table`` command: a game in the browser."""

from __future__ import annotations

import argparse
import contextlib
import errno
import ipaddress
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence

from ..bots._lookup import bot_label
from ..engine import Bot, Game, Reader, State, View
from ..errors import OptionError, check_int
from ..table import App, app
from ..table._languages import HOSTS_LINK, ONLOOKERS, OWN_LINKS, reader_of
from ..table._seats import HUMAN
from ..table._server import Server
from ._console import Console
from ._saving._autosave import Autosave
from ._saving._links import Links
from ._setup._choices import own_classes
from ._setup._opening import game_to_play
from ._setup._seats import bots_of, remembered_seats, typed_seats
from ._terminal._language import reader_for

_USUAL_HOST, _USUAL_PORT = "127.0.0.1", 8765


def run(args: argparse.Namespace, console: Console) -> None:
    """Serve until interrupted."""
    files, using = Autosave(args), own_classes(args.rules_file)
    game = game_to_play(args, using)
    seats = [] if args.seats is None else typed_seats(args.seats, game.rules.players)
    if args.resume and not seats:
        seats = remembered_seats(game)
    bots, links = bots_of(seats), Links(args.resume)
    language = args.language
    reader = reader_of([reader_for(game, language).language], game)

    def tell(*news: str | None) -> None:
        with contextlib.suppress(OSError):  # the game is saved, whether this is read or not
            for words in filter(None, news):
                console.say(reader.say(words))

    def save(game: Game[State, View]) -> None:
        moved = files.write(game)
        tell(moved, moved and files.where(), links.keep(files.path))

    def keep_away(seats: frozenset[int]) -> None:
        links.away = seats
        tell(links.keep(files.path))

    host = _USUAL_HOST if args.host is None else args.host.strip().strip("[]")
    names = _names_for(host)
    table = app(
        game,
        seats=bots or None,
        using=using,
        save=save,
        hosts=names,
        secret=links.secret,
        language=language,
    )
    table._keep_away(links.away, keep_away)  # or the host's page would show their hands
    with _listening(table, host, args.port) as server:
        args.port = server.server_port  # the links hold it, so the command to go on must too
        files.write(game)
        unkept = links.keep(files.path)
        name = f"[{names[0]}]" if ":" in names[0] else names[0]
        site = f"http://{name}:{server.server_port}"
        try:
            with contextlib.suppress(KeyboardInterrupt):
                _announce(table, site, console, reader)
                # With no --seats in it, this stays true when the page changes who plays.
                tell(files.where(), links.news, unkept)
                if not args.no_browser:
                    _open_browser(site + table.host_path)
                server.serve_forever(0.1)
        finally:
            table.close()
            if not table.game.is_over:
                farewell = files.leave(table.game, _seat_words(table, bots, seats))
                tell(links.keep(files.path), f"\n{reader.say(farewell)}")


def _names_for(host: str) -> list[str]:
    """Return the names by which a server on this address is reached, the best one first."""
    if not host:
        raise OptionError("--host needs an address, such as 0.0.0.0 for all of this computer's")
    if host not in ("0.0.0.0", "::"):
        return [host]
    name = socket.gethostname()
    names = [name, f"{name}.local"]
    with contextlib.suppress(OSError):
        found = socket.gethostbyname_ex(name)[2]
        return [each for each in found if not ipaddress.ip_address(each).is_loopback] + names
    return names


def _listening(table: App, host: str, port: int | None) -> Server:
    number = _USUAL_PORT if port is None else check_int("--port", port, 0, 65535)
    try:
        return Server(table, host, number)
    except OSError as error:
        taken = error.errno == errno.EADDRINUSE
        if taken and port is None:
            return _listening(table, host, 0)
        advice = "; --port 0 takes a free one" if taken else ""
        cause = error.strerror or error
        raise OptionError(f"cannot listen on {host}, port {number}: {cause}{advice}") from error


def _announce(table: App, site: str, console: Console, reader: Reader) -> None:
    console.say(site + table.host_path)
    console.say(reader.say(HOSTS_LINK))
    people = [seat for seat, bot in enumerate(table.seats) if bot is None]
    if len(people) > 1:
        console.say(reader.say(OWN_LINKS))
        for seat in people:
            console.say(f"  {reader(seat)}: {site}{table.seat_path(seat)}")
        console.say(f"  {reader.say(ONLOOKERS)}: {site}{table.onlooker_path}")


def _open_browser(address: str) -> None:
    # With no screen, webbrowser would hand the terminal to a text browser, which cannot play.
    screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if screen or sys.platform in ("darwin", "win32"):
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


def _seat_words(table: App, bots: Sequence[Bot | None], seats: Sequence[str]) -> list[str]:
    """Return the words for ``--seats``: a bot as it was typed, or else by its name."""
    typed = {id(bot): word for bot, word in zip(bots, seats, strict=True)}
    return [HUMAN if bot is None else typed.get(id(bot), bot_label(bot)) for bot in table.seats]
