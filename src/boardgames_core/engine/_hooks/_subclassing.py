"""The slips that are easy to make in subclassing an attrs class, caught with advice."""

from __future__ import annotations

import functools
import inspect
import typing
from collections.abc import Callable
from typing import Any

import attrs

from ...errors import BoardGameError, OptionError, UnknownNameError
from .._model._annotations import signature
from .._model._state import State


def is_decorated(cls: type) -> bool:
    """Say whether attrs made this very class, and not only one of its bases."""
    return "__attrs_attrs__" in vars(cls)


def declaration_fault(cls: type, *constants: str) -> str | None:
    """Return what is wrong with how a ruleset's or a house rule's class is declared."""
    if not is_decorated(cls):
        return (
            f"{cls.__name__} lacks its decorator, so its options would be ignored:"
            " put @attrs.frozen(kw_only=True) above the class"
        )
    for constant in ("name", *constants):
        if constant in attrs.fields_dict(cls):
            return (
                f"{cls.__name__}.{constant} has an annotation, which makes it an option:"
                f" write `{constant} = ...` without one. If it is meant as an option, rename it,"
                f' and keep its records open with attrs.field(alias="{constant}")'
            )
    name = getattr(cls, "name", None)
    if not isinstance(name, str) or not name.strip():
        return f'{cls.__name__} needs a name to be saved by: add `name = "..."` to the class'
    return None


def check_own_names(cls: type, base: type) -> None:
    """Refuse a subclass that uses one of its base's names in a sense of its own."""
    for name, ours in vars(base).items():
        if name.startswith("__") or not (inspect.isfunction(ours) or isinstance(ours, property)):
            continue
        theirs = inspect.getattr_static(cls, name)
        is_option = name in attrs.fields_dict(cls)
        if is_option or not (theirs is ours or (name.startswith("_") and _stands_in(theirs, ours))):
            advice = f', and keep its records open with attrs.field(alias="{name.lstrip("_")}")'
            raise OptionError(
                f"{cls.__name__}.{name} takes a name that {base.__name__} has a use for:"
                f" rename {name}{advice * is_option}"
            )


def check_state_names(cls: type[State]) -> None:
    """Refuse a game's state that hides one of the two properties by which the engine goes."""
    for name in ("seats_out", "round_number"):
        if hasattr(attrs.fields(cls), name) or getattr(cls, name) is not getattr(State, name):
            raise OptionError(
                f"{cls.__name__}.{name} takes a name that State has a use for: rename {name}"
            )


def _stands_in(method: object, overridden: Any) -> bool:
    if not inspect.isfunction(method):
        return callable(method) or isinstance(method, classmethod)
    try:
        signature(method).bind(*signature(overridden).parameters)
    except TypeError:
        return False
    return True


def guard_init(
    cls: type, error: type[BoardGameError], finish: Callable[[Any], None] | None = None
) -> None:
    """Make a class name the nearest option to a misspelt one, and run ``finish`` once built.

    Wrapping ``__init__`` leaves ``__attrs_post_init__`` free for the class's author.
    """
    init = vars(cls).get("__init__")
    if init is None:
        return
    known = [field.alias for field in attrs.fields(cls) if field.init]

    @functools.wraps(init)
    def guarded(self: object, /, *args: object, **options: object) -> None:
        for name in options:
            if name not in known:
                if not is_decorated(type(self)):
                    raise error(declaration_fault(type(self)))
                raise UnknownNameError.among(f"{cls.__name__} option", name, known)
        init(self, *args, **options)
        if finish is not None and (type(self) is cls or not is_decorated(type(self))):
            finish(self)

    type.__setattr__(cls, "__init__", guarded)


def state_class(cls: type) -> type[State]:
    """Return the ``S`` that a ruleset or a house rule was declared with."""
    for each in cls.__mro__:
        for base in vars(each).get("__orig_bases__", ()):
            for argument in typing.get_args(base)[:1]:
                argument = typing.get_origin(argument) or argument
                if isinstance(argument, type) and issubclass(argument, State):
                    return argument
    return State
