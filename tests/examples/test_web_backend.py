import http.client
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.playing import GAMES, ROOT


@pytest.fixture(scope="module")
def ask():
    script = [sys.executable, ROOT / "examples/web_backend.py", "0"]
    with subprocess.Popen(script, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        port = int(server.stdout.readline().rsplit(b":")[-1])

        def ask(path, token=None, body=None):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=30)
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            method = "GET" if body is None else "POST"
            connection.request(method, path, body and json.dumps(body), headers)
            response = connection.getresponse()
            content = response.read()
            connection.close()
            return response.status, content if path.endswith("picture") else json.loads(content)

        try:
            yield ask
        finally:
            server.kill()


def opened(ask, game):
    status, table = ask("/games", body={"game": game, "players": 2})
    assert status == 201
    return f"/games/{table['id']}", table["tokens"]


@pytest.mark.parametrize("game", GAMES)
def test_two_seats_play_a_whole_game(ask, game):
    path, tokens = opened(ask, game)
    seen = ask(path)[1]
    while seen["view"]["outcome"] is None:
        token = tokens[seen["view"]["to_move"]]
        own = ask(path, token)[1]
        move = {"action": own["legal_actions"][-1], "revision": own["revision"]}
        status, seen = ask(f"{path}/actions", token, move)
        assert status == 200
    assert seen["view"]["outcome"]["winners"]
    assert ask(f"{path}/picture", tokens[0])[1].startswith(b"<svg")


def test_each_seat_gets_only_its_own_view(ask):
    path, tokens = opened(ask, "indigo")
    first, second, spectator = (ask(path, token)[1] for token in (*tokens, None))
    assert first["view"]["hands"][1] is second["view"]["hands"][0] is None
    assert spectator["view"]["hands"] == [None, None]
    assert second["log"][0]["tile"] is None
    assert second["legal_actions"] == spectator["legal_actions"] == [] != first["legal_actions"]


def test_wrong_requests_are_refused_and_a_double_click_plays_once(ask):
    path, tokens = opened(ask, "indigo")
    move = {"action": ask(path, tokens[0])[1]["legal_actions"][0], "revision": 0}
    for token in (tokens[1], None):
        assert ask(f"{path}/actions", token, move)[1]["code"] == "not-your-turn"
    assert ask(path, "guess")[0] == 401
    assert ask("/games/none")[0] == 404
    assert ask(f"{path}/actions", tokens[0], {"action": 3})[0] == 400
    assert ask("/games", body={"game": "indigo", "players": 9})[0] == 400
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: ask(f"{path}/actions", tokens[0], move)[0], range(4))
        assert sorted(replies) == [200, 409, 409, 409]
