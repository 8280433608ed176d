"""Saving a game so that neither it nor another is lost."""

from __future__ import annotations

import os
import tempfile

from ..engine import Game, State, View, dumps
from ..engine._door import read_file, write_file


class SaveFile:
    """The file that a game is kept in, if it has one yet."""

    def __init__(self, path: str | None) -> None:
        self.path = path
        self._last = self._content()

    def write(self, game: Game[State, View]) -> None:
        """Save the game. If another program has changed the file, move to a new one."""
        record = dumps(game)
        if self.path is None or self._content() not in (b"", self._last, record.encode()):
            self.path = rescue(record, game.rules.name)
        else:
            write_file(self.path, record)
        self._last = record.encode()

    def _content(self) -> bytes:
        return read_file(self.path) if self.path and os.path.isfile(self.path) else b""


def rescue(record: str, stem: str) -> str:
    """Write a record to a new file, here or else among the temporary files. Return its path."""
    stem = "".join(char if char.isalnum() else "-" for char in stem)
    try:
        return _write_new(record, stem)
    except OSError:
        return _write_new(record, os.path.join(tempfile.gettempdir(), stem))


def _write_new(record: str, stem: str) -> str:
    number = 1
    while os.path.lexists(path := f"{stem}-{number}.json"):
        number += 1
    open(path, "xb").close()  # takes the name, and never another game's
    try:
        write_file(path, record)
    except BaseException:
        os.remove(path)
        raise
    return path
