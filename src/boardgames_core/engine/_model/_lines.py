"""Lines of the log that are worded by a template."""

from __future__ import annotations

import functools
import string
from collections.abc import Iterable, Mapping

import attrs

from ...errors import OptionError, quoted
from .._words._messages import Message, Names, in_words
from ._events import Event

# The template of a line that was given as a message.
_WHOLE = "{message}"
USUAL_LINE = "{seat}: {action}."
"""The template of a step that has no ``says``."""
YOUR_USUAL_LINE = "You: {action}."


@attrs.frozen
class Line(Event):
    """What a step says. It holds only the values that its words name."""

    words: str
    values: tuple[tuple[str, int | str], ...]
    """A seat as its number, and anything else as its text."""
    _you: str = ""
    """The template for the reader who is ``seat``, if there is one."""
    _seen_by: frozenset[int] | None = None
    _for_others: Line | None = None

    def describe(self, names: Names) -> str:
        values = dict(self.values)
        if self.words == _WHOLE and isinstance(whole := values["message"], Message):
            return whole.describe(names)
        message = Message(self.words, self.words, **values)
        if self._you:
            message = message.with_forms(you=Message(self._you, self._you, **values))
        return message.describe(names)

    def seen_by(self, seat: int | None) -> Event | None:
        if self._seen_by is None:
            return self
        return (
            Line(self.words, self.values, self._you) if seat in self._seen_by else self._for_others
        )


@functools.lru_cache(maxsize=4096)
def parts(words: str) -> tuple[tuple[str, str, bool], ...]:
    """Split a template into each text, the name that follows it, and whether that is a seat."""
    try:
        found = [*string.Formatter().parse(words)]
    except (ValueError, TypeError) as error:
        raise OptionError(f"cannot read the line {quoted(words)}: {error}") from None
    for _, name, form, conversion in found:
        if name is not None and (not name.isidentifier() or conversion or form not in ("", "seat")):
            raise OptionError(f"a line has {{name}} or {{name:seat}}, unlike {quoted(words)}")
    return tuple(
        (text, name or "", name == "seat" or form == "seat") for text, name, form, _ in found
    )


def check_you(words: str, you: str) -> None:
    """Refuse a line's words for its own seat, if they would tell more than the line does."""
    if isinstance(words, Message) or isinstance(you, Message):
        raise OptionError("you= goes with templates; for a Message, use its with_forms(you=...)")
    told = {name for _, name, _ in parts(words)}
    if "seat" not in told:
        raise OptionError(f"you={quoted(you)} needs a line with {{seat}}, unlike {quoted(words)}")
    if more := {name for _, name, _ in parts(you) if name} - told:
        raise OptionError(
            f"you={quoted(you)} has {{{min(more)}}}, which the line {quoted(words)} lacks;"
            " to tell one seat more than the rest, use seen_by and others"
        )


def line(
    words: str,
    values: Mapping[str, object],
    seen_by: int | Iterable[int] | None = None,
    others: str = "",
    *,
    you: str = "",
    you_among_others: str = "",
) -> Line:
    """Return a line for everyone, or for some seats with other words for the rest.

    :param you: stands for ``words`` where the reader is the value ``seat``.
    :param you_among_others: the same for ``others``.
    """
    if you:
        check_you(words, you)
    named: dict[str, int | str] = {}
    if isinstance(words, Message):
        words, named = _WHOLE, {"message": words}
    else:
        for _, name, is_seat in parts(words):
            if name and name not in values:
                raise OptionError(f"the line {quoted(words)} needs a value for {name}")
            if name:
                value = values[name]
                named[name] = int(value) if is_seat and isinstance(value, int) else in_words(value)
    if seen_by is None:
        return Line(words, tuple(named.items()), you)
    seats = frozenset(seen_by if isinstance(seen_by, Iterable) else [seen_by])
    rest = line(others, values, you=you_among_others) if others else None
    return Line(words, tuple(named.items()), you, seats, rest)
