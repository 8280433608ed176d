"""The base of every game's state."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import attrs

if TYPE_CHECKING:
    from ._ruleset import Ruleset
    from ._view import View

Memory: TypeAlias = tuple[tuple[str, Hashable], ...]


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

    def _replace(self, **changes: object) -> Self:
        """Return a copy with these fields changed, for a state's own ``with_…`` methods.

        It is several times as fast as :func:`attrs.evolve`, and runs no converter or validator.
        Fields go by their real names, leading underscore included.
        """
        replace = _compile_replace(type(self))
        if type(self) is not State:
            type.__setattr__(type(self), "_replace", replace)
        copy: Self = replace(self, **changes)
        return copy


def _compile_replace(cls: type[State]) -> Callable[..., Any]:
    """Write a copying function for one class.

    A frozen class sets each field through a call. The copy is instead filled in as a writable
    twin with the same slots, and then given the real class.
    """
    writable = {"__slots__": (), "__setattr__": object.__setattr__}
    twin = type(cls.__name__, (cls,), {**writable, "__delattr__": object.__delattr__})
    names = [field.name for field in attrs.fields(cls)]
    lines = [
        f"def _replace(__old, /, *, {', '.join(f'{name}=__same' for name in names)}):",
        "    __copy = __new(__twin)",
        *(f"    __copy.{name} = __old.{name} if {name} is __same else {name}" for name in names),
    ]
    if hasattr(cls, "_attrs_cached_hash"):
        lines.append("    __copy._attrs_cached_hash = None")
    lines += ["    __copy.__class__ = __cls", "    return __copy"]
    scope: dict[str, Any] = {"__same": object(), "__new": object.__new__}
    scope.update(__twin=twin, __cls=cls)
    exec("\n".join(lines), scope)
    replace: Callable[..., Any] = scope["_replace"]
    replace.__doc__ = State._replace.__doc__
    return replace
