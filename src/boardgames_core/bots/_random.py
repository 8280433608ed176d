"""The bot to beat first."""

from __future__ import annotations

import attrs

from ..engine import Action, Turn


@attrs.frozen(kw_only=True)
class RandomBot:
    """Plays any legal action."""

    name = "random"
    """What reports call it."""

    def __call__(self, turn: Turn) -> Action:
        """Choose an action."""
        return turn.rng.choice(turn.legal_actions)
