"""The keys of a record that say which rules are played."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from typing import Any, TypeVar

from ...errors import OptionError, RecordError, UnknownNameError, check_int, quoted
from .._hooks._house_rule import HouseRule
from .._hooks._lookup import find_house_rule
from .._hooks._rule_checks import MOST_HOUSE_RULES, overridden_hooks
from .._hooks._team_rules import Cooperative, Teams
from .._model._entry_points import inherits_name, is_variant
from .._model._json import Json
from .._model._options import build, read_options, whole, write_options
from .._model._state import State
from .._model._view import View
from .._play._rounds import MATCH_TERMS, in_rounds, match_terms, one_round
from .._rules._ruleset import Ruleset
from .._words._messages import Message, for_players
from ._json_text import TOO_NEW
from ._registry import find_game

C = TypeVar("C", bound=type)

_ADVICE = "for one of your own, give loads its class in `using`, or the command --rules-file"


def write_rules(match: Ruleset[Any, Any]) -> dict[str, Json]:
    """Return the keys of a record that say which rules are played."""
    (rules, rounds), terms = one_round(match), match_terms(match)
    return {
        "game": rules.name,
        **_class_key("games", type(rules)),
        "rules_version": rules.rules_version,
        **({"hooks_version": 1} if rules._hooks_version == 1 else {}),
        "options": write_options(rules),
        "rounds": rounds,
        **({"match": terms} if terms else {}),
        "house_rules": [
            {
                "name": rule.name,
                **_class_key("house_rules", type(rule)),
                "options": write_options(rule),
            }
            for rule in rules.house_rules
        ],
    }


def _class_key(group: str, cls: type) -> dict[str, Json]:
    """Name a class too, if its ``name`` alone would open as another."""
    return {"class": cls.__name__} if is_variant(group, cls) else {}


def _saved_class(
    find: Callable[[Sequence[type]], C], entry: dict[str, Json], using: Sequence[type], form: int
) -> C:
    """Find the class that was played, as far as a record of some format tells."""
    if "class" in entry:
        likely = [cls for cls in using if cls.__name__ == entry["class"]]
    else:  # a variant would have been named
        likely = [cls for cls in using if form < 3 or not inherits_name(cls)]
    with contextlib.suppress(OptionError):
        return find(likely)
    try:
        found = find(using)
    except UnknownNameError as error:
        named = f"; its class is {quoted(entry['class'])}" if "class" in entry else ""
        raise UnknownNameError(_lacking(f"{error} ({_ADVICE}{named})", entry)) from None
    if "class" not in entry and found in using and found not in likely:
        raise RecordError(
            f"the record was not played with {found.__name__}, whose name is a base class's;"
            f' give that class in `using`, or put "{found.__name__}" under "class"'
        )
    return found


def _check_class(entry: dict[str, Json], *found: Any) -> None:
    if "class" in entry and entry["class"] not in [cls.__name__ for cls in found]:
        complaint = (
            f"the record's {found[0].name!r} was the class {quoted(entry['class'])}, not"
            f' {found[0].__name__}; {_ADVICE}. If it has a new name, put that under "class"'
        )
        raise RecordError(_lacking(complaint, entry))


def _lacking(complaint: str, entry: dict[str, Json]) -> Message:
    """Add a player's words for a game or a house rule that is not to be had."""
    name = quoted(entry.get("class") or entry.get("game") or entry.get("name"))
    words = Message("rules.lacking", "The rules {name} are not installed here.", name=name)
    return for_players(complaint, words)


def read_rules(record: dict[str, Json], using: tuple[type, ...]) -> Ruleset[State, View]:
    """Build the ruleset that the keys of a record stand for."""
    form = check_int('"format"', whole(record.get("format", 1)), 1)
    game = latest = _saved_class(partial(find_game, record["game"]), record, using, form)
    # A record that names no version keeps opening as it first did, if those rules are still there.
    version = check_int("rules_version", whole(record.get("rules_version", 1)), 1)
    if version > game.rules_version:
        complaint = (
            f"the record has rules_version {quoted(version)} of {game.name}, and this release"
            f" plays up to {game.rules_version}; upgrade to open it"
        )
        raise RecordError(for_players(complaint, TOO_NEW))
    if version < game.rules_version:
        earlier = game._earlier_version(version)
        if earlier is None and "rules_version" in record:
            complaint = f"{game.name} no longer plays the record's rules_version {version}"
            words = Message("file.too-old", "This game has old rules, which are no longer played.")
            raise RecordError(for_players(complaint, words))
        game = earlier or game
    _check_class(record, latest, game)
    entries = record.get("house_rules", [])
    if not isinstance(entries, list):
        raise OptionError(f"house_rules must be a list, not {quoted(entries)}")
    check_int("the number of house rules", len(entries), 0, MOST_HOUSE_RULES)
    options = read_options(game, record.get("options", {}))
    options["house_rules"] = [_read_house_rule(game, entry, using, form) for entry in entries]
    for rule in options["house_rules"]:
        if type(rule) in (Teams, Cooperative) and record.get("format") == 1:
            raise RecordError(
                f"in a record of format 1, the house rule {rule.name!r} is not the built-in one;"
                f' {_ADVICE}, or for the built-in one set "format" to 2'
            )
    hooks_version = check_int("hooks_version", whole(record.get("hooks_version", 2)), 1, 2)
    if hooks_version == 1 or ("format" in record and form < 3 and _moves_pieces(game, options)):
        options["_hooks_version"] = 1
    terms = checked_object(record.get("match", {}), "match", MATCH_TERMS)
    rounds = whole(record.get("rounds", 1))
    if "match" in record and (rounds == 1 or None in terms.values()):
        raise OptionError('"match" needs "rounds" of 2 or more, and none of its keys is null')
    return in_rounds(build(game, options), rounds, **{k: whole(v) for k, v in terms.items()})


def _moves_pieces(game: type[Ruleset[Any, Any]], options: dict[str, Any]) -> bool:
    """Say whether any house rule has a hook that ``hooks_version`` bears on."""
    hooks = (overridden_hooks(game, type(rule)) for rule in options["house_rules"])
    return not {"setup", "play", "instead", "after"}.isdisjoint(chain(*hooks))


def classes_of(match: Ruleset[Any, Any]) -> tuple[type, ...]:
    """Return the ``using`` with which a record of these rules opens, registered or not."""
    rules = one_round(match)[0]
    return type(rules), *map(type, rules.house_rules)


def _read_house_rule(
    game: type[Ruleset[Any, Any]], entry: Json, using: tuple[type, ...], form: int
) -> HouseRule[Any]:
    if isinstance(entry, str):
        entry = {"name": entry}
    if not isinstance(entry, dict) or "name" not in entry:
        raise OptionError(
            f'a house rule is a name, or an object with a "name", not {quoted(entry)}'
        )
    checked_object(entry, "a house rule", ("name", "class", "options"))
    rule = _saved_class(partial(find_house_rule, game, entry["name"]), entry, using, form)
    _check_class(entry, rule)
    return build(rule, read_options(rule, entry.get("options", {}), f"{rule.name}."))


def checked_object(data: Json, what: str, keys: Sequence[str]) -> dict[str, Json]:
    """Return a JSON object that has no keys but these."""
    if not isinstance(data, dict):
        raise OptionError(f"{what} must be an object, not {quoted(data)}")
    for key in data:
        if key not in keys:
            raise UnknownNameError.among(f"key of {what}", key, keys)
    return data
