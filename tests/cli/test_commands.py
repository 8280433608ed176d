import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

import boardgames_core as bg
from boardgames_core.cli._setup._choices import own_classes
from tests.support.playing import ROOT, command

RECORD = ROOT / "tests/golden/format-1/indigo.record.json"
COOKBOOK = ROOT / "examples/cookbook/indigo.py"


def test_list_describes_games_options_house_rules_and_bots(run):
    words = " ".join(run("list", "--rules-file", COOKBOOK)[1].split())
    for expected in (
        "indigo: Lay path tiles",
        "hand_size=1 tiles in a hand",
        "first-to The game ends as soon as someone has enough points. (points=8)",
        "swap-once Once in a game",
        "no-bounce An apprentice",
        "greedy Looks one action ahead",
    ):
        assert expected in words
    assert "indigo" not in run("list", "zauberlehrling")[1]
    assert run("--version")[1] == f"boardgames-core {bg.__version__}\n"


def test_show_gives_any_position_in_any_form(run):
    game = bg.load(RECORD)
    assert run("show", RECORD, "--at", 10, "--seat", 1)[1] == game.at(10).text(1) + "\n"
    assert json.loads(run("show", RECORD, "--format", "json")[1]) == bg.to_json(game.view(None))
    svg = ElementTree.fromstring(run("show", RECORD, "--format", "svg")[1])
    assert "Zoé" in {element.text for element in svg}
    log = command("show", "-", "--at", 0, "--format", "log", stdin=RECORD.read_text("utf-8"))
    assert log.stdout == "Ada draws a tile.\nZoé draws a tile.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play indgo", "did you mean 'indigo'"),
        ("play", "name a game"),
        ("play indigo --players 5", "players"),
        ("play indigo --players x", "--players"),
        ("play indigo -o hand_size", "KEY=VALUE"),
        ("play indigo -o hand_size=two", "hand_size must be a whole number"),
        ("play indigo -r first-to:point=3", "did you mean 'points'"),
        ("play indigo --seats human,gredy", "did you mean 'greedy'"),
        ("play indigo --players 3 --seats human,greedy", "3 seats"),
        ("play indigo --save nowhere/g.json", "nowhere/g.json: No such file"),
        ("play indigo --save g --svg g", "file of its own"),
        ("play indigo --save g --svg nowhere/g.svg", "No such file"),
        (f"play indigo --svg {RECORD}", "not a picture"),
        ("play indigo -o players=3 --players 2", "disagree"),
        ("play --resume g --rounds 0", "--rounds cannot change"),
        ("play --resume g --seed 1", "--seed cannot change"),
        ("play zauberlehrling -o board=none.json", "none.json: No such file"),
        ("show none.json", "none.json: No such file"),
        (f"show {COOKBOOK}", "the record"),
        (f"show {RECORD} --at 999", "0 to"),
        (f"show {RECORD} --seat 2", "seat"),
        ("simulate indigo --games 0", "games"),
        ("simulate indigo --jobs 0", "--jobs"),
        (f"simulate indigo --rules-file {RECORD}", "failed: NameError"),
        ("compare indigo", "--with-rule"),
        ("dance", "invalid choice"),
        ("play indigo-1.json", "--resume indigo-1.json"),
        ("play indigo -r first-to=6", "NAME:KEY=VALUE"),
        ("play indigo -r must-touch,first-to", "a flag of its own"),
    ],
    ids=range(29),
)
def test_an_error_is_one_line_and_a_failing_status(run, arguments, cause, tmp_path):
    status, out, error = run(*arguments.split())
    assert status in (1, 2)
    assert (out, error.count("\n"), list(tmp_path.iterdir())) == ("", 1, [])
    assert cause in error


def test_a_reader_that_leaves_early_causes_no_noise():
    arguments = ["-m", "boardgames_core", "play", "indigo", "--seats", "random"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, *arguments], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_simulate_writes_the_librarys_report_as_a_table_json_or_csv(run):
    arguments = "simulate", "zauberlehrling", "--bots", "greedy,random", "--games", 10, "--seed", 1
    report = bg.simulate(bg.new_ruleset("zauberlehrling"), ["greedy", "random"], games=10, seed=1)
    assert run(*arguments) == (0, f"{report}\n", "")
    endless = json.dumps(report.rows()).replace("-Infinity", "null").replace("Infinity", "null")
    assert json.loads(run(*arguments, "--format", "json")[1])["measures"] == json.loads(endless)
    assert run(*arguments, "--format", "csv")[1] == report.to_csv()


