"""A game in progress."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from random import Random
from types import EllipsisType
from typing import Generic, Never, Protocol, Self, TypeVar, cast

import attrs

from ...errors import HouseRuleError, IllegalActionError, OptionError, Refusal, check_int, quoted
from ...primitives import Distribution
from .._model._actions import Action
from .._model._events import Event, seat_name
from .._model._outcome import Outcome
from .._model._state import State, checked_seat
from .._model._view import View
from .._rules._hooks import GAME_OVER
from .._rules._ruleset import Ruleset
from ._pictures import view_svg, view_text
from ._rounds import one_round
from ._seeds import seed_text, seeded_result

S_co = TypeVar("S_co", bound=State, covariant=True)
V_co = TypeVar("V_co", bound=View, covariant=True)

MOST_ACTIONS = 1_000_000
_LONGEST_NAME = 1000


@attrs.frozen(kw_only=True)
class Turn:
    """All that a bot is given. There is no way from here to the state or the seed."""

    rules: Ruleset[State, View]
    """The ruleset, to look ahead with from ``rules.sample_state(view, rng)``."""
    seat: int
    """The bot's seat."""
    view: View
    """What that seat may know."""
    legal_actions: Sequence[Action]
    """What it may play."""
    rng: Random
    """The bot's own randomness. Using it changes no deal."""


class _AnyRuleset(Protocol[S_co, V_co]):
    """A ruleset, seen covariantly, so that ``Game(Indigo())`` can be passed as any game."""

    def initial_state(self) -> S_co: ...
    def view(self, state: Never, seat: None) -> V_co: ...


