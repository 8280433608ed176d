"""The control that a form has for an option, which follows from the option's type."""

from __future__ import annotations

import enum
import types
import typing
from typing import Any

import attrs

from ..engine import DataFile, Json, Reader, Teams, to_json
from ..engine._door import option_fields, option_text

_INPUTS = {bool: "switch", int: "whole", float: "number", str: "text"}


def described_fields(cls: type, reader: Reader) -> list[dict[str, object]]:
    """Describe each option of a game or a house rule."""
    fields = {name: described(name, *each, reader) for name, each in option_fields(cls).items()}
    if issubclass(cls, Teams):
        fields["seats"]["control"] = "teams"
    return [*fields.values()]


def described(
    name: str, field: attrs.Attribute[Any], kind: Any, reader: Reader
) -> dict[str, object]:
    """Describe one option."""
    control, choices = control_for(kind)
    plain = control in (*_INPUTS.values(), "choice")
    given = field.default is not attrs.NOTHING and not hasattr(field.default, "factory")
    return {
        "name": name,
        "label": reader.say(name.replace("_", " ")),
        "control": control,
        "choices": choices or None,
        "choice_labels": [reader.say(it) if isinstance(it, str) else it for it in choices],
        "default": to_json(field.default) if plain and given else option_text(field.default),
        "optional": types.NoneType in _alternatives(kind),
        "help": reader.say(str(field.metadata.get("help", ""))),
    }


def control_for(kind: Any) -> tuple[str, list[Json]]:
    """Return the control that suits a type, and its choices. What has none is typed as JSON."""
    only, *others = kinds_in(kind) or [None]
    if others:
        return "json", []
    if choices := [True, False] if only is bool and kind is not bool else choices_of(only):
        return "choice", [*choices]
    if isinstance(only, type) and issubclass(only, DataFile):
        return "file", []
    if typing.get_origin(only) in (tuple, frozenset):
        return "list", []
    return _INPUTS.get(only, "json"), []


def choices_of(kind: Any) -> list[Json]:
    """Return the values of an enum or a ``Literal``, and of any other type none."""
    if typing.get_origin(kind) is typing.Literal:
        return [*map(to_json, typing.get_args(kind))]
    return [*map(to_json, kind)] if isinstance(kind, enum.EnumType) else []


def kinds_in(kind: Any) -> list[Any]:
    """Return the types that a value may have, apart from ``None``."""
    return [each for each in _alternatives(kind) if each is not types.NoneType]


def _alternatives(kind: Any) -> tuple[Any, ...]:
    is_union = typing.get_origin(kind) in (typing.Union, types.UnionType)
    return typing.get_args(kind) if is_union else (kind,)
