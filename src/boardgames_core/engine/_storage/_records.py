"""Saved games."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterable, Iterator
from typing import Any

from ...errors import (
    BoardGameError,
    OptionError,
    RecordError,
    UnknownNameError,
    check_int,
    quoted,
)
from .._model._json import Json
from .._model._state import State
from .._model._view import View
from .._play._game import MOST_ACTIONS, Game, replayed
from .._play._rounds import in_rounds, one_round
from .._rules._house_rule import HouseRule
from .._rules._options import build, read_options, whole, write_options
from .._rules._rule_checks import MOST_HOUSE_RULES
from .._rules._ruleset import LONGEST_ACTION, Ruleset
from ._files import check_format, format_json, parse_json, read_file, write_file
from ._registry import find_game, find_house_rule

_FORMAT = 1
_RULES_KEYS = ("game", "rules_version", "options", "rounds", "house_rules")
_KEYS = ("format", *_RULES_KEYS, "seed", "manual_chance", "names", "revision", "actions")


def dumps(game: Game[State, View]) -> str:
    """Return a game's record, as JSON. It is the referee's copy, and holds the secrets.

    :raises RecordError: if the game is past the limits of what :func:`loads` reads.
    """
    if not isinstance(game, Game):
        raise RecordError(f"a record is made of a Game, not of {quoted(game)}")
    history = game.history
    _check_length(len(history))
    record: dict[str, Json] = {
        "format": _FORMAT,
        **write_rules(game.rules),
        "seed": game.seed,
        "manual_chance": game.manual_chance,
        "names": [*game.names],
        "revision": game.revision,
        "actions": [str(action) for action in history],
    }
    return format_json(record, "record", listed="actions")


def loads(text: str | bytes, *, using: Iterable[type] = ()) -> Game[State, View]:
    """Replay a record, checking every action, and return the game.

    :param using: the classes of house rules and games that are not registered.
    :raises RecordError: naming what is wrong with the record.

    >>> game = loads('{"format": 1, "game": "zauberlehrling", "actions": ["red 1", "roll"]}')
    >>> game.state.holder
    1
    """
    using = _checked_using(using)
    try:
        return _read_game(parse_json(text, "record"), using)
    except RecordError:
        raise
    except BoardGameError as error:
        raise RecordError(f"in the record: {error}") from error


def save(game: Game[State, View], path: str | os.PathLike[str]) -> None:
    """Write a game's record in one step: a crash or a full disk leaves the old file whole.

    :raises OSError: if it cannot be written.
    """
    write_file(path, dumps(game))


def load(path: str | os.PathLike[str], *, using: Iterable[type] = ()) -> Game[State, View]:
    """Open a saved game, as :func:`loads` does.

    :raises RecordError: naming what is wrong with the record.
    :raises OSError: if the file cannot be read.
    """
    return loads(read_file(path), using=using)


def write_rules(match: Ruleset[Any, Any]) -> dict[str, Json]:
    """Return the keys of a record that say which rules are played."""
    rules, rounds = one_round(match)
    return {
        "game": rules.name,
        "rules_version": rules.rules_version,
        "options": write_options(rules),
        "rounds": rounds,
        "house_rules": [
            {"name": rule.name, "options": write_options(rule)} for rule in rules.house_rules
        ],
    }


def read_rules(record: dict[str, Json], using: tuple[type, ...]) -> Ruleset[State, View]:
    """Build the ruleset that the keys of a record stand for."""
    with _advising():
        game = find_game(record["game"], using)
    # A record that names no version keeps opening as it first did, if those rules are still there.
    version = check_int("rules_version", whole(record.get("rules_version", 1)), 1)
    if version > game.rules_version:
        raise RecordError(
            f"the record has rules_version {quoted(version)} of {game.name}, and this release"
            f" plays up to {game.rules_version}; upgrade to open it"
        )
    if version < game.rules_version:
        earlier = game._earlier_version(version)
        if earlier is None and "rules_version" in record:
            raise RecordError(f"{game.name} no longer plays the record's rules_version {version}")
        game = earlier or game
    entries = record.get("house_rules", [])
    if not isinstance(entries, list):
        raise OptionError(f"house_rules must be a list, not {quoted(entries)}")
    check_int("the number of house rules", len(entries), 0, MOST_HOUSE_RULES)
    options = read_options(game, record.get("options", {}))
    options["house_rules"] = [_read_house_rule(game, entry, using) for entry in entries]
    return in_rounds(build(game, options), whole(record.get("rounds", 1)))


def classes_of(match: Ruleset[Any, Any]) -> tuple[type, ...]:
    """Return the ``using`` with which a record of these rules opens, registered or not."""
    rules = one_round(match)[0]
    return type(rules), *map(type, rules.house_rules)


def _read_game(record: dict[str, Json], using: tuple[type, ...]) -> Game[State, View]:
    # A later format may have keys that are unknown here, so its number is looked at first.
    if "format" in record:
        check_format(record["format"], _FORMAT, "record")
    for key in record:
        if key not in _KEYS:
            raise UnknownNameError.among("key", key, _KEYS)
    for key in ("format", "game", "actions"):
        if key not in record:
            raise RecordError(f'the record has no "{key}" key')
    actions = record["actions"]
    if not isinstance(actions, list):
        raise OptionError(f"actions must be a list, not {quoted(actions)}")
    _check_length(len(actions))
    for number, action in enumerate(actions, 1):
        if not isinstance(action, str):
            raise OptionError(f"action {number} must be text, not {quoted(action)}")
        if len(action) > LONGEST_ACTION:
            raise OptionError(f"action {number} is past the limit of {LONGEST_ACTION:,} characters")
    revision = check_int("revision", whole(record["revision"]), 0) if "revision" in record else None
    setup = whole(record.get("seed")), record.get("names"), record.get("manual_chance", False)
    return replayed(read_rules(record, using), *setup, map(str, actions), revision)


def _read_house_rule(
    game: type[Ruleset[Any, Any]], entry: Json, using: tuple[type, ...]
) -> HouseRule[Any]:
    if isinstance(entry, str):
        entry = {"name": entry}
    if not isinstance(entry, dict) or "name" not in entry:
        raise OptionError(
            f'a house rule is a name, or an object with a "name", not {quoted(entry)}'
        )
    for key in entry:
        if key not in ("name", "options"):
            raise UnknownNameError.among("key of a house rule", key, ("name", "options"))
    with _advising():
        rule = find_house_rule(game, entry["name"], using)
    return build(rule, read_options(rule, entry.get("options", {}), f"{rule.name}."))


@contextlib.contextmanager
def _advising() -> Iterator[None]:
    try:
        yield
    except UnknownNameError as error:
        advice = "for one of your own, give loads its class in `using`, or the command --rules-file"
        raise UnknownNameError(f"{error} ({advice})") from None


def _check_length(length: int) -> None:
    if length > MOST_ACTIONS:
        raise RecordError(f"{length:,} actions are more than the limit of {MOST_ACTIONS:,}")


def _checked_using(using: object) -> tuple[type, ...]:
    if isinstance(using, str) or not isinstance(using, Iterable):
        raise OptionError(f"using is a list of classes, not {quoted(using)}")
    classes = tuple(each if isinstance(each, type) else type(each) for each in using)
    for cls in classes:
        if not issubclass(cls, HouseRule | Ruleset):
            raise OptionError(f"using takes house rules and rulesets, not {cls.__name__}")
    return classes
