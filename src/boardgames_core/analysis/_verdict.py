"""What a comparison shows, in plain sentences: one answer for each topic, however many rows."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeAlias

from ..engine._door import joined
from . import _summary
from ._differences import Difference
from ._measures import ACTIONS, MARGIN, TURNS, UNFINISHED, Group, Key
from ._repeats import repeat_warning
from ._statistics import ALPHA
from ._summary import percent, side_kind, side_name
from ._tables import number
from ._work import Played

Found: TypeAlias = Mapping[Key, Difference]

# The changes in a share of wins that a designer may want to settle, largest first.
_TARGETS = 0.05, 0.02, 0.01
# A change that is hardly smaller than what is within reach already is no new target.
_WORTHWHILE = 0.75
_MOST_EVENTS = 2
# These count lines of the log, whatever they say.
_ANY_WORDS = "events: line", "events: note"


def verdict(one: Played, two: Played, found: Found) -> tuple[str, ...]:
    """Return a sentence or two for each question that a comparison answers. It is about B."""
    say = partial(_said, two, found)
    return _summary.headed(
        repeat_warning({"A": one.repeat_words, "B": two.repeat_words}),
        {
            "Endings": _endings(one, two, found),
            "Rules": _rules(one, two, found),
            _summary.wins_topic(one, two): _fairness(one, two, found)
            + _summary.shared_wins(say, one, two),
            "Bots": _told(found, Group.BOT_WINS),
            "Length": _length(two, found),
            "Scores": _scores(two, found),
            "Skill": _skill(one, two, found),
            "Choices": _summary.choices(two, say),
            "Lead": _summary.lead(two, say) + _summary.lead_basis(one, two),
            "Events": _events(found),
            "Your measures": _told(found, Group.OWN),
            "Could have been missed": _missed(one, two, found),
        },
    )


def _means(change: Difference) -> list[str]:
    """Write both means, with digits enough to tell them apart if the difference is real."""
    for more in range(15):
        means = [number(it, share=change._share, more=more) for it in (change.a, change.b)]
        if means[0] != means[1] or not change.detected:
            break
    return means


def _goes(change: Difference) -> str:
    """Return what follows the name of a measure that has changed."""
    a, b = _means(change)
    return f"{'rises' if change.difference > 0 else 'falls'} from {a} to {b}"


def _said(two: Played, found: Found, key: Key, words: str) -> str:
    """Write a measure of B, with how it stands to A's."""
    change = found.get(key)
    if change is None or not change.games:
        return _summary.said(two, key, words)
    a, b = _means(change)
    if change.detected:
        return f"{b} {words} ({'up' if change.difference > 0 else 'down'} from {a} in A)"
    finding = "not tested" if change._repeated else "no clear change"
    return f"{b} {words} ({'as in A' if a == b else f'A: {a}, {finding}'})"


def _real(found: Found, *groups: Group) -> dict[Key, Difference]:
    return {key: it for key, it in found.items() if key.group in groups and it.detected}


def _told(found: Found, group: Group) -> str:
    clauses = [f'"{key.name}" {_goes(it)}' for key, it in _real(found, group).items()]
    return f"{joined(clauses)}." if clauses else ""


def _each(one: Played, two: Played, answer: Callable[[Played], str]) -> str:
    """Answer for each ruleset by itself, where their measures cannot be set side by side."""
    a, b = answer(one), answer(two)
    return a if a == b else " ".join(filter(None, [a and f"in A, {a}", b and f"In B, {b}"]))


def _endings(one: Played, two: Played, found: Found) -> str:
    """Name the endings that B has more of, and any that it alone has, however seldom."""
    clauses = []
    for key, it in sorted(found.items(), key=lambda pair: -pair[1].difference):
        if key.group is Group.ENDING and it.difference > 0 and (it.detected or not it.a):
            before = f"{percent(it.a)} of A's" if it.a else "none of A's"
            words = _summary.ending_words(two, key)
            clauses.append(f"{percent(it.b)} of B's games {words}, against {before}")
    clauses = clauses or [
        f'"{key.name}" {_goes(it)}' for key, it in _real(found, Group.ENDING).items()
    ]
    if clauses:
        is_real = bool(_real(found, Group.ENDING))
        return f"{'games end in another way. ' * is_real}{'; '.join(clauses)}."
    unfinished = any(it.a + it.b for key, it in found.items() if key.name == UNFINISHED)
    return _each(one, two, _summary.endings) if unfinished else ""


def _rules(one: Played, two: Played, found: Found) -> str:
    """Say how often each rule acted: in B, and in A where that has it alone or differs."""
    ours, theirs = (it.series.questions.omissions for it in (one, two))
    in_b = {it.rule for it in theirs}
    lines = [_summary.effect(two, it, "B's games") for it in theirs] + [
        _summary.effect(one, it, "A's games")
        for it in ours
        if it.rule not in in_b or it.key in _real(found, Group.RULE)
    ]
    return " ".join(lines)


def _shared_sides(one: Played, two: Played) -> list[Key]:
    """Return the wins of the seats or the teams, if those are the same in both rulesets."""
    return _summary.sides(two) if _summary.sides(one) == _summary.sides(two) else []


