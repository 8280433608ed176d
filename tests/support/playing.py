"""Playing games in tests."""

import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import boardgames_core as bg

ROOT = Path(__file__).parents[2]
GAMES = ["indigo", "zauberlehrling"]


def play_on(game, moves=10**9, seed=0):
    rng = Random(seed)
    while moves and not game.is_over:
        game.play(rng.choice(game.legal_actions()))
        moves -= 1
    return game


def after(state, *texts):
    for text in texts:
        state = state.rules.apply(state, state.rules.parse_action(text))
    return state


def legal(state):
    return [str(action) for action in state.rules.legal_actions(state)]


def sentences(state, text):
    return [str(event) for event in state.rules.events(state, state.rules.parse_action(text))]


def refusal(state, text):
    try:
        after(state, text)
    except bg.IllegalActionError as error:
        return error.refusal
    raise AssertionError(f"{text} was accepted")


def python(*args, stdin="", cwd=None, **env):
    return subprocess.run(
        [sys.executable, *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
        timeout=120,
    )


def command(*args, **settings):
    return python("-m", "boardgames_core", *args, **settings)


def assert_kept(old, game):
    """Check that a game from an old record is saved with all that the record held."""
    new = json.loads(bg.dumps(game))
    for rule in new["house_rules"] if old["format"] < 3 else ():
        rule.pop("class", None)
    assert {key: new[key] for key in old} == {**old, "format": 3}
