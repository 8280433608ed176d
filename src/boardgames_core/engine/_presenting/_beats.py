"""What has moved, for a page to play. It is all made from one seat's views and log."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from ...drawing import Point, Svg
from ...errors import OptionError, quoted
from .._model._events import Event
from .._model._json import Json
from .._model._motion import Motion
from .._model._view import View
from .._play._game import Game
from .._play._pictures import view_svg
from .._play._rounds import one_round
from .._words._messages import Names

MOST_BEATS = 12


def beats(
    game: Game[Any, Any], seat: int | None, names: Names, *, since: int, upright: bool = False
) -> list[dict[str, Json]]:
    """Return the last actions after a revision that moved something, each on its backdrop."""
    from ._parts import Beat, cards_moved, dice_thrown  # the default picture is slow to import

    rules, ledger = one_round(game.rules)[0], game._ledger
    found: list[dict[str, Json]] = []
    for index in reversed(range(bisect_right(ledger.revisions, since), len(ledger.actions))):
        state, action = game.rules._referee.in_play(ledger.states[index]), ledger.actions[index]
        before, after = rules.view(state, seat), rules.view(rules.apply(state, action), seat)
        seen = (event.seen_by(seat) for event in rules.events(state, action))
        events = [event for event in seen if event is not None]
        if rules.chance(state) is None:
            first, *rest = cards_moved(before, after, ledger.mover(index), names)
        else:
            first, rest = Beat([*dice_thrown(state, before, action, events)]), []
        first = Beat([*first.motions, *_animated(events, after)])
        for motions, lifts in reversed([first, *rest]):
            if motions:
                backdrop = view_svg(before, names, upright=upright)
                beat = _beat(backdrop, motions, lifts)
                found.append({"revision": ledger.revisions[index], **beat})
        if len(found) >= MOST_BEATS:
            break
    return found[::-1]


def _animated(events: Sequence[Event], view: View) -> Iterator[Motion]:
    for event in events:
        for motion in event.animate(view):
            if not isinstance(motion, Motion):
                raise OptionError(
                    f"animate of {type(event).__name__} gave {quoted(motion)}, not a Motion"
                )
            yield motion


def _beat(backdrop: Svg, motions: Sequence[Motion], lifts: Sequence[str]) -> dict[str, Json]:
    described: list[Json] = [
        {
            "kind": motion.kind,
            "piece": None if motion.piece is None else str(motion.piece._cut_out()),
            "path": [[round(x, 1), round(y, 1)] for x, y in _points(backdrop, motion)],
        }
        for motion in motions
    ]
    rest = backdrop._without([*lifts, *(it.lifts for it in motions)])
    return {"svg": str(rest), "motions": described}


def _points(backdrop: Svg, motion: Motion) -> list[Point]:
    """Return where a motion goes. What is held up is kept inside the picture."""
    points = [*map(backdrop._at, motion.path)]
    if motion.kind != "show" or motion.piece is None:
        return points
    left, top, width, height = backdrop.box
    u, v, across, down = motion.piece.box
    x, y = points[0] if points else (left + width / 2, top + height / 2)
    x = max(left - u, min(x, left + width - u - across))
    return [(x, max(top - v, min(y, top + height - v - down)))]
