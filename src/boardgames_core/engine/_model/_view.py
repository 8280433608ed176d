"""What a seat may know."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

from .._words._messages import Names, seat_name
from ._actions import Action
from ._copiers import filler_for
from ._due import AT_ONCE, BEGIN, Entries, Entry
from ._outcome import Outcome, named_outcome
from ._state import Course, Memory, State, any_ruleset
from ._whole import Whole

if TYPE_CHECKING:
    from .._rules._ruleset import Ruleset

S_co = TypeVar("S_co", bound=State, covariant=True)
V = TypeVar("V", bound="View")


@attrs.frozen(kw_only=True)
class View(Whole):
    """What one seat may know of a state. ``str`` draws it, and so does a notebook.

    A game's own view is an ``@attrs.frozen(kw_only=True)`` subclass. The engine fills in the
    fields below, on a copy, so the game passes only its own.

    >>> from boardgames_core import new_game
    >>> view = new_game("indigo", seed=7).view(1)
    >>> view.seat, view.to_move, view.turn
    (1, 0, 0)
    """

    rules: Ruleset[State, View] = attrs.field(
        default=None, eq=False, repr=False, converter=any_ruleset
    )
    """The ruleset, which holds no secret."""
    seat: int | None = None
    """The seat that is looking, or ``None`` for a spectator."""
    to_move: int = 0
    """The seat that acts next."""
    turn: int = 0
    """How many turns are finished."""
    outcome: Outcome | None = None
    """The result, once the game is over."""
    interrupted_by: str | None = None
    """The name of the house rule whose own step comes next, if one does."""
    _turn_seat: int = attrs.field(default=0, alias="_turn_seat")
    _memory: Memory = attrs.field(default=(), alias="_memory")
    _due: Entries = attrs.field(default=(), alias="_due", repr=False)
    _course: Course | None = attrs.field(default=None, alias="_course", repr=False)
    _seat_names: Names = attrs.field(default=seat_name, alias="_seat_names", eq=False, repr=False)

    @property
    def memory(self) -> Mapping[str, Hashable]:
        """What each house rule reveals of its memory, by the rule's name."""
        return dict(self._memory)

    @property
    def waiting(self) -> tuple[int, ...]:
        """The seats that may move now. There are several only while they choose at once."""
        return waiting_in(self)

    @property
    def sealed(self) -> Action | None:
        """What the seat has chosen at once with others, while some have yet to choose."""
        return sealed_in(self)

    @property
    def prompt(self) -> str | None:
        """What is to be chosen, if that is a step's move: a message such as ``"Roll or hold"``."""
        return prompt_in(self)

    @property
    def seats_out(self) -> frozenset[int]:
        """The seats that are out of the game."""
        return out_in(self)

    @property
    def seats(self) -> tuple[int, ...]:
        """Every seat in the order of play, the viewer's own first. A spectator's begin with 0.

        An ``encode`` that lists things in this order means the same for every seat.

        >>> from boardgames_core import new_game
        >>> new_game("indigo", players=3).view(1).seats
        (1, 2, 0)
        """
        own = self.seat or 0
        return *range(own, self.rules.players), *range(own)

    def _json(self) -> Mapping[str, object]:
        """Return the game's own keys for :func:`to_json`. By default they are its fields."""
        return own_fields(self, View)

    def __str__(self) -> str:
        from .._play._pictures import view_text  # pictures are built on views

        return view_text(self, self._seat_names)

    def _repr_svg_(self) -> str:
        from .._play._pictures import view_svg

        return str(view_svg(self, self._seat_names))


@attrs.frozen(kw_only=True)
class OpenView(View, Generic[S_co]):
    """The view of a game without secrets, which the engine builds by itself."""

    position: S_co
    """The state, less what house rules remember."""

    def _json(self) -> Mapping[str, object]:
        return own_fields(self.position, State)


# A game's own view may have a field of the same name as a property, so the engine uses these.


def _next_entry(view: View) -> Entry | None:
    return view._due[0] if view._due and view.outcome is None else None


def waiting_in(view: View) -> tuple[int, ...]:
    """Return :attr:`View.waiting`."""
    entry = _next_entry(view)
    if entry and entry.way == AT_ONCE and entry.seats and view.to_move == entry.seats[0]:
        return entry.seats
    return () if view.outcome else (view.to_move,)


def sealed_in(view: View) -> Action | None:
    """Return :attr:`View.sealed`."""
    return next((it for entry in view._due for _, it in entry.sealed if it is not None), None)


def chosen_in(view: View) -> tuple[int, ...]:
    """Return the seats whose choices are sealed, while others have yet to choose."""
    entry = _next_entry(view)
    return tuple(seat for seat, _ in entry.sealed) if entry else ()


def out_in(view: View) -> frozenset[int]:
    """Return :attr:`View.seats_out`, which a field of a game's own view may hide."""
    return view._course.out if view._course else frozenset()


def is_before_a_turn(view: View) -> bool:
    """Say whether what is due belongs to no seat's turn, as a deal or an auction at the start."""
    return BEGIN in view._due


def turn_seat_in(view: View) -> int:
    """Return the seat whose turn it is, which need not be the one that is asked."""
    return view._turn_seat


def prompt_in(view: View) -> str | None:
    """Return :attr:`View.prompt`."""
    entry = _next_entry(view)
    if entry is None or not entry.steps or (view.interrupted_by or "") != entry.rule:
        return None
    return view.rules._referee.prompt(entry)


def own_fields(value: attrs.AttrsInstance, base: type[attrs.AttrsInstance]) -> dict[str, object]:
    """Return the fields that ``value`` has beyond those of ``base``."""
    inherited = attrs.fields_dict(base)
    return {
        field.name.lstrip("_"): getattr(value, field.name)
        for field in attrs.fields(type(value))
        if field.name not in inherited
    }


_COMMON = tuple(attrs.fields_dict(View))


def filled(view: V, *common: object) -> V:
    """Return a copy of a game's view with the fields of :class:`View`, given in their order."""
    cls = type(view)
    fill = vars(cls).get("_compiled_fill")
    if fill is None:
        type.__setattr__(cls, "_compiled_fill", fill := filler_for(cls, _COMMON))
    copy: V = fill(view, *common)
    return copy


def named(view: V, names: Names) -> V:
    """Return a copy of a view that draws itself with these names."""
    common = {field: getattr(view, field) for field in _COMMON}
    common |= {"outcome": view.outcome and named_outcome(view.outcome, names), "_seat_names": names}
    return filled(view, *common.values())
