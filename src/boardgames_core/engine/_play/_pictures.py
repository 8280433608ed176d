"""A game's picture of a view, with the lines that every game shares."""

from __future__ import annotations

import enum

from ...drawing import Svg, printable
from .._model._events import Names
from .._model._json import enum_text, to_json
from .._model._view import View
from ._rounds import RoundsView, round_view


def view_text(view: View, names: Names) -> str:
    """Draw a view for a terminal."""

    def safe(seat: int) -> str:
        return printable(names(seat))

    own = round_view(view)
    draw = getattr(own.rules, "draw_text", None)
    picture = "\n".join(_keys(own)) if draw is None else draw(own, safe)
    lines = *picture.split("\n"), *_captions(view, safe)
    return "\n".join(map(printable, lines))


def view_svg(view: View, names: Names) -> Svg:
    """Draw a view as SVG."""
    own = round_view(view)
    draw = getattr(own.rules, "draw_svg", None)
    svg: Svg = Svg(640, 12, title=own.rules.name) if draw is None else draw(own, names)
    for line in (*(_keys(own) if draw is None else ()), *_captions(view, names)):
        svg.caption(line)
    return svg


def _keys(view: View) -> list[str]:
    return [f"{key}: {to_json(value)}" for key, value in view._json().items()]


def _captions(view: View, names: Names) -> list[str]:
    lines = [f"{rule}: {_words(value)}" for rule, value in view.memory.items()]
    if isinstance(view, RoundsView):
        lines.append(f"Round {view.round} of {view.rounds}. Totals: {_words(view.totals)}.")
    if view.outcome is not None:
        return [*lines, view.outcome.describe(names)]
    step = f", for the house rule {view.interrupted_by}" if view.interrupted_by else ""
    return [*lines, f"{names(view.to_move)} to move{step}."]


def _words(value: object) -> str:
    """Put a rule's memory in words: its own ``__str__`` if it has one."""
    if isinstance(value, enum.Enum):
        return enum_text(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value).__str__ is not object.__str__:
        return str(value)
    if isinstance(value, tuple | frozenset):
        words = [_words(item) for item in value]
        return ", ".join(words if isinstance(value, tuple) else sorted(words)) or "none"
    return "?" if value is None else repr(value)
