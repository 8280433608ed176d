"""The base of every game's state."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Self, SupportsIndex, TypeAlias, TypeVar

import attrs

from ...errors import OptionError, UnknownNameError, check_int, quoted
from ._copiers import replace_for, replacer_for
from ._due import BEGIN, BEGINS, END, ENDS, Due, Entries, without
from ._events import Emit, Event
from ._lines import line
from ._trail import LISTENING, Trail
from ._whole import Whole, assembled, contents

if TYPE_CHECKING:
    from .._rules._ruleset import Ruleset
    from ._view import View

S = TypeVar("S", bound="State")
Memory: TypeAlias = tuple[tuple[str, Hashable], ...]


def checked_seat(seat: object, players: int) -> int:
    """Refuse a seat that a table of so many players lacks."""
    return check_int("a seat", seat, 0, players - 1)


def any_ruleset(rules: object) -> Any:
    """Let a type checker accept any game's ruleset, although ``Ruleset`` is invariant."""
    return rules


class Course(NamedTuple):
    """What most games never change: who is out, and which round of a match this is."""

    out: frozenset[int] = frozenset()
    round: int = 1


@attrs.frozen(kw_only=True)
class State(Whole):
    """A position as the referee knows it. It is immutable, hashable and holds no future.

    A game's own state is an ``@attrs.frozen(kw_only=True)`` subclass, with a field for each
    thing that can change in play. Hashing a state that holds a list or another mutable value
    raises a ``TypeError`` that names the field.

    :param rules: the ruleset that it belongs to.
    :param seat: whose turn it is.
    :param turn: how many turns are finished.

    >>> from boardgames_core import new_ruleset
    >>> state = new_ruleset("indigo").initial_state(first=1)
    >>> state.seat, state.turn
    (1, 0)
    """

    rules: Ruleset[State, View] = attrs.field(eq=False, repr=False, converter=any_ruleset)
    """The ruleset that it belongs to. It takes no part in equality."""
    seat: int = 0
    """Whose turn it is, interruptions aside."""
    turn: int = 0
    """How many turns are finished. Set-up is none."""
    _memory: Memory = attrs.field(default=(), alias="_memory")
    _due: Entries = attrs.field(default=(), alias="_due", repr=False)
    _course: Course | None = attrs.field(default=None, alias="_course", repr=False)
    _trail: Trail | None = attrs.field(default=None, alias="_trail", eq=False, repr=False)
    # What is known about this very state, such as its outcome. No copy or pickle has any of it.
    _answers: dict[object, Any] = attrs.field(factory=dict, init=False, eq=False, repr=False)

    if TYPE_CHECKING:  # each class gets its own, from _add_copiers

        def _with_due(self, due: Entries, /) -> Self: ...
        def _with_turn(self, seat: int, turn: int, due: Entries, /) -> Self: ...

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if not _has_own_replace(cls):
            type.__setattr__(cls, "_replace", State._replace)  # it compiles the class's own

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        if (plain_hash := vars(cls).get("__hash__")) is not None:
            type.__setattr__(cls, "__hash__", _naming_the_field(plain_hash))
        _add_copiers(cls)

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        twin = assembled(type(self), contents(self) | {"_answers": {}})
        return Whole.__reduce_ex__(twin, protocol)

    @property
    def seats_out(self) -> frozenset[int]:
        """The seats that are out of the game. See :meth:`with_seat_out`."""
        return self._course.out if self._course else frozenset()

    @property
    def round_number(self) -> int:
        """Which round of a match this is, from 1. In ``_initial_state`` it is not set yet."""
        return self._course.round if self._course else 1

    @property
    def due(self) -> tuple[str, ...]:
        """The names of the steps that are due, in order. A house rule's start with its own."""
        return tuple(name for entry in self._due for name in entry.steps)

    def then(self, *steps: Due) -> Self:
        """Return the state with some steps due, in this order, ahead of whatever was due already.

        In a rule sheet, the turn ends when nothing is due. In any other game, a house rule's steps
        come before the game goes on.

        :param steps: steps of the game or of its house rules. ``a | b`` is a choice between two
            moves, and :class:`Due` has the other ways to ask.
        :raises OptionError: for anything that is no step.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> rules = Zauberlehrling()
        >>> print(*rules.legal_actions(rules.initial_state().then(rules.roll_again | rules.stop)))
        roll pass
        """
        due = self._due
        try:
            for step in steps[::-1]:
                due = step._entries + due
        except AttributeError:
            raise OptionError(
                f"then takes steps, and {quoted(step)} is none: declare it with @move, @chance or"
                " @automatic, and pass it without calling it"
            ) from None
        return self._with_due(due)

    def is_due(self, step: Due) -> bool:
        """Return whether a step comes next, alone or in a choice.

        :param step: a step, or several joined with ``|`` for any of them.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> Zauberlehrling().initial_state().is_due(Zauberlehrling.general_magic)
        True
        """
        return bool(self._due) and not {*self._due[0].steps}.isdisjoint(step._entries[0].steps)

    def skipping(self, step: Due) -> Self:
        """Return the state in which a step is due no more, as when an answer blocks it.

        :param step: a step, or several joined with ``|``. It is struck from each choice too. With
            :meth:`~Due.given` or :meth:`~Due.by`, it is skipped only for those values or seats.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> rules = Zauberlehrling()
        >>> state = rules.initial_state().then(rules.roll_again | rules.stop)
        >>> print(*rules.legal_actions(state.skipping(rules.stop)))
        roll
        """
        due = self._due
        for gone in dict.fromkeys(step._entries):
            due = tuple(left for entry in due if (left := without(entry, gone, self.seat)))
        return self._replace(_due=due)

    def with_rest_of_turn(self, *steps: Due) -> Self:
        """Return a rule sheet's state in which these steps are all that is left of the turn.

        With none, the turn ends. What house rules have due of their own steps still comes first.

        :param steps: as for :meth:`then`.
        :raises OptionError: for anything that is no step, or if the game is no :class:`RuleSheet`.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> Zauberlehrling().initial_state().with_rest_of_turn(Zauberlehrling.roll).due
        ('roll',)
        """
        if not self._due or self._due[-1].steps:
            raise OptionError("with_rest_of_turn is for the turn of a rule sheet")
        end = self._due[-1] if self._due[-1].way == ENDS else END
        rest = self._with_due((end,)).then(*steps)._due
        return self._replace(_due=(*(entry for entry in self._due if entry.rule), *rest))

    def say(
        self,
        words: str | Event | Callable[..., Event],
        /,
        *args: object,
        you: str = "",
        seen_by: int | Iterable[int] | None = None,
        others: str = "",
        **values: object,
    ) -> Self:
        """Return the state with a line for the log, from inside a step or a hook.

        The line is written if that state is the one that play goes on from. It costs almost nothing
        when nobody reads the log, as in a search. ``_initial_state`` is too early: make an
        automatic step due there.

        :param words: the line, such as ``"{seat} pays {other:seat} {amount}."``. The value called
            ``seat``, and any with ``:seat``, is shown as a player's name. Or else a
            :class:`Message`, an :class:`Event`, or an event's class.
        :param args: the arguments for an event's class.
        :param you: the same line for the player who is ``seat``, such as ``"You pay {amount}."``.
        :param seen_by: the seats that see the line. By default everyone does.
        :param others: the line that the rest then see, if any.
        :param values: a value for each name in braces.
        :raises OptionError: if a name has no value, or ``you`` has one that the line lacks, once
            the log is read.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Wink(bg.HouseRule[bg.State]):
        ...     name = "wink"
        ...     def after(
        ...         self, state: bg.State, before: bg.State, action: bg.Action, emit: bg.Emit
        ...     ) -> bg.State:
        ...         return state.say("{seat} winks at {to:seat}.", seat=0, to=2, seen_by=(0, 2))
        >>> game = bg.new_game("indigo", players=3, house_rules=[Wink()])
        >>> print(game.log(2)[-1], game.log(1)[-1])
        Seat 0 winks at Seat 2. Seat 2 draws a tile.
        """
        if self._trail is None:
            return self
        if isinstance(words, str):
            return noted(self, line(words, values, seen_by, others, you=you))
        return noted(self, words if isinstance(words, Event) else words(*args, **values))

    def with_next_seat(self, seat: int) -> Self:
        """Return a rule sheet's state in which a seat has the next turn, once this one is over.

        :param seat: who is next, such as the winner of a trick, or the same seat again.
        :raises OptionError: if there is no such seat, or the game is no :class:`RuleSheet`.

        >>> from boardgames_core import new_game
        >>> new_game("zauberlehrling", seed=1).state.with_next_seat(0).turn
        0
        """
        last = self._due[-1].way if self._due else ""
        if last == BEGINS:
            return self.with_seat(seat)
        if last != ENDS:
            raise OptionError("with_next_seat is for the turn of a rule sheet; use with_seat")
        end = END._replace(seats=(checked_seat(seat, self.rules.players),))
        return self._replace(_due=(*self._due[:-1], end))

    def with_seat_out(self, seat: int) -> Self:
        """Return the state in which a seat is out of the game.

        It is skipped from then on, and cannot resign. It wins only through a partner who is still
        in. When one team is left, that team wins, with the reason ``"last-left"``.

        :param seat: who is out.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_ruleset
        >>> state = new_ruleset("indigo").initial_state().with_seat_out(0)
        >>> print(state.rules.outcome(state))
        Seat 1 wins (last left). Scores: 0, 0.
        """
        out = self.seats_out | {checked_seat(seat, self.rules.players)}
        return self._replace(_course=Course(out, self.round_number))

    def with_seat(self, seat: int) -> Self:
        """Return the state with this seat to play next.

        In a rule sheet, the rest of the turn is dropped and that seat's begins. Any other game
        that keeps more about a turn, such as its phase, overrides this to reset it.

        :param seat: who plays next.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_ruleset
        >>> new_ruleset("indigo").initial_state().with_seat(1).seat
        1
        """
        due = self._due
        if due and due[-1].way == ENDS:
            due = (*(entry for entry in due if entry.rule), BEGIN)
        return self._replace(seat=checked_seat(seat, self.rules.players), _due=due)

    def with_turn_ended(self, next_seat: int | None = None) -> Self:
        """Return the state with the turn counted as finished, and the next one begun.

        :param next_seat: who plays next. By default it is the seat after this one.
        :raises OptionError: if there is no such seat.

        >>> from boardgames_core import new_ruleset
        >>> state = new_ruleset("indigo").initial_state().with_turn_ended()
        >>> state.seat, state.turn
        (1, 1)
        """
        seat = (self.seat + 1) % self.rules.players if next_seat is None else next_seat
        seat = first_still_in(self, seat) if self._course else seat
        return self.with_seat(seat)._replace(turn=self.turn + 1)

    def _replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed, for a state's own ``with_…`` methods.

        It is several times as fast as :func:`attrs.evolve`, and runs no converter or validator.
        A field with ``init=False`` that is worked out from the others is worked out again.

        :param changes: the new values, by the fields' real names, leading underscore included.
        :raises TypeError: for a field that the state lacks.

        >>> from boardgames_core import new_ruleset
        >>> new_ruleset("indigo").initial_state()._replace(turn=5).turn
        5
        """
        copy: Self = _replaced(self, changes)
        return copy

    @classmethod
    def _replacer(cls, *names: str) -> Callable[..., Self]:
        """Return a function ``(state, *values)`` that does :meth:`_replace` for just these fields.

        It takes about half the time, which matters for the steps that every turn goes through.

        :param names: the fields, in the order that the function takes their values.
        :raises UnknownNameError: for a field that the class lacks.

        >>> from boardgames_core import new_ruleset
        >>> state = new_ruleset("indigo").initial_state()
        >>> passed = type(state)._replacer("seat", "turn")
        >>> passed(state, 1, 5).turn
        5
        """
        known = attrs.fields_dict(cls)
        for name in names:
            if name not in known:
                raise UnknownNameError.among(f"field of {cls.__name__}", name, known)
        return replacer_for(cls, names, own_replace=_has_own_replace(cls))


def _add_copiers(cls: type[State]) -> None:
    type.__setattr__(cls, "_with_due", cls._replacer("_due"))
    type.__setattr__(cls, "_with_turn", cls._replacer("seat", "turn", "_due"))


def first_still_in(state: State, seat: int) -> int:
    """Return a seat, or if it is out the next that is not."""
    players, out = state.rules.players, state.seats_out
    seats = ((seat + n) % players for n in range(players))
    return next((each for each in seats if each not in out), seat) if seat in out else seat


def noted(state: S, event: Event) -> S:
    """Return the state with one more event on its trail, if anyone reads the log."""
    if (trail := state._trail) is None:
        return state
    return state._replace(_trail=attrs.evolve(trail, events=(*trail.events, event)))


def logged(state: S, emit: Emit) -> S:
    """Write the events of a state's trail to the log, and return it with a trail that is empty."""
    for event in state._trail.events if state._trail else ():
        emit(event)
    trail = LISTENING if emit else None
    return state if state._trail is trail else state._replace(_trail=trail)


