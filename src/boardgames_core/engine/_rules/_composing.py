"""Checking a ruleset as it is built, and giving it its referee."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ...errors import OptionError, quoted
from .._hooks import _links
from .._hooks._rule_checks import check_rule_base, checked_rules
from .._hooks._subclassing import declaration_fault
from .._model._options import check_options, write_options
from .._words._messages import Message, for_players
from ._referee import Referee

if TYPE_CHECKING:
    from ._ruleset import Ruleset


def composed(rules: Ruleset[Any, Any], given: Iterable[object]) -> Referee:
    """Return the referee of a ruleset whose options and house rules are sound."""
    if fault := declaration_fault(
        type(rules), "rules_version", "rule_base", "lowest_wins", "translations"
    ):
        raise OptionError(fault)
    flags = [name for name, it in vars(type(rules)).items() if it is True]
    for name in {*difflib.get_close_matches("lowest_wins", flags, cutoff=0.8)} - {"lowest_wins"}:
        raise OptionError(f"{type(rules).__name__}.{name} has no effect; write lowest_wins")
    check_options(rules)
    check_rule_base(rules.rule_base)
    house_rules = checked_rules(type(rules), given)
    parts: tuple[Any, ...] = rules, *house_rules
    description = [(type(each).__qualname__, each.name, write_options(each)) for each in parts]
    referee = Referee(rules, house_rules, repr(description))
    counts = tuple(sorted(rules._player_counts()))
    if chain := referee.chain("player_counts"):
        counts = chain.ask(counts)
    if rules.players not in counts:
        widens = chain is None and 0 < rules.players <= _links.MOST_PLAYERS
        advice = " (a house rule can allow more or fewer, with player_counts)" * widens
        allowed, words = _allowed(counts)
        complaint = f"players must be {allowed}, not {quoted(rules.players)}{advice}"
        raise OptionError(for_players(complaint, words))
    return referee


def _allowed(counts: tuple[int, ...]) -> tuple[str, Message]:
    """Say how many can play: to a programmer, and to a player."""
    *others, last = counts
    if not others:
        return str(last), Message(
            "players.only",
            "These rules are for {count} player.",
            "These rules are for {count} players.",
            count=last,
        )
    if last - others[0] == len(others):
        return f"a whole number from {others[0]} to {last}", Message(
            "players.span", "These rules are for {low} to {high} players.", low=others[0], high=last
        )
    return f"{', '.join(map(str, others))} or {last}", Message(
        "players.some", "These rules are for {some:, } or {last} players.", some=others, last=last
    )
