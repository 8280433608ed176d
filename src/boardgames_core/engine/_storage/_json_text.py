"""The JSON of records and board files, with its limits."""

from __future__ import annotations

import json
from collections import Counter

from ...errors import RecordError, check_int, quoted
from .._model._json import Json
from .._model._options import whole
from .._words._messages import Message, for_players
from ._files import MOST_BYTES

MOST_NESTING = 32

TOO_NEW = Message("file.too-new", "This file is from a later version. Upgrade to open it.")

_TOO_MANY_DIGITS = "a number has more than the limit of 600 digits"


def parse_json(source: str | bytes, what: str) -> dict[str, Json]:
    """Read a JSON object from text, or from bytes in UTF-8, UTF-16 or UTF-32."""
    if not isinstance(source, str | bytes | bytearray):
        raise RecordError(f"a {what} is text or bytes, not {type(source).__name__}")
    _check_size(len(source), what)
    too_deep = RecordError(f"the {what} is nested more than {MOST_NESTING} deep")
    try:
        text = source.removeprefix("\ufeff") if isinstance(source, str) else source
        data = json.loads(text, object_pairs_hook=_without_repeats, parse_int=_whole_number)
    except UnicodeError as error:
        raise RecordError(
            f"the {what} is cut off or is not valid text ({error}); save it as UTF-8"
        ) from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise RecordError(f"the {what} is empty") from None
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(
            f"the {what} is cut off or is not valid JSON ({place}: {error.msg})"
        ) from None
    except RecursionError:
        raise too_deep from None
    if _nests_deeper(data, MOST_NESTING):
        raise too_deep
    if not isinstance(data, dict):
        raise RecordError(f"a {what} is a JSON object, not {quoted(data)}")
    return data


def _nests_deeper(data: Json, levels: int) -> bool:
    if not isinstance(data, list | dict):
        return False
    parts = data.values() if isinstance(data, dict) else data
    return not levels or any(_nests_deeper(it, levels - 1) for it in parts if type(it) is not str)


def _check_size(size: int, what: str) -> None:
    if size > MOST_BYTES:
        raise RecordError(f"the {what} is larger than the limit of {MOST_BYTES // 2**20} MiB")


def _without_repeats(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    data = dict(pairs)
    if len(data) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise RecordError(f"the key {quoted(key)} is given twice")
    return data


def _whole_number(digits: str) -> int:
    if len(digits) > 600:
        raise RecordError(_TOO_MANY_DIGITS)
    return int(digits)


def check_format(found: object, newest: int, what: str) -> None:
    """Refuse a format number that a later release wrote."""
    if check_int('"format"', whole(found), 1) > newest:
        complaint = (
            f"the {what} has format {quoted(found)}, and this release reads up to {newest};"
            " upgrade to open it"
        )
        raise RecordError(for_players(complaint, TOO_NEW))


def format_json(data: dict[str, Json], what: str, *, listed: str = "") -> str:
    """Write JSON with a line for each key, and for each item under the key ``listed``."""
    write = json.JSONEncoder(ensure_ascii=False).encode
    lines = []
    for key, value in data.items():
        try:
            if key == listed and isinstance(value, list) and value:
                text = "[\n    " + ",\n    ".join(map(write, value)) + "\n  ]"
            else:
                text = write(value)
        except ValueError:  # Python itself will not write so long a number
            raise RecordError(_TOO_MANY_DIGITS) from None
        lines.append(f"  {write(key)}: {text}")
    # A lone surrogate has no UTF-8, but its backslash form is valid JSON.
    encoded = ("{\n" + ",\n".join(lines) + "\n}\n").encode("utf-8", "backslashreplace")
    _check_size(len(encoded), what)
    return encoded.decode()