class Game(Generic[S_co, V_co]):
    """One game, with its history. It is the library's one mutable object, and not thread-safe.

    :param rules: any :class:`Ruleset`.
    :param seed: decides every result of chance. Without one, 128 random bits do.
    :param names: the players' names, by seat.
    :param manual_chance: stop at each chance step, to enter what happened on a real table.
    :raises OptionError: if one of them cannot be used.
    """

    def __init__(
        self,
        rules: _AnyRuleset[S_co, V_co],
        *,
        seed: int | str | None = None,
        names: Iterable[str] | None = None,
        manual_chance: bool = False,
    ) -> None:
        self._begin(cast("Ruleset[S_co, V_co]", rules), seed, names, manual_chance)
        self._run_chance()

    def _begin(
        self, rules: Ruleset[S_co, V_co], seed: object, names: object, manual_chance: object
    ) -> None:
        self._rules = checked_ruleset(rules)
        self._shares_notation = bool(one_round(rules)[0]._hooks.having("parse_action"))
        self._seed = seed_text(seed)
        self._names = _checked_names(names, rules.players)
        if not isinstance(manual_chance, bool):
            raise OptionError(f"manual_chance must be true or false, not {quoted(manual_chance)}")
        self._manual = manual_chance
        self._revision = 0
        self._actions: list[Action] = []
        # These two have one more item than the actions: how things stood before each, and now.
        self._states = [rules.initial_state()]
        self._chance_counts = [0]
        self._events: list[tuple[Event, ...]] = []

    @property
    def rules(self) -> Ruleset[S_co, V_co]:
        """The ruleset."""
        return self._rules

    @property
    def state(self) -> S_co:
        """The referee's state, secrets included."""
        return self._states[-1]

    @property
    def seed(self) -> str:
        """The seed, as text. Whoever has it can work out every draw."""
        return self._seed

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names, by seat: ``"Seat 0"`` and so on unless they were given."""
        return self._names

    @property
    def manual_chance(self) -> bool:
        """Whether the game stops at each chance step."""
        return self._manual

    @property
    def revision(self) -> int:
        """A number that rises with every :meth:`play` and :meth:`undo`, and is saved."""
        return self._revision

    @property
    def history(self) -> tuple[Action, ...]:
        """Every action so far, chance included. It holds the secrets, and is a fresh copy."""
        return tuple(self._actions)

    @property
    def to_move(self) -> int:
        """The seat that acts next, or that the next roll or draw is for."""
        return self._rules.to_move(self.state)

    @property
    def outcome(self) -> Outcome | None:
        """The result, or ``None`` until the end."""
        return self._rules.outcome(self.state)

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.outcome is not None

    @property
    def chance(self) -> Distribution[Action] | None:
        """The odds of the chance step that a ``manual_chance`` game waits at, or ``None``."""
        return self._rules.chance(self.state)

    def legal_actions(self) -> Sequence[Action]:
        """Return what can be played, in a stable order. It is empty when the game is over."""
        return tuple(self._rules.legal_actions(self.state))

    def why_not(
        self,
        action: Action | str,
        *,
        seat: int | EllipsisType | None = ...,
        revision: int | None = None,
    ) -> Refusal | None:
        """Return the refusal that :meth:`play` would raise, or ``None``."""
        try:
            return self._rules.why_not(self.state, self._admitted(action, seat, revision))
        except IllegalActionError as error:
            return error.refusal

    def play(
        self,
        action: Action | str,
        *,
        seat: int | EllipsisType | None = ...,
        revision: int | None = None,
    ) -> None:
        """Play an action or its notation, and then any chance steps that follow.

        :param seat: refuse unless it is this seat's turn. ``None``, a spectator, never has one.
        :param revision: refuse unless this is the game's :attr:`revision`, as for a double click.
        :raises IllegalActionError: with the reason. The game is then as it was.
        """
        length = len(self._actions)
        try:
            self._push(self._admitted(action, seat, revision))
            self._run_chance()
        except BaseException:
            self._cut(length)
            raise
        self._revision += 1

    def undo(self) -> None:
        """Take back the last action given to :meth:`play`, with the chance that followed it.

        Playing again gives the same chance results: nothing can be rolled anew.

        :raises IllegalActionError: if nothing has been played.
        """
        for index in reversed(range(len(self._actions))):
            if self._was_played(index):
                self._cut(index)
                self._revision += 1
                return
        raise IllegalActionError(Refusal("nothing-to-undo", "there is nothing to undo"))

    def at(self, n: int) -> Game[S_co, V_co]:
        """Return a new game as this one stood after ``history[:n]``.

        Unless chance is manual, that includes the recorded chance that follows.

        :raises OptionError: if ``n`` is negative or past the end.
        """
        n = check_int("the number of actions", n, 0, len(self._actions))
        while n < len(self._actions) and not self._was_played(n):
            n += 1
        game = self.__copy__()
        game._cut(n)
        game._revision = game._plays()
        return game

    def view(self, seat: int | None) -> V_co:
        """Return what a seat may know. ``None`` is a spectator.

        :raises OptionError: if there is no such seat, as do the other methods that take one.
        """
        return self._rules.view(self.state, seat)

    def log(self, seat: int | None) -> tuple[Event, ...]:
        """Return the events so far, as a seat saw them. ``None`` is a spectator."""
        if seat is not None:
            seat = checked_seat(seat, self._rules.players)
        seen = (event.seen_by(seat) for event in self._all_events())
        return tuple(event for event in seen if event is not None)

    def text(self, seat: int | None = None) -> str:
        """Draw a seat's view for a terminal."""
        return view_text(self.view(seat), self._names.__getitem__)

    def svg(self, seat: int | None = None) -> str:
        """Draw a seat's view as SVG."""
        return str(view_svg(self.view(seat), self._names.__getitem__))

    def turn(self, rng: Random | None = None) -> Turn:
        """Return what a bot needs to choose for the seat to move.

        :raises IllegalActionError: if the game is over or waits for chance.
        """
        if self.is_over:
            raise IllegalActionError(GAME_OVER)
        if self._manual and self.chance is not None:
            raise IllegalActionError(Refusal("chance-step", "chance acts next, not a player"))
        return Turn(
            rules=cast("Ruleset[State, View]", self._rules),
            seat=self.to_move,
            view=self.view(self.to_move),
            legal_actions=self.legal_actions(),
            rng=Random() if rng is None else rng,
        )

    def _admitted(self, action: Action | str, seat: object, revision: object) -> Action:
        """Check who plays and when. That comes first, so that no refusal hints at a hand."""
        if seat is not ...:
            if self.is_over:
                raise IllegalActionError(GAME_OVER)
            if seat is not None:
                try:
                    seat = checked_seat(seat, self._rules.players)
                except OptionError as error:
                    raise IllegalActionError(Refusal("no-such-seat", str(error))) from None
            if seat != self.to_move:
                who = "a spectator" if seat is None else f"seat {seat}"
                message = f"it is the turn of seat {self.to_move}, not of {who}"
                raise IllegalActionError(Refusal("not-your-turn", message))
        if revision is not None and (isinstance(revision, bool) or revision != self._revision):
            message = (
                f"this is for revision {quoted(revision)}, and the game is at {self._revision}"
            )
            raise IllegalActionError(Refusal("stale-revision", message))
        return self._rules.parse_action(action) if isinstance(action, str) else action

    def _push(self, action: Action) -> None:
        by_chance = self.chance is not None
        try:
            state = self._rules.apply(self.state, action)
        except IllegalActionError:
            if self._shares_notation and isinstance(action, Action):
                for twin in self.legal_actions():
                    if str(twin) == str(action):
                        _check_notation(self._rules, twin)
            raise
        if self._shares_notation:
            _check_notation(self._rules, action)
        if not isinstance(state, State):
            raise OptionError(f"_apply of {self._rules.name} returned {quoted(state)}, not a state")
        self._states.append(state)
        self._chance_counts.append(self._chance_counts[-1] + by_chance)
        self._actions.append(action)

    def _run_chance(self) -> None:
        limit = len(self._actions) + MOST_ACTIONS
        while not self._manual and (odds := self.chance) is not None:
            if len(self._actions) >= limit:
                raise OptionError(f"chance has acted {MOST_ACTIONS:,} times in a row, with no end")
            result = seeded_result(self._seed, self._chance_counts[-1], odds)
            if not isinstance(result, Action):
                raise OptionError(f"_chance of {self._rules.name} gave {quoted(result)}, no action")
            self._push(result)

    def _cut(self, length: int) -> None:
        del self._actions[length:], self._events[length:]
        del self._states[length + 1 :], self._chance_counts[length + 1 :]

    def _was_played(self, index: int) -> bool:
        """Say whether an action was given to ``play``, and did not come from the seed."""
        return self._manual or self._chance_counts[index + 1] == self._chance_counts[index]

    def _plays(self) -> int:
        return len(self._actions) - (0 if self._manual else self._chance_counts[-1])

    def _all_events(self) -> Iterable[Event]:
        for index in range(len(self._events), len(self._actions)):
            self._events.append(self._rules.events(self._states[index], self._actions[index]))
        return (event for events in self._events for event in events)

    def __copy__(self) -> Self:
        game = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(game, name, value.copy() if isinstance(value, list) else value)
        return game

    def __reduce__(self) -> tuple[object, ...]:
        setup = self._rules, self._seed, self._names, self._manual
        return replayed, (*setup, self._actions, self._revision)

    def __repr__(self) -> str:
        stage = "over" if self.is_over else f"seat {self.to_move} to move"
        return f"<Game of {self._rules.name}: {len(self._actions)} actions, {stage}>"

    def _repr_svg_(self) -> str:
        return self.svg(None)


