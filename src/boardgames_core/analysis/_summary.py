"""What one run shows, in plain sentences."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Mapping
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from ..engine._door import joined
from ._course import BREADTH, BY_ESTIMATE, BY_POINTS, CHOICES, COMEBACK, LEAD_CHANGES, LEVEL
from ._estimates import estimate
from ._measures import SHARED_WINS, TURNS, UNFINISHED, Group, Key
from ._repeats import repeat_warning
from ._rule_effects import Omission
from ._statistics import ALPHA, fewest_that_differ, holm
from ._tables import number
from ._work import Played

Say: TypeAlias = Callable[[Key, str], str]
"""Writes a measure's mean and the words that follow it, with any remark in brackets."""

_NO_LOOKAHEAD = "not measured, since greedy needs the game's _sample_state to look ahead."
# Shared wins are worth a sentence from this share of the games up.
_MORE_THAN_RARE = 0.05
_REPEATED = "not measured, since the games repeat."
_NO_LEADER = "nobody was ahead before the end, by points or by the game's estimate."


def summary(played: Played) -> tuple[str, ...]:
    """Return a sentence or two for each question that a run answers."""
    say = partial(said, played)
    return headed(
        repeat_warning({"": played.repeat_words}),
        {
            "Ranking" if played.totals.gaps else "Bots": _ranking(played),
            wins_topic(played): fairness(played, ALPHA).words + shared_wins(say, played),
            "Length": f"a game takes {mean(played, TURNS)} turns on average{usual(played)}.",
            "Endings": endings(played),
            "Rules": " ".join(effect(played, it) for it in played.series.questions.omissions),
            "Skill": skill(played, say),
            "Choices": choices(played, say),
            "Lead": lead(played, say) + lead_basis(played),
        },
    )


def headed(opening: str, answers: Mapping[str, str]) -> tuple[str, ...]:
    """Put its topic before each answer, and leave out those that are empty."""
    lines = (f"{topic}: {words}" for topic, words in answers.items() if words)
    return tuple(filter(None, [opening, *lines]))


def percent(share: float) -> str:
    """Write a share. One that is not quite all or none does not look so."""
    more = 0
    while 0 < share < 1 and round(100 * share, 1 + more) in (0, 100) and more < 4:
        more += 1
    return number(share, share=True, more=more)


def mean(played: Played, key: Key) -> str:
    """Write a measure's mean."""
    value = estimate(played, key).value
    return percent(value) if key.group.is_share else number(value, share=False)


def _with_interval(played: Played, key: Key, alpha: float = ALPHA) -> str:
    if played.is_repeated(key):
        return mean(played, key)
    return f"{mean(played, key)} ({estimate(played, key, alpha)._texts()[1]})"


def said(played: Played, key: Key, words: str) -> str:
    """Write a measure of one run. A share rests on fewer games, so it gets its interval."""
    return f"{(_with_interval if key.group.is_share else mean)(played, key)} {words}"


def keys(played: Played, group: Group) -> list[Key]:
    """Return a run's measures of one kind."""
    return sorted(key for key in played.totals.tally if key.group is group)


def sides(played: Played) -> list[Key]:
    """Return the wins of each team, or of each seat where nobody has a partner."""
    return keys(played, Group.TEAM_WINS) or keys(played, Group.SEAT_WINS)


def side_kind(key: Key) -> str:
    """Say whether some wins or points are a seat's or a team's."""
    return "team" if key.group in (Group.TEAM_WINS, Group.TEAM_SCORE) else "seat"


def side_name(key: Key) -> str:
    """Return what the seat or the team of some wins or points is called."""
    return f"{side_kind(key)} {key.place}"


def wins_topic(*runs: Played) -> str:
    """Return what the sides' wins tell of."""
    return "Fairness" if any(len(sides(played)) > 1 for played in runs) else "Difficulty"


def only_side(played: Played) -> str:
    """Return what to call those who play a game without rivals."""
    return "the player" if played.series.rules.players == 1 else "the team"


class Fairness(NamedTuple):
    """Whether a seat or a team wins more or less than the others."""

    words: str
    most: float | None = None
    """Where none is shown to: the largest share that one of them could truly have."""