def _has_own_replace(cls: type) -> bool:
    """Say whether a state's author has written a ``_replace``, in this class or in a base."""
    found = (vars(each).get("_replace", State._replace) for each in cls.__mro__)
    return any(each is not State._replace and not hasattr(each, "compiled") for each in found)


def _replaced(state: State, changes: Mapping[str, object]) -> Any:
    cls = type(state)
    if unknown := changes.keys() - attrs.fields_dict(cls).keys():
        raise TypeError(f"{cls.__name__} has no field {min(unknown)!r} to replace")
    replace = vars(cls).get("_compiled_replace")
    if replace is None:
        replace = replace_for(cls, _replaced)
        replace.__doc__ = State._replace.__doc__
        vars(replace)["compiled"] = True
        type.__setattr__(cls, "_compiled_replace", replace)
        if cls is not State and not _has_own_replace(cls):
            type.__setattr__(cls, "_replace", replace)
    return replace(state, **changes)


_add_copiers(State)


class _UnhashableError(OptionError, TypeError):
    """A state holds a value that can change."""


def _naming_the_field(plain_hash: Callable[[State], int]) -> Callable[[State], int]:
    def __hash__(self: State) -> int:
        try:
            return plain_hash(self)
        except TypeError:
            for field in attrs.fields(type(self)):
                if field.eq and not is_hashable(value := getattr(self, field.name)):
                    raise _UnhashableError(
                        f"{type(self).__name__}.{field.name} is unhashable: it holds"
                        f" {quoted(value)}; use a tuple, a frozenset or a frozen attrs class"
                    ) from None
            raise

    return __hash__


def is_hashable(value: object) -> bool:
    """Say whether a value, and all that it holds, can be hashed."""
    try:
        hash(value)
    except TypeError:
        return False
    return True


def memories(state: State) -> Mapping[str, Hashable]:
    """Return what each house rule remembers in a state, secrets included, by the rule's name.

    A rule that remembers nothing yet is left out. For what one seat may know of it, use
    :attr:`View.memory`.

    :param state: any state. In a match, the memory is that of the round in play.

    >>> from boardgames_core import TurnLimit, new_ruleset
    >>> memories(TurnLimit().remember(new_ruleset("indigo").initial_state(), 3))
    {'turn-limit': 3}
    """
    return dict(state.rules._referee.in_play(state)._memory)
