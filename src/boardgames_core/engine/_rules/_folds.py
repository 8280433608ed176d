"""How the answers of several rules to one hook are put together, and checked."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from ...errors import HouseRuleError, Refusal, quoted
from ...primitives import Distribution
from .._model._actions import Action, Step
from .._model._events import Emit
from .._model._outcome import Outcome
from .._model._state import State
from ._house_rule import HouseRule

T = TypeVar("T")
Rule = HouseRule[Any]
Rules = tuple[Rule, ...]


def returned(value: T, kind: type, rule: Rule, hook: str) -> T:
    """Pass on a hook's answer, unless it is of the wrong kind."""
    if not isinstance(value, kind):
        raise _wrong(rule, hook, f"a {kind.__name__}", value)
    return value


def _wrong(rule: Rule, hook: str, wanted: str, value: object) -> HouseRuleError:
    return HouseRuleError(
        f"{hook} of house rule {rule.name!r} must return {wanted}, not {quoted(value)}"
    )


def game_hook(
    rules: Rules, value: T, name: str, hook: Callable[..., Any], args: tuple[object, ...]
) -> T:
    for rule in rules:
        method = getattr(rule, name)
        value = method(value, *args)
        if value is None and "None" not in str(hook.__annotations__.get("return")):
            raise HouseRuleError(f"{method.__qualname__} returned nothing; return the value")
    return value


def setup(rules: Rules, state: State) -> State:
    for rule in rules:
        state = returned(rule.setup(state), State, rule, "setup")
    return state


def instead(rules: Rules, _: object, state: State, action: Action, emit: Emit) -> State | None:
    for rule in rules:
        taken: State | None = rule.instead(state, action, emit)
        if taken is not None:
            return returned(taken, State, rule, "instead")
    return None


def after(rules: Rules, state: State, before: State, action: Action, emit: Emit) -> State:
    for rule in rules:
        state = returned(rule.after(state, before, action, emit), State, rule, "after")
    return state


def scores(rules: Rules, points: tuple[int, ...], state: State) -> tuple[int, ...]:
    for rule in rules:
        changed = returned(rule.scores(points, state), Sequence, rule, "scores")
        if len(changed) != len(points):
            raise _wrong(rule, "scores", "one number for each seat", changed)
        points = tuple(changed)
    return points


def outcome(rules: Rules, end: Outcome | None, state: State) -> Outcome | None:
    for rule in rules:
        end = rule.outcome(end, state)
        if end is not None:
            seats = range(state.rules.players)
            lengths = {len(returned(end, Outcome, rule, "outcome").scores), len(end.tiebreaks)}
            if lengths != {len(seats)} or not set(end.winners) <= set(seats):
                raise _wrong(rule, "outcome", f"an Outcome for {len(seats)} seats", end)
    return end


def interruption(rules: Rules, _: object, state: State) -> tuple[Rule, Step] | None:
    for rule in rules:
        step = rule.interrupt(state)
        if step is not None:
            if returned(step, Step, rule, "interrupt").seat not in range(state.rules.players):
                raise HouseRuleError(f"{rule.name!r} interrupts for seat {quoted(step.seat)}")
            return rule, step
    return None


def chance(rules: Rules, odds: Distribution[Action], state: State) -> Distribution[Action]:
    for rule in rules:
        odds = returned(rule.chance(odds, state), Distribution, rule, "chance")
    return odds


def extra_actions(rules: Rules, owners: dict[Action, Rule], state: State) -> dict[Action, Rule]:
    for rule in rules:
        for action in rule.extra_actions(state):
            owners.setdefault(action, rule)
    return owners


def allowed(rules: Rules, actions: Sequence[Action], state: State) -> Sequence[Action]:
    for rule in rules:
        forbid = rule.forbid
        actions = [action for action in actions if not forbid(state, action)]
    return actions


def first_reason(rules: Rules, _: object, state: State, action: Action) -> Refusal | None:
    for rule in rules:
        if reason := rule.forbid(state, action):
            return Refusal(rule.name, returned(reason, str, rule, "forbid"))
    return None


def revealed(
    rules: tuple[Any, ...], memory: dict[str, Hashable], seat: int | None, state: State
) -> dict[str, Hashable]:
    for rule in rules:
        if rule.name in memory:
            memory[rule.name] = rule.reveal(memory[rule.name], seat, state)
    return memory
