"""A ruleset's house rules, composed once, and the steps of a game under them."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import HouseRuleError, IllegalActionError, Refusal, quoted
from ..primitives import Distribution
from ._actions import Action, Step
from ._events import Emit
from ._house_rule import HouseRule
from ._outcome import Outcome
from ._rule_checks import overridden_hooks
from ._state import State

if TYPE_CHECKING:
    from ._ruleset import Ruleset

T = TypeVar("T")
Rules = tuple[HouseRule[Any], ...]

GAME_OVER = Refusal("game-over", "the game is over")


def not_an_action(value: object) -> Refusal:
    """Return the refusal of something that is no action at all."""
    return Refusal("not-an-action", f"{quoted(value)} is not an action")


def not_among(action: Action, choices: Sequence[Action] | Distribution[Action]) -> Refusal:
    """Return the refusal of an action that is not one of the choices, with the first few."""
    texts = [str(each) for each, _ in zip(choices, range(9), strict=False)]
    shown = ", ".join(texts[:8] + ["..."] * (len(texts) > 8))
    if isinstance(choices, Distribution):
        return Refusal("impossible-result", f"{action} cannot happen now; chance gives {shown}")
    return Refusal("not-legal", f"{action} cannot be played now; choose from {shown}")


def returned(value: T, kind: type, rule: HouseRule[Any], hook: str) -> T:
    """Pass on a hook's answer, unless it is of the wrong kind."""
    if not isinstance(value, kind):
        raise HouseRuleError(
            f"{hook} of house rule {rule.name!r} must return a {kind.__name__}, not {quoted(value)}"
        )
    return value


