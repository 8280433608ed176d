"""The secret behind a table's links. Players may download the record, so it has its own file."""

from __future__ import annotations

import contextlib
import os
import secrets
import stat
import sys
import tempfile

from ...table._wsgi import SECRET_BYTES

_LONGEST_FILE = 8192  # room for each of a thousand seats


class Links:
    """A table's secret, kept beside its record in a file that only its owner can read.

    The file's second line lists the seats that play through their own links, if any do.

    :param resumed: the record whose links are to work again, if a game is resumed.
    """

    def __init__(self, resumed: str | None) -> None:
        found = None if resumed is None else _read(_beside(resumed))
        self.secret, self.away = found or (secrets.token_bytes(SECRET_BYTES), frozenset())
        self.news: str | None = None
        """Words for a file that is there, and could not be used."""
        if resumed is not None and found is None and os.path.lexists(path := _beside(resumed)):
            self.news = f"The links are new, as {path} is damaged or is not private to you."
        self._kept = (resumed, self.away) if found else None

    def keep(self, record: str | None) -> str | None:
        """Bring the file beside a record up to date. Return words for a failure."""
        if record is None or (record, self.away) == self._kept:
            return None
        self._kept, path = (record, self.away), _beside(record)
        try:
            _write(path, self.secret, self.away)
        except OSError as error:
            cause = error.strerror or error
            return f"The links end with this command, as {path} cannot be written: {cause}."
        return None


def _beside(record: str) -> str:
    return f"{record}.links"


def _read(path: str) -> tuple[bytes, frozenset[int]] | None:
    """Return what a file holds, unless someone else may have read it or put it there."""
    with contextlib.suppress(OSError, ValueError):
        if _is_private(os.lstat(path)):
            with open(path, encoding="ascii") as file:
                first, _, second = file.read(_LONGEST_FILE).partition("\n")
            secret, away = bytes.fromhex(first), frozenset(map(int, second.split()))
            return (secret, away) if len(secret) == SECRET_BYTES else None
    return None


def _is_private(status: os.stat_result) -> bool:
    # On Windows a file has no such mode, and is as private as its folder.
    is_ours = sys.platform == "win32" or (
        status.st_uid == os.geteuid() and not status.st_mode & 0o077
    )
    return is_ours and stat.S_ISREG(status.st_mode)


def _write(path: str, secret: bytes, away: frozenset[int]) -> None:
    handle, draft = tempfile.mkstemp(".tmp", ".", os.path.dirname(path) or ".")  # with mode 600
    try:
        with open(handle, "w", encoding="ascii") as file:
            print(secret.hex(), file=file)
            print(*sorted(away), file=file, flush=True)
            os.fsync(handle)
        os.replace(draft, path)
    except OSError:
        os.remove(draft)
        raise
