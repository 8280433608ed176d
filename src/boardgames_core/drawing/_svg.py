"""Drawing in SVG."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeAlias

from ..errors import OptionError
from ._text import printable

Point: TypeAlias = tuple[float, float]
"""``(x, y)`` in a picture. ``y`` grows downward."""

_INK = "#23243a"
_CAPTION_HEIGHT = 22
_SEAT_COLOURS = ("#0066a6", "#c44e00", "#00795a", "#a03c83", "#6b5b00", "#4b4b9e")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})


def seat_colour(seat: int) -> str:
    """Return a seat's colour, dark enough to carry white text. They repeat after six seats."""
    return _SEAT_COLOURS[seat % len(_SEAT_COLOURS)]


class Svg:
    """A picture under construction. ``str`` gives the SVG, and a notebook shows it.

    Keywords of the drawing methods become SVG attributes, with ``-`` for ``_``. All text and
    every attribute value is escaped. The picture has no ids, scripts or style sheets, so any
    number of them can stand in one page.

    >>> svg = Svg(80, 40, title="A pawn")
    >>> svg.token((20, 20), "<1>", "navy")
    >>> "&lt;1&gt;" in str(svg)
    True
    """

    def __init__(
        self,
        width: float,
        height: float,
        *,
        origin: Point = (0, 0),
        title: str = "",
        background: str = "#faf7f0",
    ) -> None:
        self._size = width, height
        self._origin = origin
        self._title = title
        self._background = background
        self._parts: list[str] = []

    @property
    def box(self) -> tuple[float, float, float, float]:
        """The left, top, width and height of the picture."""
        return *self._origin, *self._size

    def grow(self, *, right: float = 0, down: float = 0) -> None:
        """Make room beside or below what is drawn."""
        self._size = self._size[0] + right, self._size[1] + down

    def circle(self, centre: Point, radius: float, **style: str | float) -> None:
        """Draw a circle."""
        self._add("circle", {"cx": centre[0], "cy": centre[1], "r": radius, **style})

    def rect(self, corner: Point, width: float, height: float, **style: str | float) -> None:
        """Draw a rectangle from its top left corner."""
        box = {"x": corner[0], "y": corner[1], "width": width, "height": height}
        self._add("rect", {**box, **style})

    def polygon(self, points: Iterable[Point], **style: str | float) -> None:
        """Draw a closed shape."""
        self._add("polygon", {"points": _points(points), **style})

    def line(self, points: Iterable[Point], **style: str | float) -> None:
        """Draw straight lines through the points."""
        self._add("polyline", {"points": _points(points), "fill": "none", "stroke": _INK, **style})

    def curve(
        self, start: Point, pull: Point, end_pull: Point, end: Point, **style: str | float
    ) -> None:
        """Draw a cubic Bézier curve, which leaves each end toward its pull."""
        path = f"M{_points([start])} C{_points([pull, end_pull, end])}"
        self._add("path", {"d": path, "fill": "none", "stroke": _INK, **style})

    def text(
        self,
        at: Point,
        text: str,
        *,
        size: float = 13,
        anchor: str = "middle",
        max_width: float | None = None,
        **style: str | float,
    ) -> None:
        """Write one line, centred on the height of ``at``.

        ``anchor`` is ``"start"``, ``"middle"`` or ``"end"``. Text that looks wider than
        ``max_width`` is set smaller, and then cut short with an ellipsis.
        """
        text = printable(text)
        if max_width is not None and _width(text) * size > max_width:
            size = max(max_width / _width(text), size * 0.75)
            if _width(text) * size > max_width + 1:
                while text and _width(text + "…") * size > max_width:
                    text = text[:-1]
                text += "…"
        place = {"x": at[0], "y": at[1] + size * 0.35, "font_size": size}
        self._add("text", {**place, "text_anchor": anchor, "fill": _INK, **style}, text)

    def token(self, centre: Point, label: str, colour: str, *, radius: float = 10) -> None:
        """Draw a labelled disc: a piece that can be told from others without its colour."""
        self.circle(centre, radius, fill=colour, stroke="white", stroke_width=1.5)
        self.text(centre, label, size=radius * 1.25, fill="white", font_weight="bold")

    def caption(self, text: str) -> None:
        """Make the picture one line taller, and write ``text`` there."""
        left, top, width, height = self.box
        self.text((left + 12, top + height + 6), text, anchor="start", max_width=width - 24)
        self.grow(down=_CAPTION_HEIGHT)

    def _add(self, tag: str, style: Mapping[str, str | float], text: str | None = None) -> None:
        self._parts.append(_element(tag, style, None if text is None else _escaped(text)))

    def __str__(self) -> str:
        left, top, width, height = self.box
        size = {"width": width, "height": height}
        parts = [
            _element("title", {}, _escaped(self._title)),
            _element("rect", {"x": left, "y": top, **size, "fill": self._background}),
            *self._parts,
        ]
        root: dict[str, str | float] = {
            "xmlns": "http://www.w3.org/2000/svg",
            "viewBox": " ".join(map(_escaped, (left, top, width, height))),
            **size,
            "role": "img",
            "font_family": "system-ui, sans-serif",
        }
        return _element("svg", root, "\n" + "\n".join(parts) + "\n")

    def _repr_svg_(self) -> str:
        return str(self)


def _width(text: str) -> float:
    """Guess a line's width in ems, on the wide side, since the viewer picks the font."""
    return sum(
        1.0 if unicodedata.east_asian_width(char) in "WF" or char in "MWmw@" else 0.62
        for char in text
    )


def _escaped(value: str | float) -> str:
    if isinstance(value, str):
        return printable(value).translate(_ESCAPES)
    return f"{round(value, 2) + 0.0:.10g}"  # adding 0.0 turns -0.0 into 0.0


def _points(points: Iterable[Point]) -> str:
    return " ".join(f"{_escaped(x)},{_escaped(y)}" for x, y in points)


def _element(tag: str, style: Mapping[str, str | float], body: str | None = None) -> str:
    opening = tag
    for key, value in style.items():
        if not key.replace("-", "_").isidentifier():
            raise OptionError(f"{key!r} is not the name of an SVG attribute")
        opening += f' {key.replace("_", "-")}="{_escaped(value)}"'
    return f"<{opening}/>" if body is None else f"<{opening}>{body}</{tag}>"
