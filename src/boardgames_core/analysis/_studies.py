"""The two questions: how does this game go, and what does this change do to it?"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from typing import Any, TypeVar

from ..bots import new_bot
from ..engine import Bot, Game, Ruleset, State, View
from ..engine._door import checked_ruleset, seed_text, usual_cap
from ..errors import OptionError, check_int, quoted
from ._comparison import Comparison, build_comparison
from ._match import Match, Measure
from ._progress import Progress
from ._report import Report, build_report
from ._work import run

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


def simulate(
    rules: Ruleset[S, V],
    bots: Iterable[Bot | str] | Bot | str = "random",
    *,
    games: int = 1000,
    seed: int | str | None = None,
    executor: Executor | None = None,
    measures: Mapping[str, Callable[[Game[S, V]], float]] | None = None,
    max_actions: int | None = None,
    progress: Progress | None = None,
) -> Report:
    """Play many games between bots, with the seats rotating, and report on them.

    :param bots: one for each seat, or one for all: names or callables. A bot that keeps anything
        from game to game makes the result depend on how the work is spread.
    :param seed: decides every deal and every bot's randomness. Without one, the report has the
        one that was drawn.
    :param executor: where the games are played. The result is the same with any, or none.
    :param measures: your own, by name. Each takes a game at its end and returns a number.
    :param max_actions: a game that reaches this many counts as unfinished, and nobody wins it.
        By default it is 10,000 for each round.
    :param progress: ``tqdm`` to show a bar, or a function of the number of games done.
    :raises BotError: with the game's record, if a bot raises or plays illegally.

    >>> from boardgames_core import new_ruleset
    >>> simulate(new_ruleset("indigo"), ["greedy", "random"], games=4, seed=1).win_share
    (1.0, 0.0)
    """
    match = _match(rules, _entrants(bots), seed_text(seed), measures, max_actions)
    games = check_int("games", games, 1)
    return build_report(match, games, run([match], games, executor, progress)[0])


def compare(
    rules: Ruleset[S, V],
    other: Ruleset[S, V],
    bots: Iterable[Bot | str] | Bot | str = "random",
    *,
    games: int = 1000,
    seed: int | str | None = None,
    other_seed: int | str | None = None,
    executor: Executor | None = None,
    measures: Mapping[str, Callable[[Game[S, V]], float]] | None = None,
    max_actions: int | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """Play two rulesets, and say which of the differences between them are real.

    Games are paired by seed, and each measure's per-game differences get a t-test. Holm's
    correction keeps the chance of any false finding at or under 5%. The arguments are those of
    :func:`simulate`, and ``games`` are played of each ruleset.

    :param other_seed: gives ``other`` seeds of its own. That loses the power of pairing, and is
        for checking the method: a ruleset should then not differ from itself.
    """
    entrants, seed = _entrants(bots), seed_text(seed)
    other_seed = seed if other_seed is None else seed_text(other_seed)
    one = _match(rules, entrants, seed, measures, max_actions)
    two = _match(other, entrants, other_seed, measures, max_actions)
    games = check_int("games", games, 2)
    return build_comparison(one, two, games, run([one, two], games, executor, progress))


def _entrants(bots: Iterable[Bot | str] | Bot | str) -> list[tuple[Bot, str]]:
    """Return each bot with its label."""
    entrants = []
    for given in bots if isinstance(bots, Iterable) and not isinstance(bots, str) else [bots]:
        if isinstance(given, type) or not (callable(given) or isinstance(given, str)):
            raise OptionError(f"a bot is a name, a function or an instance, not {quoted(given)}")
        if isinstance(given, str):
            entrants.append((new_bot(given), given))
        else:
            label = getattr(given, "name", None) or getattr(given, "__name__", type(given).__name__)
            entrants.append((given, str(label)))
    return entrants


def _match(
    rules: Ruleset[Any, Any],
    entrants: list[tuple[Bot, str]],
    seed: str,
    measures: Mapping[str, Measure] | Any,
    max_actions: int | None,
) -> Match:
    players = checked_ruleset(rules).players
    if len(entrants) not in (1, players):
        raise OptionError(f"{players} players need {players} bots or one, not {len(entrants)}")
    bots, labels = zip(*entrants * (players // len(entrants)), strict=True)
    measures = {} if measures is None else measures
    if not isinstance(measures, Mapping) or not all(map(callable, measures.values())):
        raise OptionError(f"measures map a name to a function of a game, unlike {quoted(measures)}")
    cap = usual_cap(rules) if max_actions is None else max_actions
    own = {str(name): measure for name, measure in measures.items()}
    return Match(rules, bots, labels, seed, check_int("max_actions", cap, 1), own)
