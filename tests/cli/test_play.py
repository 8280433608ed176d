import json
import os
import re

import pytest

import boardgames_core as bg
from tests.cli.processes import PROMPT, start, until
from tests.support.playing import command


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments", ["indigo -o hand-size=2", "zauberlehrling", "zauberlehrling --manual-chance"]
)
def test_a_person_plays_a_whole_game_from_what_the_screen_offers(arguments, tmp_path):
    files = "--save", "g.json", "--svg", "g.svg"
    with start(*arguments.split(), "--seed", 3, *files, cwd=tmp_path) as process:
        answers = 0
        while (screen := until(process.stdout.read, PROMPT)).endswith(PROMPT.decode()):
            assert "No:" not in screen
            answers += 1
            if cells := re.search(r"to see its choices: (\w+)", screen):
                answer = cells[1].upper()
            elif results := re.findall(r"(?:die|red)\s(\w+)", screen.partition("one of:")[2]):
                answer = results[answers % len(results)]
            else:
                answer = "" if "Press Enter" in screen else "1"
            process.stdin.write(answer.encode() + b"\n")
        assert (process.wait(), process.stderr.read()) == (0, b"")
    game = bg.load(tmp_path / "g.json")
    assert screen.endswith(f"{game.outcome}\n")
    assert (tmp_path / "g.svg").read_text("utf-8") == game.svg(0)
    assert answers > 10


def test_a_cell_offers_its_rotations_and_wrong_entries_give_the_reason(tmp_path):
    typed = "e5\nz9\nnonsense\nundo\nhelp\ne4\n9\n2\nquit\n"
    done = command("play", "indigo", "--seed", 1, "--save", "g", stdin=typed, cwd=tmp_path)
    for words in (
        "No: e5 holds a treasure tile.",
        "No: unknown cell 'z9'",
        "No: cannot read 'nonsense'",
        "No: there is nothing to undo.",
        "take back the last move",
        "Choose a number from 1 to 6.",
    ):
        assert words in done.stdout
    second = "e4 " + re.search(r"e4:\n1\) \S+ +2\) (\S+).* 6\) \S+\n\.\.│", done.stdout)[1]
    assert str(bg.load(tmp_path / "g").history[2]) == second


def test_a_number_never_picks_from_a_list_that_is_no_longer_on_show(tmp_path):
    command("play", "indigo", "--seed", 7, "--save", "g", stdin="e4\ne5\n1\nc5 2\n", cwd=tmp_path)
    assert str(bg.load(tmp_path / "g").history[2]) == "c5 03-15-24"


def test_the_board_is_drawn_above_the_choices_and_half_a_route_is_no_choice(tmp_path):
    typed = "e4 03\nc5\nboard\n2\n"
    done = command("play", "indigo", "--seed", 7, "--save", "g", stdin=typed, cwd=tmp_path)
    assert "Seat 0 to move.\nc5:\n1) " in done.stdout
    assert str(bg.load(tmp_path / "g").history[2]) == "c5 03-15-24"


def test_at_a_real_table_the_number_on_the_die_is_enough(tmp_path):
    arguments = "zauberlehrling", "--seats", "human", "--manual-chance", "--save", "g"
    done = command("play", *arguments, stdin="1\n7\n1\ndie 4\n", cwd=tmp_path)
    assert "No: the roll cannot be 7" in done.stdout
    history = " ".join(map(str, bg.load(tmp_path / "g").history))
    assert history == "red 1 roll die 1 roll die 4"


def test_undo_goes_back_past_the_bots_and_a_resumed_game_equals_the_unbroken_one(tmp_path):
    def play(typed, *args):
        assert command("play", *args, stdin=typed, cwd=tmp_path).returncode == 0

    play("c5\n1\nh3\n1\n", "indigo", "--players", 3, "--seed", 1, "--save", "whole")
    play("g2\n1\nundo\nc5\n1\n", "indigo", "--players", 3, "--seed", 1, "--save", "broken")
    play("h3\n1\n", "--resume", "broken")
    whole, broken = (bg.load(tmp_path / name) for name in ("whole", "broken"))
    assert (broken.history, broken.state.turn) == (whole.history, 6)


