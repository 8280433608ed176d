"""A ruleset's fixed spaces, with its house rules and rounds."""

from __future__ import annotations

import inspect
from collections.abc import Sequence
from random import Random
from types import CodeType
from typing import Any

from ..engine import Action, Encoding, HouseRule, Outcome, RoundsView, Ruleset, View
from ..engine._door import checked_ruleset, one_round, round_view, usual_cap
from ..errors import (
    HouseRuleError,
    IllegalActionError,
    OptionError,
    PluginError,
    Refusal,
    check_int,
    quoted,
)

_PROBE_GAMES = 10
_PROBE_ACTIONS = 1000


def missing_extra(extra: str, error: ImportError) -> PluginError:
    """Return the error that says what to install."""
    return PluginError(f'{error}; this adapter needs: pip install "boardgames-core[{extra}]"')


class Numbering:
    """Actions and their numbers."""

    def __init__(self, actions: Sequence[Action]) -> None:
        self.actions = tuple(dict.fromkeys(actions))
        self._numbers = {action: number for number, action in enumerate(self.actions)}

    def number(self, action: Action) -> int:
        number = self._numbers.get(action)
        if number is None:
            raise OptionError(
                f"{action} is outside the fixed spaces: the game or the house rule that brings it"
                " about must list it in all_actions"
            )
        return number

    def action(self, number: object) -> Action:
        try:
            return self.actions[check_int("an action", number, 0, len(self.actions) - 1)]
        except OptionError as error:
            raise IllegalActionError(Refusal("not-an-action", str(error))) from None


class Spaces:
    """The numbers of the actions and of the chance results, and views as numbers."""

    def __init__(self, whole: Ruleset[Any, Any], max_actions: int | None) -> None:
        rules, self._rounds = one_round(checked_ruleset(whole))
        if not isinstance(rules, Encoding):
            raise OptionError(
                f"{whole.name} has no encoding: it needs all_actions, all_chance_results and encode"
            )
        self.rules = whole
        self._encoding: Encoding[View] = rules
        cap = usual_cap(whole) if max_actions is None else max_actions
        self.max_actions = check_int("max_actions", cap, 1, 2**30)
        _check_house_rules(whole)
        own = [action for rule in whole.house_rules for action in rule.all_actions(rules)]
        self.choices = Numbering([*rules.all_actions(), *own])
        self.results = Numbering([*rules.all_chance_results(), *own])
        self._encoders = one_round(whole)[0]._hooks.having("encode")
        self._widths = _memory_widths(one_round(whole)[0])
        self.size = len(self.encode(whole.view(whole.initial_state(), 0)))

    def encode(self, view: View) -> list[float]:
        """Return the game's numbers, then each house rule's, then those of the rounds."""
        numbers = list(self._encoding.encode(round_view(view)))
        memory = view.memory
        for rule in self._encoders:
            width = self._widths.get(rule.name, 0)
            own = list(rule.encode(memory[rule.name])) if rule.name in memory else []
            if len(own) > width:
                raise HouseRuleError(f"encode of {rule.name!r} must always give as many numbers")
            numbers += own + [0.0] * (width - len(own))
        if self.rules.house_rules:  # a turn limit makes the count of turns matter
            turn = round_view(view).turn
            numbers.append(turn / (turn + 50))
        if isinstance(view, RoundsView):
            numbers += [view.round / self._rounds, *(total / self._rounds for total in view.totals)]
        return numbers


def rewards(outcome: Outcome, players: int) -> list[float]:
    """Return rewards that sum to 0: 1 for a sole winner, and the loss spread over the rest."""
    if not outcome.winners or players == 1:
        return [float(bool(outcome.winners))] * players
    shares = (1 / len(outcome.winners) if seat in outcome.winners else 0 for seat in range(players))
    return [(share * players - 1) / (players - 1) for share in shares]


def _check_house_rules(whole: Ruleset[Any, Any]) -> None:
    hooks = one_round(whole)[0]._hooks
    for rule in whole.house_rules:
        acts = rule in hooks.having("extra_actions") or rule in hooks.having("interrupt")
        if acts and rule not in hooks.having("all_actions"):
            raise _lacking(rule, "actions", "all_actions(rules)")
        if _may_remember(rule) and rule not in hooks.having("encode"):
            raise _lacking(rule, "memory", "encode(revealed)")


def _lacking(rule: HouseRule[Any], has: str, needs: str) -> HouseRuleError:
    return HouseRuleError(
        f"house rule {quoted(rule.name)} has {has} of its own, so the adapters need its {needs}"
    )


def _may_remember(rule: HouseRule[Any]) -> bool:
    """Look for ``remember`` in a rule's code: playing might not reach a memory that is rare."""
    methods = inspect.getmembers(type(rule), inspect.isfunction)
    codes = [method.__code__ for name, method in methods if name != "remember"]
    for code in codes:
        codes += (each for each in code.co_consts if isinstance(each, CodeType))
    return any("remember" in code.co_names for code in codes)


def _memory_widths(rules: Ruleset[Any, Any]) -> dict[str, int]:
    """Learn from a few seeded games which rules have memory, and how many numbers it takes."""
    encoders, widths, rng = rules._hooks.having("encode"), dict[str, int](), Random(0)
    by_name: dict[str, Any] = {rule.name: rule for rule in rules.house_rules}
    for number in range(_PROBE_GAMES if by_name else 0):
        if number and len(widths) == len(encoders):
            break
        state = rules.initial_state()
        for _ in range(_PROBE_ACTIONS):
            memory = rules.view(state, rules.to_move(state)).memory if state._memory else {}
            for name, revealed in memory.items():
                if by_name[name] not in encoders:
                    raise _lacking(by_name[name], "memory", "encode(revealed)")
                widths[name] = max(len(by_name[name].encode(revealed)), widths.get(name, 0))
            if rules.outcome(state) is not None:
                break
            state = rules.apply(state, rng.choice(rules.legal_actions(state)))
    for rule in encoders:
        if rule.name not in widths:
            raise _lacking(rule, "memory", "first value, for its size: remember one in setup")
    return widths
