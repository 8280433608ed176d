"""A stranger's packages, installed beside the library."""

import json
import re

import pytest

from tests.support.playing import ROOT, command, python

BROKEN = """\
[boardgames_core.games]
crashes = crashing:Game
no-game = json:loads
misnamed = wayfarer:Wayfarer
[boardgames_core.house_rules]
crashing-rule = crashing:Rule
[boardgames_core.bots]
crashing-bot = crashing:Bot
first = friendly:first
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    flags = "--no-deps", "--no-build-isolation", "--no-index", "--target", folder
    done = python("-m", "pip", "install", *flags, ROOT / "examples/wayfarer")
    assert done.returncode == 0, done.stderr
    for name, entries in (("broken", BROKEN), ("garbled", "[boardgames_core.games]\nnonsense")):
        (folder / f"{name}-1.dist-info").mkdir()
        (folder / f"{name}-1.dist-info/METADATA").write_text(f"Name: {name}\nVersion: 1\n")
        (folder / f"{name}-1.dist-info/entry_points.txt").write_text(entries)
    (folder / "crashing.py").write_text("raise RuntimeError('out of glue')")
    (folder / "friendly.py").write_text("def first(turn): return turn.legal_actions[0]")
    return {"PYTHONPATH": str(folder)}


def test_list_shows_the_strangers_game_and_says_what_is_broken(site):
    listed = command("list", **site)
    assert listed.returncode == 0
    assert re.search(
        r"wayfarer: Follow your route.*turn-limit.*zauberlehrling", listed.stdout, re.S
    )
    assert listed.stdout.count("out of glue") == 5  # a game, a bot, and a rule under three games


def test_it_is_played_saved_and_drawn_with_bots_and_the_turn_limit(site, tmp_path):
    set_up = "--seats", "human,search:budget=200,first", "--rule", "turn-limit:turns=3", "--seed", 2
    played = command("play", "wayfarer", *set_up, "--save", "g", stdin="1\n", cwd=tmp_path, **site)
    assert re.search(r"1\) lay .*│.*turn limit", played.stdout, re.S)
    shown = {
        form: command("show", "g", "--format", form, cwd=tmp_path, **site).stdout
        for form in ("json", "svg", "log")
    }
    assert len(json.loads(shown["json"])["layout"]) == shown["log"].count(" lays ") == 3
    assert shown["svg"].count("<path") == 3 * 4 * 2


@pytest.mark.slow
def test_it_keeps_the_laws_and_greedy_beats_random_on_its_scores(site):
    script = """if True:
        import boardgames_core as bg
        from boardgames_core.testing import check_ruleset
        for options in ({"players": 4}, {"rounds": 2, "house_rules": ["turn-limit"]}):
            check_ruleset(bg.new_ruleset("wayfarer", **options), games=2)
        report = bg.simulate(bg.new_ruleset("wayfarer"), ["greedy", "random"], games=60, seed=1)
        print(report.win_share[0])
    """
    done = python("-c", script, **site)
    assert done.stderr == ""
    assert float(done.stdout) > 0.7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("crashes", "'crashes' (crashing:Game) is broken: RuntimeError: out of glue"),
        ("no-game", "not a subclass of Ruleset"),
        ("misnamed", "name = 'misnamed'"),
        ("indigo --rule crashing-rule", "out of glue"),
        ("indigo --seats crashing-bot", "out of glue"),
    ],
)
def test_a_broken_plug_in_gives_a_clear_error_when_it_is_asked_for(site, arguments, cause):
    done = command("play", *arguments.split(), **site)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr
