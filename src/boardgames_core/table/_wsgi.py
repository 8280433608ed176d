"""The table over HTTP: its links, and the guards in front of every request."""

from __future__ import annotations

import hmac
import json
import re
import secrets
from collections.abc import Callable, Iterable
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

import attrs

from ..engine import Bot, Game, Json, Message, State, View
from ..errors import OptionError, check_int, quoted
from ._bodies import RequestError
from ._hosts import Hosts
from ._languages import accepted, reader_with
from ._page import MEDIA_TYPES, page_files
from ._refused import refused_page
from ._requests import Desk
from ._room import Room
from ._seats import HOST, ONLOOKER, Guest

MOST_BYTES = 64 * 2**10
MOST_HOST_BYTES = 8 * 2**20
SECRET_BYTES = 32
# A server may put here the address at which the connection arrived, which is no foreign host.
OWN_ADDRESS = "boardgames_core.own_address"

_LINK = re.compile(r"/(host|watch|seat(0|[1-9][0-9]{0,2}))-([0-9a-f]{32})(/.*)?", re.DOTALL)
_HEADERS = (
    ("Cache-Control", "no-store"),
    (
        "Content-Security-Policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; base-uri 'none';"
        " form-action 'none'; frame-ancestors 'none'",
    ),
    ("Referrer-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
)


class App:
    """A table as a WSGI application, which :func:`app` makes. It is safe under threads.

    It keeps its game in memory, so serve it from one process. Each path below holds a secret of
    its own, and goes after the address at which the application is served.

    >>> from boardgames_core import new_game
    >>> table = app(new_game("indigo"), seats="human")
    >>> table.host_path, table.seat_path(1), table.onlooker_path
    ('/host-.../', '/seat1-.../', '/watch-.../')
    """

    def __init__(
        self,
        _room: Room,
        _using: Iterable[type],
        _hosts: Hosts,
        _secret: bytes,
        _language: str | None,
    ) -> None:
        self._room, self._secret = _room, _secret
        self._desk = Desk(_room, _using, self._link, _language)
        self._hosts = _hosts

    @property
    def game(self) -> Game[State, View]:
        """The game on the table: the one given, until the host starts or opens another.

        Requests and bots change it from other threads, so change it only through the page.
        """
        return self._room.sitting.game

    @property
    def seats(self) -> tuple[Bot | None, ...]:
        """Each seat's bot, or ``None`` for a person."""
        return self._room.sitting.players

    @property
    def host_path(self) -> str:
        """The host's link, which runs the table and plays every person who has no link open."""
        return f"/{self._link(HOST)}/"

    @property
    def onlooker_path(self) -> str:
        """The link that shows what a spectator may know, and changes nothing."""
        return f"/{self._link(ONLOOKER)}/"

    def seat_path(self, seat: int) -> str:
        """Return the link that shows one seat's view, and moves that seat alone.

        :param seat: the seat. While a bot plays it, the link only looks on.
        :raises OptionError: if there is no such seat.
        """
        return f"/{self._link(Guest(seat=check_int('a seat', seat, 0, len(self.seats) - 1)))}/"

    def close(self) -> None:
        """Stop the bots and refuse further moves, so that :attr:`game` stays as it is."""
        self._room.close()

    def _keep_away(self, away: frozenset[int], keep: Callable[[frozenset[int]], object]) -> None:
        """Put some seats back on their own devices, and tell ``keep`` which are, from now on."""
        room = self._room
        with room.lock:
            room.reseat(attrs.evolve(room.sitting, away=away))
            room.on_change = lambda: keep(room.sitting.away)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Answer a request, as a WSGI server asks.

        :param environ: the request.
        :param start_response: takes the status and the headers.
        """
        try:
            status, headers, text = self._respond(environ)
        except RequestError as error:
            status, headers, text = _as_json(*error.answer)
            if "text/html" in environ.get("HTTP_ACCEPT", ""):  # a person has followed a link
                languages = self._desk.languages(accepted(environ.get("HTTP_ACCEPT_LANGUAGE", "")))
                text = refused_page(error.message, reader_with(languages))
                headers["Content-Type"] = "text/html; charset=utf-8"
            if status is HTTPStatus.METHOD_NOT_ALLOWED:
                headers["Allow"] = "POST" if "/api/" in environ["PATH_INFO"] else "GET, HEAD"
        body = text.encode()
        headers["Content-Length"] = str(len(body))
        start_response(f"{status.value} {status.phrase}", [*headers.items(), *_HEADERS])
        return [b"" if environ["REQUEST_METHOD"] == "HEAD" else body]

    def _respond(self, environ: WSGIEnvironment) -> tuple[HTTPStatus, dict[str, str], str]:
        self._check_source(environ)
        guest, path = self._admitted(environ.get("PATH_INFO", ""))
        if path.startswith("/api/"):
            _check_method(environ, "POST")
            body = _body(environ, MOST_HOST_BYTES if guest.host else MOST_BYTES)
            return _as_json(*self._desk.answer(guest, path.removeprefix("/api/"), body))
        _check_method(environ, "GET", "HEAD")
        if not path:  # the page names its files relative to the closing slash
            headers = {"Location": f"{self._link(guest)}/", "Content-Type": "text/plain"}
            return HTTPStatus.TEMPORARY_REDIRECT, headers, ""
        name = path[1:] or "index.html"
        if name not in page_files():
            message = Message("not-found", "there is no {name}", name=quoted(name))
            raise RequestError(HTTPStatus.NOT_FOUND, "not-found", message)
        media_type = f"{MEDIA_TYPES[name.rpartition('.')[2]]}; charset=utf-8"
        return HTTPStatus.OK, {"Content-Type": media_type}, page_files()[name]

    def _check_source(self, environ: WSGIEnvironment) -> None:
        """Refuse another site's page, and another site's name that has been pointed here."""
        host, origin = environ.get("HTTP_HOST", ""), environ.get("HTTP_ORIGIN")
        if not self._hosts.has_host(host, environ.get(OWN_ADDRESS)):
            message: str = Message(
                "foreign-host", "this table is not served under the name {host}", host=quoted(host)
            )
            raise RequestError(HTTPStatus.FORBIDDEN, "foreign-host", message)
        if origin is not None and not self._hosts.has_origin(origin, host):
            message = f"this table takes no requests from pages of {quoted(origin)}"
            raise RequestError(HTTPStatus.FORBIDDEN, "foreign-origin", message)

    def _admitted(self, path: str) -> tuple[Guest, str]:
        """Return whose link a path starts with, and the rest of it."""
        if found := _LINK.fullmatch(path):
            guest = Guest(host=found[1] == "host", seat=int(found[2]) if found[2] else None)
            if hmac.compare_digest(self._link(guest), f"{found[1]}-{found[3]}"):
                return guest, found[4] or ""
        message = Message(
            "no-secret",
            "this address lacks the table's secret; use the whole link that you were given",
        )
        raise RequestError(HTTPStatus.FORBIDDEN, "no-secret", message)

    def _link(self, guest: Guest) -> str:
        role = "host" if guest.host else "watch" if guest.seat is None else f"seat{guest.seat}"
        return f"{role}-{hmac.digest(self._secret, role.encode(), 'sha256')[:16].hex()}"


def app(
    game: Game[State, View],
    *,
    seats: str | Iterable[str | Bot | None] | None = None,
    using: Iterable[type] = (),
    pace: float = 0.9,
    save: Callable[[Game[State, View]], object] | None = None,
    hosts: Iterable[str] = (),
    secret: bytes | None = None,
    language: str | None = None,
) -> App:
    """Return a WSGI application at which a game is played by clicking.

    It has these guards:

    - Each link holds a secret of 128 bits, and a request without one gets 403.
    - So does a request with a foreign ``Host`` or ``Origin``, which keeps other sites' pages out.
    - A move names the revision that it is for, so a double click plays once.
    - A body may have 64 KiB, or 8 MiB from the host, whose page opens files of up to 5 MiB. A bad
      request gets a 4xx status, with the reason in JSON.
    - Names and the texts of rules are shown as text. The page fetches nothing from elsewhere.
    - An error inside a rule or a bot may quote a secret, so only the host's page gets its words.
      The traceback goes to the logger ``boardgames_core.table``.

    Whoever can read the traffic can read the links, so beyond a home network put it behind HTTPS.
    The requests between the page and the application are private, and may change in any release.

    :param game: the game. Moves are made in this object.
    :param seats: ``"human"``, a bot or a bot's name for each seat, or one for all. It is written
        to ``game.meta["seats"]``, and by default read from there. A game that does not say gets a
        person against greedy bots if it is new, and people in every seat if it has begun.
    :param using: classes of games and house rules that are not installed, for new games and
        opened files. Those of ``game`` need not be named.
    :param pace: the least time that a bot takes over a move, in seconds. At a table with one
        device, the page's fast pace makes it a third of that.
    :param save: is given a copy of the game after each move, undo, resignation or change of
        players, and each game that the host starts or opens, before anyone sees it. If it raises,
        nothing changes.
    :param hosts: the names or addresses, beside loopback, by which browsers reach the server.
        Behind a proxy, add the port unless it is the usual one: ``"games.example:8443"``. If the
        proxy rewrites ``Host``, list that name too.
    :param secret: 32 or more random bytes, as from :func:`secrets.token_bytes`, from which the
        links are made. Give the same after a restart, and they still work. Whoever has it is the
        host, so keep it out of the game's ``meta``. By default each table has a new one.
    :param language: that of every page, such as ``"fr"``. By default each follows its browser.
    :raises OptionError: if an argument cannot be used, or a bot is unknown.

    >>> from boardgames_core import new_game
    >>> table = app(new_game("indigo", players=3), seats=["human", "human", "search"])
    >>> print(f"http://127.0.0.1:8000{table.host_path}")
    http://127.0.0.1:8000/host-.../

    Any WSGI server runs it, as in ``waitress.serve(table, listen="127.0.0.1:8000")``.
    """
    if secret is None:
        secret = secrets.token_bytes(SECRET_BYTES)
    elif not isinstance(secret, bytes) or len(secret) < SECRET_BYTES:
        raise OptionError(f"secret is {SECRET_BYTES} or more bytes, as from secrets.token_bytes()")
    return App(Room(game, seats, pace, save), using, Hosts(hosts), secret, language)


def _as_json(status: HTTPStatus, data: Json) -> tuple[HTTPStatus, dict[str, str], str]:
    return status, {"Content-Type": "application/json"}, json.dumps(data, separators=(",", ":"))


def _check_method(environ: WSGIEnvironment, *allowed: str) -> None:
    if environ["REQUEST_METHOD"] not in allowed:
        message = f"this address takes {' or '.join(allowed)}"
        raise RequestError(HTTPStatus.METHOD_NOT_ALLOWED, "wrong-method", message)


def _body(environ: WSGIEnvironment, limit: int) -> bytes:
    """Read the body, unless it says that it is too long."""
    stated = environ.get("CONTENT_LENGTH")
    if not stated and environ.get("HTTP_TRANSFER_ENCODING"):
        raise RequestError(HTTPStatus.LENGTH_REQUIRED, "bad-request", "send a Content-Length")
    if not re.fullmatch(r"[0-9]{1,30}", stated or "0"):
        message = f"Content-Length must be a whole number, not {quoted(stated)}"
        raise RequestError(HTTPStatus.BAD_REQUEST, "bad-request", message)
    if (length := int(stated or 0)) > limit:
        message = f"the request is larger than the limit of {limit // 2**10:,} KiB"
        raise RequestError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too-large", message)
    try:
        body: bytes = environ["wsgi.input"].read(length)
    except OSError:
        body = b""
    if len(body) < length:
        raise RequestError(HTTPStatus.BAD_REQUEST, "bad-request", "the body was cut off")
    return body
