"""What a player means in a position, which can be more than the text alone tells."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import islice
from typing import Any

from ...errors import IllegalActionError, Refusal
from .._model._actions import Action
from .._model._due import ChoiceOf
from .._model._state import State
from .._rules._drafts import actions_from, drafts_in
from .._rules._reading import LONGEST_ACTION, choice_in, tidy
from .._rules._ruleset import Ruleset
from .._words._messages import Message
from ._rounds import one_round

_MOST_TRIED = 10_000


def action_meant(
    rules: Ruleset[Any, Any], state: State, given: Action | str, seat: int | None
) -> Action:
    """Return the action for the history. A seat that chooses before its turn is named in it."""
    agenda, named = one_round(rules)[0]._referee.agenda, None
    if isinstance(given, ChoiceOf):
        named, given = given.seat, given.action
    elif isinstance(given, str) and agenda.steps and len(given) <= LONGEST_ACTION:
        named, given = choice_in(tidy(given)) or (None, given)
    if seat is not None and named not in (None, seat):
        message = Message(
            "not-your-choice", "{seat} cannot choose for {other:seat}", seat=seat, other=named
        )
        raise IllegalActionError(Refusal("not-your-turn", message))
    seat = seat if named is None else named
    asked = state if seat is None else rules.asking(state, seat)
    action = _read(rules, asked, given) if isinstance(given, str) else given
    if isinstance(action, ChoiceOf):
        message = Message("one-seat", "a choice is made for one seat")
        raise IllegalActionError(Refusal("not-your-turn", message))
    return action if seat is None or asked is state else ChoiceOf(seat, action)


def _read(rules: Ruleset[Any, Any], state: State, text: str) -> Action:
    agenda = one_round(rules)[0]._referee.agenda
    typed = tidy(text) if len(text) <= LONGEST_ACTION else None
    if typed and agenda.steps and (action := agenda.read(rules._referee.in_play(state), typed)):
        return action
    try:
        return rules.parse_action(text)
    except IllegalActionError:  # a house rule may have brought in a piece that the notation lacks
        meant = [each for each in _possibly(rules, state, typed or "") if tidy(str(each)) == typed]
        if len(meant) != 1:
            raise
        return meant[0]


def _possibly(rules: Ruleset[Any, Any], state: State, typed: str) -> Iterable[Action]:
    """Give the legal actions that some text may be, and spare other moves' combinations."""
    if not one_round(rules)[0]._referee.agenda.steps or rules.chance(state) is not None:
        return rules.legal_actions(state)
    offered = drafts_in(rules, state)
    drafts = (it for it in offered if typed.startswith(tidy(str(it)).split("?")[0]))
    return islice((action for draft in drafts for action in actions_from(draft)), _MOST_TRIED)
