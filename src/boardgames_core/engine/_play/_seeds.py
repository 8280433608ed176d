"""The results of chance that a seed stands for."""

from __future__ import annotations

import os
from hashlib import blake2b

from ...errors import OptionError, quoted
from ...primitives import Distribution
from .._model._actions import Action
from .._words._messages import Message, for_players

_LONGEST_SEED = 500


def seed_text(seed: object) -> str:
    """Return a seed as it is saved. ``7`` and ``"7"`` are one seed, and ``None`` is a new one."""
    if seed is None:
        return str(int.from_bytes(os.urandom(16)))
    if not isinstance(seed, bool) and hasattr(seed, "__index__"):
        number: int = seed.__index__()
        seed = str(number) if abs(number) < 10**_LONGEST_SEED else number
    if not isinstance(seed, str) or len(seed) > _LONGEST_SEED:
        complaint = (
            f"a seed is a whole number or text, of up to {_LONGEST_SEED} characters,"
            f" not {quoted(seed)}"
        )
        words = Message("seed.long", "A seed has at most {most} characters.", most=_LONGEST_SEED)
        raise OptionError(for_players(complaint, words))
    return seed


def seeded_result(seed: str, number: int, odds: Distribution[Action]) -> Action:
    """Return a game's chance result number ``number``, counted from 0.

    Saved games rely on every detail here: golden vectors in the tests pin it.
    """
    key = blake2b(seed.encode("utf-8", "surrogatepass")).digest()
    draw = int.from_bytes(blake2b(number.to_bytes(8), key=key).digest())
    pairs = sorted(odds._pairs(), key=lambda pair: str(pair[0]))
    ticket = draw * sum(weight for _, weight in pairs) >> 512
    for result, weight in pairs:  # noqa: B007 - the one that it stops at is returned
        ticket -= weight
        if ticket < 0:
            break
    return result