def checked_ruleset(rules: Ruleset[S_co, V_co]) -> Ruleset[S_co, V_co]:
    """Refuse a name or a class where a ruleset is meant."""
    if not isinstance(rules, Ruleset):
        raise OptionError(
            f"{quoted(rules)} is not a ruleset; call the game's class, or use new_ruleset(name)"
        )
    return rules


def replayed(
    rules: Ruleset[S_co, V_co],
    seed: object,
    names: object,
    manual_chance: object,
    actions: Iterable[Action | str],
    revision: int | None,
) -> Game[S_co, V_co]:
    """Build a game from its history. Recorded chance stands, and the seed decides what follows.

    An :class:`IllegalActionError` has the number and the text of the action in its message.
    """
    game: Game[S_co, V_co] = object.__new__(Game)
    game._begin(rules, seed, names, manual_chance)
    for number, action in enumerate(actions, 1):
        try:
            game._push(game._admitted(action, ..., None))
        except IllegalActionError as error:
            message = f"action {number}, {quoted(action)}, is illegal: {error}"
            raise IllegalActionError(Refusal(error.refusal.code, message)) from None
    game._run_chance()
    game._revision = game._plays() if revision is None else revision
    return game


def _check_notation(rules: Ruleset[S_co, V_co], action: Action) -> None:
    """Refuse an action that a record would turn into another, as when two rules share a word."""
    try:
        read = rules.parse_action(str(action))
    except IllegalActionError:
        read = None
    if read != action:
        names = " and ".join(repr(rule.name) for rule in rules.house_rules)
        raise HouseRuleError(
            f"under {names}, {quoted(action)} is written {quoted(str(action))}, which is read as"
            f" {quoted(read)}; each action needs a notation of its own"
        )


def _checked_names(names: object, players: int) -> tuple[str, ...]:
    if names is None:
        return tuple(map(seat_name, range(players)))
    if isinstance(names, str | Mapping | Set) or not isinstance(names, Iterable):
        raise OptionError(f"names is a list with one name for each seat, not {quoted(names)}")
    found = tuple(names)
    if len(found) != players:
        raise OptionError(f"{players} players need {players} names, not {len(found)}")
    for name in found:
        if not isinstance(name, str) or len(name) > _LONGEST_NAME:
            raise OptionError(
                f"names are text of up to {_LONGEST_NAME:,} characters, not {quoted(name)}"
            )
    return found
