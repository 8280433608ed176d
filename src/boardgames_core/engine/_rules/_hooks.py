"""A ruleset's house rules, composed once, and the steps of a game under them."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar, TypeVarTuple

from ...errors import IllegalActionError, Refusal, quoted
from ...primitives import Distribution
from .._model._actions import Action, Step
from .._model._events import Emit
from .._model._outcome import Outcome
from .._model._state import State
from . import _folds
from ._folds import Rule, Rules, returned
from ._rule_checks import overridden_hooks

if TYPE_CHECKING:
    from ._ruleset import Ruleset

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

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


class _Asking(threading.local):
    """The hooks that this thread is in the middle of."""

    def __init__(self) -> None:
        self.hooks: set[str] = set()
        # A state whose final scores are being counted, and why the game ends there.
        self.ending: tuple[State, str] | None = None


class Hooks:
    """Which rules override which hook.

    ``plain`` is true when no rule changes the course of play through a base hook. The ruleset
    then calls the game's own methods directly, which is faster and gives the same answers.
    """

    def __init__(self, rules: Ruleset[Any, Any], house_rules: Rules) -> None:
        self.rules = rules
        self.house_rules = house_rules
        self.names: dict[object, str] = {}  # of the hooks that some rule overrides
        self._by_name: dict[str, Rules] = {}
        for rule in house_rules:
            for name, hook in overridden_hooks(type(rules), type(rule)).items():
                self.names[hook] = name
                self._by_name[name] = (*self.having(name), rule)
        self.plain = self._by_name.keys().isdisjoint(_STEERING)
        self.plain_ending = self._by_name.keys().isdisjoint(("outcome", "scores"))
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

    def ask(self, hook: Callable[..., Any], value: T, args: tuple[object, ...]) -> T:
        """Pass a value through a hook that a game declares and some rule has."""
        name = self.names[hook]
        return self._ask(name, _folds.game_hook, value, name, hook, args)

    def set_up(self, state: State) -> State:
        return self._ask("setup", _folds.setup, state) if "setup" in self._by_name else state

    def revealed(self, state: State, seat: int | None) -> dict[str, Hashable]:
        memory = dict(state._memory)
        if "reveal" not in self._by_name:
            return memory
        return self._ask("reveal", _folds.revealed, memory, seat, state)

    def scores(self, state: State) -> tuple[int, ...]:
        scores = tuple(self.rules._scores(state))
        if "scores" not in self._by_name:
            return scores
        # Inside `scores`, an end that turns on the changed points could not be seen.
        from_outside = "outcome" in self._by_name and not self._asking.hooks
        if from_outside and self._asking.ending is None and (end := self.outcome(state)):
            return self._ending(state, end.reason, self.scores)
        return self._ask("scores", _folds.scores, scores, state)

    def standings(self, state: State, reason: str) -> Outcome:
        if "scores" not in self._by_name:
            return self.rules._standings(state, reason)
        return self._ending(state, reason, lambda state: self.rules._standings(state, reason))

    def _ending(self, state: State, reason: str, count: Callable[[State], T]) -> T:
        """Count with the game over as ``scores`` sees it, so that a final bonus is included."""
        asking = self._asking
        outer, asking.ending = asking.ending, (state, reason)
        try:
            return count(state)
        finally:
            asking.ending = outer

    def outcome(self, state: State) -> Outcome | None:
        if "scores" in self._by_name:
            ending = self._asking.ending
            if ending is not None and ending[0] is state and "scores" in self._asking.hooks:
                return self.rules._standings(*ending)
        end = self.rules._outcome(state)
        if "outcome" not in self._by_name:
            return end
        return self._ask("outcome", _folds.outcome, end, state)

    def interruption(self, state: State) -> tuple[Rule, Step] | None:
        if "interrupt" not in self._by_name:
            return None
        return self._ask("interrupt", _folds.interruption, None, state)

    def changed_odds(self, odds: Distribution[Action], state: State) -> Distribution[Action]:
        return (
            self._ask("chance", _folds.chance, odds, state) if "chance" in self._by_name else odds
        )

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
        return self._ask("forbid", _folds.allowed, offered, state) or offered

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
        return self._ask("extra_actions", _folds.extra_actions, {}, state)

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
        refusal = self._ask("forbid", _folds.first_reason, None, state, action)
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
        if "after" in self._by_name:
            state = self._ask("after", _folds.after, state, before, action, emit)
        if not self.plain and (outcome := self.outcome(state)) is not None:
            # A turn also finishes when a rule ends the game in the middle of it.
            counted = state._replace(turn=max(state.turn, before.turn + 1))
            return counted if self.outcome(counted) == outcome else state
        return self.settled(state, emit)

    def carry_out(
        self, state: State, action: Action, emit: Emit, skip_to: Rule | None = None
    ) -> State:
        """Play one of the game's actions, unless a rule (after ``skip_to``) takes it over."""
        takers, taken = self.having("instead"), None
        if skip_to is not None:
            later = self.house_rules[self.house_rules.index(skip_to) + 1 :]
            takers = tuple(rule for rule in takers if rule in later)
            taken = _folds.instead(takers, None, state, action, emit)
        elif takers:
            taken = self._ask("instead", _folds.instead, None, state, action, emit)
        result: State = self.rules._apply(state, action, emit) if taken is None else taken
        return result

    def settled(self, state: State, emit: Emit) -> State:
        """Let the game put its state right, once no rule is in the middle of a step."""
        if not self.house_rules or self.interruption(state):
            return state
        result: State = self.rules._settle(state, emit)
        return result
