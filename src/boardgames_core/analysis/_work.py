"""Spreading a run over an executor."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from fractions import Fraction

from ..errors import OptionError, quoted
from ._match import Key, Match
from ._progress import Progress, reporting
from ._statistics import Sums

Tally = dict[Key, Sums]

_ZERO = Fraction()
_LARGEST_BATCH = 50
# Batches that are submitted and not yet added up. This bounds the memory of a run.
_MOST_PENDING = 128


def run(
    matches: Sequence[Match],
    games: int,
    executor: Executor | None,
    progress: Progress | None,
) -> list[Tally]:
    """Return the sums of each match, and for two matches also those of their differences."""
    if not (executor is None or hasattr(executor, "submit")):
        raise OptionError(f"executor is one such as ProcessPoolExecutor(4), not {quoted(executor)}")
    size = 1 if executor is None else max(1, min(_LARGEST_BATCH, games // _MOST_PENDING))
    batches = (range(first, min(first + size, games)) for first in range(0, games, size))
    if executor is None:
        results: Iterable[list[Tally]] = (play_batch(matches, batch) for batch in batches)
    else:
        results = _spread(executor, matches, batches)
    totals: list[Tally] = [{}, {}, {}]
    with reporting(progress, total=games, unit="game") as report:
        for count, tallies in enumerate(results, 1):
            for total, tally in zip(totals, tallies, strict=True):
                _add(total, tally.items())
            report(min(count * size, games))
    return totals


def play_batch(matches: Sequence[Match], numbers: range) -> list[Tally]:
    """Play some games of a run. This is all that a worker does."""
    tallies: list[Tally] = [{}, {}, {}]
    for number in numbers:
        rows = [match.measured(number) for match in matches]
        if len(rows) == 2:
            one, other = rows
            rows.append({key: other.get(key, _ZERO) - one.get(key, _ZERO) for key in one | other})
        for tally, row in zip(tallies, rows, strict=False):
            _add(tally, ((key, Sums.of(value)) for key, value in row.items()))
    return tallies


def _add(tally: Tally, more: Iterable[tuple[Key, Sums]]) -> None:
    for key, sums in more:
        tally[key] = tally[key] + sums if key in tally else sums


def _spread(
    executor: Executor, matches: Sequence[Match], batches: Iterable[range]
) -> Iterator[list[Tally]]:
    """Give the results in order, so that the first error is the same with any workers."""
    if isinstance(executor, ProcessPoolExecutor):
        try:
            pickle.dumps(matches)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            raise OptionError(
                "for a process pool, define bots, measures and house rules at the top level of"
                f" a module ({error})"
            ) from None
    pending: deque[Future[list[Tally]]] = deque()
    try:
        for batch in batches:
            pending.append(executor.submit(play_batch, matches, batch))
            if len(pending) == _MOST_PENDING:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
