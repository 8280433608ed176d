"""Choosing a move one field at a time."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from ...errors import IllegalActionError, Refusal, quoted
from ...primitives import Bag
from .._model._actions import Action
from .._model._events import type_name
from .._model._spelling import word
from .._model._state import State
from .._model._view import View
from .._words._messages import Message
from ._bound_steps import BoundStep
from ._places import places_of_value
from ._step_effects import Scope

if TYPE_CHECKING:
    from ._ruleset import Ruleset


class Draft:
    """A move that is chosen field by field, so that its combinations are never listed.

    Get one from :meth:`Game.drafts`. While :attr:`action` is ``None``, pass one of :attr:`values`
    to :meth:`choose`. Each value leads to a legal action. Like the legal actions, a draft can give
    a hand away, so it is for the seat that chooses. As text, it is the notation so far, with a
    question mark for each field that is still open.
    """

    def __init__(
        self,
        _rules: Ruleset[Any, Any],
        _step: BoundStep | None,
        _scope: Scope,
        _action: Action | None = None,
        _done: int = 0,
    ) -> None:
        self._rules, self._step, self._scope, self._done = _rules, _step, _scope, _done
        if _step is not None and _done == len(_step.stages):
            _action = next(_step.completions(_scope, _done), None)
        self._action = _action

    @property
    def name(self) -> str:
        """The name of the move's step, or for any other action its type in JSON."""
        return self._step.step._name if self._step else type_name(type(self._action))

    @property
    def action(self) -> Action | None:
        """The action to play, once every field is chosen."""
        return self._action

    @property
    def field(self) -> str | None:
        """The field that is chosen next, if any is left."""
        return self._step.stages[self._done] if self._step and not self._action else None

    @property
    def values(self) -> tuple[Hashable, ...]:
        """What that field may be. For a :class:`Part`, they are the items to take some of."""
        if self._step is None or self.field is None:
            return ()
        now = self._step.values_now(self.field, self._scope)
        return tuple(now if self.sizes else (it for it in now if self._with(it)._is_open()))

    @property
    def places(self) -> Mapping[Hashable, tuple[str, ...]]:
        """The places of the seat's picture that choose each of :attr:`values`. See :func:`move`."""
        return self._places_of(self.values)

    @property
    def sizes(self) -> tuple[int, ...]:
        """For a :class:`Part`, how many items may be taken. For another field it is empty."""
        if (
            self._step is None
            or self.field is None
            or not (part := self._step.parts.get(self.field))
        ):
            return ()
        return tuple(part._sizes_of(Bag(self._step.values_now(self.field, self._scope))))

    def choose(self, value: Hashable | Iterable[Hashable]) -> Draft:
        """Return the draft with the next field chosen.

        :param value: one of :attr:`values`, or for a :class:`Part` a list of some.
        :raises IllegalActionError: with the reason, if no legal action has that value.

        >>> import attrs
        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Code(bg.HouseRule[bg.State]):
        ...     name = "code"
        ...     @bg.move("code {low} {high}", low=range(999), high=range(999), anytime=True,
        ...              choices={"high": lambda low: range(low, low + 2)})
        ...     def code(self, state: bg.State, seat: int, low: int, high: int) -> bg.State:
        ...         return state
        >>> draft = bg.new_game("indigo", house_rules=[Code()]).drafts()[-1].choose(7)
        >>> draft.field, draft.values, str(draft.choose(8).action)
        ('high', (7, 8), 'code 7 8')
        """
        step, field = self._step, self.field
        refusal = None
        with contextlib.suppress(TypeError):  # a value that cannot be hashed is no choice
            if step is not None and field is not None:
                value = Bag([*value]) if self.sizes and isinstance(value, Iterable) else value
                if step.is_option(field, self._scope, value):
                    if (draft := self._with(value))._is_open():
                        return draft
                    refusal = draft._refusal()
        words = Message("move-complete", "the move is complete")
        if field:
            words = Message(
                "field-cannot-be",
                "{field} cannot be {value} now",
                field=Message(field),
                value=quoted(word(value)),
            )
        raise IllegalActionError(refusal or Refusal("not-legal", words))

    def _places_of(self, values: Iterable[Hashable]) -> dict[Hashable, tuple[str, ...]]:
        step, field = self._step, self.field
        if step is None or field is None or field not in step.step._places:
            return dict.fromkeys(values, ())
        return {it: places_of_value(step, self._view, self._chosen, field, it) for it in values}

    @functools.cached_property
    def _view(self) -> View:
        view: View = self._rules.view(self._scope["state"], self._scope["seat"])
        return view

    @property
    def _chosen(self) -> dict[str, Hashable]:
        stages = self._step.stages[: self._done] if self._step else ()
        return {name: self._scope[name] for name in stages}

    def _with(self, value: object) -> Draft:
        assert self._step is not None
        scope = self._step.with_field(self._scope, self._step.stages[self._done], value)
        return Draft(self._rules, self._step, scope, None, self._done + 1)

    def _completions(self) -> Iterator[Action]:
        assert self._step is not None
        return self._step.completions(self._scope, self._done)

    def _is_open(self) -> bool:
        """Say whether some legal action begins so. A house rule may forbid any."""
        return any(actions_from(self))

    def _refusal(self) -> Refusal | None:
        """Return the first reason that is given against a move which no legal action begins."""
        step = self._step
        assert step is not None
        if refusal := step.refusal(self._scope, self._done):
            return refusal
        if self._action is not None:
            return self._rules.why_not(self._scope["state"], self._action)
        further = map(self._with, step.options(step.stages[self._done], self._scope))
        return next(filter(None, map(Draft._refusal, further)), None)

    def __str__(self) -> str:
        if self._step is None or self._action is not None:
            return str(self._action)
        return self._step.written(self._chosen)

    def __repr__(self) -> str:
        return f"<Draft of {self.name}: {self._action or f'{self.field} is next'}>"


