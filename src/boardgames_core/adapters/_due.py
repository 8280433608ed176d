"""What is due in a view, and who is out, as numbers and as data. A game need not encode these."""

from __future__ import annotations

from collections.abc import Sequence, Set
from hashlib import blake2b
from random import Random
from typing import Any

import attrs

from ..engine import Action, Ruleset, View, rules_with_hook, to_json
from ..engine._door import Entry, derives_encoding, out_in, sealed_in, turn_seat_in
from ..errors import HouseRuleError, OptionError
from ._memories import playout
from ._numbering import Numbering

_DIGEST_BYTES = 4
_MOST_KEPT = 4096
_TRIAL_GAMES = 3
_TRIAL_ACTIONS = 500
# With one of these, a house rule can put a seat out of any game.
_CHANGES_STATES = ("setup", "instead", "play", "after")


def due_data(view: View) -> dict[str, object]:
    """Return the keys that a round's view needs beyond its JSON. No field can have their names."""
    data: dict[str, object] = {}
    if view._due:
        data["whose turn"] = turn_seat_in(view)
        data["steps due"] = [*map(_entry_data, view._due)]
    if (choice := sealed_in(view)) is not None:
        data["own choice"] = str(choice)
    if out := out_in(view):
        data["seats out"] = sorted(out)
    return data


def _entry_data(entry: Entry) -> dict[str, object]:
    data = {
        "steps": entry.steps,
        "seats": entry.seats,
        "given": {name: _spelling(value) for name, value in entry.values},
        "way": entry.way,
        "if possible": entry.if_possible,
        "chosen": [seat for seat, _ in entry.sealed],
    }
    return {key: value for key, value in data.items() if value}


def _spelling(value: object) -> object:
    """Return a value as data, which is the same in every process."""
    if isinstance(value, tuple):
        return [*map(_spelling, value)]
    if isinstance(value, frozenset):
        return sorted(map(_spelling, value), key=repr)
    if attrs.has(cls := type(value)):  # its JSON would leave out its class and private fields
        fields = (getattr(value, field.name) for field in attrs.fields(cls) if field.eq)
        return [cls.__name__, *map(_spelling, fields)]
    try:
        return to_json(value)
    except OptionError:
        return repr(value)


class DueNumbers:
    """The numbers for one ruleset's steps. There are none if it has no use for them."""

    def __init__(self, rules: Ruleset[Any, Any], choices: Numbering) -> None:
        steps = rules._referee.agenda.steps
        # The engine's own encode has the seats already, and puts the viewer first.
        self._is_turned = derives_encoding(rules)
        self._steps = [] if not self._is_turned and _encodes_steps(rules) else [*steps]
        is_duel = rules.players == len(rules.teams) <= 2  # which ends as soon as a seat is out
        needs_out = not is_duel and not self._is_turned
        is_hooked = needs_out and any(rules_with_hook(rules, hook) for hook in _CHANGES_STATES)
        self._has_out = needs_out and (bool(self._steps) or (is_hooked and _loses_seats(rules)))
        self._may_miss_out = is_hooked and not self._has_out
        self._given = [*dict.fromkeys(name for it in steps.values() for name in it.step._given)]
        self._seats, self._choices = range(0 if self._is_turned else rules.players), choices
        self._kept: dict[object, list[float]] = {}
        self.size = len(self._numbers((), 0, frozenset(), None))
        """How many numbers there are. Each is from 0 to 1."""

    def numbers(self, view: View) -> Sequence[float]:
        """Return the numbers for a view of one round."""
        if self._may_miss_out and out_in(view) and view.outcome is None:
            raise HouseRuleError(
                f"a seat is out of {view.rules.name}, and the observations have no place for that:"
                " have the house rule put it out in a step, such as an @automatic one"
            )
        if not self.size:
            return ()
        viewer = (view.seat or 0) if self._is_turned else 0
        key = view._due, turn_seat_in(view), out_in(view), viewer
        if (found := self._kept.get(key)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            due = [_turned(entry, viewer, view.rules.players) for entry in view._due]
            found = self._kept[key] = self._numbers(due, *key[1:3], sealed_in(view))
        return found

    def _numbers(
        self, due: Sequence[Entry], turn: int, out: Set[int], choice: Action | None
    ) -> list[float]:
        numbers = self._of_steps(due, turn, choice) if self._steps else []
        return numbers + [float(seat in out) for seat in self._seats if self._has_out]

    def _of_steps(self, due: Sequence[Entry], turn: int, choice: Action | None) -> list[float]:
        first = due[0] if due else Entry(())
        asked = (first.seats or (turn,)) if first.steps else ()
        later = [name for entry in due[1:] for name in entry.steps]
        given = {name: value for entry in reversed(due) for name, value in entry.values}
        chosen = 0 if choice is None else self._choices.numbers([choice])[0] + 1
        return [
            *((1 + _squeezed(given.get(name))) / 2 for name in self._given),
            *(float(name in first.steps) for name in self._steps),
            *(_squeezed(later.count(name)) for name in self._steps),
            *(float(seat == turn) for seat in self._seats),
            *(float(seat in asked) for seat in self._seats),
            *_bits(chosen, len(self._choices.actions).bit_length()),
            *_bits(_digest(due), 8 * _DIGEST_BYTES),
        ]


def _turned(entry: Entry, viewer: int, players: int) -> Entry:
    """Return an entry whose seats are counted from the viewer."""
    if not viewer:
        return entry
    seats = entry.seats and tuple((seat - viewer) % players for seat in entry.seats)
    sealed = tuple(((seat - viewer) % players, choice) for seat, choice in entry.sealed)
    return entry._replace(seats=seats, sealed=sealed)


def _encodes_steps(rules: Ruleset[Any, Any]) -> bool:
    """Say whether the game's numbers cover all steps. They cannot cover those added or changed."""
    declarer = next((cls for cls in type(rules).__mro__ if "encodes_steps" in vars(cls)), None)
    return getattr(rules, "encodes_steps", None) is True and all(
        hasattr(declarer, name) and not step.is_changed
        for name, step in rules._referee.agenda.steps.items()
    )


def _loses_seats(rules: Ruleset[Any, Any]) -> bool:
    """Say whether a seat goes out in a few seeded games, since a hook does not declare it."""
    start, rng = rules.initial_state(), Random(0)
    games = (playout(start, rng, _TRIAL_ACTIONS) for _ in range(_TRIAL_GAMES))
    return any(state.seats_out for game in games for state in game)


def _digest(due: Sequence[Entry]) -> int:
    """Stand for all that is due, since its length and its values have no bound."""
    text = repr([*map(_entry_data, due)]).encode()
    return int.from_bytes(blake2b(text, digest_size=_DIGEST_BYTES).digest()) if due else 0


def _bits(number: int, count: int) -> list[float]:
    return [float(number >> place & 1) for place in range(count)]


def _squeezed(value: object) -> float:
    return value / (1 + abs(value)) if isinstance(value, int) else 0.0
