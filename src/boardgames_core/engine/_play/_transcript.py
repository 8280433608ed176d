"""A game's past, apart from its rules: what a record or a pickle holds."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import attrs

from ...errors import OptionError, quoted
from .._model._actions import Action
from .._model._json import Json
from ._resignation import Resigned

MOST_META_NESTING = 16


@attrs.frozen(kw_only=True)
class Transcript:
    """All that a game holds beyond its rules. What comes from a record is not yet checked."""

    seed: object
    names: object
    manual_chance: object
    actions: Sequence[Action | str]
    revision: int | None
    revisions: Sequence[int] | None
    """Of each play. Without them, every undo is taken to have come before the first."""
    resignation: Resigned | None
    meta: dict[str, Json]
    cap: int | None = None


def ending_at(last: int, plays: int) -> Iterable[int]:
    """Return the revisions of plays that follow one another, up to ``last``."""
    return (max(0, revision) for revision in range(last - plays + 1, last + 1))


def checked_revisions(given: Sequence[int] | None, last: int, plays: int) -> Iterable[int]:
    """Return the revision of each play, or say why those given cannot be right."""
    if given is None:
        return ending_at(last, plays)
    if len(given) != plays or list(given) != sorted(given) or any(n > last for n in given):
        raise OptionError(
            f"revisions must have one for each of the {plays} moves, in order and up to {last}"
        )
    return given


def meta_fault(meta: object) -> str | None:
    """Say why an app's data would not come back from JSON as it is, if it would not."""
    if not isinstance(meta, dict):
        return f"meta must be a dict, not {quoted(meta)}"
    return _fault(meta, "meta", 1)


def _fault(value: object, where: str, depth: int) -> str | None:
    parts: Iterable[tuple[object, object]]
    if isinstance(value, dict):
        if odd := [key for key in value if not isinstance(key, str)]:
            return f"{where} has the key {quoted(odd[0])}, and JSON's keys are text"
        parts = value.items()
    elif isinstance(value, list):
        parts = enumerate(value)
    elif (
        value is None
        or type(value) in (bool, int, str)
        or (isinstance(value, float) and math.isfinite(value))
    ):
        return None
    else:
        return (
            f"{where} is {quoted(value)}, which is not JSON data;"
            " use dicts, lists, text, finite numbers, booleans and None"
        )
    if depth > MOST_META_NESTING:
        return f"meta is nested more than {MOST_META_NESTING} deep, or holds itself"
    faults = (_fault(part, f"{where}[{quoted(key)}]", depth + 1) for key, part in parts)
    return next(filter(None, faults), None)
