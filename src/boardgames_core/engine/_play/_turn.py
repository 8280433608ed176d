"""What a bot is, and what it is given."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import TypeAlias

import attrs

from .._model._actions import Action
from .._model._state import State
from .._model._view import View
from .._rules._ruleset import Ruleset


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


Bot: TypeAlias = Callable[[Turn], Action | str]
"""Any callable that takes a :class:`Turn` and returns one of its legal actions."""
