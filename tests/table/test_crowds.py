"""Forty clients on one game, over loopback."""

import contextlib
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import waitress

import boardgames_core as bg
from boardgames_core import table as tables
from tests.support.table import Link, served

CLIENTS = 40


@contextlib.contextmanager
def under_waitress(table):
    server = waitress.create_server(table, host="127.0.0.1", port=0)
    thread = threading.Thread(target=server.run)
    thread.start()
    try:
        yield int(server.effective_port)
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(server.close)
        thread.join()


@pytest.mark.parametrize("serving", [served, under_waitress])
@pytest.mark.parametrize("turns", [3, pytest.param(24, marks=pytest.mark.slow)])
def test_no_request_fails_and_no_move_is_lost_or_doubled(serving, turns, tmp_path):
    game = bg.new_game("indigo", players=4, seed=7, house_rules=[bg.TurnLimit(turns=turns)])
    path = tmp_path / "game.json"
    table = tables.app(game, seats="human", save=lambda game: bg.save(game, path))
    start = threading.Barrier(CLIENTS)

    def client(number):
        """Race the others who hold this link. Return the moves that were accepted."""
        link, rng, accepted = Link(port, paths[number % len(paths)]), Random(number), []
        start.wait()
        news = {"stamp": None}
        while True:
            reply = link.ask("scene", seen=news["stamp"])
            assert reply.status == 200
            scene = (news := reply.data).get("scene")
            if scene is None:
                time.sleep(0.35)  # as the page does
            elif scene["over"]:
                return accepted
            elif scene["actions"]:
                action, revision = rng.choice(scene["actions"])["text"], scene["revision"]
                reply = link.ask("play", action=action, revision=revision)
                if reply.status == 200:
                    accepted.append((revision, action))
                    assert bg.load(path).revision > revision
                else:
                    assert reply.refusal == (409, "stale-revision")

    paths = [*map(table.seat_path, range(4)), table.onlooker_path]
    with serving(table) as port, ThreadPoolExecutor(CLIENTS) as pool:
        accepted = sorted(move for moves in pool.map(client, range(CLIENTS)) for move in moves)
    played = [str(action) for action in game.history if not str(action).startswith("draw")]
    assert accepted == [*enumerate(played)]
    assert (game.is_over, path.read_text()) == (True, bg.dumps(game))