def _fairness(one: Played, two: Played, found: Found) -> str:
    wins = _shared_sides(one, two)
    if len(one.series.rules.teams) == len(two.series.rules.teams) == 1 and wins:
        return f"{_summary.only_side(two)} wins {_said(two, found, wins[0], 'of the games')}."
    a, b = (_summary.fairness(played, ALPHA / 2) for played in (one, two))
    words = _each(one, two, lambda played: (a if played is one else b).words)
    if a.most is not None and b.most is not None:
        kind = " or ".join(dict.fromkeys(side_kind(_summary.sides(it)[0]) for it in (one, two)))
        words = (
            f"no {kind} is shown to have an edge. A true win share of up to"
            f" {percent(a.most)} in A, or {percent(b.most)} in B, is not ruled out."
        )
    if moved := [key for key in wins if found[key].detected]:
        key = max(moved, key=lambda key: abs(found[key].difference))
        return f"{words} The share of {side_name(key)} {_goes(found[key])}."
    if (a.most is None) != (b.most is None) and wins and not found[wins[0]]._repeated:
        return f"{words} A and B are not shown to differ in that."
    return words


def _length(two: Played, found: Found) -> str:
    turns, actions = found[TURNS], found[ACTIONS]
    words = f"a game takes {_said(two, found, TURNS, 'turns on average')}{_summary.usual(two)}."
    if actions.detected and not turns.detected:
        return f"{words} The number of actions {_goes(actions)}."
    return words


def _scores(two: Played, found: Found) -> str:
    wins = {(it.a, it.b) for key, it in found.items() if key.group.is_wins}
    real = _real(found, Group.TEAM_SCORE) or _real(found, Group.SEAT_SCORE)
    # Where the winner gets the only point, the scores are the wins over again.
    real = {
        key: it for key, it in real.items() if (it.a, it.b) not in wins and key.name != "margin"
    }
    clauses = []
    for rises in (True, False):
        if alike := [key for key, it in real.items() if (it.difference > 0) == rises]:
            key = max(alike, key=lambda key: abs(real[key].difference))
            names = joined(side_name(each) for each in alike)
            clause = f"the score of {names} {_goes(real[key])}"
            if len(alike) > 1:
                a, b = _means(real[key])
                if len(alike) == len(_summary.keys(two, key.group)):
                    names = f"every {side_kind(key)}"
                clause = f"the score of {names} {'rises' if rises else 'falls'}"
                clause += f", most of all {side_name(key)}'s, from {a} to {b}"
            clauses.append(clause)
    if not clauses and (bots := _told(found, Group.BOT_SCORE)):
        clauses.append(bots.removesuffix("."))
    if MARGIN in found and found[MARGIN].detected:
        clauses.append(f"the winning margin {_goes(found[MARGIN])}")
    return f"{'; '.join(clauses)}." if clauses else ""


def _skill(one: Played, two: Played, found: Found) -> str:
    if any(key.group is Group.SKILL for key in found):
        return _summary.skill(two, partial(_said, two, found))
    return _each(one, two, lambda played: _summary.skill(played, partial(_summary.said, played)))


def _events(found: Found) -> str:
    """Name the events that changed most for their number. The rest mostly follow from those."""
    real = {key: it for key, it in _real(found, Group.EVENT).items() if key.name not in _ANY_WORDS}
    ranked = sorted(real, key=lambda key: -abs(real[key].difference) / (real[key].a + real[key].b))
    named = [f"{key.name.removeprefix('events: ')} {_goes(real[key])}" for key in ranked]
    if not named:
        return ""
    words = f"in a game, {joined(named[:_MOST_EVENTS])}."
    more = len(named) - _MOST_EVENTS
    return f"{words} The table has {more} more." if more > 0 else words


def _missed(one: Played, two: Played, found: Found) -> str:
    """Say how large a change in the wins, the length or skill the games had no power to find."""
    if one.repeat_words or two.repeat_words:
        return ""
    wins = [found[key] for key in _shared_sides(one, two)]
    turns, clauses, advice = found[TURNS], [], ""
    if wins and not any(it.detected for it in wins):
        widest = max(wins, key=lambda it: it.detectable)
        clauses.append(_reach(widest, "a share of wins"))
        if target := next((it for it in _TARGETS if it < _WORTHWHILE * widest.detectable), None):
            games = _rounded_up(widest.games_needed(target) or 0)
            points = f"{100 * target:g} point{'s' * (target > 0.01)}"
            advice = f" To find {points} in the wins would take about {games:,} games."
    if not turns.detected and turns.could_differ is None:
        clauses.append(_reach(turns, "the length"))
    skill = next((it for key, it in found.items() if key.group is Group.SKILL), None)
    if skill is not None and not (skill.detected or skill._repeated):
        clauses.append(_reach(skill, "skill"))
    return f"a change of {joined(clauses)}.{advice}" if clauses else ""


def _reach(change: Difference, what: str) -> str:
    if change.detectable == math.inf:
        return f"any size in {what}"
    if change._share:
        return f"up to {100 * change.detectable:.1f} percentage points in {what}"
    return f"up to {max(change.detectable, 0.01):.2f} turns in {what}"


def _rounded_up(games: int) -> int:
    """Keep two digits, which is all that the estimate is good for."""
    unit: int = 10 ** max(0, len(str(games)) - 2)
    return -(-games // unit) * unit
