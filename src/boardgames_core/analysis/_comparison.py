"""Two rulesets side by side."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from ..drawing import printable
from . import _tables
from ._match import Group, Key, Match
from ._report import Report, build_report, named, public_fields
from ._statistics import ALPHA, Sums, holm
from ._work import Tally

_NOTHING = "no difference detected"
_NOTE = "Findings and 95% intervals are corrected for the number of measures."


@attrs.frozen(kw_only=True)
class Difference:
    """How one measure differs between two rulesets."""

    measure: str
    """What was measured."""
    a: float
    """Its mean under the first ruleset."""
    b: float
    """Its mean under the second."""
    difference: float
    """``b - a``."""
    low: float
    """The low end of the difference's interval. It is widened for the number of measures."""
    high: float
    """The high end of that interval."""
    p_value: float
    """The p-value of the paired test, after Holm's correction."""
    detected: bool
    """Whether the difference counts as real: ``p_value`` is at most 0.05."""
    _share: bool = attrs.field(repr=False)

    def _cells(self) -> tuple[str, ...]:
        direction = "higher in B" if self.difference > 0 else "lower in B"
        return (
            self.measure,
            *(_tables.number(mean, share=self._share) for mean in (self.a, self.b)),
            _tables.span(self.low, self.high, share=self._share, signed=True),
            direction if self.detected else _NOTHING,
        )

    def __str__(self) -> str:
        measure, a, b, interval, _ = self._cells()
        change = f"{'rises' if self.difference > 0 else 'falls'} from {a} to {b}"
        return printable(f"{measure}: {change if self.detected else _NOTHING} ({interval})")


@attrs.frozen(kw_only=True)
class Comparison:
    """The result of :func:`compare`. It prints as a table, and draws itself in a notebook.

    ``comparison["turns"]`` is the :class:`Difference` in one measure.
    """

    a: Report
    """The report on the first ruleset."""
    b: Report
    """The report on the second."""
    differences: tuple[Difference, ...]
    """Every measure that was tested."""

    @property
    def findings(self) -> tuple[Difference, ...]:
        """The differences that count as real."""
        return tuple(each for each in self.differences if each.detected)

    def rows(self) -> list[dict[str, str | float]]:
        """Return a row for each measure, as ``pandas.DataFrame`` takes them."""
        return [public_fields(each) for each in self.differences]

    def to_csv(self) -> str:
        """Return the rows as CSV."""
        return _tables.csv_table(self.rows())

    def __getitem__(self, measure: str) -> Difference:
        return named(measure, ((each.measure, each) for each in self.differences))

    def _headings(self) -> list[str]:
        bots = ", ".join(dict.fromkeys(self.a.bots))
        seeds = " and ".join(dict.fromkeys((self.a.seed, self.b.seed)))
        run = f"{self.a.games:,} games of each, played by {bots}, seed {seeds}"
        return [f"A: {self.a.title}", f"B: {self.b.title}", run]

    def _cells(self) -> list[tuple[str, ...]]:
        head = "measure", "A", "B", "B - A", "finding"
        return [head, *(each._cells() for each in self.differences)]

    def _verdict(self) -> list[str]:
        if not self.findings:
            return [f"In all {len(self.differences)} measures: {_NOTHING}.", _NOTE]
        return ["Real differences, from A to B:", *(f"- {each}" for each in self.findings), _NOTE]

    def __str__(self) -> str:
        table = _tables.text_table(self._cells(), left=(0, 4))
        return "\n".join([*map(printable, self._headings()), "", table, "", *self._verdict()])

    def _repr_html_(self) -> str:
        bars = []
        for each in self.differences:
            ends = each.difference, each.low, each.high
            reach = _tables.reach(*ends) or 1
            bars.append(_tables.interval_bar(*ends, scale=(-reach, reach)))
        return _tables.html_table("; ".join(self._headings()), self._cells(), bars, _NOTE)


def _interval(key: Key, sums: Sums, games: int, alpha: float, real: bool) -> tuple[float, float]:
    """Return an interval that agrees with the finding, as Student's can just fail to."""
    if key.group.is_share and not sums.nonzero:
        unseen = 1 - alpha ** (1 / games)  # so large a share of games could differ unnoticed
        return -unseen, unseen
    low, high = sums.interval(games, alpha)
    if key.group.is_share:
        low, high = max(low, -1), min(high, 1)
    if real:
        return (max(low, 0), high) if sums.total > 0 else (low, min(high, 0))
    return min(low, 0), max(high, 0)


def build_comparison(one: Match, two: Match, games: int, tallies: Sequence[Tally]) -> Comparison:
    """Test the differences in the measures that the two runs share."""
    a, b, changes = tallies
    alike = all(bot == one.bots[0] for bot in one.bots)

    def tested(key: Key) -> bool:
        if key.group in (Group.BOT_WINS, Group.BOT_SCORE):
            return not alike  # among equal bots these only cost power
        return key.group not in (Group.SEAT_WINS, Group.SEAT_SCORE) or (key in a and key in b)

    keys = sorted(filter(tested, changes))
    differences = []
    for key, p_value in zip(keys, holm([changes[key].p_value(games) for key in keys]), strict=True):
        low, high = _interval(key, changes[key], games, ALPHA / len(keys), p_value <= ALPHA)
        differences.append(
            Difference(
                measure=key.name,
                a=a.get(key, Sums()).mean(games),
                b=b.get(key, Sums()).mean(games),
                difference=changes[key].mean(games),
                low=low,
                high=high,
                p_value=p_value,
                detected=p_value <= ALPHA,
                share=key.group.is_share,
            )
        )
    reports = build_report(one, games, a), build_report(two, games, b)
    return Comparison(a=reports[0], b=reports[1], differences=tuple(differences))
