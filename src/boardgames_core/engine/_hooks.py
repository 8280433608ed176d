"""A ruleset's house rules, composed once, and the steps of a game under them."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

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
Ts = TypeVarTuple("Ts")
Rule = HouseRule[Any]
Rules = tuple[Rule, ...]

GAME_OVER = Refusal("game-over", "the game is over")

_STEERING = "forbid", "chance", "extra_actions", "interrupt", "instead", "after", "outcome"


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


def returned(value: T, kind: type, rule: Rule, hook: str) -> T:
    """Pass on a hook's answer, unless it is of the wrong kind."""
    if not isinstance(value, kind):
        raise HouseRuleError(
            f"{hook} of house rule {rule.name!r} must return a {kind.__name__}, not {quoted(value)}"
        )
    return value


class _Asking(threading.local):
    """The hooks that this thread is in the middle of."""

    def __init__(self) -> None:
        self.hooks: set[str] = set()


class Hooks:
    """Which rules override which hook.

    ``plain`` is true when no rule changes the course of play through a base hook. The ruleset
    then calls the game's own methods directly, which is faster and gives the same answers.
    """

    def __init__(self, rules: Ruleset[Any, Any], house_rules: Rules) -> None:
        self.rules = rules
        self.house_rules = house_rules
        self.methods: dict[object, tuple[Callable[..., Any], ...]] = {}
        self._by_name: dict[str, Rules] = {}
        for rule in house_rules:
            for name, hook in overridden_hooks(type(rules), type(rule)).items():
                self.methods[hook] = (*self.methods.get(hook, ()), getattr(rule, name))
                self._by_name[name] = (*self.having(name), rule)
        self.plain = self._by_name.keys().isdisjoint(_STEERING)
        self._asking = _Asking()

    def having(self, hook: str) -> tuple[Any, ...]:
        """Return the rules that override a hook, in order."""
        return self._by_name.get(hook, ())

    def _ask(self, hook: str, fold: Callable[[Rules, T, *Ts], T], value: T, *args: *Ts) -> T:
        """Pass a value through the rules that have a hook, unless that hook is what is asking.

        So ``forbid`` can look ahead, and ``scores`` can ask whether the game is over.
        Callers check first that some rule has the hook, since this call is dear.
        """
        if hook in (asking := self._asking.hooks):
            return value
        asking.add(hook)
        try:
            return fold(self._by_name[hook], value, *args)
        finally:
            asking.remove(hook)

    def scores(self, state: State) -> tuple[int, ...]:
        scores = tuple(self.rules._scores(state))
        return self._ask("scores", _scores, scores, state) if "scores" in self._by_name else scores

    def outcome(self, state: State) -> Outcome | None:
        end = self.rules._outcome(state)
        return self._ask("outcome", _outcome, end, state) if "outcome" in self._by_name else end

    def interruption(self, state: State) -> tuple[Rule, Step] | None:
        if "interrupt" not in self._by_name:
            return None
        return self._ask("interrupt", _interruption, None, state)

    def changed_odds(self, odds: Distribution[Action], state: State) -> Distribution[Action]:
        return self._ask("chance", _chance, odds, state) if "chance" in self._by_name else odds

    def chance(self, state: State) -> Distribution[Action] | None:
        """Return the odds of the next step of a game that is not over."""
        if first := self.interruption(state):
            choices = first[1].choices
            return choices if isinstance(choices, Distribution) else None
        odds = self.rules._chance(state)
        return None if odds is None else self.changed_odds(odds, state)

    def choices(self, state: State) -> Sequence[Action]:
        """Return the legal actions at a player's step."""
        offered = self._offered(state)
        if "forbid" not in self._by_name:
            return offered
        return self._ask("forbid", _allowed, offered, state) or offered

    def _offered(self, state: State) -> Sequence[Action]:
        if first := self.interruption(state):
            return tuple(first[1].choices)
        actions = self.rules._legal_actions(state)
        if extra := self._extra(state):
            kinds = set(map(type, extra))
            listed = [action for action in actions if type(action) in kinds]
            return (*actions, *(each for each in extra if each not in listed))
        return actions

    def _extra(self, state: State) -> dict[Action, Rule]:
        if "extra_actions" not in self._by_name:
            return {}
        return self._ask("extra_actions", _extra_actions, {}, state)

    def judge(self, state: State, action: Action) -> Refusal | Rule | None:
        """Return why an action is refused, or else the rule that owns it, if one does."""
        if self.outcome(state) is not None:
            return GAME_OVER
        if not isinstance(action, Action):
            return not_an_action(action)
        owner: Rule | None
        if first := self.interruption(state):
            owner, choices = first[0], first[1].choices
            if action not in choices:
                return not_among(action, choices)
            if isinstance(choices, Distribution):
                return owner
        elif (own_odds := self.rules._chance(state)) is not None:
            odds = self.changed_odds(own_odds, state)
            if action not in odds:
                return self.rules._why_not(state, action) or not_among(action, odds)
            return None if action in own_odds else self._author(action)
        else:
            extra = self._extra(state)
            owner = extra.get(action) if extra else None
            if owner is None and (refusal := self.rules._why_not(state, action)):
                if (author := self._author(action)) is None:
                    return refusal
                return Refusal(
                    author.name, f"the house rule {author.name} does not offer {action} now"
                )
        if "forbid" not in self._by_name:
            return owner
        refusal = self._ask("forbid", _first_reason, None, state, action)
        return owner if refusal is None or action in self.choices(state) else refusal

    def _author(self, action: Action) -> Rule | None:
        """Return the rule that reads and plays an action, of which the game knows nothing."""
        readers: Rules = self.having("parse_action")
        for rule in readers:
            with contextlib.suppress(ValueError):
                if rule in self.having("play") and rule.parse_action(str(action)) == action:
                    return rule
        return None

    def apply(self, before: State, action: Action, emit: Emit) -> State:
        owner = self.judge(before, action)
        if isinstance(owner, Refusal):
            raise IllegalActionError(owner)
        if owner is None:
            state = self.carry_out(before, action, emit)
        else:
            state = returned(owner.play(before, action, emit), State, owner, "play")
        for rule in self.having("after"):
            state = returned(rule.after(state, before, action, emit), State, rule, "after")
        if not self.plain and (outcome := self.outcome(state)) is not None:
            # A turn also finishes when a rule ends the game in the middle of it.
            counted = state._replace(turn=max(state.turn, before.turn + 1))
            return counted if self.outcome(counted) == outcome else state
        return self.settled(state, emit)

    def carry_out(
        self, state: State, action: Action, emit: Emit, skip_to: Rule | None = None
    ) -> State:
        """Play one of the game's actions, unless a rule (after ``skip_to``) takes it over."""
        takers = self.having("instead")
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
        if not self.house_rules or self.interruption(state):
            return state
        result: State = self.rules._settle(state, emit)
        return result


