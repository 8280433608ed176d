"""The log as a page shows it, with the table's own notes, and how much of it is news."""

from __future__ import annotations

from collections.abc import Sequence
from typing import cast

from ..engine import Event, Message, Reader
from ._deals import with_deals_joined
from ._seats import AnyGame

MOST_LOG_LINES = 500


def story(
    game: AnyGame,
    seat: int | None,
    reader: Reader,
    notes: Sequence[tuple[int, str]],
    since: int | None,
    last_round: int | None = None,
) -> dict[str, object]:
    """Give the end of the log, and count the ``latest`` lines.

    :param notes: the table's own lines, each with the revision that it follows.
    :param since: the revision from which the reader made their last move, if that is known.
    :param last_round: stop at the end of this round of a match.
    """
    events = last_events(game, seat)
    lines = [reader.say(event) for event in events[-MOST_LOG_LINES:]]
    for revision, words in notes:
        if revision > game.revision - MOST_LOG_LINES:
            after = len(game.log(seat, since=revision))
            lines.insert(max(0, len(lines) - after), words)
    if since is not None:
        since = max(since, game.revision - MOST_LOG_LINES)
        latest = len(game.log(seat, since=since)) + sum(at > since for at, _ in notes)
    elif notes and notes[-1][0] == game.revision:
        latest = 1
    else:
        latest = len(game.log(seat, since=game.revision - 1) if game.revision else events)
    if end := next((n for n, line in enumerate(lines, 1) if _ends(line, last_round)), None):
        lines, latest = lines[:end], max(1, latest - len(lines) + end)
    is_cut = len(events) > MOST_LOG_LINES
    split = max(0, len(lines) - latest)
    earlier, news = (with_deals_joined(part, reader) for part in (lines[:split], lines[split:]))
    return {"log": [*earlier, *news], "log_is_cut": is_cut, "latest": len(news)}


def _ends(line: str, number: int | None) -> bool:
    is_an_end = isinstance(line, Message) and line.key == "round-ended"
    return is_an_end and cast("Message", line).values.get("round", 0) == number


def last_events(game: AnyGame, seat: int | None) -> Sequence[Event]:
    """Return the end of a log, longer than the page shows if there is more."""
    span = MOST_LOG_LINES + 1  # in revisions, most of which have a line or more
    while span < game.revision:
        if len(events := game.log(seat, since=game.revision - span)) > MOST_LOG_LINES:
            return events
        span *= 2
    return game.log(seat)
