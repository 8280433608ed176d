"""Each house rule that the manual shows, in a guide or in a docstring, passes mypy --strict."""

import ast
import doctest
import re

import pytest

from tests.support.playing import ROOT

api = pytest.importorskip("mypy.api")

IS_RULE = re.compile(r"^class \w+\([\w.]*Rule\b", re.MULTILINE)
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.ClassDef)
# A docstring's examples take these from its module.
NAMES = """\
import attrs
from random import Random
from boardgames_core import returns
from boardgames_core.drawing import *
from boardgames_core.primitives import *
from boardgames_core.games.indigo import *
from boardgames_core.games.zauberlehrling import Pearl, Square
from boardgames_core.games.zauberlehrling import ZauberlehrlingRule, ZauberlehrlingState
"""


def typed_in(text):
    return "".join(each.source for each in doctest.DocTestParser().get_examples(text))


def programs():
    for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        blocks = re.findall(
            r"```(?:python|{testcode}|{doctest})\n(.*?)```", path.read_text("utf-8"), re.DOTALL
        )
        yield path.stem, "\n".join(typed_in(each) or each for each in blocks)
    for path in (ROOT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                yield node.name, typed_in(ast.get_docstring(node) or "")


def definitions(program):
    """Return a program's imports, classes and type aliases, without what it does with them."""
    kept = [
        each
        for each in ast.parse(program).body
        if isinstance(each, DEFINITIONS) or re.match(r"[A-Z]\w* = ", ast.unparse(each))
    ]
    return "\n".join(map(ast.unparse, kept))


@pytest.mark.slow
def test_each_example_of_a_rule_is_typed(tmp_path):
    shown = [(name, program) for name, program in programs() if IS_RULE.search(program)]
    for number, (name, program) in enumerate(shown):
        module = tmp_path / f"example_{number}_{name.replace('-', '_')}.py"
        module.write_text(NAMES + definitions(program), "utf-8")
    flags = ["--strict", "--ignore-missing-imports", "--config-file="]
    report, _, status = api.run([*flags, f"--cache-dir={tmp_path / '.cache'}", str(tmp_path)])
    assert len(shown) > 40
    assert status == 0, report
