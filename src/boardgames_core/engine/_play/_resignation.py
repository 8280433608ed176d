"""Giving up."""

from __future__ import annotations

import attrs

from .._model._events import Event, Names


@attrs.frozen
class Resigned(Event):
    """A seat has ended the game by :meth:`Game.resign`."""

    seat: int
    """Who gave up, or ran out of time."""
    reason: str
    """The outcome's reason: ``"resigned"``, or the app's own."""

    def describe(self, names: Names) -> str:
        why = "" if self.reason == "resigned" else f" ({self.reason.replace('-', ' ')})"
        return f"{names(self.seat)} resigns{why}."
