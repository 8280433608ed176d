"""Keeping a record that would otherwise be lost."""

from __future__ import annotations

import os
import tempfile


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
    with open(path, "x", encoding="utf-8") as file:
        file.write(record)
    return path