def fairness(played: Played, alpha: float) -> Fairness:
    """Set each side's wins against an even share. A false alarm has at most the chance alpha."""
    series, wins = played.series, sides(played)
    if len(wins) == 1:
        return Fairness(f"{only_side(played)} wins {said(played, wins[0], 'of the games')}.")
    if played.repeat_words:
        return Fairness(_REPEATED)
    if series.seating.is_fixed and not series.bots_are_alike:
        return Fairness("not measured, since different bots kept their seats.")
    alpha /= len(wins) if len(wins) > 2 else 1  # of two sides, one's edge is the other's lack
    found = {key: estimate(played, key, alpha) for key in wins}
    even = sum(each.value for each in found.values()) / len(wins)
    if not even:
        return Fairness("nobody won any game.")
    if odd := [key for key, each in found.items() if not each.low <= even <= each.high]:
        gaps = {key: round(found[key].value - even, 9) for key in odd}
        key = max(odd, key=lambda key: (abs(gaps[key]), gaps[key]))
        return Fairness(
            f"{side_name(key)} {'has an edge' if gaps[key] > 0 else 'is at a disadvantage'}."
            f" It wins {_with_interval(played, key, alpha)},"
            f" where an even share is {percent(even)}."
        )
    best, most = max(wins, key=lambda key: found[key].value), max(it.high for it in found.values())
    return Fairness(
        f"no {side_kind(best)} is shown to have an edge. The best won"
        f" {mean(played, best)}, and a true win share of up to {percent(most)} is not ruled"
        " out.",
        most,
    )


def shared_wins(say: Say, *runs: Played) -> str:
    """Return a sentence on the last run's shared wins, unless they are rare in every run."""
    shares = [
        it.totals.tally[SHARED_WINS].mean(it.games) for it in runs if SHARED_WINS in it.totals.tally
    ]
    if SHARED_WINS not in runs[-1].totals.tally or max(shares) < _MORE_THAN_RARE:
        return ""
    return f" The win is shared in {say(SHARED_WINS, 'of the games')}."


def usual(played: Played) -> str:
    """Return a clause with the lengths that leave out the shortest and the longest tenth."""
    counts = played.totals.counts
    lengths = sorted(int(turns) for kind, turns in counts if kind == TURNS.name)
    so_far = list(accumulate(counts[TURNS.name, turns] for turns in lengths))
    tenth = played.games // 10
    low, high = (lengths[bisect_left(so_far, n)] for n in (tenth + 1, played.games - tenth))
    if len(lengths) == 1:
        return ""
    return f", and most take {low:,}" + f" to {high:,}" * (low < high)


def ending_words(played: Played, key: Key) -> str:
    """Return how games ended, as it follows "the games"."""
    if key.name == UNFINISHED:
        return f"were given up after {played.series.max_actions:,} actions"
    return f"ended as {key.name.removeprefix('ended: ')}"


def endings(played: Played) -> str:
    """Say how the games ended, unless all did so in one way."""
    tally = played.totals.tally
    seen = [key for key in keys(played, Group.ENDING) if tally[key].total]
    if len(seen) == 1 and seen[0].name != UNFINISHED:
        return ""
    seen.sort(key=lambda key: -tally[key].total)
    return f"{joined(f'{mean(played, key)} {ending_words(played, key)}' for key in seen)}."


def effect(played: Played, omission: Omission, games: str = "the games") -> str:
    """Say how often a house rule changed anything."""
    name = omission.rule
    if omission.rest is None:
        return f"{name} was not measured, since the game cannot be set up without it."
    changed = played.totals.tally[omission.key].total
    offers = played.totals.counts[omission.only_the_offer]
    start = f"{name} changes the set-up, and beyond that it" if omission.set_up else name
    if not changed:
        return f"{start} changed nothing in any of {games}."
    what = "only the choices or the odds on offer"
    words = f"{start} changed {what if offers == changed else 'something'} in"
    words += f" {mean(played, omission.key)} of {games}"
    if 0 < offers < changed:
        words += f" (in {percent(offers / played.games)}, {what})"
    return f"{words}."


