"""What happens in Zauberlehrling."""

from __future__ import annotations

import attrs

from boardgames_core.engine import Event, Names

from ._squares import Square


@attrs.frozen
class DieRolled(Event):
    """A seat rolls."""

    seat: int
    """Who rolls."""
    pips: int
    """The number."""
    for_gnome: bool
    """Whether the roll is for the gnome, and not for the apprentice."""

    def describe(self, names: Names) -> str:
        return f"{names(self.seat)} rolls {self.pips}{' for the gnome' * self.for_gnome}."


@attrs.frozen
class ApprenticeMoved(Event):
    """An apprentice moves, or fails to."""

    seat: int
    """Whose it is."""
    start: int
    """The square that it stood on."""
    end: int
    """The square that it stands on."""
    bounced: bool = False
    """Whether the roll was too high for the finish."""

    def describe(self, names: Names) -> str:
        move = "moves from square {0} to {1}" if self.start != self.end else "stays on square {1}"
        overshoots = "overshoots the finish and " * self.bounced
        return f"{names(self.seat)} {overshoots}{move.format(self.start, self.end)}."


@attrs.frozen
class GeneralMagic(Event):
    """Everyone draws pearls for the diamond."""

    seat: int
    """Who draws the red one."""

    def describe(self, names: Names) -> str:
        return f"General magic: {names(self.seat)} draws the red pearl and has the diamond."


@attrs.frozen
class PearlsDrawn(Event):
    """A seat on a magic square draws two pearls."""

    seat: int
    """Who draws."""
    red: bool
    """Whether a red one is among them."""

    def describe(self, names: Names) -> str:
        result = "the red pearl and takes the diamond" if self.red else "two white pearls"
        return f"{names(self.seat)} draws {result}."


@attrs.frozen
class GnomeMoved(Event):
    """The gnome moves, or is first put on the board."""

    seat: int
    """Who moves him."""
    start: Square | None
    """Where he stood, if on the board."""
    end: Square
    """Where he stands."""

    def describe(self, names: Names) -> str:
        place = f"square {self.end.square} of track {self.end.track}"
        if self.start is None:
            return f"The gnome is put on {place}."
        return f"{names(self.seat)} moves the gnome to {place}."


@attrs.frozen
class HolderCaught(Event):
    """The gnome ends his move on the holder of the diamond."""

    seat: int
    """Who moved him, and takes the diamond."""
    caught: int
    """Who loses it."""

    def describe(self, names: Names) -> str:
        return f"The gnome catches {names(self.caught)}, and {names(self.seat)} takes the diamond."


@attrs.frozen
class Passed(Event):
    """A seat declines an extra roll for the gnome."""

    seat: int
    """Who declines."""

    def describe(self, names: Names) -> str:
        return f"{names(self.seat)} passes."
