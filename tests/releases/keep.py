"""Keep what a release saves and prints, for the tests of every later one.

Run it once, at the release, as ``python -m tests.releases.keep``. The release's folder must hold
its ``program.py`` by then.
"""

import json
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import boardgames_core as bg
from boardgames_core.engine import installed_house_rules
from boardgames_core.games.zauberlehrling import Board, Lane

HERE = Path(__file__).parent
BOARDS = {
    "default": Board(),
    "crooked": Board(
        tracks=[Lane(7, [2]), Lane(9, [3, 6]), Lane(8)],
        beside=[(0, 1, 2), (2, 1)],
        links=[((0, 0), (2, 5))],
    ),
}


def game_facts(game):
    """Return what a record must open as, and then how its seed plays on."""
    facts = {
        "names": game.names,
        "revision": game.revision,
        "history": game.history,
        "events": [event.type for event in game.log(0)],
        "view": game.view(0),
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


def keep(folder):
    program, facts = runpy.run_path(folder / "program.py"), {}
    for name, game, moves in _games(program):
        rng = Random(name)
        while game.revision < moves and not game.is_over:
            game.play(rng.choice(game.legal_actions()))
        if not game.is_over:
            game.undo()
        bg.save(game, folder / f"{name}.record.json")
        facts[f"{name}.record.json"] = game_facts(game)
    for name, board in BOARDS.items():
        board.save(folder / f"{name}.board.json")
        facts[f"{name}.board.json"] = board_facts(board)
    lines = ",\n".join(f"{json.dumps(name)}: {json.dumps(each)}" for name, each in facts.items())
    (folder / "facts.json").write_text(f"{{\n{lines}\n}}\n")
    done = run_program(folder)
    assert done.returncode == 0, done.stderr
    (folder / "program.out").write_text(done.stdout, "utf-8")
    if not (folder / "public_api.txt").exists():
        shutil.copy(HERE.parent / "public_api.txt", folder)


if __name__ == "__main__":
    keep(HERE / bg.__version__)
