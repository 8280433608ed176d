"""Keep what a release saves and prints, for the tests of every later one.

Run it on the release's final code, as ``python -m tests.releases.keep``. The release's folder must
hold its ``program.py`` by then, with ``USING``, ``RULESETS`` and ``moments``.
"""

import json
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import boardgames_core as bg
from boardgames_core.engine import installed_house_rules
from boardgames_core.games.zauberlehrling import Board, Lane
from tests.public_api import listing

HERE = Path(__file__).parent
WORDED = ("prompt", "prompt_wording", "text", "wording")
BOARDS = {
    "default": Board(),
    "crooked": Board(
        tracks=[Lane(7, [2]), Lane(9, [3, 6]), Lane(8)],
        beside=[(0, 1, 2), (2, 1)],
        links=[((0, 0), (2, 5))],
    ),
}


def _unworded(data):
    """Return JSON data without its sentences, which no release promises."""
    if isinstance(data, dict):
        return {key: _unworded(each) for key, each in data.items() if key not in WORDED}
    return [*map(_unworded, data)] if isinstance(data, list) else data


def game_facts(game):
    """Return what a record must open as, and then how its seed plays on."""
    facts = {
        "names": game.names,
        "revision": game.revision,
        "history": game.history,
        "events": [event.type for event in game.log(0)],
        "view": game.view(0),
        "other views": [game.view(seat) for seat in range(1, game.rules.players)],
        "meta": game.meta,
    }
    facts = bg.to_json(facts)
    for _ in range(6):
        if not game.is_over:
            game.play(min(game.legal_actions(), key=str))
    return {**facts, "played on": [str(each) for each in game.history[len(facts["history"]) :]]}


def board_facts(board):
    return {
        "tracks": [[lane.finish, list(lane.magic)] for lane in board.tracks],
        "edges": sorted([[*start], [*end], label] for start, end, label in board.graph.edges),
    }


def run_program(folder):
    with tempfile.TemporaryDirectory() as scratch:
        arguments = [sys.executable, folder / "program.py"]
        return subprocess.run(arguments, cwd=scratch, capture_output=True, encoding="utf-8")


def _games(program):
    for name, rules in program["RULESETS"].items():
        yield name, bg.Game(rules, seed=name), 5
    for name in ("indigo", "zauberlehrling"):
        rules = installed_house_rules(name)
        yield name, bg.new_game(name, players=4, seed=1, names=["Zoé", "李", "<b>", "a,b"]), 500
        yield f"{name}-every-rule", bg.new_game(name, house_rules=rules, rounds=2, seed=2), 40
        yield f"{name}-manual", bg.new_game(name, players=3, manual_chance=True, seed=3), 11
    yield "crooked", bg.new_game("zauberlehrling", players=3, board=BOARDS["crooked"], seed=4), 20


def _saved_games(program):
    for name, game, moves in _games(program):
        rng = Random(name)
        while game.revision < moves and not game.is_over:
            game.play(rng.choice(game.legal_actions()))
        if not game.is_over:
            game.undo()
        yield name, game
    yield from program["moments"]().items()


def keep(folder):
    program, facts = runpy.run_path(folder / "program.py"), {}
    for name, game in _saved_games(program):
        bg.save(game, folder / f"{name}.record.json")
        facts[f"{name}.record.json"] = _unworded(game_facts(game))
    for name, board in BOARDS.items():
        board.save(folder / f"{name}.board.json")
        facts[f"{name}.board.json"] = board_facts(board)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in facts.items())
    (folder / "facts.json").write_text(f"{{\n{lines}\n}}\n")
    done = run_program(folder)
    assert done.returncode == 0, done.stderr
    (folder / "program.out").write_text(done.stdout, "utf-8")
    (folder / "public_api.txt").write_text(listing(), "utf-8")


if __name__ == "__main__":
    keep(HERE / bg.__version__)