def skill(played: Played, say: Say) -> str:
    """Say how a stronger bot fared against a weaker one."""
    questions, teams = played.series.questions, len(played.series.rules.teams)
    if (pair := questions.skill) is None:
        return _NO_LOOKAHEAD if "skill" in questions.asked else ""
    strong, weak = pair.strong.label, pair.weak.label
    if teams == 1:
        games = f"of {played.applied(pair.alone[0]):,} games"
        words = (
            f"{strong} wins {say(pair.alone[0], games)}, and {weak} {say(pair.alone[1], games)}."
        )
        return words + "".join(
            f" {bot} played the same few games over and over."
            for bot, key in zip((strong, weak), pair.alone, strict=True)
            if played.is_repeated(key)
        )
    if played.is_repeated(pair.against):
        return f"not measured, since {strong} and {weak} played the same few games over and over."
    found = estimate(played, pair.against)
    words = say(pair.against, f"of {found.games:,} games against {weak}")
    doubt = " It is not shown to be the stronger." * (found.low <= 1 / teams)
    if found.high < 1 / teams:
        doubt = (
            " It is shown to be the weaker in this game, so that says little of skill. Name a"
            ' stronger bot and then a weaker one, as in skill=["search", "random"] (--skill).'
        )
    return f"{strong} wins {words}, where an even share is {percent(1 / teams)}.{doubt}"


def choices(played: Played, say: Say) -> str:
    """Say how many real choices a turn has."""
    if CHOICES not in played.totals.tally:
        return ""
    if not played.applied(BREADTH):
        return "no seat ever had more than one action to choose from."
    if not played.applied(CHOICES):
        return f"a real choice is among {say(BREADTH, 'actions')}."
    return f"a turn has {say(CHOICES, 'real choices')}, each among {say(BREADTH, 'actions')}."


def lead(played: Played, say: Say) -> str:
    """Say how often the lead changes, and how often the game is won from behind."""
    if LEAD_CHANGES not in played.totals.tally:
        return ""
    if not played.totals.counts[BY_POINTS] + played.totals.counts[BY_ESTIMATE]:
        return _NO_LEADER
    words = f"it changes hands {say(LEAD_CHANGES, 'times a game')}."
    if not played.applied(COMEBACK):
        return words
    words += f" Someone who was behind at half time wins {say(COMEBACK, 'of all games')}"
    tally = played.totals.tally
    if tally[LEVEL].total and (uneven := played.applied(LEVEL) - tally[LEVEL].total):
        share = percent(float(tally[COMEBACK].total / uneven))
        words += f", which is {share} of those that were not level then"
    return f"{words}."


def lead_basis(*runs: Played) -> str:
    """Return the words that say so, if the lead mostly did not go by points."""
    estimated = [it.totals.counts[BY_ESTIMATE] > it.totals.counts[BY_POINTS] for it in runs]
    where = "" if all(estimated) else f" in {'AB'[estimated[-1]]}"
    words = f" Points come only at the end{where}, so this goes by the game's estimate."
    return words if any(estimated) else ""


def _ranking(played: Played) -> str:
    """List the bots by their wins. After a round robin, say which are not told apart."""
    series, wins = played.series, keys(played, Group.BOT_WINS)
    if not series.tells_bots_apart or (len(series.rules.teams) == 1 and not played.totals.gaps):
        return ""
    labels = series.labels
    names = [it if labels.count(it) == 1 else f"bot {n} ({it})" for n, it in enumerate(labels)]
    wins.sort(key=lambda key: -estimate(played, key).value)
    shares = [f"{names[key.place]} wins {_with_interval(played, key)}" for key in wins]
    if not (gaps := played.totals.gaps) or played.repeat_words:
        return f"{joined(shares)}."
    p_values = dict(
        zip(gaps, holm([it.p_value(played.deals) for it in gaps.values()]), strict=True)
    )
    close = [
        f"{names[one]} from {names[two]}"
        for one, two in pairwise(key.place for key in wins)
        if p_values[min(one, two), max(one, two)] > ALPHA
    ]
    words = f"of the games that each played, {joined(shares)}."
    if not close:
        return f"{words} Each is shown to be better than the next."
    fewest = fewest_that_differ(ALPHA / len(gaps))
    if played.deals < fewest:
        games = fewest * series.seating.games_a_deal
        return f"{words} To test that order takes at least {fewest} deals, or {games:,} games."
    return f"{words} These {played.deals:,} deals do not tell {', nor '.join(close)}."
