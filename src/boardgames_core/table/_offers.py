"""The moves that a page offers, and why a place on it cannot be chosen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import cast

from ..engine import Action, Draft, Json, Message, Names, Reader, View, actions_json, round_rules
from ..engine._door import (
    action_label,
    draft_words,
    field_name,
    how_many,
    moves_on_offer,
    reason_at,
    shown_turnings,
    shown_values,
    turnings,
    view_svg,
    word,
)
from ._drafts import is_turning, offer
from ._seats import AnyGame

_MOST_TRIES = 24


def on_offer(game: AnyGame, seat: int | None) -> tuple[Sequence[Action], Sequence[Draft]]:
    """Return the actions that a page lists, and the moves that it asks field by field."""
    if seat is None or game.chance is not None:
        return game.legal_actions(), ()
    view = game.view(seat)

    def has_places(action: Action) -> bool:
        return bool(actions_json(view, [action])[0]["places"])

    return offer(game, seat, has_places, by_clicks=True)


def in_turning_order(
    game: AnyGame, seat: int | None, actions: Sequence[Action], reader: Reader
) -> dict[str, object]:
    """Describe legal actions, each tile's turnings round the clock, and the refused turnings.

    A refused one has its ``index`` among them all.
    """
    view = game.view(seat)
    if seat is None or game.chance is not None or not actions:
        return {"actions": _results(game, view, actions, reader), "refused": []}
    turned = turnings(game, seat, actions, reader)
    legal, refused = [], []
    for index, entry in enumerate(described(view, [action for action, _ in turned], reader)):
        if (reason := turned[index][1]) is None:
            legal.append(entry)
        else:
            refused.append({**entry, "index": index, "refusal": reason})
    return {"actions": legal, "refused": refused}


def refused_turning(game: AnyGame, seat: int, text: str, reader: Reader) -> Action | None:
    """Return the refused turning on offer that has this notation, if any has."""
    turned = () if game.chance else turnings(game, seat, on_offer(game, seat)[0], reader)
    return next((action for action, reason in turned if reason and str(action) == text), None)


def described(view: View, actions: Sequence[Action], reader: Reader) -> list[dict[str, Json]]:
    """Return actions as data, each with its words for players, and whether it lays a tile."""
    return [
        {**entry, "words": action_label(view, action, reader), "turns": bool(action.turnings())}
        for action, entry in zip(actions, actions_json(view, actions), strict=True)
    ]


def _results(
    game: AnyGame, view: View, legal: Sequence[Action], names: Reader
) -> list[dict[str, Json]]:
    entries = described(view, legal, names)
    # The 8 of "dice 8" is not square 8, so a result has only the places that its game gives it.
    own = getattr(round_rules(game.rules), "action_places", None)
    for action, entry in zip(legal, entries, strict=True):
        if not callable(own) or own(action) is None:
            entry["places"] = []
    return entries


def next_field(game: AnyGame, seat: int | None, draft: Draft, names: Reader) -> Json:
    """Describe a move so far, and what is to be chosen next. A complete one has no field."""
    sizes = draft.sizes
    shown = shown_values(draft, names)
    # A value whose place the picture lacks gets a button, so that it can still be played.
    marked = view_svg(game.view(seat), names).places if any(it.places for it in shown) else ()
    turns = not marked and is_turning(draft)
    values: list[Json] = [
        {
            "word": word(it.value),
            "label": it.label,
            "picture": it.picture,
            "places": [place for place in it.places if place in marked],
            "refusal": it.refusal and names.say(it.refusal),
        }
        for it in (shown_turnings(draft, names) if turns else shown)
    ]
    return {
        "text": str(draft),
        "words": [*draft_words(draft, names)],
        "field": draft.field and names.say(field_name(draft)),
        "values": values,
        "sizes": [*sizes],
        "how_many": names.say(how_many(sizes)),
        # Its pictures stay on show, to be changed while the move is put down and previewed.
        "turns": turns,
    }


def refusal_in(
    game: AnyGame, seat: int, place: str, begun: Sequence[Draft], names: Names
) -> str | None:
    """Say why a place is no value of a move's field, if it stands for one.

    :param begun: the open move after each of its fields so far. The latest is asked first.
    """
    if game.chance is not None:
        return None
    drafts = *reversed(begun), *on_offer(game, seat)[1], *moves_on_offer(game, seat)
    return next(filter(None, (reason_at(it, place, names) for it in drafts)), None)


def refusal_at(game: AnyGame, seat: int, place: str, chosen: Sequence[str]) -> str:
    """Say why nothing can be played at a place, after the places chosen so far.

    The rules judge actions, not places. So the legal actions are moved there, and the commonest
    reason is the one that is about the place.
    """
    attempts, (listed, drafts) = [], on_offer(game, seat)
    actions = actions_json(game.view(seat), listed)
    if drafts and not any(action["places"] for action in actions):
        return Message("place.not-now", "that cannot be chosen now")
    for action in actions:
        places = cast("list[str]", action["places"])
        rest = [each for each in places if each not in chosen]
        if rest and set(chosen) <= set(places):
            words = str(action["text"]).split()
            attempts.append(" ".join(place if each == rest[0] else each for each in words))
    tries = list(dict.fromkeys(attempts or [place]))[:_MOST_TRIES]
    verdicts = (game.why_not(text, seat=seat) for text in tries)
    refusals = [each for each in verdicts if each is not None and each.code != "unreadable"]
    codes = Counter(refusal.code for refusal in refusals)
    commonest = max(refusals, key=lambda refusal: codes[refusal.code], default=None)
    if commonest is None:
        return Message("place.nothing", "nothing can be played there now")
    return commonest.message