@pytest.mark.slow
def test_compare_takes_a_users_own_rule_into_worker_processes():
    arguments = "compare", "indigo", "--rules-file", COOKBOOK, "--with-rule", "collision-prize"
    arguments += "--games", 30, "--seed", 1, "--format", "csv"
    alone, together = (command(*arguments, "--jobs", jobs) for jobs in (1, 2))
    assert (together.stdout, together.stderr) == (alone.stdout, "")
    rows = {row["measure"]: row["detected"] for row in csv.DictReader(io.StringIO(alone.stdout))}
    assert (rows["seat 0 score"], rows["turns"]) == ("True", "False")


def test_progress_is_counted_on_standard_error(run):
    _, out, error = run("simulate", "indigo", "--games", 3, "--progress")
    assert error.endswith("\r3 of 3 games\n")
    assert "3 of 3 games" not in out


def test_compare_sets_two_settings_of_one_rule_side_by_side(run):
    rules = "-r", "first-to:points=6", "-r", "must-touch", "--with-rule", "first-to:points=4"
    assert run("compare", "indigo", *rules, "--games", 2)[1].split("\n")[:2] == [
        "A: indigo + first-to(points=6) + must-touch",
        "B: indigo + first-to(points=4) + must-touch",
    ]


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("delay", [0.05, 1], ids=["as-workers-start", "as-they-work"])
def test_ctrl_c_in_a_parallel_run_is_one_line(delay):
    arguments = ["simulate", "indigo", "--games", "1000000", "--jobs", "2", "--progress"]
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a runner may ignore it
    with subprocess.Popen(
        [sys.executable, "-m", "boardgames_core", *arguments],
        stderr=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        signal.signal(signal.SIGINT, before)
        process.stderr.read(1)  # the count has begun
        time.sleep(delay)
        os.killpg(process.pid, signal.SIGINT)
        error = process.stderr.read()
    assert process.returncode == 130
    assert re.fullmatch(rb"[\r\d, ofgames]*\nboardgames-core: interrupted\n", error)


def test_the_version_needs_no_package_metadata(run, monkeypatch):
    monkeypatch.setattr("importlib.metadata.Distribution.discover", lambda **search: iter(()))
    assert run("--version") == (0, f"boardgames-core {bg.__version__}\n", "")


def test_data_in_a_pipe_is_utf_8_whatever_the_systems_encoding(tmp_path):
    def output(*arguments):
        return command(*arguments, cwd=tmp_path, PYTHONIOENCODING="cp1252").stdout

    names = ["Łukasz", "Zoé"]
    study = "simulate", "indigo", "--games", 2, "--labels", ",".join(names), "--format"
    rows = output(*study, "csv", "--per-game", "games.csv")
    assert all(name in rows for name in names)
    assert all(name in (tmp_path / "games.csv").read_text("utf-8") for name in names)
    assert json.loads(output(*study, "json"))["bots"] == names
    bg.save(bg.new_game("indigo", names=names), tmp_path / "g")
    svg = ElementTree.fromstring(output("show", "g", "--format", "svg"))
    assert {*names} <= {element.text for element in svg}


def test_a_rules_file_may_import_the_game_from_another(tmp_path):
    head = "import attrs, boardgames_core as bg\n"
    game = "from tests.support.sheets import Dare\n@attrs.frozen(kw_only=True)\n"
    (tmp_path / "my_game.py").write_text(f"{head}{game}class Mine(Dare):\n    name = 'mine'\n")
    (tmp_path / "my_rule.py").write_text(
        f"{head}from my_game import Mine\n@attrs.frozen(kw_only=True)\nclass Seen(bg.HouseRule):\n"
        "    name = 'seen'\n"
    )
    classes = own_classes([str(tmp_path / name) for name in ("my_game.py", "my_rule.py")])
    assert len({cls for cls in classes if cls.__name__ == "Mine"}) == 1
