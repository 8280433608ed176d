"""How dice and cards move in a game that has only declared them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from ..._labels import label
from ...drawing import Point, Svg
from ...drawing._card_art import draw_card, fan
from ...drawing._die_art import GAP
from ...primitives import Dice, Die, Distribution, Piles
from .._model._actions import Action
from .._model._derived_views import MaskedView
from .._model._events import Event
from .._model._lines import USUAL_LINE, Line
from .._model._motion import Motion
from .._model._spelling import word
from .._model._state import State
from .._model._view import View
from .._play._pictures import laid_out, view_svg
from .._rules._bound_steps import BoundStep
from .._rules._places import step_with_template
from .._showing._as_svg import TABLE_CARD, as_svg
from .._showing._things import is_figure, thing
from .._steps._moves import Move
from .._words._messages import Names

_DIE = 64
_ROW_OF_DICE = 320  # the most that their sizes add up to, which fits the default picture


class _Passage(NamedTuple):
    """A card that a seat knows to have gone from one pile to another."""

    card: Hashable
    source: str | int
    target: str | int


class Beat(NamedTuple):
    """Motions that are played on one picture."""

    motions: Sequence[Motion]
    lifts: Sequence[str] = ()
    """The pieces that it lacks, beside those that the motions lift."""


def dice_thrown(
    state: State, view: View, action: Action, events: Sequence[Event]
) -> Iterator[Motion]:
    """Show the fields of a chance step that are dice, unless they are kept from the seat."""
    if not isinstance(action, Move) or (step := step_with_template(view, action)) is None:
        return
    declared, agenda = step.step, view.rules._referee.agenda
    says = declared._says or USUAL_LINE
    told = next((dict(it.values) for it in events if isinstance(it, Line) and it.words == says), {})
    is_open = not declared._seen_by and not agenda._has_secrets(state, step)
    faces = [
        face
        for field, value in action.values.items()
        if is_open or (field if declared._says else "action") in told
        for face in _faces(state, step, field, value)
    ]
    if faces:
        size = min(_DIE, _ROW_OF_DICE / len(faces))
        width = size * (len(faces) * (1 + GAP) - GAP)
        piece = Svg(width, size, origin=(-width / 2, -size / 2))
        piece.dice((-width / 2, -size / 2), faces, size=size)
        yield Motion("show", piece=piece)


def _faces(state: State, step: BoundStep, field: str, value: Any) -> Iterable[object]:
    """Return what dice show for a field's value: nothing, unless its odds are those of dice."""
    sources = [step._listed_values[field]]
    if step.step._odds and len(step.fields) == 1:  # as where only some dice are thrown again
        sources.append(step.own(step.step._odds, step.rules._referee.agenda.scope(state, step)))
    if any(isinstance(it, Distribution) and it._is_of_throws for it in sources):
        return [*value]
    return [value] if any(isinstance(it, Die | Dice) for it in sources) else ()


def cards_moved(before: View, after: View, mover: int, names: Names) -> list[Beat]:
    """Slide the cards that a move has taken to other piles of the default picture.

    The first beat has the single cards. Each trick that is taken has one more.
    """
    if not isinstance(before, MaskedView) or hasattr(before.rules, "draw_svg"):
        return [Beat(())]
    now = after._json()
    passages = [
        passage
        for field, piles in before._json().items()
        if isinstance(piles, Piles) and isinstance(later := now[field], Piles)
        for passage in _passages(piles, later)
    ]
    return _slides(before, after, passages, mover, names) if passages else [Beat(())]


def _passages(before: Piles[Any], after: Piles[Any]) -> Iterator[_Passage]:
    """Give the known cards in piles that have grown, if only one pile can have lost each."""
    lost = {name: before.size(name) - after.size(name) for name in before if name in after}
    gone = {name: _only_in(before, after, name) for name in lost}
    unseen = [name for name in lost if lost[name] > len(gone[name])]
    for target in (name for name in lost if lost[name] < 0):
        arrived = _only_in(after, before, target)
        for card in arrived if len(arrived) <= -lost[target] else ():
            sources = [name for name in lost if card in gone[name]] or unseen
            if len(sources) == 1 and not is_figure(card):
                yield _Passage(card, sources[0], target)


def _only_in(piles: Piles[Any], others: Piles[Any], name: str | int) -> list[Hashable]:
    return [*(Counter(piles.known(name)) - Counter(others.known(name))).elements()]


def _slides(
    before: View, after: View, passages: Sequence[_Passage], mover: int, names: Names
) -> list[Beat]:
    start, end = view_svg(before, names), view_svg(after, names)
    spread = laid_out(before, names, "draw_svg")[0]
    tricks = {trick.place for trick in spread.tricks}
    motions: list[Motion] = []
    taken: dict[tuple[str | int, str | int], list[_Passage]] = {}
    for passage in passages:
        card, source, target = passage
        if f"pile {source}" in tricks:
            taken.setdefault((source, target), []).append(passage)
            continue
        # The card that fills a trick is taken with it at once, so no view has it lying there.
        ways = [target, *(it.source for it in passages if it.target == target)]
        played = _in_trick(before, ways, mover, card, names) if source == mover else None
        origin = _spot(start, before, source, card)
        goal = played[1] if played else _spot(end, after, target, card)
        if origin and goal:
            lifts = _card_place(before, source, card)
            motions.append(Motion("slide", [origin, goal], _cards([card]), lifts=lifts))
        if played and played[0] != target:
            motions.append(Motion("pause"))
            taken.setdefault((played[0], target), []).append(passage)
    beats = [Beat(motions)]
    for (trick, target), cards in taken.items():
        owner = spread.pile_owners.get(target, target)  # for a pile that is not shown
        goal = _spot(end, after, target, cards[0].card) or _spot(end, after, owner, None)
        if goal:
            slide = Motion("slide", [f"pile {trick}", goal], _cards([it.card for it in cards]))
            beats.append(Beat([slide], [_card_place(before, it.source, it.card) for it in cards]))
    return beats


def _in_trick(
    view: View, piles: Sequence[str | int], seat: int, card: Hashable, names: Names
) -> tuple[str | int, Point] | None:
    """Return the first of some piles that is a trick, and where a seat's card would lie in it."""
    spread = laid_out(view, names, "draw_svg")[0]
    for pile in piles:
        for number, trick in enumerate(spread.tricks):
            if trick.place == f"pile {pile}":
                laid = thing(card, str(pile))
                spread.tricks[number] = trick._replace(plays=[*trick.plays, (seat, laid)])
                return pile, as_svg(spread).point(laid.place)
    return None


def _card_place(view: View, pile: str | int, card: Hashable) -> str:
    return f"{'hand' if pile == view.seat else pile} {word(card)}"


def _spot(svg: Svg, view: View, pile: str | int, card: Hashable) -> Point | None:
    places = _card_place(view, pile, card), f"pile {pile}", f"seat {pile}"
    return next((svg.point(place) for place in places if place in svg.places), None)


def _cards(cards: Sequence[Hashable]) -> Svg:
    """Draw some cards as one piece, each half under the next."""
    size = across, height = fan([*map(label, cards)], 0, TABLE_CARD).card
    width = across * (len(cards) + 1) / 2
    piece = Svg(width, height, origin=(-width / 2, -height / 2))
    for number, card in enumerate(cards):
        draw_card(piece, ((across * number - width) / 2, -height / 2), size, label(card))
    return piece
