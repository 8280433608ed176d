"""Playing the steps that are due in a state, whether a rule sheet's or a house rule's."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from itertools import islice, repeat
from operator import is_
from typing import TYPE_CHECKING, Any, TypeVar

from ...errors import HouseRuleError, OptionError, Refusal, UnknownNameError, check_int
from ...primitives import Distribution
from .._hooks._chains import INSIDE
from .._model._actions import Action
from .._model._derived_views import holds_piles
from .._model._due import AT_ONCE, BEGIN, BEGINS, END, ENDS, IN_TURN, Entries, Entry
from .._model._lines import USUAL_LINE, YOUR_USUAL_LINE, Line, line
from .._model._state import State, first_still_in, noted
from .._model._view import OpenView
from .._steps._dealing import Deal
from .._steps._moves import Move
from .._steps._turn_step import AUTOMATIC, CHANCE, MOVE
from .._words._messages import Message
from ._bound_steps import BoundStep
from ._step_effects import Scope

if TYPE_CHECKING:
    from ._ruleset import Ruleset

S = TypeVar("S", bound=State)

MOST_IN_A_ROW = 100_000
# In a longer list, an action is quicker judged by its fields than looked for.
_SHORT = 200


class Offer:
    """The steps of one entry, with the moves that house rules put beside them."""

    __slots__ = ("steps", "kind", "is_asked", "is_fixed", "taken_over", "actions", "odds")

    def __init__(self, steps: Sequence[BoundStep]) -> None:
        self.steps, self.kind = steps, steps[0].kind
        if odd := [step for step in steps if step.kind != MOVE and len(steps) > 1]:
            raise odd[0].fault("cannot be part of a choice: | joins moves")
        self.taken_over = [step for step in steps if step.takes_over_start]
        may_be_skipped = self.taken_over or isinstance(steps[0].step, Deal)
        self.is_asked = self.kind != AUTOMATIC and not may_be_skipped
        self.is_fixed = all(step.is_fixed for step in steps)
        # Where nothing depends on the position, these are worked out once.
        self.actions: tuple[Action, ...] | None = None
        self.odds: Distribution[Action] | None = None


class Steps(dict[str, BoundStep]):
    """The steps of a game and its house rules, by the names that a state has for them."""

    def __missing__(self, key: str) -> BoundStep:
        raise UnknownNameError.among("step of the game or its rules:", key, self)


class Offers(dict[tuple[str, ...], Offer]):
    """What the names in an entry stand for. Each is worked out when it first comes up."""

    def __init__(self, steps: Steps) -> None:
        self._steps = steps

    def __missing__(self, keys: tuple[str, ...]) -> Offer:
        if not keys:
            raise OptionError(
                "this state is between two turns, with no step due:"
                " return it from a step or a hook, and the next turn begins"
            )
        own = [self._steps[key] for key in keys]
        beside = [it for it in self._steps.values() if {*it.step._beside} & {*keys}]
        return self.setdefault(keys, Offer([*dict.fromkeys(own + beside)]))


class Agenda:
    """The steps of one ruleset. Each method is about the first that is due in a state."""

    def __init__(self, rules: Ruleset[Any, Any], steps: Mapping[str, BoundStep]) -> None:
        self.rules, self.steps = rules, Steps(steps)
        self.offers = Offers(self.steps)
        self.anytime = [step for step in steps.values() if step.step._anytime]

    def scope(self, state: State, step: BoundStep) -> Scope:
        """Return what the functions beside a step may ask for."""
        if step.step._anytime and not self.is_due(state, step):
            return step.scope(state, self.rules.to_move(state), ())
        entry = state._due[0]
        return step.scope(state, entry.seats[0] if entry.seats else state.seat, entry.values)

    def is_due(self, state: State, step: BoundStep) -> bool:
        """Say whether a step is among those that come next."""
        return (
            bool(state._due and state._due[0].steps)
            and step in self.offers[state._due[0].steps].steps
        )

    # What can be played.

    def odds(self, state: State) -> Distribution[Action] | None:
        """Return the odds, if chance acts next."""
        entry = state._due[0]
        offer = self.offers[entry.steps]
        if offer.kind != CHANCE or offer.odds is not None:
            return offer.odds
        step = offer.steps[0]
        odds = step.odds(
            step.scope(state, entry.seats[0] if entry.seats else state.seat, entry.values)
        )
        offer.odds = odds if offer.is_fixed else None
        return odds

    def choices(self, state: State) -> tuple[Action, ...]:
        """Return what the seat may choose, or name the step that leaves it nothing."""
        actions = self.offers[state._due[0].steps].actions or self.actions(state)
        if not actions and not (self.anytime or self.rules._referee.extra_actions):
            raise self.nothing_to_choose(state)
        return actions

    def actions(self, state: State) -> tuple[Action, ...]:
        """Return what the seat may choose, which may be nothing. It is listed once for a state."""
        entry = state._due[0]
        offer = self.offers[entry.steps]
        key = offer, INSIDE.get()
        found: tuple[Action, ...] | None = offer.actions or state._answers.get(key)
        if found is None:
            found, seat = (), entry.seats[0] if entry.seats else state.seat
            for step in offer.steps:
                found += step.actions(step.scope(state, seat, entry.values))
            found = tuple(dict.fromkeys(found)) if len(offer.steps) > 1 else found
            state._answers[key] = found
            offer.actions = found if offer.is_fixed else None
        return found

    def first_actions(self, state: State) -> Sequence[Action]:
        """Return enough of :meth:`actions` to show, without listing a move's combinations."""
        steps = self.offers[state._due[0].steps].steps
        return [*islice((it for s in steps for it in s.completions(self.scope(state, s))), 9)]

    def is_listed(self, state: State, action: Action) -> bool:
        """Say whether an action is the very object of one that has been listed here."""
        offer = self.offers[state._due[0].steps]
        listed = offer.actions or state._answers.get((offer, INSIDE.get()), ())
        return len(listed) <= _SHORT and any(map(is_, listed, repeat(action)))

    def actions_of(self, state: State, step: BoundStep) -> Collection[Action]:
        """Return the legal actions of one step."""
        return step.actions(self.scope(state, step))

    def nothing_to_choose(self, state: State) -> OptionError:
        """Return the error for a choice that has no legal action, naming any rule to blame."""
        steps = self.offers[state._due[0].steps].steps
        fault = f"is due, but seat {self.rules.to_move(state)} has nothing to choose"
        for step in steps:
            names = dict.fromkeys(
                repr(rule.name)
                for (aspect, _), changers in step._changed.items()
                if aspect == "refusal" or aspect.startswith("choices ")
                for rule, _, _ in changers
            )
            plain = BoundStep(step.step, self.rules, step.rule, {})
            if names and any(plain.completions(self.scope(state, plain))):
                return HouseRuleError(
                    f"{step.title} {fault} under house rule {' and '.join(names)}."
                    " Leave the seat a choice, or offer another move beside this one"
                )
        return steps[0].fault(
            f"{fault}. End the game"
            " there, offer another move with |, or make it due with .if_possible()"
        )

    def extras(self, state: State) -> list[BoundStep]:
        """Return the moves that house rules offer besides, where the game gives a seat a choice."""
        at_once = state._due and state._due[0].way == AT_ONCE
        return [] if at_once else self.anytime

    def judge(
        self, state: State, action: Action, steps: Sequence[BoundStep] | None = None
    ) -> BoundStep | Refusal | None:
        """Return the step that allows an action, or the reason against it if one knows it."""
        steps = self.offers[state._due[0].steps].steps if steps is None else steps
        refusal = None
        for step in steps:
            if step.kind == MOVE and (values := step.values_in(action)) is not None:
                scope = self.scope(state, step)
                verdict = step.why_not(scope, action, values)
                if not verdict:
                    return step
                if isinstance(verdict, Refusal):
                    refusal = refusal or verdict
                elif refusal is None and (words := step.not_an_option(scope, values)):
                    code = "not-legal" if step.rule is None else step.rule.name
                    reason = Message(
                        "not-an-option",
                        "{action} cannot be played now; {advice}",
                        action=str(action),
                        advice=words,
                    )
                    refusal = Refusal(code, reason)
        return refusal

    def read(self, state: State, text: str) -> Action | None:
        """Return the action that some text means among the steps on offer, if it is one."""
        due = self.offers[state._due[0].steps].steps if state._due and state._due[0].steps else ()
        for step in (*due, *self.anytime):
            try:
                found = step.read(text)
            except ValueError:
                continue
            if len(meant := [each for each in found if str(each) == text] or found) == 1:
                return meant[0]
        return None

    # Playing it.

    def play(self, state: S, action: Action, step: BoundStep | None = None) -> S:
        """Carry out a legal action of the step that is due, or of an extra ``step``."""
        if step is not None and not self.is_due(state, step):
            seat = self.rules.to_move(state)
            return self._carried_out(state, state._due, (step,), action, seat, ())
        entry, rest = state._due[0], state._due[1:]
        if entry.way:
            if entry.way == AT_ONCE:
                return self._sealed(state, action)
            if entry.seats and entry.seats[1:] and self._declines(entry, action):
                rest = (entry._replace(seats=entry.seats[1:]), *rest)
        steps, seat = self.offers[entry.steps].steps, entry.seats[0] if entry.seats else state.seat
        return self._carried_out(state, rest, steps, action, seat, entry.values)

    def _declines(self, entry: Entry, action: Action) -> bool:
        return self.steps[entry.steps[-1]].values_in(action) is not None

    def _carried_out(
        self,
        before: S,
        rest: Entries,
        steps: Sequence[BoundStep],
        action: Action,
        seat: int,
        given: Any,
        was_sealed: bool = False,
    ) -> S:
        for step in steps:
            if (args := step.arguments(action, seat)) is not None:
                break
        else:
            raise steps[0].fault(f"is due, and cannot play {action}")
        state = before._with_due(rest)
        if step.step._given:
            args += tuple(step.given(given).values())
        if state._trail is not None and step.has_a_line(was_sealed):
            scope = step.scope(before, seat, given) | dict(
                zip(step.step._parameters, args, strict=True)
            )
            state = noted(state, self._line(before, step, scope, action, was_sealed))
        after: S = step.effect(state, *args)
        if not isinstance(after, State):
            step.checked(after)
        return after

    def _line(
        self, state: State, step: BoundStep, scope: Scope, action: Action, was_sealed: bool
    ) -> Line:
        declared = step.step
        seen_by = step.own(declared._seen_by, scope) if declared._seen_by else None
        if declared._says is not None:
            return line(declared._says, scope, seen_by, declared._others, you=declared._you)
        values = {**scope, "action": _for_players(action), "part": step.written({})}
        if seen_by is None and (was_sealed or (step.fields and self._has_secrets(state, step))):
            seen_by = [scope["seat"]] * (step.kind == MOVE)
        others, yours = declared._others, ""
        if not (others or was_sealed):
            others, yours = "{seat}: {part}.", "You: {part}."
        return line(
            USUAL_LINE, values, seen_by, others, you=YOUR_USUAL_LINE, you_among_others=yours
        )

    def _has_secrets(self, state: State, step: BoundStep) -> bool:
        """Say whether the game keeps anything from a seat, or the rule that owns a step does."""
        rules, rule = self.rules, step.rule
        if rule is not None and (
            rule in rules._referee.having("reveal") or holds_piles(rule.memory(state, None))
        ):
            return True
        is_open = type(rules)._view is getattr(type(rules), "_view_without_secrets", None)
        return not (is_open or isinstance(rules._view(state, None), OpenView))

    def _sealed(self, state: S, action: Action) -> S:
        """Put a choice aside. After the last, carry them all out in seat order."""
        entry, rest = state._due[0], state._due[1:]
        seat, *others = entry.seats or ()
        sealed = tuple(sorted([*entry.sealed, (seat, action)], key=lambda pair: pair[0]))
        values = {"seat": seat, "action": _for_players(action)}
        words, you = "{seat} chooses {action}.", "You choose {action}."
        state = noted(state, line(words, values, seat, "{seat} has chosen.", you=you))
        if others:
            return state._with_due((entry._replace(seats=tuple(others), sealed=sealed), *rest))
        return self._opened(state, entry._replace(sealed=sealed), rest)

    def _opened(self, state: S, entry: Entry, rest: Entries) -> S:
        follow_ups: Entries = ()
        for seat, choice in entry.sealed:
            if choice is None:
                raise OptionError("this depends on a choice that the view hides")
            steps = self.offers[entry.steps].steps
            state = self._carried_out(state, rest, steps, choice, seat, entry.values, True)
            new = len(state._due) - len(rest)
            if new >= 0 and state._due[new:] == rest:
                follow_ups += state._due[:new]
            else:  # the step has changed what was due already
                rest = state._due
        return state._with_due(follow_ups + rest)

    # Between actions.

    def advanced(self, state: S) -> S:
        """Go through all that needs no action: automatic steps, skips, and a change of turn."""
        passed = 0
        while state._due:
            entry = state._due[0]
            if not entry.steps:
                if entry.way == BEGINS and self.rules.outcome(state) is not None:
                    break
                onward: S | None = self._next_turn(state, entry)
            elif entry.seats is not None or entry.way or entry.values or state._course:
                onward = self._with_seats(state, entry)
            elif (offer := self.offers[entry.steps]).is_asked and not entry.if_possible:
                break
            else:
                onward = self._past(state, entry, offer, state.seat)
            if onward is None:
                break
            state, passed = onward, passed + 1
            if passed == MOST_IN_A_ROW:
                raise (HouseRuleError if entry.rule else OptionError)(
                    f"the steps of {self.rules.name} have no end: {passed:,} in a row needed nobody"
                    f" to act, such as {' and '.join(entry.steps) or 'turns'}"
                )
        return state

    def _next_turn(self, state: S, entry: Entry) -> S:
        """Begin a seat's turn. If the game is over, it stays between two turns."""
        seat, turn = state.seat, state.turn
        if entry.way == ENDS:
            seat = entry.seats[0] if entry.seats else (seat + 1) % self.rules.players
            turn += 1
        state = state._with_turn(
            first_still_in(state, seat) if state._course else seat, turn, (END,)
        )
        if self.rules.outcome(state) is not None:
            return state._with_due((BEGIN,))
        begun: S = self.rules._turn(state)  # type: ignore[attr-defined]
        if not isinstance(begun, State):
            raise OptionError(f"_turn of {self.rules.name} must return a state, with steps due")
        return begun

    def _with_seats(self, state: S, entry: Entry) -> S | None:
        """Settle who acts in an entry: not those that are out, nor any with nothing to choose."""
        offer, players, rest = self.offers[entry.steps], self.rules.players, state._due[1:]
        for _, value in entry.values:
            if type(value) not in (int, str) and holds_piles(value):
                raise offer.steps[0].fault(
                    "is given piles, which every seat would see: they are secret"
                )
        only = (state.seat,) if entry.seats is None else entry.seats
        if len(only) == 1 and only[0] < players and not (entry.way or state._course):
            return self._past(state, entry, offer, only[0])
        seats = entry.seats
        if seats is None:
            others = ((state.seat + n) % players for n in range(1, players))
            seats = tuple(others) if entry.way == IN_TURN else (state.seat,)
        seats = tuple(
            check_int(f"a seat for {entry.steps[0]}", seat, 0, players - 1)
            for seat in seats
            if seat not in state.seats_out or (entry.seats is None and offer.kind != MOVE)
        )
        if entry.way == AT_ONCE and offer.kind != MOVE:
            return state._with_due((*(entry._replace(seats=(s,), way="") for s in seats), *rest))
        if entry.way == AT_ONCE and entry.if_possible:
            seats = tuple(seat for seat in seats if self._can_choose(state, entry, offer, seat))
        if not seats:
            return self._opened(state, entry, rest)
        if seats != (entry.seats or (state.seat,)) or (entry.seats is None and entry.way):
            return state._with_due((entry._replace(seats=seats), *rest))
        return None if entry.sealed else self._past(state, entry, offer, seats[0])

    def _past(self, state: S, entry: Entry, offer: Offer, seat: int) -> S | None:
        """Return the state after an entry, if that needs no action."""
        rest, step = state._due[1:], offer.steps[0]
        for each in offer.taken_over:
            taken: Any = each.taken_over("start", state._with_due(rest), seat)
            if taken is not None:
                return taken  # type: ignore[no-any-return]
        if offer.kind == AUTOMATIC:
            after: S = step.effect(state._with_due(rest), *step.unchosen(seat, entry.values))
            return after if isinstance(after, State) else step.checked(after)
        if isinstance(step.step, Deal):
            source = step.given(entry.values)["source"]
            is_empty = step.step._has_run_out(step.holder, state, source)
            return state._with_due(rest) if is_empty else None
        if (
            not entry.if_possible
            or offer.kind != MOVE
            or self._can_choose(state, entry, offer, seat)
        ):
            return None
        later = entry._replace(seats=entry.seats[1:]) if entry.way and entry.seats else None
        return state._with_due((later, *rest) if later else rest)

    def _can_choose(self, state: State, entry: Entry, offer: Offer, seat: int) -> bool:
        if not entry.way and offer.steps[0].is_short and len(offer.steps) == 1:
            return bool(self.actions(state))  # they are about to be listed anyway
        scopes = ((step, step.scope(state, seat, entry.values)) for step in offer.steps)
        return any(any(step.completions(scope)) for step, scope in scopes)


def _for_players(action: Action) -> str:
    return action._for_players() if isinstance(action, Move) else str(action)
