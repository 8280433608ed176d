"""What a run of games showed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import attrs

from ..errors import UnknownNameError, quoted
from . import _tables
from ._blindness import Blind, blind_bots, blind_warnings
from ._estimates import Estimate, estimate
from ._handicaps import rotation_warning
from ._measures import UNFINISHED, Group, bot_name
from ._questions import QUESTIONS, unasked_measures
from ._repeats import repeat_warning
from ._rows import Cell, Rows
from ._seating import RoundRobin, Seating
from ._series import game_seed
from ._summary import summary
from ._titles import title
from ._work import Played

T = TypeVar("T")


@attrs.frozen(kw_only=True)
class Report:
    """The result of :func:`simulate`. It prints as a few sentences and a table, as in a notebook.

    ``report["turns"]`` is the :class:`Estimate` of one measure.

    Each measure has a 95% interval: Wilson's for a share, and Student's for the rest, cut off at 0
    for a count. A measure of your own that is only ever 0 or 1 counts as a share. In the summary,
    "most take 12 to 27" leaves out the shortest and the longest tenth of the games.

    The warnings rest on the first 400 games. Each :class:`~boardgames_core.bots.Adviser` is asked
    for its ratings at one choice in ten, and is named if they were all alike in clearly more than a
    quarter. Games count as repeats if nine in ten follow at most ten sequences of actions, or one
    for each order of seats, and random choices would hardly ever do so.
    """

    title: str
    """The ruleset, in words."""
    bots: tuple[str, ...]
    """The bots' labels, or else their names, in the order given."""
    games: int
    """How many games were played, unfinished ones included."""
    seed: str
    """The run's seed. Deal ``n``, from 0, has the seed ``f"{seed}/{n}"``.

    Where that would pass 500 characters, the SHA-256 of the run's seed stands in for it.
    """
    max_actions: int
    """The number of actions at which a game was given up."""
    estimates: tuple[Estimate, ...]
    """Every measure."""
    summary: tuple[str, ...] = ()
    """What it shows, in a sentence or two for each topic. The wording may change."""
    warnings: tuple[str, ...] = ()
    """What could mislead: games that repeat, a bot that rates all actions alike, or rotation.

    The last is also given as a :class:`RotationWarning`.
    """
    _repeats: str | None = attrs.field(default=None, repr=False)
    _rotation: str | None = attrs.field(default=None, repr=False)
    _blind: tuple[Blind, ...] = attrs.field(default=(), repr=False)
    _unasked: tuple[str, ...] = attrs.field(default=(), repr=False)
    _unasked_measures: tuple[tuple[str, str], ...] = attrs.field(default=(), repr=False)
    _seating: Seating | RoundRobin = attrs.field(repr=False)
    _rows: Rows | None = attrs.field(default=None, eq=False, repr=False)

    @property
    def win_share(self) -> tuple[float, ...]:
        """The share of the games that each bot won.

        Partners each get their team's win whole. A win that several teams share is split.
        """
        return tuple(each.value for each in self.estimates if each._group is Group.BOT_WINS)

    @property
    def ranking(self) -> tuple[Estimate, ...]:
        """Each bot's share of wins in the games that it played, with the best first."""
        wins = (each for each in self.estimates if each._group is Group.BOT_WINS)
        return tuple(sorted(wins, key=lambda each: -each.value))

    @property
    def seat_win_share(self) -> tuple[float, ...]:
        """The share of the games that each seat won."""
        return tuple(each.value for each in self.estimates if each._group is Group.SEAT_WINS)

    @property
    def team_win_share(self) -> tuple[float, ...]:
        """The share of the games that each of the ruleset's ``teams`` won."""
        teams = tuple(each.value for each in self.estimates if each._group is Group.TEAM_WINS)
        return teams or self.seat_win_share

    @property
    def unfinished(self) -> int:
        """How many games reached ``max_actions``."""
        return round(self[UNFINISHED].value * self.games)

    def table(self, *measures: str) -> str:
        """Return the table alone, for a terminal.

        :param measures: a row for each. By default they are all that varied.
        :raises UnknownNameError: for a measure that the report lacks.

        >>> from boardgames_core import new_ruleset, simulate
        >>> print(simulate(new_ruleset("indigo"), games=20, seed=1).table("turns"))
        measure   mean    95% interval
        -------  -----  --------------
        turns    53...
        """
        return _tables.text_table(self._cells(measures))

    def rows(self, *measures: str) -> list[dict[str, Cell]]:
        """Return a row for each measure, as ``pandas.DataFrame`` takes them.

        The rows have ``games`` only if some measure did not apply to every game.

        :param measures: the rows, in order. By default they are all.
        :raises UnknownNameError: for a measure that the report lacks.
        """
        chosen = [*map(self.__getitem__, measures)] or self.estimates
        return as_rows(chosen, all(each.games == self.games for each in chosen))

    def per_game(self) -> list[dict[str, Cell]]:
        """Return a row for each game, in order, as ``pandas.DataFrame`` takes them.

        A row has the ``game``'s number, the ``seed`` that deals it again, each bot's seat, and
        every measure. A bot that sat the game out has ``None``. A measure of yours that has one of
        those names gets ``measure:`` before it.

        :raises RecordError: if a long run found no room for its rows among the temporary files.

        >>> from boardgames_core import new_ruleset, simulate
        >>> row = simulate(new_ruleset("indigo"), games=3, seed=7).per_game()[1]
        >>> row["game"], row["seed"], row["bot 0 (random) seat"]
        (1, '7/1', 1)
        """
        return self._per_game({}, self.estimates)

    def _per_game(
        self, start: Mapping[str, T], estimates: Iterable[Estimate]
    ) -> list[dict[str, T | Cell]]:
        # A game has a value only for the ending and the events that it had.
        absent = {each.measure: 0 if each._group.is_open else None for each in estimates}
        rows = []
        for number, values in enumerate(self._rows or ()):
            row: dict[str, T | Cell] = {**start, "game": number}
            row["seed"] = game_seed(self.seed, number // self._seating.games_a_deal)
            lineup = self._seating.lineup(number)
            for bot, label in enumerate(self.bots):
                row[f"{bot_name(bot, label)} seat"] = lineup.index(bot) if bot in lineup else None
            for name, default in absent.items():
                row[f"measure: {name}" if name in row else name] = values.get(name, default)
            rows.append(row)
        return rows

    def to_csv(self, *measures: str) -> str:
        """Return the rows as CSV.

        :param measures: as for :meth:`rows`.
        """
        return _tables.csv_table(self.rows(*measures))

    def __getitem__(self, measure: str) -> Estimate:
        return named(measure, ((each.measure, each) for each in self.estimates), [self])

    def _players(self) -> str:
        fixed = self._seating.is_fixed and len(self.bots) > 1
        return ", ".join(dict.fromkeys(self.bots)) + (" in fixed seats" if fixed else "")

    def _heading(self) -> str:
        size = self._seating.games_a_deal
        deals = (
            f" on {self.games // size:,} deals" if size > 1 else f", played by {self._players()}"
        )
        return f"{self.title}: {self.games:,} game{'s' * (self.games > 1)}{deals}, seed {self.seed}"

    def _shown(self, measures: Sequence[str]) -> list[Estimate]:
        return [*map(self.__getitem__, measures)] or [it for it in self.estimates if not it._idle]

    def _cells(self, measures: Sequence[str]) -> list[tuple[str, str, str]]:
        return [("measure", "mean", "95% interval")] + [
            (_tables.counted(each.measure, each.games, self.games), *each._texts())
            for each in self._shown(measures)
        ]

    def _page(self, measures: Sequence[str] = ()) -> _tables.Page:
        idle = {it.measure: it._texts()[0] for it in self.estimates if it._idle and not measures}
        notes = [
            *idle_note(idle),
            *spread_note(self._shown(measures)),
            *unasked_note(self._unasked),
        ]
        return _tables.Page(
            [self._heading()], self.summary, self.warnings, self._cells(measures), notes
        )

    def __str__(self) -> str:
        return self._page().text()

    def _repr_html_(self) -> str:
        bars, shown = [], self._shown(())
        for each in shown:
            alike = [other for other in shown if other._group is each._group]
            top = _tables.reach(*(end for other in alike for end in (other.value, other.high)))
            bottom = -top if any(other.value < 0 for other in alike) else 0
            scale = (0.0, 1.0) if each._percent else (bottom, top)
            bars.append(_tables.interval_bar(each.value, each.low, each.high, scale=scale))
        return self._page().html(bars)


def named(measure: str, pairs: Iterable[tuple[str, T]], reports: Iterable[Report]) -> T:
    """Look a measure of some reports up by its name."""
    if not isinstance(measure, str):
        raise UnknownNameError(
            f"a measure is named by text, not {quoted(measure)}; pass several one by one,"
            ' as in table("turns", "margin")'
        )
    if measure in (known := dict(pairs)):
        return known[measure]
    for report in reports:
        if question := dict(report._unasked_measures).get(measure):
            raise UnknownNameError(
                f'{quoted(measure)} is measured only with ask="{question}" (--ask {question})'
            )
    raise UnknownNameError.among("measure", measure, known)


def as_rows(items: Iterable[attrs.AttrsInstance], whole: bool) -> list[dict[str, Cell]]:
    """Return estimates or differences as rows. If each is of the ``whole`` run, none says so."""

    def wanted(field: attrs.Attribute[object], _: object) -> bool:
        return not field.name.startswith("_") and not (whole and field.name == "games")

    return [attrs.asdict(item, filter=wanted) for item in items]


def spread_note(estimates: Iterable[Estimate | None]) -> list[str]:
    """Return the line that explains a missing interval, if one of these lacks it."""
    return [_tables.NO_SPREAD] if any(each and each.could_differ for each in estimates) else []


def rows_together(key: str, reports: Mapping[T, Report]) -> list[dict[str, T | Cell]]:
    """Return the games of several reports with the same measures, and their labels at ``key``."""
    estimates = [each for report in reports.values() for each in report.estimates]
    estimates.sort(key=lambda each: each._group)
    return [row for label in reports for row in reports[label]._per_game({key: label}, estimates)]


def unasked_note(unasked: Sequence[str]) -> list[str]:
    """Return the line that says what more a study can answer, if there is any."""
    line = f'Not asked: {", ".join(unasked)}. For those, pass ask="all" (--ask all).'
    return [line] if unasked else []


def idle_note(values: Mapping[str, str]) -> list[str]:
    """Return the line that names the rows which a table leaves out, if there are any."""
    names = ", ".join(f"{name} ({value})" for name, value in values.items())
    return [f"The same in every game, and left out: {names}."] if values else []


def build_report(played: Played) -> Report:
    """Turn the sums of a run into estimates."""
    series, games, totals, rows, _ = played
    rotation, blind = rotation_warning(played), blind_bots(totals.counts)
    repeats = repeat_warning({"": played.repeat_words})
    useful = [name for name in QUESTIONS if name != "rules" or series.rules.house_rules]
    return Report(
        title=title(series.rules),
        bots=series.labels,
        games=games,
        seed=series.seed,
        max_actions=series.max_actions,
        estimates=tuple(estimate(played, key) for key in sorted(totals.tally)),
        summary=summary(played),
        warnings=(*filter(None, [repeats, rotation]), *blind_warnings({"": blind})),
        repeats=played.repeat_words,
        rotation=rotation,
        blind=blind,
        unasked=tuple(name for name in useful if name not in series.questions.asked),
        unasked_measures=unasked_measures(series.rules, series.questions.asked),
        seating=series.seating,
        rows=rows,
    )


def repeats_of(reports: Mapping[T, Report]) -> tuple[str, ...]:
    """Return the warning of games that repeat, if any of several reports has them."""
    line = repeat_warning({label: it._repeats for label, it in reports.items()})
    return (line,) if line else ()


def warnings_of(reports: Mapping[T, Report]) -> tuple[str, ...]:
    """Return the warnings of several reports, each once."""
    rotations = dict.fromkeys(it._rotation for it in reports.values() if it._rotation)
    blind = blind_warnings({label: it._blind for label, it in reports.items()})
    return *repeats_of(reports), *rotations, *blind
