import contextlib
import http.client
import json
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import pytest

from tests.support.playing import GAMES, ROOT


@contextlib.contextmanager
def serving(folder, **env):
    script = [sys.executable, ROOT / "examples/web_backend.py", "0"]
    with subprocess.Popen(
        script, stdout=subprocess.PIPE, cwd=folder, env=os.environ | env
    ) as server:

        def ask(path, token=None, body=None):
            connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            headers = {"Authorization": f"Bearer {token}"} if token else {}
            method = "GET" if body is None else "POST"
            sent = json.dumps(body) if isinstance(body, dict) else body
            with contextlib.closing(connection):
                headers["Content-Type"] = "application/json"
                connection.request(method, path, sent, headers)
                response = connection.getresponse()
                content = response.read()
            return response.status, content if path.endswith("picture") else json.loads(content)

        try:
            port, ask.kill = int(server.stdout.readline().rsplit(b":")[-1]), server.kill
            yield ask
        finally:
            server.kill()


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("backend")) as ask:
        yield ask


def opened(ask, game):
    status, table = ask("/games", body={"game": game, "players": 2})
    assert status == 201
    return f"/games/{table['id']}", table["tokens"]


@pytest.mark.slow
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


def test_seats_choose_at_once_in_secret_across_a_restart(tmp_path):
    (info := tmp_path / "picks-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: picks\nVersion: 1\n")
    entry = "[boardgames_core.games]\npicks = tests.support.sheets:Picks\n"
    (info / "entry_points.txt").write_text(entry)
    paths = os.pathsep.join(map(str, (tmp_path, ROOT, *sys.path)))
    with serving(tmp_path, PYTHONPATH=paths) as ask:
        seen = []
        for choice in ("pick a", "pick b c"):
            path, (first, second) = opened(ask, "picks")
            assert len(ask(f"{path}/actions", second)[1]) == 6
            own = ask(f"{path}/actions", second, {"action": choice, "revision": 0})[1]
            assert (own["view"]["sealed"], own["legal_actions"]) == (choice, [])
            pages = [path, f"{path}/picture", f"{path}/actions"]
            seen.append([ask(page, token) for page in pages for token in (first, None)])
        assert seen[0] == seen[1]
    with serving(tmp_path, PYTHONPATH=paths) as ask:
        assert ask(f"{path}/undo", first, {"revision": 1})[0] == 409
        assert len(ask(f"{path}/undo", second, {"revision": 1})[1]["legal_actions"]) == 6
        for token in (second, first):
            status, last = ask(f"{path}/actions", token, {"action": "pick a", "revision": 2})
        assert (status, last["view"]["points"]) == (200, [1, 1])


def move_on(ask, path, tokens):
    """Try to play for whoever is to move. Return the move, the status and the answer."""
    token = tokens[ask(path)[1]["view"]["to_move"]]
    own = ask(path, token)[1]
    move = {"action": (own["legal_actions"] or ["too late"])[0], "revision": own["revision"]}
    return move, *ask(f"{path}/actions", token, move)


def test_an_undo_is_for_the_seat_that_moved_and_not_once_it_has_drawn(ask):
    path, tokens = opened(ask, "indigo")
    move_on(ask, path, tokens)
    codes = [ask(f"{path}/undo", token, {"revision": 1})[1]["code"] for token in (*tokens, None)]
    assert codes == ["already-seen", "not-your-turn", "not-your-turn"]


def test_an_undo_that_is_sent_several_times_counts_once(ask):
    path, tokens = opened(ask, "zauberlehrling")
    while (before := ask(path, None)[1])["view"]["phase"] != "gnome-move":
        move_on(ask, path, tokens)
    mover, seen = tokens[before["view"]["to_move"]], {"revision": before["revision"] + 1}
    move_on(ask, path, tokens)
    with ThreadPoolExecutor(4) as pool:
        replies = pool.map(lambda _: ask(f"{path}/undo", mover, seen)[0], range(4))
        assert sorted(replies) == [200, 409, 409, 409]
    assert ask(path, None)[1] == {**before, "revision": before["revision"] + 2}


def test_names_teams_places_the_latest_events_and_a_resignation_reach_the_client(ask):
    asked = {
        "game": "indigo",
        "players": 4,
        "names": ["Zoé", "\ud800", "C", "D"],
        "house_rules": ["teams"],
    }
    table = ask("/games", body=asked)[1]
    path, tokens = f"/games/{table['id']}", table["tokens"]
    first = ask(f"{path}/actions", tokens[0])[1][0]
    assert first["places"] == [first["fields"]["cell"]]
    assert ask(f"{path}/actions", tokens[2])[1] == []
    move_on(ask, path, tokens)
    assert ask(f"{path}?since=0")[1]["log"][0]["text"].startswith("Zoé lays")
    assert ask(f"{path}/resign", None, {"revision": 1})[0] == 401
    assert ask(f"{path}/resign", tokens[2], {"revision": 1})[1]["view"]["outcome"]["winners"] == [
        1,
        3,
    ]


@pytest.mark.parametrize(
    ("body", "status"),
    [
        (b"{", 400),
        (b"[" * 9000, 400),
        (b"\xff\xfe\xfd", 400),
        (b" " * 10_001, 413),
        ({"game": "indigo", "seed": 1}, 400),
        ({"game": "indigo", "players": True}, 400),
        ({"game": "\ud800"}, 400),
        ({"game": "indigo", "names": ["Ada"]}, 400),
        ({"game": "indigo", "house_rules": ["none"]}, 400),
    ],
    ids=range(9),
)
def test_a_bad_body_gets_a_4xx_and_a_message(ask, body, status):
    found, reply = ask("/games", body=body)
    assert (found, list(reply)) == (status, ["message"])


def test_forty_clients_on_one_game_lose_no_move_and_play_none_twice(ask):
    path, tokens = opened(ask, "indigo")
    with ThreadPoolExecutor(40) as pool:
        results = list(pool.map(lambda _: move_on(ask, path, tokens), range(80)))
    assert {status for _, status, _ in results} == {200, 409}
    played = sorted((m["revision"], m["action"]) for m, status, _ in results if status == 200)
    log = ask(path)[1]["log"]
    laid = [f"{event['cell']} {event['tile']}" for event in log if event["type"] == "tile-laid"]
    assert played == list(enumerate(laid))


@pytest.mark.slow
def test_a_kill_among_forty_games_loses_nothing_that_was_answered(tmp_path):
    answered, moves, enough = {}, count(1), threading.Event()

    def client(table):
        with contextlib.suppress(OSError, http.client.HTTPException):
            while True:
                _, status, seen = move_on(ask, *table)
                assert status == 200
                answered[table[0]] = seen
                if next(moves) >= 45:
                    enough.set()

    with ThreadPoolExecutor(40) as pool, serving(tmp_path) as ask:
        tables = [opened(ask, "indigo") for _ in range(40)]
        clients = [pool.submit(client, table) for table in tables]
        assert enough.wait(60)
        ask.kill()
    assert [each.exception() for each in clients] == [None] * 40
    with serving(tmp_path) as ask:
        for path, tokens in tables:
            last = answered.get(path, {"revision": 0, "log": [], "view": {"seat": 0}})
            now = ask(path, tokens[last["view"]["seat"]])[1]
            # A move may have been saved while its answer was still on the way.
            assert now["revision"] - last["revision"] in (0, 1)
            assert now["log"][: len(last["log"])] == last["log"]
        assert move_on(ask, *tables[0])[1] == 200
    assert tokens[0].encode() not in b"".join(file.read_bytes() for file in tmp_path.iterdir())
