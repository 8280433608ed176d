"""The base of every game's rules."""

from __future__ import annotations

import abc
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import (
    TYPE_CHECKING,
    ClassVar,
    Generic,
    Never,
    Self,
    TypeVar,
    TypeVarTuple,
    cast,
    final,
)

import attrs

from ...errors import (
    BoardGameError,
    HouseRuleError,
    IllegalActionError,
    OptionError,
    Refusal,
    check_int,
    quoted,
)
from ...primitives import Distribution
from .._model._actions import Action
from .._model._events import UNHEARD, Emit, Event
from .._model._outcome import Outcome
from .._model._state import State, checked_seat
from .._model._view import OpenView, View
from ._hooks import Hooks, not_among, not_an_action
from ._house_rule import HouseRule
from ._options import check_options
from ._rule_checks import checked_rules
from ._subclassing import declaration_fault, guard_init

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
T = TypeVar("T")
Ts = TypeVarTuple("Ts")

LONGEST_ACTION = 1000
_MOST_GUESSES = 1000
_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


def tidy(text: str) -> str:
    """Return typed text in lower case, with single spaces and nothing invisible."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower().split())


@attrs.frozen(kw_only=True)
class Ruleset(abc.ABC, Generic[S, V]):
    """The rules of a game: pure functions of an immutable state of type ``S``, with views ``V``.

    Search code calls the public methods, which are final and apply the house rules. A game's
    author writes the plain game in the methods with a leading underscore, in an
    ``@attrs.frozen(kw_only=True)`` subclass whose fields are the game's options.

    :raises OptionError: for an option that is unknown, of the wrong type or out of range.
    :raises HouseRuleError: for a house rule that is written wrongly or does not fit.
    """

    name: ClassVar[str]
    """What the game is registered and saved as. Set it without an annotation."""
    rules_version: ClassVar[int] = 1
    """Raised when a fix changes how a record replays. See :meth:`_earlier_version`."""
    rule_base: ClassVar[type] = HouseRule
    """The class that declares this game's hooks, which its house rules subclass."""

    players: int = 2
    """How many seats there are."""
    # The argument is a field of its own: it may hold names, and mypy does not carry the state's
    # type through a converter.
    _given: Iterable[HouseRule[S] | HouseRule[State] | str] = attrs.field(
        default=(), alias="house_rules", eq=False, repr=False
    )
    house_rules: tuple[HouseRule[S] | HouseRule[State], ...] = attrs.field(init=False, alias="_")
    """The house rules, in the order that they apply. The argument takes registered names too."""
    _hooks: Hooks = attrs.field(init=False, eq=False, repr=False)

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        guard_init(cls, OptionError, lambda rules: rules._compose())

    def _compose(self) -> None:
        if fault := declaration_fault(type(self), "rules_version", "rule_base"):
            raise OptionError(fault)
        check_options(self)
        check_int("players", self.players, 1, 1000)
        house_rules = checked_rules(type(self), self._given)
        object.__setattr__(self, "_given", house_rules)
        object.__setattr__(self, "house_rules", house_rules)
        object.__setattr__(self, "_hooks", Hooks(self, house_rules))
        self._prepare()

    def __reduce__(self) -> tuple[object, ...]:
        fields = attrs.fields(type(self))
        return _rebuilt, (type(self), {f.alias: getattr(self, f.name) for f in fields if f.init})

    def __deepcopy__(self, memo: object) -> Self:
        return self

    # What callers use.

    @final
    def initial_state(self, first: int = 0) -> S:
        """Return the state before anything is dealt. ``first`` starts, unless the game draws.

        :raises OptionError: if there is no such seat.
        """
        state = self._initial_state(check_int("the first seat", first, 0, self.players - 1))
        return cast("S", self._hooks.settled(self._hooks.set_up(state), UNHEARD))

    @final
    def outcome(self, state: S) -> Outcome | None:
        """Return the result, or ``None`` while the game goes on."""
        return self._outcome(state) if self._hooks.plain_ending else self._hooks.outcome(state)

    @final
    def to_move(self, state: S) -> int:
        """Return the seat that acts next. At a chance step it is the seat that rolls or draws."""
        first = None if self._hooks.plain else self._hooks.interruption(state)
        return self._to_move(state) if first is None else first[1].seat

    @final
    def chance(self, state: S) -> Distribution[Action] | None:
        """Return the odds of the next step, or ``None`` if a player chooses or it is over."""
        hooks = self._hooks
        if hooks.plain:
            odds = self._chance(state)
            return odds if odds is None or self._outcome(state) is None else None
        odds = hooks.chance(state)
        return odds if odds is None or hooks.outcome(state) is None else None

    @final
    def legal_actions(self, state: S) -> Sequence[Action]:
        """Return what can be played, in a stable order: the possible results at a chance step."""
        hooks = self._hooks
        if hooks.plain:
            if self._outcome(state) is not None:
                return ()
            odds = self._chance(state)
            return self._legal_actions(state) if odds is None else tuple(odds)
        if hooks.outcome(state) is not None:
            return ()
        odds = hooks.chance(state)
        return hooks.choices(state) if odds is None else tuple(odds)

    @final
    def why_not(self, state: S, action: Action) -> Refusal | None:
        """Return the refusal that :meth:`apply` would raise, or ``None`` if it is legal."""
        verdict = self._hooks.judge(state, action)
        return verdict if isinstance(verdict, Refusal) else None

    @final
    def apply(self, state: S, action: Action) -> S:
        """Return the state after an action.

        :raises IllegalActionError: with the reason, if it is not legal.
        """
        hooks = self._hooks
        if (
            hooks.plain
            and isinstance(action, Action)
            and self._outcome(state) is None
            and self._why_not(state, action) is None
        ):
            state = self._apply(state, action, UNHEARD)
            return self._settle(state, UNHEARD) if hooks.house_rules else state
        return cast("S", hooks.apply(state, action, UNHEARD))

    @final
    def events(self, state: S, action: Action) -> tuple[Event, ...]:
        """Return what happens when an action is played, as the referee sees it.

        :raises IllegalActionError: if it is not legal.
        """
        events: list[Event] = []
        self._hooks.apply(state, action, events.append)
        for event in events:
            if not isinstance(event, Event):
                raise OptionError(f"emit takes an Event, such as a Note, not {quoted(event)}")
        return tuple(events)

    @final
    def scores(self, state: S) -> tuple[int, ...]:
        """Return the points so far, by seat."""
        return self._hooks.scores(state)

    @final
    def standings(self, state: S, reason: str) -> Outcome:
        """Return the outcome if play stopped here, for this ``reason``."""
        return self._hooks.standings(state, reason)

    @final
    def view(self, state: S, seat: int | None) -> V:
        """Return what a seat may know. ``None`` is a spectator.

        :raises OptionError: if there is no such seat.
        """
        if seat is not None:
            seat = checked_seat(seat, self.players)
        memory = self._hooks.revealed(state, seat)
        view, outcome = self._view(state, seat), self.outcome(state)
        for name, value in (
            ("rules", self),
            ("seat", seat),
            ("to_move", self.to_move(state)),
            ("turn", state.turn),
            ("outcome", outcome),
            ("interrupted_by", None if outcome else self._interrupter(state)),
            ("_turn_seat", state.seat),
            ("_memory", tuple(memory.items())),
        ):
            object.__setattr__(view, name, value)
        return view

    def _interrupter(self, state: S) -> str | None:
        first = self._hooks.interruption(state)
        return None if first is None else first[0].name

    @final
    def sample_state(self, view: V, rng: Random) -> S:
        """Return a state that has this view, with whatever the seat cannot know made up.

        :raises HouseRuleError: if a rule's ``guess`` never fits what its ``reveal`` showed.
        """
        guessers = [rule for rule in self._hooks.having("guess") if rule.name in view.memory]
        for _ in range(_MOST_GUESSES):
            memory = dict(view._memory)
            for rule in guessers:
                memory[rule.name] = rule.guess(memory[rule.name], rng)
            state = self._sample_state(view, rng)._replace(
                seat=view._turn_seat, turn=view.turn, _memory=tuple(memory.items())
            )
            # Under house rules a guess can show, as a secret bonus that would have ended the game.
            if not self._hooks.house_rules or self.view(state, view.seat) == view:
                return state
        names = ", ".join(rule.name for rule in guessers or self._hooks.house_rules)
        raise HouseRuleError(f"no sampled state has the view that it came from, under {names}")

    @final
    def parse_action(self, text: str) -> Action:
        """Read an action's notation, in any letter case and spacing.

        :raises IllegalActionError: if the text spells no action of this game.
        """
        if not isinstance(text, str):
            raise IllegalActionError(not_an_action(text))
        problems = []
        if len(text) <= LONGEST_ACTION:
            tidied = tidy(text)
            readers = (rule.parse_action for rule in self._hooks.having("parse_action"))
            for read in (*readers, self._parse_action):
                try:
                    if (action := read(tidied)) is not None:
                        return action
                except IllegalActionError:
                    raise
                except ValueError as error:
                    ours = isinstance(error, BoardGameError)
                    problems.append(str(error) if ours else f"cannot read {quoted(text)}: {error}")
        problems.append(f"cannot read {quoted(text)} as an action of {self.name}")
        raise IllegalActionError(Refusal("unreadable", problems[0]))

    # What a game's own code uses to consult its house rules.

    @final
    def ask(self, hook: Callable[[Never, T, *Ts], T], value: T, *args: *Ts) -> T:
        """Pass ``value`` through every house rule that overrides a hook, and return the result.

        A game calls it with a hook that its ``rule_base`` declares, as in
        ``self.ask(IndigoRule.gem_value, 3, Gem.SAPPHIRE)``.
        """
        return self._hooks.ask(hook, value, args) if hook in self._hooks.names else value

    @final
    def is_hooked(self, *hooks: Callable[..., object]) -> bool:
        """Say whether a house rule overrides any of these hooks, so that a game can skip work."""
        return not self._hooks.names.keys().isdisjoint(hooks)

    # What a game's author writes.

    @abc.abstractmethod
    def _initial_state(self, first: int) -> S:
        """Build the starting state, with ``rules=self`` and ``seat=first``."""

    @abc.abstractmethod
    def _legal_actions(self, state: S) -> Sequence[Action]:
        """List a player's choices. It is not asked at a chance step, or after the end."""

    @abc.abstractmethod
    def _apply(self, state: S, action: Action, emit: Emit) -> S:
        """Carry out an action that is known to be legal, and ``emit`` what happens."""

    @abc.abstractmethod
    def _outcome(self, state: S) -> Outcome | None:
        """Return ``self.standings(state, reason)`` if the game is over, and else ``None``."""

    @abc.abstractmethod
    def _scores(self, state: S) -> Sequence[int]:
        """Count the points so far, by seat."""

    def _parse_action(self, text: str) -> Action | None:
        """Read lower-case text with single spaces. Return ``None`` if it spells no action.

        To give the player a reason instead, raise a ``ValueError``. A :class:`Notation` in the
        class's body writes this method for you.
        """
        return None

    if not TYPE_CHECKING:  # a type checker cannot see that a Notation supplies it
        _parse_action = abc.abstractmethod(_parse_action)

    def _prepare(self) -> None:
        """Check the options and work out tables, once, when the house rules can be asked.

        Keep a table in a field with ``init=False, eq=False, repr=False``.
        """

    def _to_move(self, state: S) -> int:
        """Return the seat that acts next. By default it is ``state.seat``."""
        return state.seat

    def _chance(self, state: S) -> Distribution[Action] | None:
        """Return the odds if chance acts next. By default it never does."""
        return None

    def _why_not(self, state: S, action: Action) -> Refusal | None:
        """Judge any action, chance's too. By default it is looked up among the legal ones.

        Override it to give better reasons, or to judge without listing every action.
        """
        choices = self._chance(state) or self._legal_actions(state)
        return None if action in choices else not_among(action, choices)

    def _standings(self, state: S, reason: str) -> Outcome:
        """Rank the seats. By default most points win: override it to add a tiebreak."""
        return Outcome.ranked(self.scores(state), reason=reason)

    def _view(self, state: S, seat: int | None) -> V:
        """Build a view from what the seat may know. By default it is an :class:`OpenView`."""
        return cast("V", OpenView(position=state._replace(_memory=())))

    def _sample_state(self, view: V, rng: Random) -> S:
        """Build a state for a view. The engine then sets its seat, turn and memory."""
        if not isinstance(view, OpenView):
            raise OptionError(f"{self.name} has a _view of its own, so it needs a _sample_state")
        return cast("S", view.position)

    def _settle(self, state: S, emit: Emit) -> S:
        """Keep the game playable after house rules have acted, as by skipping a stuck seat."""
        return state

    @classmethod
    def _earlier_version(cls, version: int) -> type[Ruleset[S, V]] | None:
        """Return the class that plays an earlier ``rules_version``, so that its records open."""
        return None


def _rebuilt(cls: Callable[..., T], options: dict[str, object]) -> T:
    return cls(**options)
