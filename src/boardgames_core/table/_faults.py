"""What is wrong with a filled form, and in which of its fields."""

from __future__ import annotations

import contextlib
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias, TypeVar

import attrs

from ..engine import Cooperative, Json, Message, Ruleset, Teams
from ..engine._door import option_fields
from ..errors import BoardGameError, OptionError
from ._languages import reader_with
from ._reasons import declared_reason, option_reason, out_of_bounds, own_words
from ._room import log

T = TypeVar("T")
Data: TypeAlias = dict[str, Json]


class FieldError(OptionError):
    """A form is refused, for one field such as ``options.players``, or for none."""

    def __init__(self, field: str | None, message: str) -> None:
        super().__init__(message)
        self.field, self.message = field, message


class Stage(NamedTuple):
    """A form as it stands once one more field has been filled in."""

    field: str | None
    so_far: Data
    typed: Json = None


@contextlib.contextmanager
def in_field(field: str | None) -> Iterator[None]:
    """Lay any refusal at one field."""
    try:
        yield
    except OptionError as error:
        raise FieldError(field, option_reason(error)) from error


def built(build: Callable[[Data], T], whole: Data, stages: Sequence[Stage]) -> T:
    """Build something from a form. If it is refused, name the field from which on it is so."""
    try:
        return build(whole)
    except Exception as error:
        if not isinstance(error, BoardGameError):
            log.exception("The rules of a new game failed")
        fault = Stage(None, whole)
        for stage in reversed(stages):
            if _complaint(build, stage.so_far) != _gist(error):
                break
            fault = stage
        # Options that have no default can only be tried together, but the error may name one.
        if fault.field and (outside := out_of_bounds(error)):
            named = f"{fault.field.rpartition('.')[0]}.{outside[0]}", outside[1]
            fault = next((it for it in stages if (it.field, it.typed) == named), fault)
        raise FieldError(fault.field, option_reason(error, fault.typed)) from error


def _complaint(build: Callable[[Data], object], data: Data) -> str | None:
    try:
        build(data)
    except Exception as error:
        return _gist(error)
    return None


def _gist(error: Exception) -> str:
    """Return what two refusals for the same reason share."""
    words = own_words(error)
    return str(error) if words is None else reader_with(["en"]).say(words)


def check_declared(prefix: str, cls: type, options: Json, *, given: Sequence[str] = ()) -> None:
    """Refuse an option that is missing, or that its type or its validators rule out.

    :param given: the options that the form does not ask for.
    """
    if not isinstance(options, Mapping):
        return
    for name, (field, kind) in option_fields(cls).items():
        reason = None
        if name in options:
            reason = declared_reason(field, kind, options[name])
        elif field.default is attrs.NOTHING and name not in given:
            reason = Message("form.missing", "Fill this in.")
        if reason is not None:
            raise FieldError(f"{prefix}.{name}", reason)


def option_stages(prefix: str, options: Json) -> list[Stage]:
    """Return a stage for each option, with the options as far as that one."""
    pairs = [*options.items()] if isinstance(options, dict) else []
    return [
        Stage(f"{prefix}.{name}", dict(pairs[: n + 1]), typed)
        for n, (name, typed) in enumerate(pairs)
    ]


def rules_stages(rules: Data) -> list[Stage]:
    """Return the stages from a bare game to these rules: its options, then each house rule's."""
    bare: Data = {**rules, "options": {}, "house_rules": []}
    stages = [Stage(None, bare)]
    for stage in option_stages("options", rules.get("options")):
        stages.append(stage._replace(so_far={**bare, "options": stage.so_far}))
    entries = rule_entries(rules)
    for n, entry in enumerate(entries):
        rule = f"rules.{entry.get('name')}"
        for stage in [Stage(rule, {}), *option_stages(rule, entry.get("options"))]:
            so_far: list[Json] = [*entries[:n], {**entry, "options": stage.so_far}]
            stages.append(stage._replace(so_far={**rules, "house_rules": so_far}))
    return stages


def rule_entries(rules: Data) -> list[Data]:
    """Return the name and the options of each house rule that is ticked."""
    entries = rules.get("house_rules")
    listed = entries if isinstance(entries, list) else []
    return [each if isinstance(each, dict) else {"name": each} for each in listed]


def check_sides(rules: Ruleset[Any, Any]) -> None:
    """Refuse teams in a game that everyone plays together, where they would count for nothing."""
    teams = [rule for rule in rules.house_rules if isinstance(rule, Teams)]
    if teams and any(isinstance(rule, Cooperative) for rule in rules.house_rules):
        message = Message(
            "form.sides",
            "You can play in teams or all together, but not both. Untick one of the two.",
        )
        raise FieldError(f"rules.{teams[0].name}", message)


def check_names(names: Sequence[str]) -> None:
    """Refuse two names that read the same."""
    read = [unicodedata.normalize("NFKC", " ".join(name.split())).casefold() for name in names]
    for seat, name in enumerate(names):
        if read.index(read[seat]) != seat:
            message = Message(
                "form.same-name",
                "Two players are called {name}. Give each a name of their own.",
                name=name,
            )
            raise FieldError(f"names.{seat}", message)
