"""Drawing with characters."""

from __future__ import annotations

import unicodedata

# These reorder the text that follows them. Joiners are left alone: scripts and emoji need them.
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_NOT_IN_XML = frozenset("\ufffe\uffff")


def printable(text: str) -> str:
    r"""Spell out the characters that would act on a terminal or break XML.

    >>> print(printable("Zoé\x1b[2J\n"))
    Zoé\x1b[2J\n
    """
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if _acts(char) else char for char in text)


def _acts(char: str) -> bool:
    return (
        unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp")
        or char in _DIRECTION_CONTROLS
        or char in _NOT_IN_XML
    )


class TextCanvas:
    """A sheet of characters that grows in every direction. ``str`` gives the picture.

    >>> canvas = TextCanvas()
    >>> canvas.put((0, 0), "o--o")
    >>> canvas.put((3, 1), "|")
    >>> print(canvas)
    o--o
       |
    """

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, str]] = {}

    def put(self, at: tuple[int, int], text: str) -> None:
        """Write lines of text from a column and a row. Spaces let what is below show through."""
        left, top = at
        for y, line in enumerate(text.split("\n"), top):
            row = self._rows.setdefault(y, {})
            row.update((x, char) for x, char in enumerate(printable(line), left) if char != " ")

    def __str__(self) -> str:
        rows = {y: row for y, row in self._rows.items() if row}
        if not rows:
            return ""
        left = min(min(row) for row in rows.values())
        lines = (rows.get(y, {}) for y in range(min(rows), max(rows) + 1))
        return "\n".join(
            "".join(row.get(x, " ") for x in range(left, max(row, default=left - 1) + 1))
            for row in lines
        )
