"""From a ruleset to its solution."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from operator import attrgetter
from typing import TypeVar, cast

from ...engine import Ruleset, State, View
from ...engine._door import checked_ruleset
from ...errors import OptionError, check_int, quoted
from .._progress import Progress, reporting
from ._bounds import WIDEST_GAP, Bounds, find_bounds
from ._exploring import explore
from ._graph import Ending, Graph
from ._limits import Limit
from ._numbering import Numbering
from ._solution import Solution, SolvedGame

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


def solve(
    rules: Ruleset[S, V],
    *,
    start: S | None = None,
    max_states: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """Work out each seat's win share under best play by all, for every position of a game.

    The game may have chance and loops. Play without end is worth 1/2 to each of two teams, and 0
    to a team that plays alone. Values are proven to 1e-9 by interval iteration, which
    :doc:`/solver` explains. A ``UserWarning`` says if a single team wins every ending of the game.

    :param rules: any ruleset without secrets, for one or two teams, with any house rules.
    :param start: the state to solve from, such as ``game.state`` late in a game. By default it is
        ``rules.initial_state()``.
    :param max_states: the most positions to search. By default it is 5,000,000, and a game that
        plainly has far more is refused early.
    :param progress: the class ``tqdm``, a bar, or a function of the positions found so far.
    :returns: the shares, the value of each position, and a bot that plays best.
    :raises OptionError: for secrets, sealed choices, three or more teams, too many positions, or a
        game in which best play has no single meaning. The message gives the cause.

    >>> from boardgames_core.games.zauberlehrling import Board, Lane, Zauberlehrling
    >>> rules = Zauberlehrling(board=Board(tracks=[Lane(6, [3]), Lane(6, [4])]))
    >>> round(solve(rules).win_share[0], 6)
    0.504242
    """
    game = cast("Ruleset[State, View]", checked_ruleset(rules))
    most = None if max_states is None else check_int("max_states", max_states, 1)
    if start is not None and (not isinstance(start, State) or start.rules != game):
        raise OptionError(
            f"start must be a state of the rules that are solved, such as game.state,"
            f" not {quoted(start)}"
        )
    teams = game.teams
    if len(teams) > 2:
        raise OptionError(
            f"solve takes one or two teams, and this game of {game.name} has {len(teams)}: with"
            " more, best play has no single meaning; use simulate instead"
        )
    with reporting(progress, total=None, unit="position") as report:
        found = 0

        def advance(count: int = 0) -> None:
            nonlocal found
            report(found := max(found, count))  # a search that starts again counts from 0

        first = game.initial_state() if start is None else start
        merging, numbers, graph = explore(game, first, Limit(game.name, most), advance)
        bounds, own_bounds = _bounds(game.name, graph, 0.5 if len(teams) == 2 else 0.0, advance)
    if start is None and len(teams) == 1 and _is_never_lost(graph):
        warnings.warn(
            f"every ending of {game.name} is a win, since its one team has no rival to be ranked"
            " against; give it a target, as with the house rule cooperative:points=N",
            stacklevel=2,
        )
    sides = tuple(int(seat not in teams[0]) for seat in range(game.players))
    return Solution(SolvedGame(game, sides, merging, Numbering(numbers), bounds, own_bounds))


def _is_never_lost(graph: Graph) -> bool:
    return {kind.first for kind in graph.kinds if isinstance(kind, Ending)} == {1}


def _bounds(
    name: str, graph: Graph, endless: float, tick: Callable[[], object]
) -> tuple[Bounds, tuple[Bounds, Bounds] | None]:
    """Return the bounds to play by, and those of each side's share if they do not add up to 1."""
    bounds = find_bounds(graph, lambda end: (1 + end.first - end.second) / 2, endless, tick)
    if Ending(0, 0) not in graph.kinds:
        return bounds, None
    # Where nobody may win, best play has a meaning if the moves that are best for one side are
    # always the worst for the other. The best lead is then the difference of the sure shares.
    mirrored = Graph([1 - k if isinstance(k, int) else k for k in graph.kinds], graph.successors)
    first = find_bounds(graph, attrgetter("first"), endless, tick)
    second = find_bounds(mirrored, attrgetter("second"), endless, tick)
    for position in range(len(graph.kinds)):
        lead = 2 * bounds.share(position) - 1
        if abs(first.share(position) - second.share(position) - lead) > WIDEST_GAP / 2:
            raise OptionError(
                f"{name} can end with no winner, so that what one side loses the other need not"
                " gain, and best play has no single meaning here. Let both sides share the win"
                " in that ending, or use simulate instead"
            )
    return bounds, (first, second)
