"""The base of a game whose turns are written step by step."""

from __future__ import annotations

import abc
import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import attrs

from ...errors import Refusal
from ...primitives import Distribution
from .._model._actions import Action
from .._model._derived_views import MaskedView
from .._model._due import BEGIN
from .._model._events import Emit
from .._model._state import State
from .._model._view import OpenView, View
from .._rules._judging import not_among
from .._rules._protocols import Encoding
from .._rules._reading import among_steps, every_action
from .._rules._remembering import remembers
from .._rules._ruleset import Ruleset
from .._steps._turn_step import CHANCE, MOVE

S = TypeVar("S", bound=State)
if TYPE_CHECKING:
    import typing_extensions

    from .._encoding._views import ViewNumbers

    V = typing_extensions.TypeVar("V", bound=View, default="OpenView[S] | MaskedView[S]")
else:
    V = TypeVar("V", bound=View)


def _for_any_view(method: Callable[..., Sequence[float]]) -> Callable[..., Sequence[float]]:
    """Let a type checker accept an override that takes only the kind of view that its game has."""
    return method


@attrs.frozen(kw_only=True)
class RuleSheet(Ruleset[S, V]):
    """A ruleset whose author writes the steps of a turn as methods. Start a new game from this.

    Write ``RuleSheet[YourState]``, or add a view's class if the game has one of its own. A subclass
    has :meth:`~Ruleset._initial_state`, :meth:`_turn`, :meth:`~Ruleset._scores`,
    :meth:`~Ruleset._outcome`, and its steps: see :func:`move`, :func:`chance` and
    :func:`automatic`. The legal actions, the odds, the notation and the log come from those.

    Steps that the initial state has due, such as a deal, come before the first turn.

    These mistakes raise an :class:`~boardgames_core.errors.OptionError` that names the step: a
    method whose parameters do not fit its template, a step that returns no state, a move that is
    due while its seat has nothing to choose, piles among the values that a step is given, and
    100,000 steps in a row that need nobody to act.

    >>> import boardgames_core as bg
    >>> @attrs.frozen(kw_only=True)
    ... class Count(bg.State):
    ...     total: int = 0
    >>> @attrs.frozen(kw_only=True)
    ... class ToFive(bg.RuleSheet[Count]):
    ...     name = "to-five"
    ...     def _initial_state(self, first):
    ...         return Count(rules=self, seat=first)
    ...     def _turn(self, state):
    ...         return state.then(self.add)
    ...     @bg.move("add {number}", number=[1, 2])
    ...     def add(self, state, seat, number):
    ...         return attrs.evolve(state, total=state.total + number)
    ...     def _scores(self, state):
    ...         return [int(state.total >= 5 and seat != state.seat) for seat in (0, 1)]
    ...     def _outcome(self, state):
    ...         return self.standings(state, "five") if state.total >= 5 else None
    >>> game = bg.Game(ToFive())
    >>> for text in ("add 2", "add 2", "add 1"):
    ...     game.play(text)
    >>> print(game.outcome)
    Seat 0 wins (five). Scores: 1, 0.
    """

    _set_up_ends_with = (BEGIN,)
    _view_numbers: ViewNumbers | None = attrs.field(init=False, eq=False, repr=False, default=None)

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        # A game's own encoding counts even if it is in a base that is listed after this one.
        later = cls.__mro__[cls.__mro__.index(RuleSheet) + 1 :]
        for name in "encode", "encoding_bounds":
            owners = [base for base in later if name in vars(base) and base is not Encoding]
            if owners and getattr(cls, name) is vars(RuleSheet)[name]:
                setattr(cls, name, vars(owners[0])[name])

    if not TYPE_CHECKING:

        def __class_getitem__(cls, given):
            one = cls is RuleSheet and not isinstance(given, tuple)
            return super().__class_getitem__((given, View) if one else given)

    @abc.abstractmethod
    def _turn(self, state: S) -> S:
        """Begin the turn of ``state.seat``: return the state with its first steps due.

        Once nothing is due, the turn ends and this is asked for the next seat.

        :param state: a position in which the game goes on.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> @attrs.frozen(kw_only=True)
        ... class Variant(Zauberlehrling):
        ...     def _turn(self, state):  # nobody needs to pick the die up
        ...         return state.then(self.die, self.end_turn)
        >>> rules = Variant()
        >>> len(rules.chance(rules.apply(rules.initial_state(), rules.parse_action("red 0"))))
        6
        """

    def all_actions(self) -> Sequence[Action]:
        """Return every action of the game's moves, in a stable order.

        :raises OptionError: if a field has no list of its values, or there are over a million.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> print(*Zauberlehrling().all_actions()[:3], sep=", ")
        roll, pass, gnome 0,0
        """
        return every_action(self, None, MOVE)

    def all_chance_results(self) -> Sequence[Action]:
        """Return every result of the game's chance steps, in a stable order.

        :raises OptionError: as :meth:`all_actions` does.

        >>> from boardgames_core.games.zauberlehrling import Zauberlehrling
        >>> len(Zauberlehrling().all_chance_results())
        9
        """
        return every_action(self, None, CHANCE)

    @_for_any_view
    def encode(self, view: V) -> Sequence[float]:
        """Return a view as numbers, with the viewer first. There are always as many.

        They follow from the annotations and the metadata of the state's fields, and from the parts
        of the initial state. :doc:`/adapters` lists the metadata. Override it to choose the numbers
        yourself.

        .. list-table::
           :header-rows: 1

           * - A field's type
             - Its numbers
           * - ``int``, ``bool``
             - the value as it is, unscaled
           * - an enum, a ``Literal``, a ``Card``
             - one for each value
           * - ``X | None``
             - zeros for ``None``. If a value could give zeros too, a 1 comes before it
           * - ``PerSeat[X]``
             - each seat's value, the viewer's first
           * - ``tuple[X, Y]``, an attrs class, a dataclass, a named tuple
             - each item or field. One with ``eq=False`` is left out
           * - ``tuple[X, ...]``
             - each place, up to the length at the start. If an item could give zeros, the length
               comes first
           * - ``Bag[X]``, ``frozenset[X]``, ``CellSet``
             - a count for each value of ``X``, or for each cell. If ``X`` has no list of values,
               for each kind that is there at the start
           * - ``FrozenMap[K, X]``, ``Layout``
             - an ``X | None`` for each key. The keys are found as a bag's kinds are
           * - ``Piles``
             - for each pile, the viewer's hand first: its size; how many items lie in order; how
               many of each kind are known to be there; 1 over the depth of each item that is known
               to lie in order; and, unless it is face up, which kinds may be hidden in it. The odds
               of those are left out

        After the fields come four numbers for each seat: whose turn it is, who is asked and who is
        out, each with the viewer first, and then which seat the viewer is. The last number grows
        from 0 toward 1 with the turn. A game with a view class of its own has that class's fields
        written instead.

        :param view: what a seat may know of one round.
        :raises OptionError: naming a field that does not say enough of its values, or that holds
            one which it does not declare.

        >>> import boardgames_core as bg
        >>> @attrs.frozen(kw_only=True)
        ... class Purses(bg.State):
        ...     coins: bg.PerSeat[int] = attrs.field(metadata={"bounds": (0, 9)})
        >>> @attrs.frozen(kw_only=True)
        ... class Wait(bg.RuleSheet[Purses]):
        ...     name = "wait"
        ...     def _initial_state(self, first):
        ...         return Purses(rules=self, seat=first, coins=bg.PerSeat([3, 5]))
        ...     def _turn(self, state):
        ...         return state.then(self.wait)
        ...     @bg.move("wait")
        ...     def wait(self, state, seat):
        ...         return state
        ...     def _scores(self, state):
        ...         return state.coins
        ...     def _outcome(self, state):
        ...         return None
        >>> game = bg.Game(Wait())
        >>> game.rules.encode(game.view(1))[:2], game.rules.encoding_bounds[:2]
        ([5.0, 3.0], ((0, 9), (0, 9)))
        """
        return self._numbers_of_views()(view)

    @property
    def encoding_bounds(self) -> Sequence[float] | Sequence[Sequence[float]]:
        """The least and the most of each number of :meth:`encode`, which may be infinite.

        Beside an ``encode`` of your own, set it to one ``(low, high)`` pair, or to a pair for each
        number. Otherwise those numbers are unbounded.
        """
        return self._numbers_of_views().bounds if derives_encoding(self) else (-math.inf, math.inf)

    def _numbers_of_views(self) -> ViewNumbers:
        numbers = self._view_numbers
        if numbers is None:
            from .._encoding._views import ViewNumbers  # few programs need it, or all of the parts

            object.__setattr__(self, "_view_numbers", numbers := ViewNumbers(self))
        return numbers

    def _to_move(self, state: S) -> int:
        seats = state._due[0].seats if state._due and state._due[0].steps else None
        return seats[0] if seats else state.seat

    def _chance(self, state: S) -> Distribution[Action] | None:
        return self._referee.agenda.odds(state)

    @remembers
    def _legal_actions(self, state: S) -> Sequence[Action]:
        return self._referee.agenda.choices(state)

    def _why_not(self, state: S, action: Action) -> Refusal | None:
        agenda = self._referee.agenda
        if agenda.is_listed(state, action):
            return None
        verdict = agenda.judge(state, action)
        if verdict is None:
            choices = agenda.odds(state) or agenda.first_actions(state)
            return None if action in choices else not_among(action, choices)
        return verdict if isinstance(verdict, Refusal) else None

    def _apply(self, state: S, action: Action, emit: Emit) -> S:
        agenda = self._referee.agenda
        return agenda.advanced(agenda.play(state, action))

    def _parse_action(self, text: str) -> Action | None:
        return among_steps(self, None, text)


def derives_encoding(rules: object) -> bool:
    """Say whether a game is a rule sheet that leaves its ``encode`` to the engine."""
    return isinstance(rules, RuleSheet) and type(rules).encode is RuleSheet.encode
