"""Standard input and output, whatever they are connected to."""

from __future__ import annotations

import io
import os
import re
import sys

from ..drawing import printable

_LINES = "│─╰╯╭╮┼╵╶╷╴"
_ASCII_LINES = str.maketrans(_LINES, "|-\\//\\+'-.-")
_SEAT_COLOURS = (34, 33, 32, 35, 36, 31)


class Terminal:
    """Writes text that the terminal can show, and asks questions."""

    def __init__(self) -> None:
        for stream, errors in ((sys.stdout, "backslashreplace"), (sys.stdin, "replace")):
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors=errors)
        self._screen = sys.stdout.isatty()
        self._smart = self._screen and os.environ.get("TERM") != "dumb"
        self._colour = self._smart and not os.environ.get("NO_COLOR")
        encoding = sys.stdout.encoding or "ascii"
        self.unicode = _LINES.encode(encoding, "replace").decode(encoding) == _LINES

    def say(self, text: str = "") -> None:
        """Write lines, with no control character left in them."""
        text = "\n".join(map(printable, text.split("\n")))
        if not self.unicode:
            text = text.translate(_ASCII_LINES)
        print(re.sub(r"(?<=\[)\d{1,2}(?=\])", _coloured, text) if self._colour else text)

    def ask(self, prompt: str) -> str:
        """Return a line that is typed.

        :raises EOFError: at the end of the input.
        """
        print(printable(prompt), end="", flush=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line or not sys.stdin.isatty():  # no Enter was echoed to end the prompt's line
            print()
        if not line:
            raise EOFError
        return line.strip().lstrip("\ufeff")

    def clear(self) -> None:
        """Take what has been shown off the screen, and out of the scroll-back."""
        if self._screen:
            print("\x1b[H\x1b[2J\x1b[3J" if self._smart else "\n" * 100, end="", flush=True)

    def complain(self, message: str) -> None:
        """Write one line to standard error."""
        print(f"boardgames-core: {printable(message)}", file=sys.stderr)


def _coloured(seats: re.Match[str]) -> str:
    codes = ((_SEAT_COLOURS[int(seat) % len(_SEAT_COLOURS)], seat) for seat in seats[0])
    return "".join(f"\x1b[1;{code}m{seat}\x1b[0m" for code, seat in codes)
