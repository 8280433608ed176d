"""Teams, co-operation, and what each seat plays for."""

from fractions import Fraction
from itertools import permutations

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.engine import estimates
from tests.support.race import Race, drawing, race_rule
from tests.support.rules import frozen

HALF = Fraction(1, 2)


def four(*rules, game=Race):
    return game(players=4, house_rules=rules)


def test_by_default_each_seat_is_alone():
    game = drawing(Race(), 1, 2, 4, 3)
    assert (game.rules.teams, game.outcome.teams) == (((0,), (1,)), ())
    assert game.rules.win_shares(game.outcome) == (HALF, HALF)
    assert "teams" not in {**bg.to_json(game.view(0)), **bg.to_json(game.outcome)}


@pytest.mark.parametrize(
    ("seats", "numbers", "winners", "shares"),
    [
        (None, (4, 3, 2, 1), (0, 2), (1, 0, 1, 0)),
        (None, (1, 2, 4, 3), (0, 1, 2, 3), (HALF,) * 4),
        ([(0,), (3, 2, 1)], (4, 1, 2, 3), (1, 2, 3), (0, 1, 1, 1)),
        ([(0, 1), (2,), (3,)], (1, 3, 4, 2), (0, 1, 2), (HALF, HALF, HALF, 0)),
    ],
)
def test_the_team_with_the_most_points_together_wins(seats, numbers, winners, shares):
    game = drawing(four(bg.Teams(seats=seats)), *numbers)
    assert (game.outcome.winners, game.outcome.scores) == (winners, numbers)
    assert game.rules.win_shares(game.outcome) == shares


def test_equal_teams_go_by_their_tiebreaks_together():
    @frozen
    class Broken(Race):
        def _standings(self, state, reason):
            return bg.Outcome.ranked(self.scores(state), tiebreaks=(3, 2, 0, 2), reason=reason)

    assert drawing(four(bg.Teams(), game=Broken), 1, 2, 4, 3).outcome.winners == (1, 3)


def test_a_named_winner_wins_for_the_team_whatever_the_points():
    @frozen
    class Mate(Race):
        def _outcome(self, state):
            return (
                bg.Outcome(winners=[1], scores=state.points, reason="mate") if state.turn else None
            )

    seen = []
    watcher = race_rule(outcome=lambda self, end, state: seen.append(end) or end)
    assert drawing(four(watcher, bg.Teams(), game=Mate), 4).outcome.winners == (1, 3)
    assert seen[-1].winners == (1, 3)


def plus_three(scores):
    return (scores[0], scores[1] + 3, *scores[2:])


HANDICAPS = [
    race_rule(scores=lambda self, scores, state: plus_three(scores)),
    race_rule(
        outcome=lambda self, end, state: (
            end and bg.Outcome.ranked(plus_three(end.scores), reason=end.reason)
        )
    ),
]


@pytest.mark.parametrize("handicap", HANDICAPS)
@pytest.mark.parametrize(
    ("side", "winners"),
    [
        (bg.Teams(), (1, 3)),
        (bg.Cooperative(points=13), (0, 1, 2, 3)),
        (bg.Cooperative(points=14), ()),
    ],
)
def test_teams_and_a_handicap_give_one_result_in_any_order(handicap, side, winners):
    for rules in permutations([side, handicap, bg.TurnLimit()]):
        assert drawing(four(*rules), 4, 1, 2, 3).outcome.winners == winners


def test_a_team_that_is_stopped_short_of_its_points_loses():
    for rules in permutations([bg.Cooperative(points=4), bg.TurnLimit(turns=1)]):
        lost, won = drawing(four(*rules), 3), drawing(four(*rules), 4)
        assert lost.rules.win_shares(lost.outcome) == (0,) * 4
        assert won.rules.win_shares(won.outcome) == (1,) * 4


def test_a_rule_can_overrule_the_target_either_way():
    for points, winners, expected in ((1, [], ()), (99, [0], (0, 1, 2, 3))):
        decree = race_rule(
            outcome=lambda self, end, state, w=winners: end and attrs.evolve(end, winners=w)
        )
        game = drawing(four(bg.Cooperative(points=points), decree), 1, 2, 3, 4)
        assert game.outcome.winners == expected


def test_one_player_can_play_against_a_target():
    for points, shares, words in ((10, (1,), "Seat 0 wins"), (11, (0,), "Nobody wins")):
        game = drawing(Race(players=1, house_rules=[bg.Cooperative(points=points)]), 1, 2, 3, 4)
        assert game.rules.win_shares(game.outcome) == shares
        assert str(game.outcome) == f"{words} (bag empty). Scores: 10."


