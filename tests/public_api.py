"""List the public API, with signatures. To accept a change: ``python -m tests.public_api``."""

import argparse
import enum
import importlib
import inspect
import re
from pathlib import Path

import attrs

from boardgames_core.cli._parser import build_parser

LISTING = Path(__file__).with_name("public_api.txt")
MODULES = [
    "errors",
    "drawing",
    "primitives",
    "engine",
    "games.indigo",
    "games.zauberlehrling",
    "bots",
    "analysis",
    "adapters.pettingzoo",
    "adapters.openspiel",
    "testing",
    "cli",
]
# A game's author overrides or calls these, so they are promised although they start with "_".
FOR_AUTHORS = {
    "Ruleset": "_initial_state _legal_actions _apply _outcome _scores _parse_action _prepare"
    " _to_move _chance _why_not _standings _view _sample_state _settle _earlier_version",
    "State": "_replace _replacer",
    "View": "_json",
}


def signature(function):
    parameters = [
        each.replace(annotation=each.annotation if isinstance(each.annotation, str) else each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls")
    ]
    result = inspect.signature(function).return_annotation
    text = str(inspect.Signature(parameters)) + (f" -> {result}" if isinstance(result, str) else "")
    return re.sub(r"(?<=: )'([^']*)'", r"\1", text)


def members(cls):
    """Give the names that a class adds to those of its bases."""
    names = {*vars(cls), *inspect.get_annotations(cls)}
    for name in sorted(names):
        own = not any(hasattr(base, name) for base in cls.__bases__) or issubclass(cls, tuple)
        own = own and not any(name in inspect.get_annotations(base) for base in cls.__mro__[1:])
        if own and (name[0] != "_" or name in FOR_AUTHORS.get(cls.__name__, "").split()):
            yield name


def describe(path, thing):
    if inspect.isfunction(thing) or inspect.ismethod(thing):
        yield path + signature(thing)
    elif isinstance(thing, property):
        yield f"{path}: {thing.fget.__annotations__['return']}"
    elif isinstance(thing, enum.Enum):
        yield f"{path} = {thing.value!r}"
    elif not isinstance(thing, type):
        yield path
    else:
        bases = ", ".join(base.__name__ for base in thing.__bases__ if base is not object)
        yield path + (f" < {bases}" if bases else "")
        for maker in ("__init__", "__new__"):
            made_here = inspect.isfunction(getattr(thing, maker)) and maker in vars(thing)
            if made_here and not issubclass(thing, enum.Enum) and "Protocol" not in bases:
                yield f"{path}.{maker}{signature(getattr(thing, maker))}".removesuffix(" -> None")
        for name in members(thing):
            field = attrs.fields_dict(thing).get(name) if attrs.has(thing) else None
            if field is not None:
                yield f"{path}.{name}: {field.type}"
            else:
                yield from describe(f"{path}.{name}", getattr(thing, name, None))


def listing():
    root = importlib.import_module("boardgames_core")
    lines = [f"root: {name}" for name in root.__all__ if getattr(root, name)]
    for module_name in MODULES:
        module = importlib.import_module(f"boardgames_core.{module_name}")
        for name in module.__all__:
            lines += describe(f"{module_name}.{name}", getattr(module, name))
    [commands] = (a for a in build_parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in commands.choices.items():
        flags = (" ".join(each.option_strings) or each.metavar for each in parser._actions)
        lines += (f"command: {name} {flag}" for flag in flags)
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    LISTING.write_text(listing(), encoding="utf-8")
