"""Why an option or a file is refused, in a player's words.

They come from what is declared: an option's type and validators, or an error's class and values.
An error's own English is never read, and is shown only as a detail.
"""

from __future__ import annotations

import typing
from collections.abc import Iterator
from typing import Any

import attrs

from .. import primitives
from ..engine import Json, Message
from ..engine._door import ChangedResultError, read_option
from ..errors import BoardGameError, IllegalActionError, OptionError, RecordError, UnknownNameError
from ._controls import choices_of, control_for, kinds_in
from ._room import in_words

# attrs gives the classes of its validators no public names.
_ALL: Any = type(attrs.validators.and_())
_BOUND: Any = type(attrs.validators.ge(0))
_AMONG: Any = type(attrs.validators.in_(()))
_OPTIONAL: Any = type(attrs.validators.optional(attrs.validators.ge(0)))


def own_words(error: Exception) -> Message | None:
    """Return the message with which an error, or one that caused it, was raised."""
    return next(filter(None, map(_message, _causes(error))), None)


def out_of_bounds(error: Exception) -> tuple[str, object, int, int | None] | None:
    """Return the arguments of the ``check_int`` that an error comes from, if it does."""
    found = (each._outside for each in _causes(error) if isinstance(each, OptionError))
    return next(filter(None, found), None)


def option_reason(error: Exception, typed: Json = None) -> Message:
    """Say why some rules cannot be built.

    :param typed: what stands in the field that is at fault.
    """
    if words := own_words(error):
        return words
    if (outside := out_of_bounds(error)) and type(typed) is int:
        _, value, low, high = outside
        if value == typed:  # and no other number that was worked out from it
            return _span(low, high)
    return _detailed(Message("form.refused", "The game cannot be played like this."), error)


def declared_reason(field: attrs.Attribute[Any], kind: Any, typed: Json) -> Message | None:
    """Say why a value does not fit its option's type or validators, if that can be told."""
    try:
        value = read_option(typed, kind, field.name)
    except BoardGameError as error:
        return own_words(error) or _wanted(kind) or _unreadable(kind, error)
    if value is None or field.converter is not None:
        return None
    for check in _checks(field.validator):
        if isinstance(check, _BOUND | _AMONG):
            try:
                check(None, field, value)
            except (TypeError, ValueError):
                return _allowed_by(check)
    return None


def file_reason(error: BoardGameError) -> Message:
    """Say why a saved game does not open."""
    if isinstance(error, ChangedResultError):
        return Message(
            "file.changed-result",
            "This game now comes out differently: a rule or the file has changed since it was"
            ' saved. To open it all the same, delete "result" from the file.',
        )
    for each in _causes(error):
        if isinstance(each, IllegalActionError):
            illegal = Message("file.illegal", "This file has a move that the rules do not allow.")
            return _detailed(illegal, each)
        # The words of any other error are advice for someone who fills in the form.
        if isinstance(each, RecordError | UnknownNameError) and (words := _message(each)):
            return words
    return _detailed(Message("file.damaged", "This file is no saved game, or is damaged."), error)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _message(error: BaseException) -> Message | None:
    return error.args[0] if error.args and isinstance(error.args[0], Message) else None


def _detailed(words: Message, error: Exception) -> Message:
    return Message("detailed", "{words} Details: {detail}", words=words, detail=in_words(error))


def _span(low: int, high: int | None) -> Message:
    if high is None:
        return _at_least(low)
    return Message("form.span", "Choose a number from {low} to {high}.", low=low, high=high)


def _at_least(bound: object) -> Message:
    return Message("form.at-least", "Choose {bound} or more.", bound=bound)


def _one_of(choices: object) -> Message:
    return Message("form.one-of", "Choose one of these: {choices:, }.", choices=choices)


def _wanted(kind: Any) -> Message | None:
    """Say what can be typed for a type."""
    (control, choices), kinds = control_for(kind), kinds_in(kind)
    if control == "whole":
        return Message("form.whole", "Type a whole number, such as 3.")
    if control == "number":
        return Message("form.number", "Type a number.")
    if control == "choice":
        return _one_of(choices)
    if control == "list":
        item, *more = typing.get_args(kinds[0]) or [None]
        return _listed(item) if more in ([], [...]) else None
    if kinds in ([primitives.Dice], [primitives.Dice[int]]):
        return Message("form.dice", "Type some dice, such as 2d6.")
    return None


def _listed(item: Any) -> Message | None:
    if item is int:
        return Message("form.wholes", "Type whole numbers with commas between them, such as 1, 2.")
    choices = [*map(choices_of, kinds_in(item))]
    if not all(choices):
        return None
    return Message(
        "form.some-of",
        "Type some of these, with commas between them: {choices:, }.",
        choices=[each for some in choices for each in some],
    )


def _unreadable(kind: Any, error: Exception) -> Message:
    if control_for(kind)[0] == "file":
        words = Message("form.file", "This is not the right kind of file, or it is damaged.")
    else:
        words = Message("form.unreadable", "This cannot be read.")
    return _detailed(words, error)


def _checks(validator: Any) -> Iterator[Any]:
    """Give the validators that a value other than ``None`` must each pass."""
    if isinstance(validator, _ALL):
        for each in validator._validators:
            yield from _checks(each)
    elif isinstance(validator, _OPTIONAL):
        yield from _checks(validator.validator)
    else:
        yield validator


def _allowed_by(check: Any) -> Message | None:
    if isinstance(check, _BOUND):
        bound = check.bound
        return {
            ">=": _at_least(bound),
            ">": Message("form.above", "Choose more than {bound}.", bound=bound),
            "<=": Message("form.at-most", "Choose {bound} or less.", bound=bound),
            "<": Message("form.below", "Choose less than {bound}.", bound=bound),
        }[check.compare_op]
    options = check.options
    if isinstance(options, range) and options.step == 1:
        return _span(options.start, options.stop - 1)
    return _one_of(options) if isinstance(options, tuple | list | set | frozenset) else None
