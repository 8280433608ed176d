"""Rules that depend on others."""

from __future__ import annotations

from collections.abc import Sequence

from ...errors import HouseRuleError
from .._words._messages import Message, for_players
from ._chains import Rule


def check_order(rules: Sequence[Rule]) -> None:
    """Refuse a list in which rules conflict, one is missing, or one comes too early."""
    names = [rule.name for rule in rules]
    for rule in rules:
        for other in rule.conflicts:
            if other in names and other != rule.name:
                complaint = f"the house rules {rule.name!r} and {other!r} conflict; leave one out"
                raise HouseRuleError(for_players(complaint, _clash([rule.name, other])))
    earlier = {rule.name: set(rule.follows) - {rule.name} for rule in rules}
    for rule in rules:
        if missing := [name for name in sorted(rule.requires) if name not in names]:
            complaint = (
                f"house rule {rule.name!r} requires {' and '.join(map(repr, missing))};"
                f" list them as {_ordered([*missing, *names], earlier)}"
            )
            words = Message(
                "rules.requires",
                "{rule} needs {others} too.",
                rule=_cited(rule.name),
                others=[*map(_cited, missing)],
            )
            raise HouseRuleError(for_players(complaint, words))
    for place, name in enumerate(names):
        if late := [other for other in names[place:] if other in earlier[name]]:
            complaint = (
                f"house rule {name!r} must come after {late[0]!r};"
                f" list them as {_ordered(names, earlier)}"
            )
            words = Message(
                "rules.follows",
                "Choose {other} first, and then {rule}.",
                rule=_cited(name),
                other=_cited(late[0]),
            )
            raise HouseRuleError(for_players(complaint, words))


def _ordered(names: Sequence[str], earlier: dict[str, set[str]]) -> list[str]:
    """Return the nearest order in which each rule comes after those that it follows."""
    done: list[str] = []
    left = list(names)
    while left:
        ready = [name for name in left if earlier.get(name, set()).isdisjoint(left)]
        if not ready:
            complaint = (
                f"the house rules {' and '.join(map(repr, left))} must each come after another"
                " of them, so no order is right; leave one out"
            )
            raise HouseRuleError(for_players(complaint, _clash(left)))
        done.append(ready[0])
        left.remove(ready[0])
    return done


def _clash(names: Sequence[str]) -> Message:
    rules = [*map(_cited, names)]
    return Message("rules.clash", "{rules} do not go together. Leave one out.", rules=rules)


def _cited(name: str) -> Message:
    return Message("rules.cited", "“{name:capital}”", name=Message(name))
