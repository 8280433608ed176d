"""The base of every game's state."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import attrs

from ...errors import UnknownNameError, check_int

if TYPE_CHECKING:
    from .._rules._ruleset import Ruleset
    from ._view import View

Memory: TypeAlias = tuple[tuple[str, Hashable], ...]


def checked_seat(seat: object, players: int) -> int:
    """Refuse a seat that a table of so many players lacks."""
    return check_int("a seat", seat, 0, players - 1)


def _any_ruleset(rules: object) -> Any:
    """Let a type checker accept any game's ruleset, although ``Ruleset`` is invariant."""
    return rules


@attrs.frozen(kw_only=True)
class State:
    """A position as the referee knows it. It is immutable, hashable and holds no future.

    A game's own state is an ``@attrs.frozen(kw_only=True)`` subclass.
    """

    rules: Ruleset[State, View] = attrs.field(eq=False, repr=False, converter=_any_ruleset)
    """The ruleset that it belongs to. It takes no part in equality."""
    seat: int = 0
    """Whose turn it is, interruptions aside."""
    turn: int = 0
    """How many turns are finished. Set-up is none."""
    _memory: Memory = attrs.field(default=(), alias="_memory")

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        type.__setattr__(cls, "_replace", State._replace)  # not a parent's compiled one

    def with_seat(self, seat: int) -> Self:
        """Let this seat play next. A game that keeps more about a turn overrides it.

        :raises OptionError: if there is no such seat.
        """
        return self._replace(seat=checked_seat(seat, self.rules.players))

    def with_turn_ended(self, next_seat: int | None = None) -> Self:
        """Count the turn as finished, and give the next to ``next_seat`` or the seat after.

        :raises OptionError: if there is no such seat.
        """
        seat = (self.seat + 1) % self.rules.players if next_seat is None else next_seat
        return self.with_seat(seat)._replace(turn=self.turn + 1)

    def _replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed, for a state's own ``with_…`` methods.

        It is several times as fast as :func:`attrs.evolve`, and runs no converter or validator.
        Fields go by their real names, leading underscore included.
        """
        cls = type(self)
        names = [field.name for field in attrs.fields(cls)]
        values = {name: f"__old.{name} if {name} is __same else {name}" for name in names}
        replace = _compile(cls, [f"{name}=__same" for name in names], values)
        if cls is not State:
            replace.__doc__ = State._replace.__doc__
            type.__setattr__(cls, "_replace", replace)
        copy: Self = replace(self, **changes)
        return copy

    @classmethod
    def _replacer(cls, *names: str) -> Callable[..., Self]:
        """Return a function ``(state, *values)`` that does :meth:`_replace` for just these fields.

        It takes about half the time, which matters for the steps that every turn goes through.
        """
        values = {field.name: f"__old.{field.name}" for field in attrs.fields(cls)}
        for name in names:
            if name not in values:
                raise UnknownNameError.among(f"field of {cls.__name__}", name, values)
            values[name] = name
        return _compile(cls, names, values)


def _compile(cls: type, parameters: Iterable[str], values: dict[str, str]) -> Callable[..., Any]:
    """Write a function that copies a state, with an expression for each field.

    A frozen class sets each field through a call. The copy is instead filled in as a writable
    twin with the same slots, and then given the real class.
    """
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    twin = type(cls.__name__, (cls,), {"__slots__": (), **plain})
    if hasattr(cls, "_attrs_cached_hash"):
        values = {**values, "_attrs_cached_hash": "None"}
    lines = [
        f"def _replace(__old, /, {', '.join(parameters)}):",
        "__copy = __twin()",
        *(f"__copy.{name} = {value}" for name, value in values.items()),
        "__copy.__class__ = __cls",
        "return __copy",
    ]
    scope: dict[str, Any] = {"__same": object(), "__twin": twin, "__cls": cls}
    exec("\n    ".join(lines), scope)
    replace: Callable[..., Any] = scope["_replace"]
    return replace
