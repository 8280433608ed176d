"""The picture of a game that draws none: its view, field by field."""

from __future__ import annotations

import enum
import textwrap
from collections.abc import Mapping, Set

from ... import primitives
from .._model._json import Json, to_json
from .._model._view import View

_COLUMNS = 78


def field_lines(view: View) -> list[str]:
    """Return a line for each field of a view. Piles and boards take several, and long ones wrap."""
    lines = []
    for key, value in view._json().items():
        if isinstance(value, primitives.Piles):
            lines.append(f"{key}:")
            for name in value:
                label = f"hand {name}" if isinstance(name, int) else name
                lines += _wrapped(f"  {label}: {value.describe(name)}")
        elif isinstance(value, primitives.BoardGraph | primitives.Layout | primitives.Mosaic):
            lines += [f"{key}:", *(f"  {line}" for line in str(value.to_text()).splitlines())]
        else:
            lines += _wrapped(f"{key}: {_brief(value)}")
    return lines


def _wrapped(line: str) -> list[str]:
    if len(line) <= _COLUMNS:
        return [line]
    return textwrap.wrap(line, _COLUMNS, subsequent_indent="    ", break_on_hyphens=False)


def _brief(value: object) -> Json:
    """Return a value's JSON, in which what has a text of its own, as a card has, is that text."""
    if isinstance(value, enum.Enum | View):
        return to_json(value)
    if type(value).__str__ is not object.__str__:
        return str(value)
    if isinstance(value, Mapping):
        return {str(_brief(key)): _brief(item) for key, item in value.items()}
    if isinstance(value, Set) and not isinstance(value, primitives.CellSet):
        return sorted(map(_brief, value), key=repr)
    if isinstance(value, tuple | list | primitives.Bag) and not hasattr(value, "_fields"):
        return [_brief(item) for item in value]
    return to_json(value)