def _scores(rules: Rules, scores: tuple[int, ...], state: State) -> tuple[int, ...]:
    for rule in rules:
        scores = tuple(returned(rule.scores(scores, state), Sequence, rule, "scores"))
    return scores


def _outcome(rules: Rules, outcome: Outcome | None, state: State) -> Outcome | None:
    for rule in rules:
        outcome = rule.outcome(outcome, state)
        if outcome is not None:
            returned(outcome, Outcome, rule, "outcome")
    return outcome


def _interruption(rules: Rules, _: object, state: State) -> tuple[Rule, Step] | None:
    for rule in rules:
        step = rule.interrupt(state)
        if step is not None:
            if returned(step, Step, rule, "interrupt").seat not in range(state.rules.players):
                raise HouseRuleError(f"{rule.name!r} interrupts for seat {quoted(step.seat)}")
            return rule, step
    return None


def _chance(rules: Rules, odds: Distribution[Action], state: State) -> Distribution[Action]:
    for rule in rules:
        odds = returned(rule.chance(odds, state), Distribution, rule, "chance")
    return odds


def _extra_actions(rules: Rules, owners: dict[Action, Rule], state: State) -> dict[Action, Rule]:
    for rule in rules:
        for action in rule.extra_actions(state):
            owners.setdefault(action, rule)
    return owners


def _allowed(rules: Rules, actions: Sequence[Action], state: State) -> Sequence[Action]:
    for rule in rules:
        forbid = rule.forbid
        actions = [action for action in actions if not forbid(state, action)]
    return actions


def _first_reason(rules: Rules, _: object, state: State, action: Action) -> Refusal | None:
    for rule in rules:
        if reason := rule.forbid(state, action):
            return Refusal(rule.name, returned(reason, str, rule, "forbid"))
    return None
