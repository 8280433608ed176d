"""A row for each game of a run, kept in a fixed amount of memory."""

from __future__ import annotations

import io
import json
import threading
import weakref
from collections.abc import Iterator, Mapping
from typing import IO, TypeAlias

from ..errors import RecordError

Cell: TypeAlias = str | float | None

_ROWS_A_BLOCK = 100
_MOST_BYTES_IN_MEMORY = 2**17
_SIZE_BYTES = 8


class Rows:
    """Rows packed in blocks, which move to a nameless temporary file once they are many."""

    def __init__(self, packed: bytes = b"", lost: str | None = None) -> None:
        self._file: IO[bytes] = io.BytesIO(packed)
        self._lost = lost
        self._waiting: list[str] = []
        self._lock = threading.Lock()

    def add(self, row: Mapping[str, Cell]) -> None:
        self._waiting.append(json.dumps(row))
        if len(self._waiting) == _ROWS_A_BLOCK:
            self.pack()

    def pack(self) -> None:
        """Put away the rows that have been added. Call it after the last."""
        import zlib

        block = zlib.compress(f"[{','.join(self._waiting)}]".encode())
        self._waiting.clear()
        if self._lost is None:
            try:
                self._write(len(block).to_bytes(_SIZE_BYTES) + block)
            except OSError as error:  # the report itself needs no disk
                self._lost = str(error)

    def _write(self, block: bytes) -> None:
        if isinstance(self._file, io.BytesIO) and self._file.tell() > _MOST_BYTES_IN_MEMORY:
            import tempfile

            block = self._file.getvalue() + block
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        while block:
            block = block[self._file.write(block) :]

    def _packed(self) -> bytes:
        with self._lock:
            self._file.seek(0)
            return self._file.read()

    def __iter__(self) -> Iterator[dict[str, Cell]]:
        import zlib

        if self._lost is not None:
            raise RecordError(f"the rows of the games could not be kept: {self._lost}")
        packed = io.BytesIO(self._packed())
        while size := int.from_bytes(packed.read(_SIZE_BYTES)):
            yield from json.loads(zlib.decompress(packed.read(size)))

    def __reduce__(self) -> tuple[object, ...]:
        return Rows, (self._packed(), self._lost)
