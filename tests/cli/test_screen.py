"""What is in the window whenever the command waits for a person."""

import io
import re
import sys
from random import Random

import pytest

from boardgames_core.cli import main

FOUR = "--players 4 --names Ada,Bartholomew,Zoé,李小龍 --seed 3"
TOPS = {"indigo": " 5 0  edges", "zauberlehrling": "    0              5"}


class Window(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def play(monkeypatch, tmp_path):
    """Play in a window of some size. `answer` gets the rows in sight, and returns what to type."""

    def play(arguments, answer, rows=24):
        window = Window()

        def ask(prompt):
            window.write(prompt)
            text = window.getvalue().rpartition("\x1b[3J")[2]
            return answer(text.split("\n")[-rows:])

        monkeypatch.chdir(tmp_path)
        for name, value in {"LINES": rows, "COLUMNS": 80, "NO_COLOR": 1, "TERM": "xterm"}.items():
            monkeypatch.setenv(name, str(value))
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdout", window)
            patch.setattr(sys, "stdin", io.StringIO())
            patch.setattr("builtins.input", ask)
            assert main(["play", "--traceback", *arguments.split()]) == 0
        return window.getvalue()

    return play


def typing(*lines):
    """An answerer that types these lines and then quits, and keeps what it saw."""

    def answer(rows):
        answer.seen.append("\n".join(rows))
        return (*lines, "quit")[len(answer.seen) - 1]

    answer.seen = []
    return answer


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "indigo -o hand_size=2 --seats human,random,random,random",
        "indigo -o hand_size=2 --seats human,human,random,random -r teams -r turn-limit:turns=9"
        " --rounds 2",
        "zauberlehrling --seats human,random,random,random",
        "zauberlehrling --seats human --manual-chance -r teams -r turn-limit:turns=9 --rounds 2",
    ],
)
def test_the_whole_board_and_the_choices_fit_80_by_24_at_every_prompt(play, arguments):
    rng, prompts = Random(1), []

    def answer(rows):
        prompts.append(rows)
        if rows[-1].startswith("Pass the keyboard"):
            return ""
        assert [row for row in rows if len(row) + sum(c in "李小龍" for c in row) > 80] == []
        top = max(n for n, row in enumerate(rows) if row.startswith(TOPS[arguments.split()[0]]))
        below = "\n".join(rows[top:]).rpartition(" to move.")[2]
        if rng.random() < 0.3:
            return rng.choice(["help", "nonsense", "99", "board"])
        if numbers := re.findall(r"(\d+)\) ", below.rpartition("choices:")[2]):
            return rng.choice([*numbers, ""])
        if words := re.findall(r"(?:its choices|one of): (\w+(?: \d)?)", below):
            return words[-1]
        assert "Press Enter for" in below
        return ""

    assert "Scores: " in play(f"{arguments} {FOUR}", answer).splitlines()[-1]
    assert len(prompts) > 25


def test_twelve_choices_are_all_named_and_enter_draws_the_rest(play):
    play(f"indigo -o hand_size=2 {FOUR} --seed 1", answer := typing("c5", "", ""))
    first, second, third = (seen.rpartition("to move.")[2] for seen in answer.seen[1:])
    count = len(re.findall(r"\d+\) ", first))
    assert count > 6
    for shown, drawn in ((first, "1"), (second, "7")):
        assert re.findall(r"(\d+)\) ", shown) == [str(n + 1) for n in range(count)]
        assert re.search(r"^(\d+)\) .*\n\.\.", shown, re.M)[1] == drawn
    assert "Enter draws the next choices" in first
    assert "Type one of these" in third


def test_the_latest_events_stay_in_sight_and_earlier_ones_are_not_lost(play):
    answer = typing("c5 1")
    written = play(f"indigo {FOUR}", answer, rows=21)
    assert "李小龍 draws a tile." in answer.seen[1].rpartition("to move.")[2]
    assert [written.count(f"{name} lays") for name in ("Ada", "Zoé", "李小龍")] == [1, 1, 1]


@pytest.mark.parametrize(("rows", "large"), [(24, False), (55, False), (70, True)])
def test_the_large_board_is_used_where_there_is_room(play, rows, large):
    play(f"indigo -o hand_size=2 {FOUR}", answer := typing("c5"), rows)
    assert [("is an exit of seat 0" in seen) for seen in answer.seen] == [large] * 2


def test_a_window_that_is_too_small_is_said_to_be_once(play):
    assert play("indigo", typing("c5", "1", "board"), rows=12).count("rows tall") == 1
