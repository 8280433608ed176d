"""Both promises, held against what each release left in its folder."""

import argparse
import ast
import importlib
import inspect
import json
import re
import runpy
from inspect import Parameter

import pytest

import boardgames_core as bg
from boardgames_core.cli._parser import build_parser
from boardgames_core.games.zauberlehrling import Board
from tests.public_api import MODULES
from tests.releases.keep import HERE, board_facts, game_facts, run_program
from tests.support.playing import ROOT, assert_kept

RELEASES = sorted(path.parent for path in HERE.glob("*/program.py"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
# Defaults that gave a wrong result. This one cut a match short, so that none was ever finished.
CORRECTED = {
    "testing.games": "the default of max_actions is not 500",
    "testing.states": "the default of max_actions is not 500",
}
# Each has its upgrade step in the changelog.
WITHDRAWN = ("engine.teams_of", "engine.DataFile._format_needed")


def each_file(pattern):
    paths = sorted(HERE.glob(f"*/{pattern}"))
    return pytest.mark.parametrize("path", paths, ids=lambda path: str(path.relative_to(HERE)))


def find(path):
    module = next(name for name in MODULES if path.startswith(f"{name}."))
    thing = importlib.import_module(f"boardgames_core.{module}")
    for name in path.removeprefix(f"{module}.").split("."):
        bases = getattr(thing, "__mro__", ())
        if not hasattr(thing, name) and any(name in inspect.get_annotations(b) for b in bases):
            return None  # an attribute of instances alone
        thing = getattr(thing, name)
    return thing


def signature_faults(promised, function):
    """Say in which ways a call that fitted the promised signature could now go wrong."""
    text = re.sub(r"<[\w.]+: [^>]*>", lambda found: f"_({found[0]!r})", promised)
    old = ast.parse(f"def f{text}: ...").body[0].args
    parameters = list(inspect.signature(function).parameters.values())
    parameters = parameters[bool(parameters) and parameters[0].name in ("self", "cls", "_cls") :]
    now = {each.name: each for each in parameters}
    ordered = [each.arg for each in (*old.posonlyargs, *old.args)]
    places = [each.name for each in parameters if each.kind <= Parameter.POSITIONAL_OR_KEYWORD]
    if len(places) < len(ordered):
        yield "it takes fewer arguments by position"
    for index, name in enumerate(ordered[: len(places)]):
        if index >= len(old.posonlyargs) and places[index] != name:
            yield f"{name} has moved"
    for name in (each.arg for each in (*old.args, *old.kwonlyargs)):
        if name not in now or now[name].kind is Parameter.POSITIONAL_ONLY:
            yield f"{name} cannot be named"
    kinds = {each.kind for each in parameters}
    for rest, kind in ((old.vararg, Parameter.VAR_POSITIONAL), (old.kwarg, Parameter.VAR_KEYWORD)):
        if rest and kind not in kinds:
            yield f"*{rest.arg} is gone"
    defaults = dict(zip(ordered[::-1], old.defaults[::-1], strict=False))
    defaults.update(zip((each.arg for each in old.kwonlyargs), old.kw_defaults, strict=True))
    known = {*places[: len(ordered)], *defaults}
    for name, each in now.items():
        optional = each.default is not each.empty
        if defaults.get(name) is not None:
            was = ast.unparse(defaults[name])
            if not optional or was not in (
                "NOTHING",
                repr(each.default),
                f"_({repr(each.default)!r})",
            ):
                yield f"the default of {name} is not {was}"
        elif (
            name not in known
            and not optional
            and each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        ):
            yield f"{name} is newly required"


def faults(line, commands):
    if line.startswith("root: "):
        return [] if line[6:] in bg.__all__ and hasattr(bg, line[6:]) else ["it is gone"]
    if line.startswith("command: "):
        _, name, *flags = line.split()
        actions = commands[name]._actions if name in commands else ()
        now = {flag for each in actions for flag in each.option_strings or [each.metavar]}
        return [f"{flag} is gone" for flag in flags if flag not in now]
    path, rest = re.match(r"([\w.]+)(.*)", line).groups()
    if path in WITHDRAWN:
        return []
    try:
        thing = find(path)
    except AttributeError:
        return ["it is gone"]
    if rest.startswith("("):
        return [each for each in signature_faults(rest, thing) if each != CORRECTED.get(path)]
    if rest.startswith(" = "):
        return [] if repr(thing.value) == rest[3:] else ["its value has changed"]
    if rest.startswith(" < "):
        bases = {base.__name__ for base in thing.__mro__}
        return [
            f"it is no {base}" for base in rest[3:].split(", ") if base not in (*bases, "NewerRule")
        ]
    return ["it has become a method"] if rest and inspect.isfunction(thing) else []


@each_release
def test_its_names_and_signatures_still_hold(release):
    [commands] = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    lines = (release / "public_api.txt").read_text("utf-8").splitlines()
    assert len(lines) > 700
    assert not {line: found for line in lines if (found := faults(line, commands.choices))}


@pytest.mark.parametrize(
    ("now", "fault"),
    [
        (lambda a, b=1, *, c, d=2: 0, None),
        (lambda a, b=1, c=0: 0, None),
        (lambda b, a=1, *, c: 0, "a has moved"),
        (lambda a, *, b=1, c: 0, "it takes fewer arguments by position"),
        (lambda a, /, b=1, *, c: 0, "a cannot be named"),
        (lambda a, b=2, *, c: 0, "the default of b is not 1"),
        (lambda a, b, *, c: 0, "the default of b is not 1"),
        (lambda a, b=1: 0, "c cannot be named"),
        (lambda a, b=1, *, c, d: 0, "d is newly required"),
    ],
)
def test_a_signature_may_only_grow(now, fault):
    assert next(signature_faults("(a: int, b: int = 1, *, c) -> None", now), None) == fault


@each_release
def test_a_program_written_for_it_prints_the_same(release):
    done = run_program(release)
    assert done.returncode == 0, done.stderr
    assert done.stdout == (release / "program.out").read_text("utf-8")


def within(old, new):
    """Return ``new`` without the keys that ``old`` lacks, since a release may add some."""
    if isinstance(old, dict) and isinstance(new, dict) and old:
        return {key: within(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [within(*pair) for pair in zip(old, new, strict=True)]
    return new


def kept_facts(path):
    return json.loads(path.with_name("facts.json").read_bytes())[path.name]


@each_file("*.record.json")
def test_its_record_opens_whole_and_loses_nothing_when_saved_again(path):
    game = bg.load(path, using=runpy.run_path(path.with_name("program.py"))["USING"])
    assert_kept(json.loads(path.read_bytes()), game)
    facts = kept_facts(path)
    assert within(facts, game_facts(game)) == facts


def test_this_release_keeps_a_record_with_each_key_of_the_format():
    schema = json.loads((ROOT / "docs/record.schema.json").read_bytes())
    paths = (HERE / bg.__version__).glob("*.record.json")
    kept = {key for path in paths for key in json.loads(path.read_bytes())}
    assert kept == {*schema["properties"]}


@each_file("*.board.json")
def test_its_board_opens_whole_and_is_saved_as_it_was(path):
    board = Board.load(path)
    assert board_facts(board) == kept_facts(path)
    assert json.loads(board.dumps()) == {**json.loads(path.read_bytes()), "format": 2}
