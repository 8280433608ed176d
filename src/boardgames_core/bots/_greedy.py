"""Looking one action ahead."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

import attrs

from ..engine import Action, Ruleset, State, Turn, View
from ..engine._door import evaluator
from ..primitives import Distribution

# How many ways through house rules' own steps are followed, to judge one action.
_MOST_FOLLOW_UPS = 12


class Lookahead:
    """Applies actions and says what the results are worth."""

    def __init__(self, rules: Ruleset[State, View]) -> None:
        self.rules = rules
        self._evaluate = evaluator(rules)

    def apply(self, state: State, action: Action) -> State:
        return self.rules.apply(state, action)

    def worth(self, state: State, seat: int, room: int = _MOST_FOLLOW_UPS) -> float:
        """Return a seat's lead over its best rival. A win outweighs any lead at the end."""
        outcome = self.rules.outcome(state)
        if outcome is None and self.rules.house_rules and self.rules._interrupter(state):
            actions = self.rules.legal_actions(state)
            if len(actions) <= room:
                return self._looked_through(state, seat, actions, room // len(actions) - 1)
        others = list(self._evaluate(state) if outcome is None else outcome.scores)
        lead = others.pop(seat) - max(others, default=0)
        if outcome is None:
            return lead
        share = 1 / len(outcome.winners) if seat in outcome.winners else 0
        stake = 2 * (1 + sum(map(abs, outcome.scores)))
        return lead + stake * (share - 1 / max(self.rules.players, 2))

    def _looked_through(
        self, state: State, seat: int, actions: Sequence[Action], room: int
    ) -> float:
        """Go past a house rule's own step, behind which the last action may be held back."""
        worths = {each: self.worth(self.apply(state, each), seat, room) for each in actions}
        odds = self.rules.chance(state)
        if odds is None and self.rules.to_move(state) == seat:
            return max(worths.values())
        # A rival's choice is averaged: expecting every veto would make all good moves look alike.
        return float((odds or Distribution.uniform(actions)).expectation(worths.__getitem__))

    def ranked(self, state: State, seat: int, actions: Iterable[Action]) -> dict[Action, float]:
        """Return the actions' worths from best to worst. Equal ones keep their order."""
        worths = [(action, self.worth(self.apply(state, action), seat)) for action in actions]
        return dict(sorted(worths, key=lambda pair: -pair[1]))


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
        return next(iter(self.action_values(turn)))

    def action_values(self, turn: Turn) -> dict[Action, float]:
        """Return what each legal action is worth, best first."""
        state = turn.rules.sample_state(turn.view, turn.rng)
        return Lookahead(turn.rules).ranked(state, turn.seat, shuffled(turn))
