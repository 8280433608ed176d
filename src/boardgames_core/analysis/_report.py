"""What a run of games showed."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from ..drawing import printable
from ..engine import Ruleset
from ..engine._door import one_round, write_options
from ..errors import UnknownNameError
from . import _tables
from ._match import UNFINISHED, Group, Match
from ._work import Tally

T = TypeVar("T")


@attrs.frozen(kw_only=True)
class Estimate:
    """The mean of one measure over the games, with its 95% confidence interval."""

    measure: str
    """What was measured, such as ``"seat 0 wins"``."""
    value: float
    """The mean, or for wins and endings the share of the games."""
    low: float
    """The low end of the interval."""
    high: float
    """The high end of the interval."""
    _group: Group = attrs.field(repr=False)


@attrs.frozen(kw_only=True)
class Report:
    """The result of :func:`simulate`. It prints as a table, and draws itself in a notebook.

    ``report["turns"]`` is the :class:`Estimate` of one measure.
    """

    title: str
    """The ruleset, in words."""
    bots: tuple[str, ...]
    """The bots' names, in the order given."""
    games: int
    """How many games were played, unfinished ones included."""
    seed: str
    """The run's seed. Game ``n``, from 0, has the seed ``f"{seed}/{n}"``."""
    max_actions: int
    """The number of actions at which a game was given up."""
    estimates: tuple[Estimate, ...]
    """Every measure."""

    @property
    def win_share(self) -> tuple[float, ...]:
        """The share of the games that each bot won. A shared win is split."""
        return tuple(each.value for each in self.estimates if each._group is Group.BOT_WINS)

    @property
    def seat_win_share(self) -> tuple[float, ...]:
        """The share of the games that each seat won."""
        return tuple(each.value for each in self.estimates if each._group is Group.SEAT_WINS)

    @property
    def unfinished(self) -> int:
        """How many games reached ``max_actions``."""
        return round(self[UNFINISHED].value * self.games)

    def rows(self) -> list[dict[str, str | float]]:
        """Return a row for each measure, as ``pandas.DataFrame`` takes them."""
        return [public_fields(estimate) for estimate in self.estimates]

    def to_csv(self) -> str:
        """Return the rows as CSV."""
        return _tables.csv_table(self.rows())

    def __getitem__(self, measure: str) -> Estimate:
        return named(measure, ((each.measure, each) for each in self.estimates))

    def _heading(self) -> str:
        return f"{self.title}: {self.games:,} games, seed {self.seed}"

    def _note(self) -> str:
        return f"A game is unfinished at {self.max_actions:,} actions."

    def _cells(self) -> list[tuple[str, str, str]]:
        return [("measure", "mean", "95% interval")] + [
            (
                each.measure,
                _tables.number(each.value, share=each._group.is_share),
                _tables.span(each.low, each.high, share=each._group.is_share),
            )
            for each in self.estimates
        ]

    def __str__(self) -> str:
        table = _tables.text_table(self._cells())
        return f"{printable(self._heading())}\n\n{table}\n\n{self._note()}"

    def _repr_html_(self) -> str:
        bars = []
        for each in self.estimates:
            alike = [other for other in self.estimates if other._group is each._group]
            top = _tables.reach(*(end for other in alike for end in (other.value, other.high)))
            bottom = -top if min(other.value for other in alike) < 0 else 0
            scale = (0.0, 1.0) if each._group.is_share else (bottom, top)
            bars.append(_tables.interval_bar(each.value, each.low, each.high, scale=scale))
        return _tables.html_table(self._heading(), self._cells(), bars, self._note())


def named(measure: str, pairs: Iterable[tuple[str, T]]) -> T:
    """Look a measure up by its name."""
    known = dict(pairs)
    if measure not in known:
        raise UnknownNameError.among("measure", measure, known)
    return known[measure]


def public_fields(row: attrs.AttrsInstance) -> dict[str, str | float]:
    """Return an estimate or a difference as a row."""
    return attrs.asdict(row, filter=lambda field, _: not field.name.startswith("_"))


def build_report(match: Match, games: int, tally: Tally) -> Report:
    """Turn the sums of a run into estimates."""
    estimates = []
    for key, sums in sorted(tally.items()):
        low, high = sums.share_interval(games) if key.group.is_share else sums.interval(games)
        if key.group in (Group.WHOLE_GAME, Group.EVENT) and low > -math.inf:
            low = max(low, min(0.0, sums.mean(games)))  # these are counts
        estimates.append(
            Estimate(measure=key.name, value=sums.mean(games), low=low, high=high, group=key.group)
        )
    return Report(
        title=_title(match.rules),
        bots=match.labels,
        games=games,
        seed=match.seed,
        max_actions=match.max_actions,
        estimates=tuple(estimates),
    )


def _title(whole: Ruleset[Any, Any]) -> str:
    rules, rounds = one_round(whole)
    words = [rules.name + _changed_options(rules), *([f"{rounds} rounds"] if rounds > 1 else [])]
    return " + ".join(words + [rule.name + _changed_options(rule) for rule in rules.house_rules])


def _changed_options(value: attrs.AttrsInstance) -> str:
    written, changed = write_options(value), []
    for field in attrs.fields(type(value)):
        default = field.default
        if hasattr(default, "factory"):
            default = default.factory(*[value] * default.takes_self)
        if field.alias in written and getattr(value, field.name) != default:
            shown = str(written[field.alias])
            changed.append(f"{field.alias}={shown if len(shown) <= 30 else 'custom'}")
    return f"({', '.join(changed)})" if changed else ""
