"""Who has won and why, and where the points came from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any, TypeAlias

from ...errors import OptionError, quoted
from .._model._json import Json, to_json
from .._model._outcome import Outcome, reason_words
from .._model._state import State
from .._model._teams import follows_points, team_rank
from .._model._view import View
from .._play._game import Game
from .._play._pictures import view_svg
from .._play._rounds import Rounds, one_round
from .._rules._ruleset import Ruleset
from .._rules._scoring import ended
from .._words._messages import Message, Names, as_message, own_seat
from ._help import rule_title, whole_help

_Source: TypeAlias = tuple[str, Sequence[int]]


def ending_json(game: Game[Any, Any], seat: int | None, names: Names) -> dict[str, Json] | None:
    """Return the end of a game in a reader's words, or ``None`` while it goes on."""
    if (outcome := game.outcome) is None:
        return None
    if isinstance(game.rules, Rounds):
        sources = _by_round(game, game.rules, outcome)
    else:
        sources = _by_source(game.state, game.view(seat), outcome, names)
    return _ending(game.rules, outcome, sources, names)


def round_ends(
    game: Game[Any, Any], seat: int | None, names: Names, *, upright: bool = False, since: int = -1
) -> list[dict[str, Json]]:
    """Return the last position and the ending of each round that has ended after a revision."""
    if not isinstance(game.rules, Rounds):
        return []
    rules, terms, ledger = game.rules.rules, game.rules._terms, game._ledger
    found: list[dict[str, Json]] = []
    for index, (before, after) in enumerate(pairwise(ledger.states)):
        may_end = after.round > before.round or index == len(ledger.actions) - 1
        if may_end and ledger.revisions[index] > since:
            last = rules.apply(before.current, ledger.actions[index])
            if (outcome := rules.outcome(last)) is not None:
                view = rules.view(last, seat)
                sources = _by_source(last, view, outcome, names)
                found.append(
                    {
                        "round": before.round,
                        "revision": ledger.revisions[index],
                        "svg": str(view_svg(view, names, upright=upright)),
                        "ending": _ending(rules, outcome, sources, names),
                        "totals": [*terms.scores(terms.counted(before._tally, outcome))],
                    }
                )
    return found


def _ending(
    rules: Ruleset[Any, Any], outcome: Outcome, sources: Iterable[_Source], names: Names
) -> dict[str, Json]:
    told = whole_help(one_round(rules)[0])
    described = {
        "headline": _headline(outcome, own_seat(names)),
        "why": _why(outcome, told.endings),
        "tiebreak": _tiebreak(outcome, rules.teams, told.tiebreak),
        "winners": outcome.winners,
        "scores": outcome.scores,
        "sources": [{"label": as_message(label), "points": points} for label, points in sources],
    }
    return {key: to_json(value, names=names) for key, value in described.items()}


def _headline(outcome: Outcome, you: int | None) -> Message:
    if not outcome.winners:
        return Message("ending.lost", "{result}.", result=outcome._result())
    if you not in outcome.winners:
        return Message("ending.won", "{result}!", result=outcome._result())
    if not (others := [seat for seat in outcome.winners if seat != you]):
        return Message("ending.you-win", "You win!")
    if outcome.winners in outcome.teams:
        return Message("ending.your-team-wins", "You win with {seats:seat}!", seats=others)
    return Message("ending.you-share", "You share the win with {seats:seat}!", seats=others)


def _why(outcome: Outcome, endings: Mapping[str, str]) -> Message:
    if (seat := outcome._resigned) is not None:
        words = Message("ending.resigned", "{reason:capital}.", reason=outcome._reason(), seat=seat)
        yours = Message("ending.you-resigned", "You resigned.")
        return words.with_forms(you=yours) if outcome.reason == "resigned" else words
    known = {
        "all-rounds-played": Message("ending.all-rounds", "Every round has been played."),
        "wins-reached": Message("ending.wins", "Enough rounds have been won."),
        "points-reached": Message("ending.points", "The points that end the match are reached."),
        "last-left": Message("ending.last-left", "No rivals are left in the game."),
        **endings,
    }
    usual = Message("ending.over", "Play has ended: {reason}.", reason=reason_words(outcome.reason))
    return as_message(known.get(outcome.reason, usual))


def _tiebreak(outcome: Outcome, teams: Sequence[tuple[int, ...]], what: str) -> Message | None:
    """Say how equal points were told apart, if that is what has decided the game."""
    if outcome._resigned is not None or not outcome.winners or not follows_points(outcome, teams):
        return None
    ranks = {team: team_rank(outcome, team) for team in teams}
    best = max(ranks.values())
    level = {team: rank[1] for team, rank in ranks.items() if rank[0] == best[0]}
    if len({*level.values()}) < 2:
        return None
    return Message(
        "ending.tiebreak",
        "The points are level, so {what} decides: {counts:, }.",
        what=as_message(what) if what else Message("ending.the-tiebreak", "the tie-break"),
        counts=[
            Message("ending.count", "{seats:seat} {number}", seats=team, number=number)
            for team, number in level.items()
        ],
    )


def _by_source(state: State, view: View, outcome: Outcome, names: Names) -> list[_Source]:
    """Return the game's own points as it divides them, and then what each house rule has added."""
    rules, state = state.rules, ended(state, outcome.reason)
    points = tuple(rules._scores(state))
    own = [*_declared(view)] or [(Message("ending.own-points", "Points"), points)]
    sources = [*own, *_added_by_rules(state, points, names)]
    rest = [total - sum(it[seat] for _, it in sources) for seat, total in enumerate(outcome.scores)]
    return [*sources, (Message("ending.other", "Other points"), rest)] if any(rest) else sources


def _declared(view: View) -> Iterator[_Source]:
    ask = getattr(view.rules, "score_sources", None)
    for label, points in ask(view).items() if ask else ():
        if len(points) != view.rules.players:
            raise OptionError(
                f"score_sources of {view.rules.name} needs points for each seat,"
                f" not {quoted(points)} for {quoted(label)}"
            )
        yield label, points


def _added_by_rules(state: State, points: tuple[int, ...], names: Names) -> Iterator[_Source]:
    referee = state.rules._referee
    if (chain := referee.scores) is None:
        return
    for rule, method in chain.methods:
        with referee.inside("scores"):
            changed = chain.fold(((rule, method),), points, (state,))
        if any(added := _less(changed, points)):
            yield rule_title(rule, state.rules, names), added
        points = changed


def _by_round(game: Game[Any, Any], match: Rounds[Any, Any], outcome: Outcome) -> list[_Source]:
    starts = {state.round: state._tally for state in game._ledger.states}
    totals = [(0,) * match.players, *map(match._terms.scores, [*starts.values()][1:])]
    return [
        (Message("ending.round", "Round {round}", round=number), _less(after, before))
        for number, (before, after) in zip(starts, pairwise([*totals, outcome.scores]), strict=True)
    ]


def _less(these: Iterable[int], those: Iterable[int]) -> list[int]:
    return [a - b for a, b in zip(these, those, strict=True)]
