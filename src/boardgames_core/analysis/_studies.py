"""The questions: how does this game go, and what do these changes do to it?"""

from __future__ import annotations

import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from typing import Any, Literal, TypeAlias, TypeVar

import attrs

from ..engine import Bot, Game, Ruleset, State, View
from ..engine._door import checked_ruleset, seed_text, usual_cap
from ..errors import OptionError, check_int, quoted
from ._comparison import Comparison, build_comparison
from ._handicaps import RotationWarning
from ._measures import Group, Measure
from ._progress import Progress, reporting
from ._questions import Entrant, checked_names, entrant, questions
from ._report import Report, build_report
from ._seating import RoundRobin, Seating, round_robin, seating
from ._series import Series
from ._sweep import Sweep
from ._work import check_executor, run

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
K = TypeVar("K", bound=Hashable)

_Bots: TypeAlias = Mapping[str, Bot | str] | Iterable[Bot | str] | Bot | str


def simulate(
    rules: Ruleset[S, V],
    bots: Mapping[str, Bot | str] | Iterable[Bot | str] | Bot | str = "random",
    *,
    games: int = 1000,
    seed: int | str | None = None,
    rotate: bool | Literal["teams"] = True,
    executor: Executor | None = None,
    measures: Mapping[str, Callable[[Game[S, V]], float | None]] | None = None,
    ask: Iterable[str] | str = (),
    skill: Mapping[str, Bot | str] | Iterable[Bot | str] | None = None,
    max_actions: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play many games between bots, and report on them.

    **Seats.** The first game has the bots in the order given. The other orders follow in a sequence
    that the seed shuffles, and none comes again before all have been used. Three seats have 6
    orders and four have 24. A multiple of that number of games is exactly balanced, and in any
    other run the games left over are a random sample of the orders. Where there are more than 720
    orders, as with seven seats, every game draws its own. A bot's result is therefore its mean over
    all orders. The intervals treat each game's order as drawn at random, so they cover the luck of
    the seating, and are on the wide side for a balanced run.

    **Ranking.** With more bots than seats, the games of one deal share its luck. So the intervals
    go by the deals' means, and for a share by Korn and Graubard's effective sample size. Neighbours
    in the ranking are told apart by paired t-tests with Holm's correction. With ``rotate="teams"``,
    each bot plays a whole team.

    **Rules.** Each game's actions are played again without the rule, and without any rule that
    ``requires`` it. The rule changed something if the legal actions, the odds, the scores, the
    result or the view of the seat to move ever differ. So it makes no difference how the rule is
    written. What it only remembers or writes to the log does not count. Nor do the parts of a view
    that it changes in the set-up, since those differ in every game. Where it "changed only the
    choices or the odds on offer", it added or removed actions, or altered the odds, but all that
    was played would have been legal without it, with the same results. It may still have steered
    the players, as by forbidding their best move.

    **Skill.** The stronger bot plays one seat or team, each in turn, and the weaker plays the rest.
    In a co-operative game each plays all seats, for the measures ``won by greedy`` and ``won by
    random``. From 200 games up, only a part of the deals get such a game: at least 100, and one in
    five of a long run.

    **Lead.** It goes by points. In a game where those show no leader before the end, it goes by the
    game's own :func:`~boardgames_core.engine.estimates`.

    **Memory** does not grow with the number of games. At most 128 batches are out at once. The rows
    for each game are compressed, and past 128 KiB they move to a temporary file, which goes when
    the report does.

    :param rules: the ruleset to play.
    :param bots: one for each seat, one for all, or more than there are seats, to rank them. Each
        is a callable, or text such as ``"greedy"`` or ``"search:budget=500"``. In a mapping, the
        keys label them in the report. A bot that keeps anything from game to game makes the result
        depend on how the work is spread.
    :param games: how many to play. More bots than seats play each deal in every order, so the
        number is then rounded down to whole deals, of which there must be two.
    :param seed: decides every deal and every bot's randomness. Without one, the report has the
        one that was drawn.
    :param rotate: use every order of seats equally often, which mixes partners too. With
        ``"teams"``, the bots that start as partners stay so. With ``False``, bot 0 keeps seat 0,
        as a handicap needs.
    :param executor: where the games are played. The result is the same with any, or none.
    :param measures: your own, by name. Each takes a game at its end, and returns a number, a
        yes or no, or ``None`` if it does not apply to that game.
    :param ask: the questions that take extra time: any of ``"rules"``, ``"skill"``, ``"choices"``
        and ``"lead"``, or ``"all"`` or ``"none"``. Text may list several, as ``"rules,lead"``.
        Asking changes no game.
    :param skill: a stronger and a weaker bot to measure skill with, which asks for it too. By
        default they are ``greedy`` and ``random``.
    :param max_actions: a game that reaches this many counts as unfinished, and nobody wins it.
        By default it is 10,000 for each round.
    :param progress: ``tqdm`` to show a bar, or a function of the number of games done.
    :returns: the mean of every measure, with its interval.
    :raises OptionError: if an argument, or what a measure returns, cannot be used.
    :raises UnknownNameError: for a bot or a question that does not exist.
    :raises BotError: with the game's record, if a bot raises or plays illegally.
    :raises HouseRuleError: with the game's seed and record, if a house rule fails, even while a
        bot looks ahead. What the rule raised is its ``__cause__``.

    >>> from boardgames_core import new_ruleset
    >>> simulate(new_ruleset("indigo"), ["greedy", "random"], games=4, seed=1).win_share
    (1.0, 0.0)
    """
    games = check_int("games", games, 1)
    plan = _plan(bots, games, rotate, measures, ask, skill, max_actions)
    series = plan.series(rules, seed_text(seed), may_rank=True)
    games -= games % series.seating.games_a_deal
    check_executor(executor, [series])
    with reporting(progress, total=games, unit="game") as done:
        report = build_report(run([series], games, executor, done)[0][0])
    _warn([report])
    return report


def compare(
    rules: Ruleset[S, V],
    other: Ruleset[S, V],
    bots: Mapping[str, Bot | str] | Iterable[Bot | str] | Bot | str = "random",
    *,
    games: int = 1000,
    seed: int | str | None = None,
    other_seed: int | str | None = None,
    rotate: bool | Literal["teams"] = True,
    executor: Executor | None = None,
    measures: Mapping[str, Callable[[Game[S, V]], float | None]] | None = None,
    ask: Iterable[str] | str = (),
    skill: Mapping[str, Bot | str] | Iterable[Bot | str] | None = None,
    max_actions: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play two rulesets, and say which of the differences between them are real.

    Games are paired by seed, and each measure's per-game differences get a t-test. Holm's
    correction keeps the chance of any false finding at or under 5%. It raises what
    :func:`simulate` raises.

    The intervals get Bonferroni's correction, and are then cut or stretched to 0 where they would
    contradict their finding. No finding rests on fewer than about ten games that differ. Fairness
    is a test of its own: it sets each seat's or team's wins against an even share, with Wilson's
    interval, widened for their number.

    :param rules: the first ruleset, A.
    :param other: the second, B.
    :param bots: as for :func:`simulate`, but no more than there are seats.
    :param games: how many to play of each ruleset, at least 2.
    :param seed: decides every deal and every bot's randomness.
    :param other_seed: gives ``other`` seeds of its own. That loses the power of pairing, and is
        for checking the method: a ruleset should then not differ from itself.
    :param rotate: as for :func:`simulate`.
    :param executor: where the games are played.
    :param measures: as for :func:`simulate`. One that can be ``None`` is compared over the pairs
        in which it applies to both games.
    :param ask: as for :func:`simulate`.
    :param skill: as for :func:`simulate`.
    :param max_actions: the number of actions at which a game is given up.
    :param progress: ``tqdm`` to show a bar, or a function of the number of pairs done.
    :returns: both reports, and the difference in each measure.

    >>> from boardgames_core.games.indigo import GemValues, Indigo
    >>> richer = Indigo(house_rules=[GemValues(amber=3)])
    >>> compare(Indigo(), richer, games=20, seed=1)["seat 0 score"].detected
    True
    """
    games, seed = check_int("games", games, 2), seed_text(seed)
    plan = _plan(bots, games, rotate, measures, ask, skill, max_actions)
    one = plan.series(rules, seed)
    two = plan.series(other, seed if other_seed is None else seed_text(other_seed))
    check_executor(executor, [one, two])
    with reporting(progress, total=games, unit="game") as done:
        result = build_comparison(*run([one, two], games, executor, done))
    _warn([result.a, result.b])
    return result


def sweep(
    rulesets: Mapping[K, Ruleset[S, V]],
    bots: Mapping[str, Bot | str] | Iterable[Bot | str] | Bot | str = "random",
    *,
    games: int = 1000,
    seed: int | str | None = None,
    rotate: bool | Literal["teams"] = True,
    executor: Executor | None = None,
    measures: Mapping[str, Callable[[Game[S, V]], float | None]] | None = None,
    ask: Iterable[str] | str = (),
    skill: Mapping[str, Bot | str] | Iterable[Bot | str] | None = None,
    max_actions: int | None = None,
    progress: Progress | None = None,
) -> Sweep[K]:
    """Play several rulesets on the same seeds, to find the setting that you want.

    Each report is the one that :func:`simulate` gives for that ruleset, and the errors are too.

    :param rulesets: by label, such as the value of the option that varies.
    :param bots: as for :func:`simulate`, but no more than there are seats.
    :param games: how many to play of each ruleset.
    :param seed: decides every deal and every bot's randomness.
    :param rotate: as for :func:`simulate`. Pass ``False`` to tune a handicap.
    :param executor: where the games are played.
    :param measures: as for :func:`simulate`.
    :param ask: as for :func:`simulate`.
    :param skill: as for :func:`simulate`.
    :param max_actions: the number of actions at which a game is given up.
    :param progress: ``tqdm`` to show a bar, or a function of the number of games done in all.
    :returns: a report for each label, with a table and a plot of them all.
    :raises OptionError: if ``rulesets`` is empty or no mapping.

    >>> from boardgames_core.games.indigo import FirstTo, Indigo
    >>> races = {n: Indigo(house_rules=[FirstTo(points=n)]) for n in (2, 8)}
    >>> reports = sweep(races, games=10, seed=1)
    >>> reports[2]["turns"].value < reports[8]["turns"].value
    True
    """
    if not isinstance(rulesets, Mapping) or not rulesets:
        raise OptionError(f"a sweep maps each label to a ruleset, unlike {quoted(rulesets)}")
    games, seed = check_int("games", games, 1), seed_text(seed)
    plan = _plan(bots, games, rotate, measures, ask, skill, max_actions)
    all_series = [plan.series(rules, seed) for rules in rulesets.values()]
    check_executor(executor, all_series)
    reports: list[Report] = []
    with reporting(progress, total=games * len(all_series), unit="game") as done:
        for series in all_series:
            played, _ = run([series], games, executor, lambda n: done(games * len(reports) + n))
            reports.append(build_report(played[0]))
    result = Sweep(dict(zip(rulesets, reports, strict=True)), _win_shares(all_series, reports))
    _warn(reports)
    return result


def _win_shares(all_series: Sequence[Series], reports: Sequence[Report]) -> list[str]:
    """Name the bots' win shares. Where the bots are alike, name the teams' or the seats'."""
    estimates = [each for report in reports for each in report.estimates]
    teams = any(each._group is Group.TEAM_WINS for each in estimates)
    group = Group.TEAM_WINS if teams else Group.SEAT_WINS
    if all_series[0].tells_bots_apart:
        group = Group.BOT_WINS
    return [*{each.measure: None for each in estimates if each._group is group}]


def _warn(reports: Iterable[Report]) -> None:
    for line in dict.fromkeys(report._rotation for report in reports if report._rotation):
        warnings.warn(line, RotationWarning, stacklevel=3)


def _entrants(bots: _Bots) -> list[Entrant]:
    if isinstance(bots, Mapping):
        return [Entrant(entrant(given).bot, str(label)) for label, given in bots.items()]
    if isinstance(bots, Iterable) and not isinstance(bots, str):
        return [entrant(given) for given in bots]
    return [entrant(bots)]


@attrs.frozen
class _Plan:
    """The arguments that all of a study's rulesets share."""

    entrants: list[Entrant]
    games: int
    rotate: object
    measures: Mapping[str, Measure] | Any
    ask: frozenset[str]
    skill: list[Entrant] | None
    max_actions: int | None

    def series(self, rules: Ruleset[Any, Any], seed: str, *, may_rank: bool = False) -> Series:
        players, count = checked_ruleset(rules).players, len(self.entrants)
        if may_rank and count > players:
            seats: Seating | RoundRobin = round_robin(rules, self.rotate, count, self.games)
        elif count in (1, players):
            seats = seating(rules, self.rotate, seed)
        else:
            advice = "; simulate can rank more" * (count > players)
            raise OptionError(f"{players} players need {players} bots or one, not {count}{advice}")
        bots, labels = zip(*self.entrants * (players if count == 1 else 1), strict=True)
        measures = {} if self.measures is None else self.measures
        if not isinstance(measures, Mapping) or not all(map(callable, measures.values())):
            raise OptionError(
                f"measures map a name to a function of a game, unlike {quoted(measures)}"
            )
        cap = usual_cap(rules) if self.max_actions is None else self.max_actions
        cap = check_int("max_actions", cap, 1)
        own = {str(name): measure for name, measure in measures.items()}
        asked = questions(rules, self.ask, self.skill, self.games)
        return Series(rules, bots, labels, seats, seed, cap, own, asked)


def _plan(
    bots: _Bots,
    games: int,
    rotate: object,
    measures: object,
    ask: object,
    skill: _Bots | None,
    max_actions: int | None,
) -> _Plan:
    rivals = None if skill is None else _entrants(skill)
    return _Plan(_entrants(bots), games, rotate, measures, checked_names(ask), rivals, max_actions)