def test_only_enter_shows_the_next_hand_and_undo_works_before_it(tmp_path):
    arguments = "indigo", "--seats", "human,human", "--names", "Ada,Bo", "--seed", 7, "--save", "g"
    typed = "undo\n\ne4 1\nhelp\nundo\n\nquit\n"
    done = command("play", *arguments, stdin=typed, cwd=tmp_path)
    assert re.findall(r"(\w+): .*Hand: \d\d-", done.stdout) == ["Ada", "Ada"]
    assert bg.load(tmp_path / "g").state.turn == 0


@pytest.mark.skipif(os.name != "posix", reason="locales")
def test_the_c_locale_gets_ascii():
    done = command("play", "zauberlehrling", "--seats", "random", LC_ALL="C", PYTHONIOENCODING="")
    assert "|  |" in done.stdout
    assert done.stdout.isascii()


@pytest.mark.skipif(os.name != "posix", reason="terminals")
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_a_shared_keyboard_clears_one_hand_before_it_shows_the_next(
    no_colour, tmp_path, monkeypatch
):
    monkeypatch.setenv("NO_COLOR", no_colour)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("LINES", "80")
    ours, theirs = os.openpty()
    arguments = (
        "indigo",
        "--seats",
        "human,human",
        "--names",
        "Ada,Bo",
        "--seed",
        1,
        "--svg",
        "g.svg",
    )
    with start(*arguments, cwd=tmp_path, stdin=theirs, stdout=theirs) as process:
        screens = ""
        for answer in (b"", b"c5", b"1", b"", b"undo", b"", b"quit"):
            screens += until(lambda size: os.read(ours, size), PROMPT, b"press Enter. ")
            os.write(ours, answer + b"\n")
        assert process.wait() == 0
    os.close(ours)
    os.close(theirs)
    shown = screens.split("\x1b[2J")[1:]
    assert [re.findall(r"(\w+): .*Hand: \d\d-", screen) for screen in shown] == [
        ["Ada"],
        ["Bo"],
        ["Ada"],
    ]
    assert "Ada lays" in shown[1].partition("Pass the keyboard to Bo")[0]
    assert "Ada draws a tile" in shown[1]
    assert all("--resume indigo-1.json" in screen for screen in shown)
    assert ("\x1b[1;" in screens) == (not no_colour)
    assert (tmp_path / "g.svg").read_text("utf-8").count("hidden tile") == 2


def test_bots_alone_play_in_a_pipe_without_utf_8_and_names_stay_text(tmp_path):
    arguments = "indigo", "--seats", "random", "--names", "Zoé,\x1b[31m,李", "--rounds", 2
    done = command("play", *arguments, cwd=tmp_path, PYTHONIOENCODING="ascii")
    assert (done.returncode, done.stderr, list(tmp_path.iterdir())) == (0, "", [])
    assert "\x1b" not in done.stdout
    assert "\\u25" not in done.stdout
    assert re.search(r"Zo\\xe9 lays.*\\x1b\[31m lays.*Round 2 of 2", done.stdout, re.S)


def test_options_house_rules_and_a_board_file_reach_the_game(tmp_path):
    (tmp_path / "b.json").write_text('{"format": 1, "tracks": [{"finish": 5}, {"finish": 7}]}')
    arguments = "-o board=b.json -o colours=Red,yellow -r two-dice:for-gnome=no -r no-bounce"
    command("play", "zauberlehrling", *arguments.split(), "--save", "g", cwd=tmp_path)
    saved = json.loads((tmp_path / "g").read_text())
    assert saved["options"]["colours"] == ["red", "yellow"]
    assert saved["options"]["board"]["tracks"][1] == {"finish": 7, "magic": []}
    assert saved["house_rules"][0] == {"name": "two-dice", "options": {"for_gnome": False}}
