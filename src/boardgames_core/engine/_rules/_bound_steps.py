"""A step as one ruleset plays it: what it offers in a position, as house rules leave that."""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from typing import Any

from ...errors import HouseRuleError, Refusal, quoted
from ...primitives import Bag, Distribution
from .._hooks._chains import INSIDE, Rule
from .._model._actions import Action
from .._model._spelling import word
from .._steps._turn_step import TurnStep
from .._words._messages import Message
from ._step_effects import WHOLE, Scope, asked
from ._step_fields import StepFields, as_bag, distinct

_FEW = 1000
_MOST_STARTS, _MOST_ENDINGS = 500, 500


class Endings(dict[Hashable, Action]):
    """A move's actions that differ in the last field alone, by its value.

    :param types: those of the declared values. Another, such as the solver's, is not kept.
    """

    def __init__(
        self, step: TurnStep[Any, Any], start: tuple[Hashable, ...], types: Collection[type]
    ) -> None:
        self._step, self._start, self._types = step, start, types

    def __missing__(self, value: Hashable) -> Action:
        action = self._step._action((*self._start, value))
        if type(value) in self._types and len(self) < _MOST_ENDINGS:
            self[value] = action
        return action


class BoundStep(StepFields):
    """Lists and judges the actions of one step, or gives their odds."""

    def values_now(self, field: str, scope: Scope) -> Collection[Any]:
        """Return what a field may be, after the fields before it. For a part, it is the pool."""
        chosen = tuple(map(scope.__getitem__, self.stages[: self.stages.index(field)]))
        answers, key = scope["state"]._answers, (self, field, scope["seat"], chosen, INSIDE.get())
        if key not in answers:
            answers[key] = self._values_after(field, scope, chosen)
        found: Collection[Any] = answers[key]
        return found

    def _values_after(self, field: str, scope: Scope, chosen: tuple[object, ...]) -> Any:
        if asks := self.step._choices.get(field):
            values = self.own(asks, scope)
            if not hasattr(values, "__iter__"):
                raise self.fault(f"has choices that return {quoted(values)}, and no list")
        else:
            values = self.every_action() if field == WHOLE else self._every_value(field)
        is_part = field in self.parts
        if self.is_changed and (f"choices {field}", False) in self._changed:
            usual = as_bag(values) if is_part else tuple(values)
            args = scope["state"], scope["seat"], *chosen
            values = self._through(f"choices {field}", usual, args, Iterable, "the choices")
        found: Any = as_bag(values) if is_part else distinct(values)
        declared = self._checked_values.get(field, found) if asks else found
        if not (found <= declared if is_part else found.keys() <= declared.keys()):
            odd = next((it for it in found if it not in declared), found)
            raise self.fault(f"offers {field}={quoted(odd)}, which {field}=... beside it lacks")
        return found

    @functools.cached_property
    def _checked_values(self) -> Mapping[str, Any]:
        """What the choices must stay within. A house rule may bring in pieces of its own."""
        return {} if self.rules.house_rules or self.step._class else self._all_values

    def options(self, field: str, scope: Scope) -> Iterable[Any]:
        """Give each value of a field, before the reasons for a refusal are asked."""
        values = self.values_now(field, scope)
        return self.parts[field]._every(as_bag(values)) if field in self.parts else values

    def is_option(self, field: str, scope: Scope, value: Any) -> bool:
        """Say whether :meth:`options` has a value, without going through a bag's parts."""
        part, values = self.parts.get(field), self.values_now(field, scope)
        if part and isinstance(values, Bag):
            return (
                isinstance(value, Bag) and value <= values and len(value) in part._sizes_of(values)
            )
        return value in values

    def with_field(self, scope: Scope, field: str, value: Any) -> Scope:
        """Return the scope with one more field chosen."""
        if field == WHOLE:
            return {**scope, WHOLE: value, **{name: getattr(value, name) for name in self.fields}}
        return {**scope, field: value}

    @functools.cached_property
    def _reasons(self) -> list[list[Any]]:
        """For each number of stages done, the reasons that can be asked from then on."""
        by_stage: list[list[Any]] = [[] for _ in range(len(self.stages) + 1)]
        for asks in self.step._why_not:
            needed = [self.fields.index(name) + 1 for name in asks.names if name in self.fields]
            last = (
                len(self.stages) if ("refusal", False) in self._changed else max(needed, default=0)
            )
            by_stage[min(last, len(self.stages))].append(asks)
        return by_stage

    @functools.cached_property
    def _is_refusable(self) -> list[bool]:
        """For each number of stages done, whether :meth:`refusal` has anything to ask."""
        *earlier, last = map(bool, self._reasons)
        return [*earlier, last or ("refusal", False) in self._changed]

    def refusal(self, scope: Scope, done: int) -> Refusal | None:
        """Return why the move cannot be played, now that so many fields are chosen."""
        reason, owner = None, self.rule
        for asks in self._reasons[done]:
            if reason := self.own(asks, scope):
                break
        if done == len(self.stages) and ("refusal", False) in self._changed:
            args = scope["state"], *map(scope.__getitem__, self.step._parameters)
            for rule, method, ticket in self._changed["refusal", False]:
                usual = reason or None
                if (reason := asked(rule, method, ticket, usual, (usual, *args))) != usual:
                    owner = rule
        return self._as_refusal(reason, owner) if reason else None

    def _as_refusal(self, reason: object, owner: Rule | None) -> Refusal:
        if isinstance(reason, Refusal):
            return reason
        if not isinstance(reason, str):
            raise self.fault(f"is refused with {quoted(reason)}: give the reason as text")
        return Refusal("not-legal" if owner is None else owner.name, reason)

    def explained(self, scope: Scope, values: Mapping[str, Any]) -> Refusal | None:
        """Return the author's reason why some values are not on offer, if they ever can be.

        :param values: those of the first fields. They must include all that ``explain`` names.
        """
        if not self.step._explain or ({*self.fields} - {*values}) & {*self.step._explain.names}:
            return None
        if not all(
            values[name] <= every if name in self.parts else values[name] in every
            for name, every in self._all_values.items()
            if name in values
        ):
            return None
        reason = self.own(self.step._explain, {**scope, **values})
        return self._as_refusal(reason, self.rule) if reason else None

    @functools.cached_property
    def is_short(self) -> bool:
        """Whether listing all its legal actions takes little longer than finding one."""
        known = not self.parts and len(self._all_values) == len(self.fields)
        few = known and math.prod(map(len, self._all_values.values())) <= _FEW
        return self.lists_its_actions or (few and not self.step._why_not)

    def actions(self, scope: Scope) -> tuple[Action, ...]:
        """Return its legal actions."""
        if self.lists_its_actions:
            return tuple(self._values_after(WHOLE, scope, ()))
        return tuple(self.completions(scope))

    def completions(self, scope: Scope, done: int = 0) -> Iterator[Action]:
        """Give each legal action that begins with the fields chosen so far."""
        left = len(self.stages) - done
        if self._is_refusable[done] and self.refusal(scope, done) is not None:
            return iter(())
        if not left:
            chosen = tuple(map(scope.__getitem__, self.fields))
            return iter([scope[WHOLE] if WHOLE in scope else self.step._action(chosen)])
        field = self.stages[done]
        values = iter(self.options(field, scope))
        if left > 1:
            scopes = ({**scope, field: value} for value in values)
            return itertools.chain.from_iterable(self.completions(it, done + 1) for it in scopes)
        if self._is_refusable[-1]:
            values = (
                it for it in values if not self.refusal(self.with_field(scope, field, it), done + 1)
            )
        if field == WHOLE:
            return values
        endings = self._endings(tuple(map(scope.__getitem__, self.fields[:-1])))
        return map(endings.__getitem__, values)

    @functools.cached_property
    def _known_endings(self) -> dict[tuple[object, ...], Endings]:
        return {}

    def _endings(self, start: tuple[Hashable, ...]) -> Endings:
        key = (*start, *map(type, start))
        if (found := self._known_endings.get(key)) is None:
            types = {*map(type, self._all_values.get(self.fields[-1], ()))}
            found = Endings(self.step, start, types)
            if len(self._known_endings) < _MOST_STARTS:
                self._known_endings[key] = found
        return found

    def why_not(self, scope: Scope, action: Action, values: Mapping[str, Any]) -> Refusal | bool:
        """Return the author's reason against an action, or else whether it is not on offer."""
        for done, field in enumerate(self.stages):
            if refusal := self.refusal(scope, done):
                return refusal
            value = action if field == WHOLE else values[field]
            if not self.is_option(field, scope, value):
                return self.explained(scope, values) or True
            scope = self.with_field(scope, field, value)
        return self.refusal(scope, len(self.stages)) or False

    def not_an_option(self, scope: Scope, values: Mapping[str, Any]) -> str | None:
        """Name the first field of a move that has a value which is not on offer."""
        for done, field in enumerate(self.stages if self.step._class is None else ()):
            if not self.is_option(field, scope, values[field]):
                now, part = self.values_now(field, scope), self.parts.get(field)
                if part and isinstance(now, Bag):
                    if not (sizes := [*part._sizes_of(now)[:9]]):
                        return Message("choose-more", "choose more of {items}", items=word(now))
                    return Message(
                        "choose-some",
                        "choose {sizes: or } of {items}",
                        sizes=sizes,
                        items=word(now),
                    )
                scopes = ((it, self.with_field(scope, field, it)) for it in now)
                fine = (word(it) for it, each in scopes if any(self.completions(each, done + 1)))
                shown = [*itertools.islice(fine, 9)]
                if not shown:
                    return None
                few = shown[:8] + ["..."] * (len(shown) > 8)
                return Message(
                    "field-can-be", "{field} can be {choices:, }", field=Message(field), choices=few
                )
            scope = self.with_field(scope, field, values[field])
        return None

    def odds(self, scope: Scope) -> Distribution[Action]:
        """Return the odds of its actions."""
        asks = self.step._odds
        odds = self.own(asks, scope) if asks else self._usual_odds
        odds = odds if type(odds) is Distribution else self._as_odds(odds)
        if self.is_changed and ("odds", False) in self._changed:
            odds = self._through("odds", odds, (scope["state"],), Distribution, "a Distribution")
            if self.step._class is not None and not all(isinstance(it, Action) for it in odds):
                names = " or ".join(repr(it[0].name) for it in self._changed["odds", False])
                raise HouseRuleError(
                    f"house rule {names} must give {self.step._name} odds of whole actions, as"
                    f" odds.map({self.step._class.__name__}) does, not {quoted(odds)}"
                )
        if self.step._class is not None:
            return odds
        if len(self.fields) == 1:
            return odds._renamed(self.step._action_of)
        return odds.map(self.step._action)

    @functools.cached_property
    def _usual_odds(self) -> Distribution[Any]:
        if self.step._class is not None and not self.step._values:
            return Distribution.uniform(self.every_action())
        each = [self._as_odds(self._listed_values[n] or self._every_value(n)) for n in self.fields]
        joint = Distribution(
            {
                tuple(value for value, _ in pairs): math.prod(weight for _, weight in pairs)
                for pairs in itertools.product(*(odds.weights.items() for odds in each))
            }
        )
        if self.step._class is not None:
            return joint.map(self.step._action)
        return each[0] if len(each) == 1 else joint
