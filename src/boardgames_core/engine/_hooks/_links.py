"""How one rule's answer to a hook of every game is taken, and checked.

Each link is given the rule, its method, the value so far, and the hook's other arguments.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ...drawing import Svg, TextPicture
from ...errors import HouseRuleError, OptionError, Refusal, check_int, quoted
from ...primitives import Distribution
from .._model._actions import Action, Step
from .._model._events import Emit, Event
from .._model._outcome import Outcome
from .._model._state import State, logged
from .._model._teams import Partition, checked_teams
from .._words._messages import Message, for_players

if TYPE_CHECKING:
    from ._chains import Rule

Link: TypeAlias = Callable[..., Any]
Method: TypeAlias = Callable[..., Any]
S = TypeVar("S", bound=State)
T = TypeVar("T")

MOST_PLAYERS = 1000


def wrong(rule: Rule, hook: str, wanted: str, answer: object) -> HouseRuleError:
    """Return the error for an answer that does not fit."""
    who = f"{hook} of house rule {rule.name!r}"
    if answer is None:
        return HouseRuleError(f"{who} returned nothing (None); it must return {wanted}")
    complaint = f"{who} must return {wanted}, not {quoted(answer)}"
    if isinstance(wanted, Message):
        words = Message("rules.wanted", "The game needs {wanted}.", wanted=wanted)
        complaint = for_players(complaint, words)
    return HouseRuleError(complaint)


def returned(answer: T, kind: type, rule: Rule, hook: str) -> T:
    """Pass on a hook's answer, unless it is of the wrong kind."""
    if not isinstance(answer, kind):
        article = "an" if kind.__name__[0] in "AEIOU" else "a"
        raise wrong(rule, hook, f"{article} {kind.__name__}", answer)
    return answer


def as_state(answer: S, rule: Rule, hook: str, given: S) -> S:
    """Pass on a hook's answer, unless it is no state of this game."""
    if type(answer) is type(given):
        return answer
    return returned(answer, given.rules._referee.state_class, rule, hook)


def emit_of(rule: Rule, hook: str, emit: Emit) -> Emit:
    """Return ``emit`` for a rule to use: it names the rule if it is given no event."""
    if not emit:
        return emit

    def checked(event: Event, /) -> None:
        if not isinstance(event, Event):
            raise HouseRuleError(
                f"{hook} of house rule {rule.name!r} must give emit an Event, such as a Note,"
                f" not {quoted(event)}"
            )
        emit(event)

    return checked


def _are_numbers(values: Iterable[Any]) -> bool:
    try:
        return all(type(each) is int or not math.isnan(each) for each in values)
    except TypeError:
        return False


def _by_seat(answer: Any, players: int, rule: Rule, hook: str) -> tuple[Any, ...]:
    listed = isinstance(answer, Iterable) and not isinstance(answer, str | bytes | Mapping | Set)
    numbers = tuple(answer) if listed else ()
    if len(numbers) != players or not _are_numbers(numbers):
        raise wrong(rule, hook, f"one number for each seat, {players} in all", answer)
    return numbers


def _are_actions(values: Iterable[object]) -> bool:
    return all(isinstance(each, Action) for each in values)


def unchecked(rule: Rule, method: Method, value: object, *args: object) -> object:
    return method(value, *args)


def setup(rule: Rule, method: Method, state: State) -> State:
    return as_state(method(state), rule, "setup", state)


def instead(
    rule: Rule, method: Method, taken: State | None, state: State, action: Action, emit: Emit
) -> State | None:
    if taken is not None:
        return taken
    taken = method(state, action, emit_of(rule, "instead", emit))
    return None if taken is None else as_state(taken, rule, "instead", state)


def after(
    rule: Rule, method: Method, state: State, before: State, action: Action, emit: Emit
) -> State:
    answer = method(state, before, action, emit_of(rule, "after", emit))
    return state if answer is state else logged(as_state(answer, rule, "after", state), emit)


def scores(rule: Rule, method: Method, points: tuple[int, ...], state: State) -> tuple[int, ...]:
    return _by_seat(method(points, state), len(points), rule, "scores")


