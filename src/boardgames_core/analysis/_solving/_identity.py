"""The reads that a stand-in cannot notice, found in the users' code.

They are ``type(n)``, ``id(n)`` and ``n is m``, and catching the error of a C function that takes
nothing but a true ``int``.
"""

from __future__ import annotations

import builtins
import contextlib
import dis
import sys
from collections.abc import Iterable, Iterator, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

_TRUSTED = {"boardgames_core", "attr", "attrs", *sys.stdlib_module_names}
_UNKNOWN = object()


def looked_through(classes: Iterable[type]) -> dict[str, str]:
    """Return the attributes that may meet such a read, each with the function that has it.

    It errs towards too many. A name is given without its leading underscores.
    """
    found: dict[str, str] = {}
    everywhere: set[str] = set()
    asks_about_ints = None
    for code, scope in _own_code(classes):
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        everywhere |= (here := _attributes_read(steps))
        tests = [_operands(steps, n, scope) for n, s in enumerate(steps) if s.opname == "IS_OP"]
        doubtful = [pair for pair in tests if all(x is _UNKNOWN or type(x) is int for x in pair)]
        names = [step for step in steps if step.opname == "LOAD_GLOBAL"]
        called = {step.argval for step in names if "NULL" in step.argrepr}
        passed = [scope.get(step.argval) for step in names if "NULL" not in step.argrepr]
        uses_type = "type" in called or any(each is type for each in passed)
        if (uses_type and any(map(_is_or_holds_int, passed))) or any(
            type(each) is int for pair in doubtful for each in pair
        ):
            asks_about_ints = code.co_qualname  # the number may have been read elsewhere
        elif doubtful or "id" in called or any(s.opname == "PUSH_EXC_INFO" for s in steps):
            found |= dict.fromkeys(here, code.co_qualname)
    return dict.fromkeys(everywhere, asks_about_ints) | found if asks_about_ints else found


def _is_or_holds_int(value: object) -> bool:
    holds = isinstance(value, tuple | list | set | frozenset | dict)
    return value is int or (holds and any(each is int for each in value))  # type: ignore[attr-defined]


def _attributes_read(steps: Sequence[dis.Instruction]) -> set[str]:
    """Return those that are loaded, but for a remainder or a comparison with a constant."""
    names = set()
    for step, after, then in zip(steps, steps[1:], [*steps[2:], steps[-1]], strict=False):
        by_constant = after.opname in ("LOAD_CONST", "LOAD_SMALL_INT")
        is_used_up = then.opname == "COMPARE_OP" or then.argrepr == "%"
        is_counted_on = then.argrepr == "+" and after.argval == 1
        if step.opname == "LOAD_ATTR" and not (by_constant and (is_used_up or is_counted_on)):
            names.add(step.argval.lstrip("_"))
    return names


def _operands(steps: Sequence[dis.Instruction], place: int, scope: dict[str, Any]) -> list[object]:
    """Return the two sides of an ``is``, as far as they are constants or global names."""
    start, pushed = place, 0
    while pushed < 1 and start:
        start -= 1
        pushed += dis.stack_effect(steps[start].opcode, steps[start].arg, jump=False)
    left = _value(steps, start - 1, scope) if pushed == 1 else _UNKNOWN  # one step may load both
    return [left, _value(steps, place - 1, scope)]


def _value(steps: Sequence[dis.Instruction], end: int, scope: dict[str, Any]) -> object:
    step = steps[end]
    if step.opname in ("LOAD_CONST", "LOAD_SMALL_INT"):
        return step.argval
    if step.opname == "LOAD_GLOBAL":
        return scope.get(step.argval, _UNKNOWN)
    if step.opname == "LOAD_ATTR" and (holder := _value(steps, end - 1, scope)) is not _UNKNOWN:
        return getattr(holder, step.argval, _UNKNOWN)
    return _UNKNOWN


def _own_code(classes: Iterable[type]) -> Iterator[tuple[CodeType, dict[str, Any]]]:
    """Give the users' own code in these classes, and in whatever that names, with its globals."""
    waiting: list[Any] = list(classes)
    seen: dict[int, object] = {}
    while waiting:
        item = waiting.pop()
        if id(item) in seen:
            continue
        seen[id(item)] = item
        if isinstance(item, property):
            waiting.append(item.fget)
        elif isinstance(item, type):
            if _is_own(item.__module__):
                waiting += [*item.__bases__, *vars(item).values()]
        elif isinstance(item, FunctionType):
            is_written = item.__module__ or item.__name__ != "_replace"  # and not compiled
            if (
                _is_own(item.__module__)
                and is_written
                and "<attrs" not in item.__code__.co_filename
            ):
                waiting += _enclosed(item)
                scope = {**vars(builtins), **item.__globals__}
                for code in _with_inner(item.__code__):
                    yield code, scope
                    waiting += _named(code, scope)
            waiting.append(getattr(item, "__wrapped__", None))
        elif callable(item) or isinstance(item, classmethod):
            waiting.append(getattr(item, "__wrapped__", None))


def _enclosed(function: FunctionType) -> Iterator[object]:
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # the cell is empty
            yield cell.cell_contents


def _named(code: CodeType, scope: dict[str, Any]) -> list[object]:
    named = [scope.get(name) for name in code.co_names]
    modules = [vars(each) for each in named if isinstance(each, ModuleType)]
    return named + [module.get(name) for module in modules for name in code.co_names]


def _with_inner(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner(constant)


def _is_own(module: str | None) -> bool:
    return (module or "").partition(".")[0] not in _TRUSTED
