"""List what the public docstrings lack, by file: ``python -m tests.docstrings [PATH PART]``."""

import ast
import functools
import importlib
import inspect
import itertools
import re
import sys
import textwrap
from collections import defaultdict
from pathlib import Path

import attrs

import boardgames_core as bg
from boardgames_core import errors
from tests.public_api import MODULES, members, users_construct

SAYS_RESULT = re.compile(r":returns?:|\b[Rr]eturn(s|ed)?\b|^(Say|Yield)\b")
SAYS_WHEN = re.compile(r"\b(asked|asks|called|calls)\b", re.IGNORECASE)
PARAMETER = re.compile(r":param (?:\\?\*)*(\w+):")


def arguments(function):
    names = inspect.signature(function).parameters
    return [name for name in names if name not in ("self", "cls") and not name.startswith("_")]


def raised(function):
    """Give the library's errors that a function's own body raises."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    except OSError:  # written by attrs
        return set()
    made = (node.exc for node in ast.walk(tree) if isinstance(node, ast.Raise) and node.exc)
    return {re.match(r"\w*", ast.unparse(each))[0] for each in made} & set(errors.__all__)


def argument_gaps(function, text, described=()):
    names, written = arguments(function), PARAMETER.findall(text)
    if missing := [name for name in names if name not in (*written, *described)]:
        yield "no :param for " + ", ".join(missing)
    open_ended = inspect.getfullargspec(function).varkw
    if not open_ended and (stale := [name for name in written if name not in names]):
        yield ":param for what it does not take: " + ", ".join(stale)
    for error in sorted(raised(function)):
        if not re.search(rf":raises [\w.~]*{error}:", text):
            yield f"no :raises {error}:"


def function_gaps(function, *, example=False, hook=False):
    text = inspect.cleandoc(function.__doc__ or "")
    if not text:
        yield "no docstring"
        return
    prose = text.partition(">>>")[0]
    yield from argument_gaps(function, text)
    result = inspect.signature(function).return_annotation
    if result not in (None, "None", "NoReturn") and not SAYS_RESULT.search(prose):
        yield 'does not say what it returns ("Return ..." or :returns:)'
    if hook and not SAYS_WHEN.search(prose):
        yield 'does not say when it is "asked"'
    if example and ">>>" not in text:
        yield "no example"


@functools.cache
def described_fields(cls):
    """Give the attributes that have a docstring under them, here or in a base."""
    if not cls.__module__.startswith((bg.__name__, "tests.")):
        return frozenset()
    body = ast.parse(textwrap.dedent(inspect.getsource(cls))).body[0].body
    own = {
        field.target.id.lstrip("_")
        for field, below in itertools.pairwise(body)
        if isinstance(field, ast.AnnAssign) and isinstance(below, ast.Expr)
    }
    return frozenset(own).union(*map(described_fields, cls.__bases__))


def class_gaps(cls, *, example=False):
    text = inspect.cleandoc(cls.__doc__ or "")
    if not text:
        yield "no docstring"
    if not users_construct(cls):
        return
    for maker in (getattr(cls, name) for name in ("__init__", "__new__") if name in vars(cls)):
        if inspect.isfunction(maker):
            fields = described_fields(cls) if attrs.has(cls) or issubclass(cls, tuple) else ()
            yield from argument_gaps(maker, text + (maker.__doc__ or ""), fields)
    if example and ">>>" not in text:
        yield "no example"


def member_gaps(cls, name, *, primitive):
    member = getattr(cls, name, None)
    if isinstance(member, property | functools.cached_property):
        return [] if member.__doc__ else ["no docstring"]
    if not inspect.isfunction(member) and not inspect.ismethod(member):
        return []
    is_rule = issubclass(cls, bg.HouseRule)
    shown = (primitive or is_rule or cls in (bg.Game, bg.Ruleset)) and not name.startswith("_")
    hook = is_rule and not getattr(member, "__final__", False)
    return function_gaps(member, example=shown, hook=hook)


def gaps():
    """Return, for each source file, a line for everything that is missing."""
    found = defaultdict(list)
    for module_name in MODULES:
        module = importlib.import_module(f"{bg.__name__}.{module_name}")
        primitive = module_name == "primitives"
        for name in module.__all__:
            thing, lacks = getattr(module, name), {}
            if inspect.isfunction(thing):
                lacks[name] = function_gaps(thing, example=primitive)
            elif inspect.isclass(thing):
                lacks[name] = class_gaps(thing, example=primitive)
                for member in members(thing):
                    lacks[f"{name}.{member}"] = member_gaps(thing, member, primitive=primitive)
            for path, each in lacks.items():
                if words := "; ".join(each):
                    file = Path(inspect.getfile(inspect.unwrap(thing)))
                    place = file.relative_to(Path(bg.__file__).parent).as_posix()
                    found[place].append(f"{path}: {words}")
    return dict(sorted(found.items()))


if __name__ == "__main__":
    wanted = sys.argv[1:] or [""]
    shown = {file: lines for file, lines in gaps().items() if any(part in file for part in wanted)}
    for file, lines in shown.items():
        print(file, *lines, sep="\n    ")
    sys.exit(bool(shown))
