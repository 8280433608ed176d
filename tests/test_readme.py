"""The README's tour, which is also the manual's front page, works as it is written."""

import doctest
import re
import runpy

import pytest

import boardgames_core as bg
from boardgames_core.cli import main
from tests.support.playing import ROOT

README = (ROOT / "README.md").read_text("utf-8")


@pytest.fixture
def sprint(tmp_path):
    blocks = re.findall(r"```python\n(?!>>>)(.*?)```", README, re.DOTALL)
    path = tmp_path / "sprint.py"
    path.write_text("\n\n".join(blocks), "utf-8")
    return str(path)


def test_each_answer_is_the_one_shown(sprint):
    session = doctest.DocTestParser().get_doctest(README, runpy.run_path(sprint), "README", None, 0)
    result = doctest.DocTestRunner().run(session)
    assert result.failed == 0 < result.attempted


def test_the_command_plays_the_saved_file(sprint, tmp_path):
    record = str(tmp_path / "game.json")
    flags = ["--rules-file", sprint, "--rule", "catch-up", "--seats", "random", "--save", record]
    assert main(["play", "sprint", *flags]) == 0
    made = runpy.run_path(sprint)
    assert bg.load(record, using=[made["Sprint"], made["CatchUp"]]).outcome.reason == "home"
