"""What a seat may know."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Generic, TypeVar

import attrs

from ._events import seat_name
from ._outcome import Outcome
from ._state import Memory, State

if TYPE_CHECKING:
    from .._rules._ruleset import Ruleset

S_co = TypeVar("S_co", bound=State, covariant=True)


@attrs.frozen(kw_only=True)
class View:
    """What one seat may know of a state. ``str`` draws it, and so does a notebook.

    A game's own view is an ``@attrs.frozen(kw_only=True)`` subclass. The engine fills in the
    fields below, so the game passes only its own.
    """

    rules: Ruleset[State, View] = attrs.field(init=False, eq=False, repr=False)
    """The ruleset, which holds no secret."""
    seat: int | None = attrs.field(init=False)
    """The seat that is looking, or ``None`` for a spectator."""
    to_move: int = attrs.field(init=False)
    """The seat that acts next."""
    turn: int = attrs.field(init=False)
    """How many turns are finished."""
    outcome: Outcome | None = attrs.field(init=False)
    """The result, once the game is over."""
    interrupted_by: str | None = attrs.field(init=False)
    """The name of the house rule whose own step comes next, if one does."""
    _turn_seat: int = attrs.field(init=False)
    _memory: Memory = attrs.field(init=False)

    @property
    def memory(self) -> Mapping[str, Hashable]:
        """What each house rule reveals of its memory, by the rule's name."""
        return dict(self._memory)

    def _json(self) -> Mapping[str, object]:
        """Return the game's own keys for :func:`to_json`. By default they are its fields."""
        return own_fields(self, View)

    def __str__(self) -> str:
        from .._play._pictures import view_text

        return view_text(self, seat_name)

    def _repr_svg_(self) -> str:
        from .._play._pictures import view_svg

        return str(view_svg(self, seat_name))


@attrs.frozen(kw_only=True)
class OpenView(View, Generic[S_co]):
    """The view of a game without secrets, which the engine builds by itself."""

    position: S_co
    """The state, less what house rules remember."""

    def _json(self) -> Mapping[str, object]:
        return own_fields(self.position, State)


def own_fields(value: attrs.AttrsInstance, base: type[attrs.AttrsInstance]) -> dict[str, object]:
    """Return the fields that ``value`` has beyond those of ``base``."""
    inherited = attrs.fields_dict(base)
    return {
        field.name.lstrip("_"): getattr(value, field.name)
        for field in attrs.fields(type(value))
        if field.name not in inherited
    }
