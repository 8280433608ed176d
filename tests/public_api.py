"""List the public API, with signatures. To accept a change: ``python -m tests.public_api``."""

import argparse
import enum
import importlib
import inspect
import re
from pathlib import Path
from typing import Protocol

import boardgames_core as bg
from boardgames_core.cli._parser import build_parser
from boardgames_core.games import indigo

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
    "adapters",
    "testing",
    "table",
    "cli",
]
# A game's author overrides or calls these, so they are promised although they start with "_".
FOR_AUTHORS = {
    "Ruleset": "_initial_state _legal_actions _apply _outcome _scores _parse_action _prepare"
    " _to_move _chance _why_not _standings _view _sample_state _settle _earlier_version"
    " _teams _player_counts _known_state",
    "RuleSheet": "_turn",
    "State": "_replace _replacer",
    "View": "_json",
}
LIBRARY_BUILDS = {
    "Aspect",
    "Draft",
    "Due",
    "Hook",
    "Move",
    "TurnStep",
    *("Comparison", "Difference", "Estimate", "Hint", "Report", "Solution", "SolvedBot", "Sweep"),
    *("App", "Env", "Gate", "Grid", "Region", "Route", "Trail"),
}


def users_construct(cls):
    """Say whether a constructor is promised. The library alone builds views, events and so on."""
    if cls.__name__ in LIBRARY_BUILDS or cls is indigo.Board or Protocol in cls.__bases__:
        return False
    return cls in (bg.State, bg.Note) or not issubclass(
        cls, (bg.State, bg.View, bg.Event, enum.Enum)
    )


def annotation(cls, name):
    found = inspect.get_annotations(cls)[name]
    return getattr(found, "__forward_arg__", found)


def signature(function):
    parameters = [
        each.replace(annotation=each.annotation if isinstance(each.annotation, str) else each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name not in ("self", "cls", "_cls")
    ]
    result = inspect.signature(function).return_annotation
    text = str(inspect.Signature(parameters)) + (f" -> {result}" if isinstance(result, str) else "")
    return re.sub(r"(?<=\w: )'([^']*)'(?!>)", r"\1", text)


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
            if made_here and users_construct(thing):
                yield f"{path}.{maker}{signature(getattr(thing, maker))}".removesuffix(" -> None")
        for name in members(thing):
            if name in inspect.get_annotations(thing):
                yield f"{path}.{name}: {annotation(thing, name)}"
            else:
                yield from describe(f"{path}.{name}", getattr(thing, name, None))


def listing():
    lines = [f"root: {name}" for name in bg.__all__ if getattr(bg, name)]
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
