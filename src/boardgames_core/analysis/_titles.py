"""A ruleset in a few words."""

from __future__ import annotations

from typing import Any

import attrs

from ..engine import Ruleset
from ..engine._door import match_terms, one_round, write_options


def title(whole: Ruleset[Any, Any]) -> str:
    """Name the game and its house rules, each with the options that are not the defaults."""
    rules, rounds = one_round(whole)
    words = [rules.name + _changed_options(rules)]
    if rounds > 1:
        terms = ", ".join(f"{name}={value}" for name, value in match_terms(whole).items())
        words.append(f"{rounds} rounds({terms})" if terms else f"{rounds} rounds")
    return " + ".join(words + [rule.name + _changed_options(rule) for rule in rules.house_rules])


def _changed_options(value: attrs.AttrsInstance) -> str:
    written, changed = write_options(value), []
    for field in attrs.fields(type(value)):
        default = field.default
        if hasattr(default, "factory"):
            default = default.factory(*[value] * default.takes_self)
        if field.alias in written and getattr(value, field.name) != default:
            shown = str(written[field.alias])
            changed.append(f"{field.alias}={shown if len(shown) <= 30 else 'custom'}")
    return f"({', '.join(changed)})" if changed else ""
