"""The one way that an action goes, through any house rules and the game."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import takewhile
from operator import eq
from typing import TYPE_CHECKING, Any, TypeVar, cast

import attrs

from ...errors import IllegalActionError, Refusal
from .._hooks import _links
from .._hooks._chains import Rule, call
from .._hooks._subclassing import check_state_names, state_class
from .._model._actions import Action
from .._model._due import AT_ONCE, ChoiceOf
from .._model._events import UNHEARD, Emit, Event
from .._model._state import Course, State, first_still_in, logged
from .._model._trail import LISTENING, Trail
from ._bound_steps import BoundStep
from ._judging import Judge

if TYPE_CHECKING:
    from ._ruleset import Ruleset

S = TypeVar("S", bound=State)

# Among the answers of the `before` that `after` is given for a resumed action: who resumed what.
_RESUMED = "resumed"


class Referee(Judge):
    """Carries out the actions of one ruleset."""

    def __init__(self, rules: Ruleset[Any, Any], house_rules: tuple[Rule, ...], key: str) -> None:
        super().__init__(rules, house_rules, key)
        self.state_class = state_class(type(rules))
        self._carry_out: Callable[[Any, Action, Emit], Any]
        self._carry_out = self._among_rules if house_rules else rules._apply

    def in_play(self, state: State) -> State:
        """Return the state that house rules see."""
        return state

    def set_up(self, first: int, round_number: int = 1, emit: Emit = UNHEARD) -> Any:
        """Return the game's starting state as the rules change it, ready for the first action."""
        state = self.rules._initial_state(first)
        check_state_names(type(self.in_play(state)))
        if last := self.rules._set_up_ends_with:
            state = state._with_due(state._due + last)
        if round_number > 1:
            state = state._replace(_course=Course(state.seats_out, round_number))
        state = state._replace(_trail=LISTENING) if emit else state
        if self.setup is not None:
            state = self._in_list_order(self.setup.ask(state))
        state = self._settled(state, UNHEARD) if self.house_rules else self.agenda.advanced(state)
        return logged(state, emit)._replace(_trail=None) if emit else state

    def _in_list_order(self, state: S) -> S:
        """Let the steps that rules have made due come in the order of the list of rules."""
        names = [rule.name for rule in self.house_rules]
        first = sorted(
            takewhile(lambda it: it.rule, state._due), key=lambda it: names.index(it.rule)
        )
        return state._with_due((*first, *state._due[len(first) :])) if first else state

    def refusal(self, state: State, action: Action) -> Refusal | None:
        """Return why an action cannot be played, or ``None``."""
        if type(action) is ChoiceOf:
            try:
                state, action = self.asking(state, action.seat), action.action
            except IllegalActionError as error:
                return error.refusal
        verdict = self.judge(state, action)
        return verdict if isinstance(verdict, Refusal) else None

    def step(self, before: S, action: Action, emit: Emit) -> S:
        """Return the state after an action, or raise the reason why it cannot be played."""
        if type(action) is ChoiceOf:
            before, action = self.asking(before, action.seat), action.action
        verdict = self.judge(before, action)
        if verdict is None:
            carry_out: Callable[[S, Action, Emit], S] = self._carry_out
            return carry_out(before, action, emit)
        if isinstance(verdict, Refusal):
            raise IllegalActionError(verdict)
        return self._among_rules(before, action, emit, verdict)

    def step_listed(self, before: S, action: Action) -> S:
        """Do a step with an action that the caller has just found among the legal ones."""
        if self.rules_own_actions:  # it is judged all the same, to find its owner
            return self.step(before, action, UNHEARD)
        played: S = self._carry_out(before, action, UNHEARD)
        return played

    def step_in_hook(self, before: S, action: Action) -> S:
        """Do a step for a hook. If its answer becomes the next state, keep the events for that."""
        if not self.is_inside("play", "instead", "after"):
            return self.step(before, action, UNHEARD)
        events: list[Event] = []
        state = self.told(self._followed_up(before, events.append), action, events.append)
        return state._replace(_trail=Trail(tuple(events), applied=True))

    def told(self, before: S, action: Action, emit: Emit) -> S:
        """Do a step, and emit all that it leads to. A resumed action is not held back again."""
        rule, resumed = before._answers.get(_RESUMED, (None, None))
        before = before._replace(_trail=LISTENING)
        if rule is not None and action == resumed:
            state = self.resume(rule, before, action, emit)
        else:
            state = self.step(before, action, emit)
        if isinstance(state, State):  # or else the ledger names the fault
            state = logged(state, emit)._replace(_trail=None)
        return state

    def resume(self, rule: Rule, before: S, action: Action, emit: Emit | None) -> S:
        """Play one of the game's actions, unless a rule later than ``rule`` takes it over."""
        events: list[Event] = []
        if emit is None:  # a step has none, so the events stay on the trail
            emit = UNHEARD if before._trail is None else events.append
        before, taken = self._followed_up(before, emit), None
        if self.instead is not None:
            later = self.house_rules[self.house_rules.index(rule) + 1 :]
            methods = tuple(each for each in self.instead.methods if each[0] in later)
            with self.inside("instead"):
                taken = self.instead.fold(methods, None, (before, action, emit))
        played: S = self.rules._apply(before, action, emit) if taken is None else taken
        trail = played._trail or LISTENING
        is_held = taken is not None and _holds_back(taken, before)
        if self.after and self.rules._hooks_version > 1 and not (is_held or _is_followed(played)):
            before = before._replace(_trail=None)
            before._answers[_RESUMED] = rule, action
            trail = attrs.evolve(trail, resumed=(before, action))
        elif not events:
            return played
        return played._replace(_trail=attrs.evolve(trail, events=(*events, *trail.events)))

    def _among_rules(
        self, before: S, action: Action, emit: Emit, owner: Rule | BoundStep | None = None
    ) -> S:
        """Play a legal action with the hooks before and after it."""
        if owner is None and self.instead is None and not before._due:
            played, is_due = self.rules._apply(before, action, emit), True
        else:
            played, is_due = self._played_by_rules(before, action, emit, owner)
        state: S = played if played._trail is None else self._followed_up(played, emit)
        if is_due and self.after is not None:
            for asked, chosen in self._each_choice(before, action):
                state = self.after.ask(state, (asked, chosen, emit))
        if state._due and not self.interruption(state):
            state = self.agenda.advanced(state)
        end = self.rules.outcome(state)
        if end is None:
            return self._settled(state, emit)
        if owner is None and self.rules._outcome(played) is not None:
            return state
        # It is a rule that has ended the game, so the game has not counted the turn as finished.
        counted = state._replace(turn=max(state.turn, before.turn + 1))
        return counted if self.rules.outcome(counted) == end else state

    def _each_choice(self, before: S, action: Action) -> Sequence[tuple[S, Action]]:
        """Return what an action carries out. Each sealed choice counts as if it were the last."""
        if not (before._due and before._due[0].sealed) or self.interruption(before):
            return ((before, action),)
        entry, *rest = before._due
        choices, found = sorted([*entry.sealed, (self.to_move(before), action)]), []
        for seat, choice in choices:
            others = tuple(pair for pair in choices if pair[0] != seat)
            found.append(
                (before._with_due((entry._replace(seats=(seat,), sealed=others), *rest)), choice)
            )
        return cast("list[tuple[S, Action]]", found)

    def _played_by_rules(
        self, before: S, action: Action, emit: Emit, owner: Rule | BoundStep | None
    ) -> tuple[S, bool]:
        """Return what an action leads to, and whether ``after`` is to be asked about it."""
        # A choice that is made at once stays sealed until the last, so no hook is told of it.
        entry = before._due[0] if before._due else None
        seals = entry is not None and entry.way == AT_ONCE and not self.interruption(before)
        stays_sealed = seals and len(self.waiting(before)) > 1
        if owner is not None:
            played = self._played_by_owner(before, action, emit, owner)
            return played, not (stays_sealed or (played._trail and played._trail.resumed))
        taken = (
            self.instead.ask(None, (before, action, emit)) if self.instead and not seals else None
        )
        if taken is None:
            return self.rules._apply(before, action, emit), not stays_sealed
        is_held = self.rules._hooks_version > 1 and _holds_back(taken, before)
        return taken, not (is_held or _is_followed(taken))

    def _played_by_owner(self, before: S, action: Action, emit: Emit, owner: Rule | BoundStep) -> S:
        with self.inside("play"):
            if isinstance(owner, BoundStep):
                played = self.agenda.play(before, action, owner)
                return played if self.interruption(played) else self.agenda.advanced(played)
            answer = call(owner, "play", before, action, _links.emit_of(owner, "play", emit))
        return _links.as_state(cast("S", answer), owner, "play", before)

    def _followed_up(self, state: S, emit: Emit) -> S:
        """Follow a state's trail up: the events are logged, and ``after`` is asked."""
        trail, state = state._trail, logged(state, emit)
        if trail is not None and trail.resumed is not None and self.after is not None:
            state = self.after.ask(state, (*trail.resumed, emit))
        return state

    def _settled(self, state: S, emit: Emit) -> S:
        """Let the game put right what rules have done, once none is in the middle of a step."""
        if self.interrupt is not None and self.interruption(state):
            return state
        state = self.agenda.advanced(state) if state._due else state
        if state._due and state._due[0].rule:
            return state
        if state._course and not state._due and state.seat in state.seats_out:
            state = state.with_seat(first_still_in(state, state.seat))
        state = self.rules._settle(state, emit)
        return self.agenda.advanced(state) if state._due else state


def _is_followed(state: State) -> bool:
    """Say whether ``after`` has been asked about how a hook came by a state, or is about to be."""
    return state._trail is not None and (state._trail.applied or state._trail.resumed is not None)


def _holds_back(taken: State, before: State) -> bool:
    """Say whether ``instead`` has changed nothing but what rules remember and have due."""
    games_own = ([entry for entry in it._due if not entry.rule] for it in (taken, before))
    return eq(*games_own) and taken._replace(_memory=before._memory, _due=before._due) == before
