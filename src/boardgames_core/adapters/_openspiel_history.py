"""What each seat has seen so far, for OpenSpiel's information states."""

from __future__ import annotations

import json
from hashlib import blake2b
from random import Random
from typing import Self

import attrs

from ..engine import Action, State, to_json


@attrs.frozen(eq=False)
class _Step:
    before: State
    action: Action
    _lines: dict[int | None, str] = attrs.field(factory=dict, init=False)

    def seen_by(self, seat: int | None) -> str:
        """Return what a seat saw of the step. It is worked out only when it is asked for."""
        if seat not in self._lines:
            state, rules = self.before, self.before.rules
            seen = (event.seen_by(seat) for event in rules.events(state, self.action))
            words = [str(event) for event in seen if event is not None]
            if rules.chance(state) is None and rules.to_move(state) == seat:
                # A game need not have events, so the seat also recalls the view that it chose in.
                view = blake2b(observation(state, seat).encode(), digest_size=6).hexdigest()
                words.insert(0, f"[{view}] {self.action}.")
            self._lines[seat] = " ".join(words) + "\n" * bool(words)
        return self._lines[seat]


def observation(state: State, seat: int | None) -> str:
    """Return a seat's view as JSON."""
    return json.dumps(to_json(state.rules.view(state, seat)), separators=(",", ":"))


@attrs.frozen(eq=False)
class History:
    """A state with the way to it. It is immutable, so OpenSpiel's clones can share it."""

    state: State
    length: int = 0
    _steps: tuple[_Step, ...] = ()
    # What was seen before the steps, where the state is a sample: by one seat, and by everyone.
    _sampler: int | None = None
    _own_past: str = ""
    _public_past: str = ""

    def after(self, action: Action) -> History:
        state = self.state.rules.apply(self.state, action)
        steps = *self._steps, _Step(self.state, action)
        return History(
            state, self.length + 1, steps, self._sampler, self._own_past, self._public_past
        )

    def information(self, seat: int | None) -> str:
        """Return all that a seat has seen and done, and then its view."""
        return self._past(seat) + observation(self.state, seat)

    def resampled(self, seat: int, rng: Random) -> History:
        """Return a history that this seat cannot tell apart, with none of the true secrets."""
        rules = self.state.rules
        state = rules.sample_state(rules.view(self.state, seat), rng)
        return History(state, self.length, (), seat, self._past(seat), self._past(None))

    def _past(self, seat: int | None) -> str:
        past = self._own_past if seat == self._sampler else self._public_past
        return past + "".join(step.seen_by(seat) for step in self._steps)

    def __deepcopy__(self, memo: object) -> Self:
        return self
