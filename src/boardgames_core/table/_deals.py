"""A deal of many cards, told in a line or two for each seat."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import cast

from ..engine import Message, Reader
from ..engine._door import DEALT, DEALT_UNSEEN


def with_deals_joined(lines: Iterable[str], reader: Reader) -> list[str]:
    """Return lines of the log, in which each run of dealt cards is gathered by seat."""
    joined: list[str] = []
    for is_a_deal, run in groupby(lines, _is_dealt):
        alike = [*run]
        joined += _by_seat(cast("list[Message]", alike), reader) if is_a_deal else alike
    return joined


def _is_dealt(line: str) -> bool:
    return isinstance(line, Message) and line.key in (DEALT, DEALT_UNSEEN)


def _by_seat(deal: Sequence[Message], reader: Reader) -> Iterator[str]:
    alike: dict[tuple[object, str], list[Message]] = {}
    for line in deal:
        alike.setdefault((line.values["seat"], line.key), []).append(line)
    for (seat, key), lines in alike.items():
        if len(lines) == 1:
            yield lines[0]
        elif key == DEALT:
            cards = [line.values["card"] for line in lines]
            words = Message("deal.seen", "{seat} gets {cards}.", seat=seat, cards=cards)
            yours = Message("deal.seen.you", "You get {cards}.", cards=cards)
            yield reader.say(words.with_forms(you=yours))
        else:
            count = len(lines)
            words = Message("deal.unseen", "{seat} gets {count} cards.", seat=seat, count=count)
            yours = Message("deal.unseen.you", "You get {count} cards.", count=count)
            yield reader.say(words.with_forms(you=yours))
