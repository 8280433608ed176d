"""Which moves are listed, and which are chosen field by field, at the table and the terminal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice

from ..engine import Action, Draft
from ..engine._door import actions_from, has_places, shown_values, word
from ..errors import IllegalActionError, Refusal, quoted
from ._seats import AnyGame

_FEW = 12
_MOST_DRAWN = 2000
_MOST_HINTED = 10_000


def offer(
    game: AnyGame, seat: int, is_drawn: Callable[[Action], bool], *, by_clicks: bool = False
) -> tuple[Sequence[Action], Sequence[Draft]]:
    """Return a seat's moves: the actions to list, and the drafts to ask field by field.

    :param is_drawn: says whether an action is chosen from a picture, where many are no trouble.
    :param by_clicks: the moves are for a page, which shows places and pictures of values.
    """
    drafts = game.drafts(seat)
    with_fields = [draft for draft in drafts if draft.field is not None]
    by_field = [
        draft
        for draft in with_fields
        if (by_clicks and _is_shown(draft)) or _has_many(draft, is_drawn)
    ]
    if by_clicks:  # buttons add up, whichever moves they are of
        rest = [
            it for it in with_fields if it not in by_field and not is_drawn(next(actions_from(it)))
        ]
        if next(islice(chain(*map(actions_from, rest)), _FEW, None), None) is not None:
            by_field += [draft for draft in rest if _has_more(draft, 1)]
    if not by_field:
        return game.legal_actions(seat), ()
    listed = (actions_from(draft) for draft in drafts if draft not in by_field)
    return [*dict.fromkeys(chain(*listed))], [
        _opened(draft, by_clicks=by_clicks) for draft in sorted(by_field, key=drafts.index)
    ]


def _opened(draft: Draft, *, by_clicks: bool) -> Draft:
    """Settle a move's first fields, but leave one to choose it by."""
    further = settled(draft, by_clicks=by_clicks)
    return draft if further.field is None else further


def _first_way(draft: Draft) -> Iterator[Draft]:
    """Give a draft after each field's first value, until it is complete or comes to a part."""
    yield draft
    while draft.field is not None and not draft.sizes:
        draft = draft.choose(draft.values[0])
        yield draft


def _is_shown(draft: Draft) -> bool:
    """Say whether a move has places, or values that are told apart by their pictures."""
    if has_places(draft):
        return True
    shown = (it for each in _first_way(draft) for it in shown_values(each, str))
    return _has_more(draft, 1) and any(it.picture for it in shown)


def _has_many(draft: Draft, is_drawn: Callable[[Action], bool]) -> bool:
    *fields, last = _first_way(draft)
    if last.action is None:
        return True
    if len(fields) < 2 or not _has_more(draft, _FEW):
        return False
    return not is_drawn(last.action) or _has_more(draft, _MOST_DRAWN)


def settled(draft: Draft, *, by_clicks: bool) -> Draft:
    """Fill in the next fields as far as they leave nothing to decide or to see.

    A lone value is still asked if it is a place to click, or if it would complete the move.

    :param by_clicks: so is a tile's only turning, for every tile to be previewed and confirmed.
    """
    if draft.sizes == (0,):
        further = settled(draft.choose([]), by_clicks=by_clicks)
    elif (
        len(values := draft.values) != 1
        or draft.sizes
        or draft.places[values[0]]
        or (by_clicks and is_turning(draft))
    ):
        return draft
    else:
        further = settled(draft.choose(values[0]), by_clicks=by_clicks)
        if further.field is None and values[0] is not None:
            return draft
    return further


def is_turning(draft: Draft) -> bool:
    """Say whether the next field is chosen among pictures, after which a piece is put down."""
    if draft.sizes or not any(it.picture for it in shown_values(draft, str)):
        return False
    further = draft.choose(draft.values[0])
    return further.field is None or (not further.sizes and any(further.places.values()))


def _has_more(draft: Draft, count: int) -> bool:
    return next(islice(actions_from(draft), count, None), None) is not None


def with_words(draft: Draft, words: Sequence[str]) -> Draft:
    """Choose the next field by the word for its value, or the words for a part's items."""
    values = {word(value): value for value in draft.values}
    if not set(words) <= set(values) or (len(words) != 1 and not draft.sizes):
        message = f"{draft.field or 'a complete move'} cannot be {quoted(' '.join(words))} now"
        raise IllegalActionError(Refusal("not-legal", message))
    chosen = [values[each] for each in words]
    return settled(draft.choose(chosen if draft.sizes else chosen[0]), by_clicks=True)


def check_can_hint(game: AnyGame, seat: int) -> None:
    """Refuse a hint that would have to weigh more moves than anyone waits for."""
    if any(_has_more(draft, _MOST_HINTED) for draft in game.drafts(seat)):
        raise IllegalActionError(Refusal("no-hint", "there are too many moves to weigh for a hint"))
