"""Looking one action ahead."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from ..engine import Action, Ruleset, State, Turn, View
from ..engine._protocols import evaluator


class Lookahead:
    """Applies actions and says what the results are worth."""

    def __init__(self, rules: Ruleset[State, View]) -> None:
        self.rules = rules
        self._evaluate = evaluator(rules)

    def apply(self, state: State, action: Action) -> State:
        return self.rules.apply(state, action)

    def worth(self, state: State, seat: int) -> float:
        """Return a seat's lead over its best rival. A win outweighs any lead at the end."""
        outcome = self.rules.outcome(state)
        others = list(self._evaluate(state) if outcome is None else outcome.scores)
        lead = others.pop(seat) - max(others, default=0)
        if outcome is None:
            return lead
        share = 1 / len(outcome.winners) if seat in outcome.winners else 0
        stake = 2 * (1 + sum(map(abs, outcome.scores)))
        return lead + stake * (share - 1 / max(self.rules.players, 2))

    def ranked(self, state: State, seat: int, actions: Iterable[Action]) -> list[Action]:
        """Return the actions from best to worst. Equal ones keep their order."""
        return sorted(actions, key=lambda action: -self.worth(self.apply(state, action), seat))


def shuffled(turn: Turn) -> list[Action]:
    """Return the legal actions in random order, so that ties fall at random."""
    return turn.rng.sample(turn.legal_actions, len(turn.legal_actions))


@attrs.frozen(kw_only=True)
class GreedyBot:
    """Looks one action ahead, with the game's evaluation or else its scores."""

    name = "greedy"
    """What reports call it."""

    def __call__(self, turn: Turn) -> Action:
        """Choose an action."""
        if len(turn.legal_actions) == 1:
            return turn.legal_actions[0]
        state = turn.rules.sample_state(turn.view, turn.rng)
        return Lookahead(turn.rules).ranked(state, turn.seat, shuffled(turn))[0]
