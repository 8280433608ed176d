"""A small web backend on the standard library, in which each seat gets only its own view.

Usage: python examples/web_backend.py [PORT]

POST /games                {"game": "indigo", "players": 2}  ->  the game's id and a token a seat
GET  /games/ID             the view, log and legal actions of the token's seat
GET  /games/ID/picture     the same view, as SVG
POST /games/ID/actions     {"action": "e4 02-14-35", "revision": 0}

Send a token as `Authorization: Bearer TOKEN`. Without one you are a spectator. Games live in
memory, and the server listens on this machine alone: it shows the pattern, and is no product.
"""

import json
import re
import secrets
import sys
import threading
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import boardgames_core as bg

LARGEST_BODY = 10_000
MOST_GAMES = 10_000


class RequestError(Exception):
    """A request that gets an error status. Its arguments are the status and the message."""


class Table:
    """One game, its seats' tokens, and the lock that a ``Game`` needs between threads."""

    def __init__(self, game: bg.Game[bg.State, bg.View]) -> None:
        self.game = game
        self.tokens = [secrets.token_urlsafe() for _ in range(game.rules.players)]
        self.lock = threading.Lock()

    def seat_of(self, authorization: str | None) -> int | None:
        if authorization is None:
            return None
        for seat, token in enumerate(self.tokens):
            if secrets.compare_digest(authorization.encode(), f"Bearer {token}".encode()):
                return seat
        raise RequestError(HTTPStatus.UNAUTHORIZED, "that token is for no seat of this game")

    def as_seen_by(self, seat: int | None) -> dict[str, object]:
        game = self.game
        return {
            "revision": game.revision,
            "view": bg.to_json(game.view(seat)),
            "log": bg.to_json(game.log(seat)),
            # The legal actions give a hand away, so they go to the seat to move alone.
            "legal_actions": bg.to_json(game.legal_actions() if seat == game.to_move else []),
        }


TABLES: dict[str, Table] = {}


class Handler(BaseHTTPRequestHandler):
    """Answers the four requests."""

    timeout = 10

    def do_GET(self) -> None:
        try:
            self.answer()
        except bg.IllegalActionError as error:
            self.send(HTTPStatus.CONFLICT, bg.to_json(error.refusal))
        except bg.BoardGameError as error:
            self.send(HTTPStatus.BAD_REQUEST, {"message": str(error)})
        except RequestError as error:
            self.send(error.args[0], {"message": error.args[1]})

    def do_POST(self) -> None:
        self.do_GET()

    def answer(self) -> None:
        if (self.command, self.path) == ("POST", "/games"):
            self.open_table()
            return
        found = re.fullmatch(r"/games/([\w-]+)(/\w+)?", self.path)
        if not found or found[1] not in TABLES:
            raise RequestError(HTTPStatus.NOT_FOUND, "there is no such game")
        table, request = TABLES[found[1]], (self.command, found[2])
        seat = table.seat_of(self.headers["Authorization"])
        if request not in (("GET", None), ("GET", "/picture"), ("POST", "/actions")):
            raise RequestError(HTTPStatus.NOT_FOUND, "there is no such request")
        move = self.body(action=str, revision=int) if self.command == "POST" else None
        with table.lock:
            if move is not None:
                table.game.play(move["action"], seat=seat, revision=move["revision"])
            reply = table.game.svg(seat) if found[2] == "/picture" else table.as_seen_by(seat)
        self.send(HTTPStatus.OK, reply)

    def open_table(self) -> None:
        asked = self.body(game=str, players=int)
        if len(TABLES) >= MOST_GAMES:
            raise RequestError(HTTPStatus.SERVICE_UNAVAILABLE, "every table is taken")
        # The client does not choose the seed: whoever knows it knows every draw.
        table = Table(bg.new_game(asked["game"], players=asked["players"]))
        TABLES[name := secrets.token_urlsafe(8)] = table
        self.send(HTTPStatus.CREATED, {"id": name, "tokens": table.tokens})

    def body(self, **kinds: type) -> dict:
        try:
            length = int(self.headers["Content-Length"] or 0)
            data = json.loads(self.rfile.read(length)) if 0 <= length <= LARGEST_BODY else None
        except (ValueError, RecursionError):
            data = None
        if not isinstance(data, dict) or {key: type(data[key]) for key in data} != kinds:
            raise RequestError(HTTPStatus.BAD_REQUEST, f"send JSON with {' and '.join(kinds)}")
        return data

    def send(self, status: HTTPStatus, reply: object) -> None:
        is_picture = isinstance(reply, str)
        content = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "image/svg+xml" if is_picture else "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(content)


if __name__ == "__main__":
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if sys.argv[1:] else 8000), Handler)
    print(f"Listening on http://127.0.0.1:{server.server_port}", flush=True)
    server.serve_forever()
