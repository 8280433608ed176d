"""Looking a few turns ahead."""

from __future__ import annotations

import math
import time
from random import Random

import attrs

from ..engine import Action, State, Turn
from ..errors import OptionError, check_int, quoted
from ._greedy import Lookahead, shuffled

# A line is the bot's own turn, the reply, and one turn more.
_TURNS_AHEAD = 3
# A turn can go on for ever under some house rules.
_LONGEST_LINE = 60
_MOST_CANDIDATES = 16


class _SpentError(Exception):
    """The budget or the time has run out."""


@attrs.frozen(kw_only=True)
class SearchBot:
    """Plays its best few actions on for three turns, over sampled states.

    Every candidate meets the same made-up hands and the same dice, drawn by their exact odds.
    Both sides go on greedily, and the worse half of the candidates is dropped in stages.
    """

    name = "search"
    """What reports call it."""
    budget: int = 5000
    """The most calls of ``apply`` for one move. With a seed, the move is the same anywhere."""
    seconds: float | None = None
    """A limit on the time for one move as well. The move then depends on the machine."""

    def __attrs_post_init__(self) -> None:
        check_int("budget", self.budget, 1)
        if self.seconds is not None and not (
            isinstance(self.seconds, int | float) and self.seconds > 0
        ):
            raise OptionError(f"seconds must be a number above 0, not {quoted(self.seconds)}")

    def __call__(self, turn: Turn) -> Action:
        """Choose an action."""
        if len(turn.legal_actions) == 1:
            return turn.legal_actions[0]
        return next(iter(self.action_values(turn)))

    def action_values(self, turn: Turn) -> dict[Action, float]:
        """Return what each legal action is worth, best first."""
        return _Search(turn, self.budget, self.seconds).values()


class _Search(Lookahead):
    def __init__(self, turn: Turn, budget: int, seconds: float | None) -> None:
        super().__init__(turn.rules)
        self._turn = turn
        self._left = budget
        self._deadline = None if seconds is None else time.monotonic() + seconds

    def apply(self, state: State, action: Action) -> State:
        if not self._left or (self._deadline is not None and time.monotonic() > self._deadline):
            raise _SpentError
        self._left -= 1
        return self.rules.apply(state, action)

    def values(self) -> dict[Action, float]:
        turn = self._turn
        values = dict.fromkeys(shuffled(turn), 0.0)
        try:
            values = self.ranked(self._sample(), turn.seat, values)
            alive, samples = list(values), 0
            # A line costs about one look at every action for each later turn in it.
            lines = self._left // (len(alive) * (_TURNS_AHEAD - 1))
            alive = alive[: max(2, min(_MOST_CANDIDATES, lines // 2))]
            totals = dict.fromkeys(alive, 0.0)
            while len(alive) > 1:
                stop_at = self._left * (1 - 1 / math.ceil(math.log2(len(alive))))
                while True:
                    state, dice = self._sample(), turn.rng.getrandbits(64)
                    results = [self._line(state, action, Random(dice)) for action in alive]
                    for action, result in zip(alive, results, strict=True):
                        totals[action] += result
                    alive.sort(key=lambda action: -totals[action])
                    samples += 1
                    values = _revised(values, {each: totals[each] / samples for each in alive})
                    if self._left <= stop_at:
                        break
                del alive[(len(alive) + 1) // 2 :]
        except _SpentError:
            pass  # a sample that not every candidate has met counts for none
        return values

    def _sample(self) -> State:
        return self.rules.sample_state(self._turn.view, self._turn.rng)

    def _line(self, start: State, action: Action, dice: Random) -> float:
        """Play an action and go on greedily. Return what the end is worth to the bot."""
        rules, state = self.rules, self.apply(start, action)
        for _ in range(_LONGEST_LINE):
            if state.turn >= start.turn + _TURNS_AHEAD or rules.outcome(state) is not None:
                break
            if (odds := rules.chance(state)) is not None:
                state = self.apply(state, odds.sample(dice))
            else:
                state = self._greedy_step(state)
        return self.worth(state, self._turn.seat)

    def _greedy_step(self, state: State) -> State:
        seat = self.rules.to_move(state)
        results = [self.apply(state, action) for action in self.rules.legal_actions(state)]
        if len(results) == 1:
            return results[0]
        return max(results, key=lambda result: self.worth(result, seat))


def _revised(values: dict[Action, float], better: dict[Action, float]) -> dict[Action, float]:
    """Put better values first. The other actions stay as far behind the last as they were."""
    shift = min(better.values()) - min(values[action] for action in better)
    return better | {each: value + shift for each, value in values.items() if each not in better}
