"""Previews and scores, worked out from a view alone.

Neither ever sees the true state, so neither can leak it. Each makes up the hidden part several
times, and shows only what comes out the same every time, so that nothing made up is shown either.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

import attrs

from ..engine import Action, HouseRule, Json, Names, Outcome, State, View, draw_view
from ..engine._door import round_view

_GUESSES = 32


@attrs.frozen(kw_only=True)
class _NoEnd(HouseRule[State]):
    """Keeps a previewed move from ending the game, which would turn up what is face down."""

    name = "table-preview"

    def outcome(self, outcome: Outcome | None, state: State) -> None:
        return None


def _guessed_states(view: View) -> list[State]:
    rng = Random(0)
    return list(dict.fromkeys(view.rules.sample_state(view, rng) for _ in range(_GUESSES)))


def preview(view: View, action: Action, names: Names) -> dict[str, Json]:
    """Return the picture and the words of an action's result, before any chance that follows.

    Either is ``None`` if it depends on what the seat cannot see.
    """
    view = round_view(view)
    rules, seat = view.rules, view.seat
    try:
        states = _guessed_states(view)
        if any(rules.outcome(rules.apply(state, action)) is not None for state in states):
            rules = attrs.evolve(rules, house_rules=[*rules.house_rules, _NoEnd()])
            states = [state._replace(rules=rules) for state in states]
        views: list[View] = []
        stories = set()
        for state in states:
            if (after := rules.view(rules.apply(state, action), seat)) not in views:
                views.append(after)
            seen = (event.seen_by(seat) for event in rules.events(state, action))
            stories.add(" ".join(event.describe(names) for event in seen if event is not None))
        pictures = {str(draw_view(each, names=names)) for each in views}
    except Exception:  # a game need not be able to guess states, or to go on past its end
        return {"svg": None, "words": None}
    return {"svg": _agreed(pictures), "words": _agreed(stories)}


def _agreed(answers: set[str]) -> str | None:
    return next(iter(answers)) if len(answers) == 1 else None


def known_scores(view: View) -> Sequence[int | None]:
    """Return each seat's points in the round in play, or ``None`` where the view hides them."""
    view = round_view(view)
    players = view.rules.players
    own = getattr(view, "scores", None)
    if isinstance(own, tuple) and len(own) == players:
        return [score if isinstance(score, int) else None for score in own]
    try:
        guesses = [view.rules.scores(state) for state in _guessed_states(view)]
    except Exception:  # a game that cannot guess states is still played
        return [None] * players
    return [each[0] if len(set(each)) == 1 else None for each in zip(*guesses, strict=True)]