class Hooks:
    """Which rules override which hook.

    ``plain`` is true when no rule changes the course of play through a base hook. The ruleset
    then calls the game's own methods directly, which is faster and gives the same answers.
    """

    def __init__(self, rules: Ruleset[Any, Any], house_rules: Rules) -> None:
        self.rules = rules
        self.house_rules = house_rules
        self.methods: dict[object, tuple[Callable[..., Any], ...]] = {}
        by_name: dict[str, Rules] = {}
        for rule in house_rules:
            for name, hook in overridden_hooks(type(rules), type(rule)).items():
                self.methods[hook] = (*self.methods.get(hook, ()), getattr(rule, name))
                by_name[name] = (*by_name.get(name, ()), rule)
        self._by_name = by_name
        self._forbid = self.having("forbid")
        self._chance = self.having("chance")
        self._extra = self.having("extra_actions")
        self._interrupt = self.having("interrupt")
        self._instead = self.having("instead")
        self._after = self.having("after")
        self._outcome = self.having("outcome")
        self.plain = not (
            self._forbid
            or self._chance
            or self._extra
            or self._interrupt
            or self._instead
            or self._after
            or self._outcome
        )

    def having(self, hook: str) -> tuple[Any, ...]:
        """Return the rules that override a hook, in order."""
        return self._by_name.get(hook, ())

    def outcome(self, state: State) -> Outcome | None:
        outcome = self.rules._outcome(state)
        for rule in self._outcome:
            outcome = rule.outcome(outcome, state)
            if outcome is not None:
                returned(outcome, Outcome, rule, "outcome")
        return outcome

    def interruption(self, state: State) -> tuple[HouseRule[Any], Step] | None:
        for rule in self._interrupt:
            step = rule.interrupt(state)
            if step is not None:
                if returned(step, Step, rule, "interrupt").seat not in range(self.rules.players):
                    raise HouseRuleError(f"{rule.name!r} interrupts for seat {quoted(step.seat)}")
                return rule, step
        return None

    def chance(self, state: State) -> Distribution[Action] | None:
        """Return the odds of the next step of a game that is not over."""
        if self._interrupt and (first := self.interruption(state)):
            choices = first[1].choices
            return choices if isinstance(choices, Distribution) else None
        odds = self.rules._chance(state)
        if odds is not None:
            for rule in self._chance:
                odds = returned(rule.chance(odds, state), Distribution, rule, "chance")
        return odds

    def choices(self, state: State) -> Sequence[Action]:
        """Return the legal actions at a player's step."""
        offered = self._offered(state)
        if not self._forbid:
            return offered
        allowed = offered
        for rule in self._forbid:
            forbid = rule.forbid
            allowed = [action for action in allowed if not forbid(state, action)]
        return tuple(allowed) or offered

    def _offered(self, state: State) -> Sequence[Action]:
        if self._interrupt and (first := self.interruption(state)):
            return tuple(first[1].choices)
        actions = self.rules._legal_actions(state)
        extra = [action for rule in self._extra for action in rule.extra_actions(state)]
        if extra:
            kinds = set(map(type, extra))
            listed = [action for action in actions if type(action) in kinds]
            return (*actions, *(each for each in dict.fromkeys(extra) if each not in listed))
        return actions

    def judge(self, state: State, action: Action) -> Refusal | HouseRule[Any] | None:
        """Return why an action is refused, or else the rule that owns it, if one does."""
        if self.outcome(state) is not None:
            return GAME_OVER
        if not isinstance(action, Action):
            return not_an_action(action)
        owner = None
        if self._interrupt and (first := self.interruption(state)):
            owner, choices = first[0], first[1].choices
            if action not in choices:
                return not_among(action, choices)
            if isinstance(choices, Distribution):
                return owner
        elif (odds := self.chance(state)) is not None:
            if action in odds:
                return None
            return self.rules._why_not(state, action) or not_among(action, odds)
        else:
            owner = next(
                (rule for rule in self._extra if action in rule.extra_actions(state)), None
            )
            if owner is None and (refusal := self.rules._why_not(state, action)):
                return self._not_offered(action) or refusal
        for rule in self._forbid:
            if reason := rule.forbid(state, action):
                returned(reason, str, rule, "forbid")
                return owner if action in self.choices(state) else Refusal(rule.name, reason)
        return owner

    def _not_offered(self, action: Action) -> Refusal | None:
        """Refuse in a rule's name an action that is its own, of which the game knows nothing."""
        for rule in self.having("parse_action"):
            with contextlib.suppress(ValueError):
                if rule.parse_action(str(action)) == action:
                    message = f"the house rule {rule.name} does not offer {action} now"
                    return Refusal(rule.name, message)
        return None

    def apply(self, before: State, action: Action, emit: Emit) -> State:
        owner = self.judge(before, action)
        if isinstance(owner, Refusal):
            raise IllegalActionError(owner)
        if owner is None:
            state = self.carry_out(before, action, emit)
        else:
            state = returned(owner.play(before, action, emit), State, owner, "play")
        for rule in self._after:
            state = returned(rule.after(state, before, action, emit), State, rule, "after")
        if self._outcome and (outcome := self.outcome(state)) is not None:
            # A turn also finishes when a rule ends the game in the middle of it.
            counted = state._replace(turn=max(state.turn, before.turn + 1))
            return counted if self.outcome(counted) == outcome else state
        return self.settled(state, emit)

    def carry_out(
        self, state: State, action: Action, emit: Emit, skip_to: HouseRule[Any] | None = None
    ) -> State:
        """Play one of the game's actions, unless a rule (after ``skip_to``) takes it over."""
        takers = self._instead
        if skip_to is not None:
            later = self.house_rules[self.house_rules.index(skip_to) + 1 :]
            takers = tuple(rule for rule in takers if rule in later)
        for rule in takers:
            taken: State | None = rule.instead(state, action, emit)
            if taken is not None:
                return returned(taken, State, rule, "instead")
        result: State = self.rules._apply(state, action, emit)
        return result

    def settled(self, state: State, emit: Emit) -> State:
        """Let the game put its state right, once no rule is in the middle of a step."""
        if not self.house_rules or (self._interrupt and self.interruption(state)):
            return state
        result: State = self.rules._settle(state, emit)
        return result