def test_a_game_can_have_teams_by_nature_and_a_rule_is_asked_once_to_change_them():
    @frozen
    class Pairs(Race):
        def _teams(self):
            return [[1, 0], [2, 3]]

    asked = []
    assert four(game=Pairs).teams == ((0, 1), (2, 3))
    rules = four(race_rule(teams=lambda self, teams: asked.append(teams) or [range(4)]), game=Pairs)
    assert bg.Rounds(rules, 2).teams == drawing(rules, 1).rules.teams == ((0, 1, 2, 3),)
    assert asked == [((0, 1), (2, 3))]


@pytest.mark.parametrize(
    ("seats", "cause"),
    [
        ([(0, 1), (1, 2, 3)], "'teams': seat 1 is listed twice"),
        ([(0, 1, 2, 3), ()], "a team is empty"),
        (
            [(0, 1), (2, 4)],
            "with 4 players, a team's seat must be a whole number from 0 to 3, not 4",
        ),
        ([(0, 1), (2,)], "seat 3 is in no team"),
        ([(0, -1)], "a team's seat"),
        ([0, 1, 2, 3], r"a list of teams, such as \["),
    ],
)
def test_teams_that_do_not_divide_the_seats_are_refused(seats, cause):
    with pytest.raises(bg.OptionError, match=cause):
        four(bg.Teams(seats=seats))


@pytest.mark.parametrize(
    ("answer", "cause"),
    [(None, "a list of lists"), ("01", "a list of lists"), ([0, 1], "a team is a list")],
)
def test_an_answer_that_is_no_teams_is_named(answer, cause):
    with pytest.raises(bg.HouseRuleError, match=f"teams of house rule 'mine'.*{cause}"):
        Race(house_rules=[race_rule(teams=lambda self, teams: answer)])
    with pytest.raises(bg.OptionError, match=f"_teams of race.*{cause}"):
        frozen(type("Odd", (Race,), {"_teams": lambda self: answer}))()


def test_win_shares_refuses_another_games_outcome():
    for outcome in (None, bg.Outcome.ranked([1], reason="")):
        with pytest.raises(bg.OptionError, match="an Outcome for 2 seats"):
            Race().win_shares(outcome)


def test_words_pictures_and_json_show_the_teams():
    game = drawing(four(bg.Teams()), 4, 3, 2, 1, names=["A", "B", "C", "D"])
    ending = (
        "Teams: A and C against B and D.\nA and C win as a team (bag empty). Scores: 4, 3, 2, 1."
    )
    assert game.text().endswith(ending)
    assert "Teams: A and C against B and D." in game.svg()
    seen = bg.to_json(game.view(0))
    assert seen["teams"] == seen["outcome"]["teams"] == [[0, 2], [1, 3]]
    shared = drawing(four(bg.Teams()), 1, 2, 4, 3).outcome
    assert str(shared).startswith("Seat 0 and Seat 2; Seat 1 and Seat 3 share the win")
    lost = drawing(Race(house_rules=[bg.Cooperative(points=11)]), 1, 2, 3, 4)
    assert "Seat 0 and Seat 1 play as one team.\nThe team loses" in lost.text()


@frozen
class Hopeful(Race):
    def evaluate(self, state):
        return [points + 2.5 for points in self.scores(state)]


POOL = race_rule("pool", scores=lambda self, scores, state: (sum(scores),) * 2)


def test_estimates_follow_the_scores_and_then_the_evaluate_hooks():
    def estimated(game, *rules):
        return tuple(estimates(drawing(game(house_rules=rules), 4).state))

    hope = race_rule(evaluate=lambda self, estimates, state: [estimates[0], estimates[1] + 0.25])
    whole = race_rule("whole", scores=lambda self, scores, state: [n << 1 for n in scores])
    assert estimated(Race) == (4, 0)
    assert estimated(Race, hope, POOL) == (4, 4.25)
    assert estimated(Hopeful) == (6.5, 2.5)
    assert estimated(Hopeful, hope, POOL) == (9, 9.25)
    assert estimated(Hopeful, whole) == (12.5, 4.5)
    assert estimated(frozen(type("Own", (Hopeful,), {"evaluates_scores_hook": True})), POOL) == (
        6.5,
        6.5,
    )
    assert estimated(Hopeful, hope, bg.TurnLimit(turns=1)) == (4, 0)


def test_cooperative_overrides_other_teams_in_any_order():
    for rules in permutations([bg.Cooperative(), bg.Teams()]):
        assert four(*rules).teams == ((0, 1, 2, 3),)
