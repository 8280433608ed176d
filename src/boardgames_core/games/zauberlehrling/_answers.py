"""What Zauberlehrling's hooks may return. A check gets the answer, and then the hook's inputs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence, Sized

from boardgames_core.errors import check_int
from boardgames_core.primitives import Bag, Dice

from ._dice import roll_odds
from ._squares import Colour
from ._state import ZauberlehrlingState as State


def is_dice(answer: object, *_: object) -> bool:
    return isinstance(answer, Dice) and bool(roll_odds(answer))


def is_pearls(answer: object, *_: object) -> bool:
    return isinstance(answer, Bag) and len(answer) >= 2


def is_seats(answer: Iterable[object], rules: object, state: State) -> bool:
    """A rule that is written for four may name seats that fewer players leave empty."""
    seats = range(max(state.rules.players, len(Colour)))
    return not isinstance(answer, str) and all(seat in seats for seat in answer)


def is_landing(answer: object, rules: object, pips: int, state: State) -> bool:
    return answer is None or check_int("a square", answer, 0) <= state.finish_of(state.seat)


def is_holders_square(answer: object, rules: object, state: State) -> bool:
    return check_int("a square", answer, 0) <= state.finish_of(state.holder or 0)


def is_route(answer: object, rules: object, state: State) -> bool:
    ways = state.board._ways
    if not isinstance(answer, Sequence) or not all(square in ways.graph for square in answer):
        return False
    return not answer or (answer[-1] in ways.gnome_graph and float not in map(type, answer[-1]))


def is_truth(answer: object, *_: object) -> bool:
    """Any value that is true or false by nature will do. Text and states are always a slip."""
    has_truth = isinstance(answer, Sized) or hasattr(answer, "__bool__")
    return has_truth and not isinstance(answer, str)
