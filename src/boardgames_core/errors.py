"""The errors that the library raises, and the refusal of an action."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

__all__ = [
    "BoardGameError",
    "BotError",
    "HouseRuleError",
    "IllegalActionError",
    "NotationError",
    "OptionError",
    "PluginError",
    "RecordError",
    "Refusal",
    "UnknownNameError",
    "check_int",
    "quoted",
]


@attrs.frozen
class Refusal:
    """Why an action cannot be played."""

    code: str
    """A stable name for programs, such as ``"occupied"``."""
    message: str
    """The reason, for people: plain text, or a :class:`~boardgames_core.engine.Message`.

    Its wording can change between releases.
    """

    def __str__(self) -> str:
        return self.message


class BoardGameError(Exception):
    """The base of every error of this library."""


class IllegalActionError(BoardGameError, ValueError):
    """An action was refused. The game is as it was.

    :param refusal: the code and the reason.
    """

    refusal: Refusal
    """The code and the reason."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal

    @property
    def code(self) -> str:
        """The refusal's stable name, such as ``"not-your-turn"``."""
        return self.refusal.code


class NotationError(BoardGameError, ValueError):
    """Text does not spell a tile, a roll or an action."""


class OptionError(BoardGameError, ValueError):
    """An option or an argument has a value that cannot be used.

    Raise it with a :class:`~boardgames_core.engine.Message`, and the table's form for a new game
    shows that in the player's language.
    """

    # From check_int: the name and the value that were refused, and the least and most allowed.
    _outside: tuple[str, object, int, int | None] | None = None


class UnknownNameError(OptionError, LookupError):
    """There is no game, rule, bot, option or cell of this name."""

    @classmethod
    def among(cls, kind: str, name: object, known: Iterable[object]) -> UnknownNameError:
        """Return the error, with the nearest of the known names or else a list of them.

        :param kind: what was looked for, such as ``"cell"``.
        :param name: what was given.
        :param known: the names that exist.

        >>> print(UnknownNameError.among("colour", "gren", ["red", "green"]))
        unknown colour 'gren'; did you mean 'green'?
        """
        import difflib

        names = [str(each) for each in known]
        typed = name[:100].lower() if isinstance(name, str) else quoted(name)
        if nearest := difflib.get_close_matches(typed, names, n=1):
            advice = f"did you mean {nearest[0]!r}?"
        elif len(names) > 20:
            advice = f"they run from {names[0]} to {names[-1]}"
        else:
            advice = f"choose from {', '.join(names)}" if names else "there are none"
        return cls(f"unknown {kind} {quoted(name)}; {advice}")


class HouseRuleError(OptionError, TypeError):
    """A house rule is written wrongly, or does not go with this game or these other rules.

    :param args: the message.
    :param record: the game so far, if a run of many games met the fault.
    :param seed: that game's seed.
    """

    record: str | None
    """From ``simulate``: the game up to the fault, for :func:`~boardgames_core.engine.loads`."""
    seed: str | None
    """From ``simulate``: the seed of that game."""

    def __init__(self, *args: object, record: str | None = None, seed: str | None = None) -> None:
        super().__init__(*args)
        self.record, self.seed = record, seed


class RecordError(BoardGameError, ValueError):
    """A record or a board file cannot be read or written."""


class PluginError(BoardGameError, ImportError):
    """A plug-in is broken, or an optional package is not installed."""


class BotError(BoardGameError, RuntimeError):
    """A bot raised an error or chose an illegal action.

    :param message: what went wrong.
    :param record: the game up to the bot's turn.
    """

    record: str
    """The game up to the bot's turn, for :func:`~boardgames_core.engine.loads`."""

    def __init__(self, message: str, record: str) -> None:
        super().__init__(message, record)
        self.record = record

    def __str__(self) -> str:
        return str(self.args[0])


def quoted(value: object) -> str:
    """Return the ``repr`` of a user's value, cut short enough for an error message.

    :param value: anything.
    """
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"  # repr() itself refuses the largest
    text = repr(value)
    return text if len(text) <= 80 else text[:77] + "..."


def check_int(name: str, value: object, low: int, high: int | None = None) -> int:
    """Return ``value`` if it is a whole number from ``low`` to ``high``.

    :param name: what the error calls the value.
    :param value: what a user gave. ``True`` and ``2.0`` are refused, and NumPy's integers taken.
    :param low: the least that is allowed.
    :param high: the most that is allowed, or ``None`` for no limit.
    :raises OptionError: otherwise, naming ``name``.

    >>> check_int("players", 5, 2, 4)
    Traceback (most recent call last):
    boardgames_core.errors.OptionError: players must be a whole number from 2 to 4, not 5
    """
    if not isinstance(value, bool) and hasattr(value, "__index__"):
        number: int = value.__index__()
        if low <= number and (high is None or number <= high):
            return number
    span = f"of {low} or more" if high is None else f"from {low} to {high}"
    error = OptionError(f"{name} must be a whole number {span}, not {quoted(value)}")
    error._outside = name, value, low, high
    raise error
