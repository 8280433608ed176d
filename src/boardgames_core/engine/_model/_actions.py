"""What can be played, and by whom."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from ...errors import OptionError
from ...primitives import Distribution


class Action:
    """The open base of everything that is played, a result of chance included.

    A subclass is an ``@attrs.frozen`` class whose ``__str__`` gives its notation, in lower case.
    """

    __slots__ = ()


def _as_choices(
    choices: Distribution[Action] | Iterable[Action],
) -> Distribution[Action] | tuple[Action, ...]:
    if isinstance(choices, Distribution):
        return choices
    if isinstance(choices, Mapping):
        raise OptionError("the odds of a step must be a Distribution, not a plain mapping")
    actions = tuple(dict.fromkeys(choices))
    if not actions:
        raise OptionError("a step needs at least one action; return None for no step")
    return actions


@attrs.frozen
class Step:
    """A step that a house rule puts first, from :meth:`HouseRule.interrupt`."""

    seat: int
    """The seat that chooses, rolls or draws."""
    choices: Distribution[Action] | tuple[Action, ...] = attrs.field(converter=_as_choices)
    """The actions to choose from, or their odds if chance decides."""