def evaluate(rule: Rule, method: Method, guess: tuple[float, ...], state: State) -> object:
    return _by_seat(method(guess, state), len(guess), rule, "evaluate")


def outcome(rule: Rule, method: Method, end: Outcome | None, state: State) -> object:
    end = method(end, state)
    if end is not None and not _fits(end, state.rules.players):
        raise wrong(rule, "outcome", f"an Outcome for {state.rules.players} seats, or None", end)
    return end


def _fits(end: object, players: int) -> bool:
    return (
        isinstance(end, Outcome)
        and len(end.scores) == len(end.tiebreaks) == players
        and _are_numbers(end.scores)
        and all(seat in range(players) for seat in end.winners)
        and isinstance(end.reason, str)
    )


def interrupt(
    rule: Rule, method: Method, first: tuple[Rule, Step] | None, state: State
) -> tuple[Rule, Step] | None:
    if first is not None or (step := method(state)) is None:
        return first
    players = state.rules.players
    if not (isinstance(step, Step) and step.seat in range(players) and _are_actions(step.choices)):
        wanted = f"a Step of actions for a seat from 0 to {players - 1}, or None"
        raise wrong(rule, "interrupt", wanted, step)
    return rule, step


def chance(rule: Rule, method: Method, odds: Distribution[Action], state: State) -> object:
    answer = method(odds, state)
    if answer is not odds and not (isinstance(answer, Distribution) and _are_actions(answer)):
        raise wrong(rule, "chance", "a Distribution of actions", answer)
    return answer


def extra_actions(
    rule: Rule, method: Method, owners: dict[Action, Rule], state: State
) -> dict[Action, Rule]:
    answer = method(state)
    actions = tuple(answer) if isinstance(answer, Iterable) else (answer,)
    if not isinstance(answer, Iterable) or not _are_actions(actions):
        raise wrong(rule, "extra_actions", "a list of actions, which may be empty", answer)
    for action in actions:
        try:
            owners.setdefault(action, rule)
        except TypeError:
            raise wrong(rule, "extra_actions", "frozen, hashable actions", answer) from None
    return owners


def allowed(rule: Rule, forbid: Method, actions: Sequence[Action], state: State) -> list[Action]:
    return [action for action in actions if not forbid(state, action)]


def first_reason(
    rule: Rule, forbid: Method, refusal: Refusal | None, state: State, action: Action
) -> Refusal | None:
    if refusal is not None or not (reason := forbid(state, action)):
        return refusal
    if not isinstance(reason, str):
        raise wrong(rule, "forbid", "a reason as text, or None", reason)
    return Refusal(rule.name, reason)


def reveal(
    rule: Rule, method: Method, memory: dict[str, Hashable], seat: int | None, state: State
) -> dict[str, Hashable]:
    if rule.name in memory:
        memory[rule.name] = method(memory[rule.name], seat, state)
    return memory


def teams(rule: Rule, method: Method, groups: Partition, players: int) -> Partition:
    try:
        return checked_teams(method(groups), players)
    except OptionError as error:
        words = Message("teams.unfit", "Each player must be in one team, and no team can be empty.")
        complaint = f"teams of house rule {rule.name!r}: {error}"
        raise HouseRuleError(for_players(complaint, words)) from None


def player_counts(rule: Rule, method: Method, counts: tuple[int, ...]) -> tuple[int, ...]:
    answer = method(counts)
    try:
        counts = tuple(sorted({check_int("", n, 1, MOST_PLAYERS) for n in answer}))
    except (TypeError, OptionError):
        counts = ()
    if not counts:
        wanted = f"one or more whole numbers from 1 to {MOST_PLAYERS:,}"
        raise wrong(rule, "player_counts", wanted, answer)
    return counts


def draw_text(rule: Rule, method: Method, text: TextPicture, *args: object) -> TextPicture:
    answer = method(text, *args)
    if not isinstance(answer, str):
        raise wrong(rule, "draw_text", "the text", answer)
    return answer if isinstance(answer, TextPicture) else TextPicture(answer, places=text.places)


def draw_svg(rule: Rule, method: Method, svg: Svg, *args: object) -> Svg:
    answer = method(svg, *args)
    return svg if answer is None else returned(answer, Svg, rule, "draw_svg")