def actions_from(draft: Draft) -> Iterator[Action]:
    """Return the legal actions that begin with a draft's fields so far, one at a time."""
    if draft._step is None:
        return iter([draft._action] if draft._action else [])
    if draft._rules._referee.forbid is None:
        return draft._completions()
    state = draft._scope["state"]
    return (it for it in draft._completions() if draft._rules.why_not(state, it) is None)


def first_actions(rules: Ruleset[Any, Any], state: State) -> Sequence[Action]:
    """Return enough of a seat's legal actions to show, without listing a move's combinations."""
    if not rules._referee.agenda.steps:
        return rules.legal_actions(state)
    return [*islice((it for draft in drafts_in(rules, state) for it in actions_from(draft)), 9)]


def drafts_in(rules: Ruleset[Any, Any], state: State) -> tuple[Draft, ...]:
    """Return a draft of each move with fields, and a complete one of every other legal action."""
    current = rules._referee.in_play(state)
    drafts = every_draft(rules if current is state else current.rules, current)
    return tuple(filter(Draft._is_open, drafts))


def every_draft(rules: Ruleset[Any, Any], state: State) -> tuple[Draft, ...]:
    """Return those, and a draft of each move on offer that cannot be played, to ask it why."""
    referee, agenda = rules._referee, rules._referee.agenda
    if referee.due(state) is not None:
        return ()
    if referee.interruption(state):
        return tuple(Draft(rules, None, {}, action) for action in rules.legal_actions(state))
    own = state._due and state._due[0].rule
    steps = [*agenda.offers[state._due[0].steps].steps] if state._due else []
    steps += [] if own else [step for step in agenda.extras(state) if step not in steps]
    others = [*(() if state._due else rules._legal_actions(state))]
    others += [] if own else referee.hooks_extras(state)
    by_field = []
    for step in steps:
        if step.step._class is None:
            by_field.append(Draft(rules, step, agenda.scope(state, step)))
        else:
            others += agenda.actions_of(state, step)
    whole = (it for it in dict.fromkeys(others) if rules.why_not(state, it) is None)
    return *(Draft(rules, None, {}, it) for it in whole), *by_field
