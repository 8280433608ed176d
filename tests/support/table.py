"""Talking to a table: in the same process, or over loopback."""

import base64
import contextlib
import http.client
import io
import json
import threading
import time
from typing import NamedTuple
from wsgiref.util import setup_testing_defaults
from wsgiref.validate import validator

from boardgames_core.engine import draw_view, loads
from boardgames_core.table._languages import reader_of
from boardgames_core.table._server import Server


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)

    @property
    def refusal(self):
        return self.status, self.data["error"]["code"]

    @property
    def message(self):
        return self.data["error"]["message"]


def call(table, path, method="GET", body=b"", *, checked=True, **headers):
    """Call the application as a server would, and check that it keeps to WSGI."""
    environ = {
        "REQUEST_METHOD": method,
        "SCRIPT_NAME": "",
        "PATH_INFO": path,
        "QUERY_STRING": "",
        "CONTENT_LENGTH": str(len(body)),
        "wsgi.input": io.BytesIO(body),
        **headers,
    }
    setup_testing_defaults(environ)
    started = []
    answer = (validator(table) if checked else table)(environ, lambda *args: started.extend(args))
    body = b"".join(answer)
    getattr(answer, "close", lambda: None)()
    return Reply(int(started[0][:3]), dict(started[1]), body)


def fetch(port, path, method="GET", body=None, **headers):
    """Send one request to a server on loopback."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as line:
        line.request(method, path, body, headers)
        response = line.getresponse()
        return Reply(response.status, dict(response.headers), response.read())


class Link:
    """Whoever holds one link. ``table`` is the application, or the port of a server."""

    def __init__(self, table, path):
        self.table, self.path = table, path

    def ask(self, verb, **body):
        send = fetch if isinstance(self.table, int) else call
        return send(self.table, f"{self.path}api/{verb}", "POST", json.dumps(body).encode())

    def scene(self, **look):
        reply = self.ask("scene", **look)
        assert reply.status == 200, reply.body
        return reply.data["scene"]

    def now(self, verb, **body):
        """Ask about the position as it stands."""
        return self.ask(verb, revision=self.scene()["revision"], **body)

    def play(self, action=None):
        """Play an action, by default the first."""
        reply = self.now("play", action=action or self.scene()["actions"][0]["text"])
        assert reply.status == 200, reply.body

    def filled_in(self, number):
        """Return the notation of a move that is asked field by field, with its last values."""
        stage, fields = self.scene()["drafts"][number], []
        while stage["field"] is not None:
            words = [value["word"] for value in stage["values"] if not value["refusal"]]
            fields.append(words[: stage["sizes"][-1]] if stage["sizes"] else words[-1:])
            stage = self.now("draft", draft=number, fields=fields).data
        return stage["text"]


def links(table):
    """Return the links of the host, an onlooker and each seat."""
    seats = map(table.seat_path, range(len(table.seats)))
    return [Link(table, path) for path in (table.host_path, table.onlooker_path, *seats)]


def reader(table, you=None):
    """Return the English reader of a page, at which the seat ``you`` is called so."""
    return reader_of(["en"], table.game, table.seats, you)


def picture(table, seat, *, is_shared=False):
    """Return what a page shows of the game as a seat sees it."""
    return draw_view(table.game.view(seat), names=reader(table, None if is_shared else seat))


def indigo_with(tile):
    """Return a game of Indigo in which both hold this tile, and seat 0 is to lay it."""
    record = {"format": 1, "game": "indigo", "seed": 7, "actions": [f"draw {tile}"] * 2}
    return loads(json.dumps(record))


def opening(host, content):
    """Open a file with these bytes."""
    return host.ask("open", file=base64.b64encode(content).decode())


@contextlib.contextmanager
def served(table, port=0):
    """Serve a table on loopback with the command's own server, and give the port."""
    with Server(table, "127.0.0.1", port) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server.server_port
        finally:
            server.shutdown()
            thread.join()


def until(condition, seconds=60):
    """Return the condition's first true value."""
    deadline, pause = time.monotonic() + seconds, 0.005
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(pause := min(2 * pause, 0.2))
    return value
