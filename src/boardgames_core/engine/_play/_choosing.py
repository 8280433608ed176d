"""What a table or a terminal shows and says while a player chooses a move."""

from __future__ import annotations

import contextlib
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from ...errors import Refusal
from .._model._actions import Action
from .._model._view import View
from .._rules._drafts import Draft, every_draft
from .._rules._places import step_with_template
from .._rules._wording import OPEN, Wording
from .._steps._moves import Move
from .._words._messages import Message, Names
from ._rounds import round_view

if TYPE_CHECKING:
    from ._game import Game

_MOST_TURNINGS = 12  # those of a hexagon, face up and face down


@attrs.frozen
class Shown:
    """One value of a draft's next field, as a player meets it."""

    value: Hashable
    label: str
    picture: str | None
    """As SVG."""
    drawing: str | None
    """For a terminal."""
    places: tuple[str, ...]
    refusal: str | None = None
    """Why it cannot be chosen, for a turning that is shown all the same."""


def action_words(view: View, action: Action, names: Names) -> str:
    """Return an action in players' words. Unless a template spells it, they are its notation."""
    for each in (round_view(view), view):
        if isinstance(action, Move) and (step := step_with_template(each, action)):
            return Wording(step, each, names).around(action.values)[0]
    return str(action)


def draft_words(draft: Draft, names: Names, gap: str = OPEN) -> tuple[str, str]:
    """Return a draft in players' words: those before its next field, and those after it.

    :param gap: stands for each later field.
    """
    if draft._step is None:
        return str(draft), ""
    return _wording(draft, names).around(draft._chosen, gap)


def field_name(draft: Draft) -> str:
    """Return what a draft's next field is called."""
    field = str(draft.field)
    if _wording(draft, str).is_seat(field):
        return Message("field.player", "player")
    return Message(field.replace("_", " ").strip())


def how_many(sizes: Sequence[int]) -> str:
    """Put the sizes that a part may have in words."""
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return Message("sizes.range", "{least} to {most}", least=sizes[0], most=sizes[-1])
    return Message("sizes.some", "{sizes: or }", sizes=tuple(sizes))


def shown_values(draft: Draft, names: Names) -> list[Shown]:
    """Return each of a draft's values with its label, its picture and its places."""
    if (field := draft.field) is None:
        return []
    wording, earlier, values = _wording(draft, names), draft._chosen, draft.values
    places = draft._places_of(values)
    return [
        Shown(
            it,
            wording.label(earlier, field, it),
            wording.picture(earlier, field, it),
            wording.drawing(earlier, field, it),
            places[it],
        )
        for it in values
    ]


def shown_turnings(draft: Draft, names: Names) -> list[Shown]:
    """Return a piece's turnings in their declared order, with those that the rules explain away.

    Of refused ones that look alike, or like one that is allowed, none is shown twice.
    """
    step, field = draft._step, str(draft.field)
    assert step is not None
    allowed = {it.value: it for it in shown_values(draft, names)}
    if len(declared := step._all_values.get(field, ())) > _MOST_TURNINGS:
        return [*allowed.values()]
    found: list[Shown] = []
    for value in dict.fromkeys([*declared, *allowed]):
        if value in allowed:
            found.append(allowed[value])
        elif (it := _refused_turning(draft, value, names)) and all(
            it.picture != other.picture for other in (*found, *allowed.values())
        ):
            found.append(it)
    return found


def _refused_turning(draft: Draft, value: Hashable, names: Names) -> Shown | None:
    step, field, earlier = draft._step, str(draft.field), draft._chosen
    assert step is not None
    wording = _wording(draft, names)
    with contextlib.suppress(Exception):  # a move's functions may count on its choices
        if step.is_option(field, draft._scope, value):
            refusal = draft._with(value)._refusal()
        else:
            refusal = step.explained(draft._scope, {**earlier, field: value})
        if refusal and (picture := wording.picture(earlier, field, value)):
            label = wording.label(earlier, field, value)
            return Shown(value, label, picture, None, (), refusal.message)
    return None


def has_places(draft: Draft) -> bool:
    """Say whether any field of a draft's move is declared to be a place."""
    return draft._step is not None and any(draft._step.step._places)


def moves_on_offer(game: Game[Any, Any], seat: int) -> list[Draft]:
    """Return a draft of each move with a template that a seat is offered, even a refused one."""
    state = game.rules._referee.in_play(game._state_for(seat))
    return [draft for draft in every_draft(state.rules, state) if draft._step is not None]


def reason_at(draft: Draft, place: str, names: Names) -> str | None:
    """Say why a place cannot be a draft's next field, or ``None`` if it is none of its values."""
    step = draft._step
    assert step is not None
    if not step.fields:
        refusal = draft._refusal() if place in step.step._places.values() else None
        return None if refusal is None else refusal.message
    if (field := draft.field) is None or field not in step.step._places:
        return None
    # A move's functions may count on the reasons and the choices that come before them.
    refusal = step.refusal(draft._scope, draft._done)
    on_offer = () if refusal else step.values_now(field, draft._scope)
    for value, places in draft._places_of(on_offer).items():
        if place in places and not draft.sizes and not draft._with(value)._is_open():
            refusal = draft._with(value)._refusal()
            return _impossible(draft, value, names) if refusal is None else refusal.message
    for value in step._all_values.get(field, ()):
        with contextlib.suppress(Exception):  # so may its places and labels
            if value not in on_offer and place in draft._places_of([value])[value]:
                refusal = refusal or _own_refusal(draft, value)
                return _impossible(draft, value, names) if refusal is None else refusal.message
    return None


def _own_refusal(draft: Draft, value: Hashable) -> Refusal | None:
    """Return the game's reason against a last value, unless it only lists the other values."""
    step, chosen = draft._step, {**draft._chosen, str(draft.field): value}
    if step is None or draft.sizes or len(chosen) < len(step.fields):
        return None
    refusal = draft._rules.why_not(draft._scope["state"], step.step._action((*chosen.values(),)))
    listing = step.not_an_option(draft._scope, chosen)
    return None if refusal and listing and refusal.message.endswith(listing) else refusal


def _impossible(draft: Draft, value: Hashable, names: Names) -> str:
    before, after = draft_words(draft, names)
    label = _wording(draft, names).label(draft._chosen, str(draft.field), value)
    return Message("not-possible", "“{move}” is not possible now", move=f"{before}{label}{after}")


def _wording(draft: Draft, names: Names) -> Wording:
    assert draft._step is not None
    return Wording(draft._step, draft._view, names)
