"""The number of each position, in a form that is cheap to send to a worker again and again."""

from __future__ import annotations

import functools
import pickle
import zlib
from array import array
from collections.abc import Hashable
from itertools import chain, islice
from typing import Any


class Numbering:
    """Maps the keys of positions, which are tuples, to 0, 1, 2 and so on in their order."""

    def __init__(self, numbers: dict[Any, int]) -> None:
        self.numbers = numbers
        self._packed: tuple[tuple[Hashable, ...], bytes] | None = None

    def __reduce__(self) -> tuple[object, ...]:
        # A study pickles its bots anew for every batch of games.
        if self._packed is None:
            parts = tuple(dict.fromkeys(chain.from_iterable(self.numbers)))
            places = {part: place for place, part in enumerate(parts)}
            flat = array("i", map(places.__getitem__, chain.from_iterable(self.numbers)))
            lengths = array("i", map(len, self.numbers))
            self._packed = parts, zlib.compress(pickle.dumps((flat, lengths)), 1)
        return _unpacked, self._packed


@functools.lru_cache(maxsize=2)  # for the two rulesets of a comparison
def _unpacked(parts: tuple[Hashable, ...], packed: bytes) -> Numbering:
    flat, lengths = pickle.loads(zlib.decompress(packed))
    each = map(parts.__getitem__, flat)
    return Numbering({tuple(islice(each, size)): number for number, size in enumerate(lengths)})
