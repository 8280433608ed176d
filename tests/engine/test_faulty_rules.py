"""A rule's mistake is named: the rule, the hook, what it returned and what was wanted."""

import re
import typing
from fractions import Fraction

import attrs
import pytest

import boardgames_core as bg
from boardgames_core.engine import estimates
from boardgames_core.games.zauberlehrling import Zauberlehrling
from tests.support.nim import Nim
from tests.support.playing import play_on
from tests.support.race import Race, RaceRule, drawing, race_rule
from tests.support.rules import Word, frozen, rule

OWN = {
    "parse_action": lambda self, text: Word(text) if text == "x" else None,
    "play": lambda self, state, action, emit: state,
    "extra_actions": lambda self, state: [Word("x")],
}


@attrs.define
class Mutable(bg.Action):
    pass


@pytest.mark.parametrize(
    ("hook", "answer", "wanted"),
    [
        ("setup", None, "a Counts"),
        ("setup", Nim().initial_state(), "a Counts"),
        ("after", 3, "a Counts"),
        ("instead", False, "a Counts"),
        ("play", None, "a Counts"),
        ("forbid", True, "a reason as text"),
        ("chance", None, "a Distribution of actions"),
        ("chance", bg.Distribution({4: 1}), "a Distribution of actions"),
        ("extra_actions", None, "a list of actions"),
        ("extra_actions", Word("x"), "a list of actions"),
        ("extra_actions", ["x"], "a list of actions"),
        ("extra_actions", [Mutable()], "frozen, hashable actions"),
        ("interrupt", [Word("x")], "a Step of actions for a seat from 0 to 1"),
        ("interrupt", bg.Step(2, [Word("x")]), "a Step"),
        ("interrupt", bg.Step(0, ["x"]), "a Step"),
        ("parse_action", "x", "an Action"),
        *(
            (hook, answer, "one number for each seat, 2 in all")
            for hook in ("scores", "evaluate")
            for answer in (
                None,
                3,
                "12",
                ("1", "2"),
                (1, None),
                {0: 1, 1: 2},
                (1, 2, 3),
                (1, float("nan")),
            )
        ),
        ("outcome", True, "an Outcome for 2 seats"),
        ("outcome", bg.Outcome(winners=[2], scores=[0, 0], reason="x"), "an Outcome"),
        ("outcome", bg.Outcome(winners=[], scores="ab", reason="x"), "an Outcome"),
        ("outcome", bg.Outcome(winners=[], scores=[0, 0], reason=1), "an Outcome"),
        ("outcome", bg.Outcome(winners=[], scores=[0, 0], tiebreaks=[0], reason=""), "an Outcome"),
        ("player_counts", 3, "one or more whole numbers from 1 to 1,000"),
        ("player_counts", (), "one or more"),
        ("player_counts", (0, 2), "one or more"),
        ("draw_text", None, "the text"),
        ("draw_svg", "<svg/>", "a Svg"),
        ("gain", None, "the value"),
    ],
)
def test_a_wrong_answer_is_named(hook, answer, wanted):
    def use():
        faulty = race_rule(**{**OWN, hook: lambda self, *args: answer})
        state = Race(house_rules=[faulty]).initial_state()
        if hook == "forbid":
            hide = race_rule(**OWN, forbid=lambda self, state, action: action == Word("x"))
            state = Race(house_rules=[hide]).initial_state()
        state.rules.apply(state, state.rules.parse_action("x"))
        game = drawing(state.rules, 1)
        return game.text(), game.svg(), estimates(game.state)

    with pytest.raises(bg.HouseRuleError) as caught:
        use()
    message = str(caught.value)
    assert message.startswith(f"{hook} of house rule 'mine' ")
    assert f"must return {wanted}" in message
    assert repr(answer)[:40] in message


@pytest.mark.parametrize("answer", [[1, 2], (1.5, Fraction(1, 2)), (True, False), range(2)])
def test_scores_of_any_kind_of_number_in_any_sequence_are_accepted(answer):
    rules = Race(house_rules=[race_rule(scores=lambda self, scores, state: answer)])
    assert rules.scores(rules.initial_state()) == tuple(answer)


@pytest.mark.parametrize("hook", ["after", "instead", "play"])
def test_emitting_something_else_than_an_event_is_named(hook):
    faulty = race_rule(**{**OWN, hook: lambda self, state, *args: args[-1]("hi") or state})
    game = bg.Game(Race(house_rules=[faulty]), manual_chance=True)
    game.play("x" if hook == "play" else "go")
    with pytest.raises(bg.HouseRuleError, match=f"{hook} of house rule 'mine'.*Event.*not 'hi'"):
        game.log(0)


def forgetful(self, outcome, state):  # noqa: RET503 - that is the mistake
    if state.turn > 10**6:
        return state.rules.standings(state, "late")


@pytest.mark.parametrize("game", [Race, "indigo", "zauberlehrling"])
def test_an_outcome_that_is_not_passed_on_is_named(game):
    rules = [rule("fine", bg.HouseRule, outcome=lambda self, outcome, state: outcome)()]
    rules.insert(0, rule(base=bg.HouseRule, outcome=forgetful)())
    rules = game(house_rules=rules) if game is Race else bg.new_ruleset(game, house_rules=rules)
    with pytest.raises(
        bg.HouseRuleError, match=r"outcome of house rule 'mine' returned nothing.*Outcome"
    ):
        play_on(bg.Game(rules, seed=1), 10_000)


def test_a_long_game_under_an_outcome_rule_is_not_taken_for_a_forgotten_end():
    rules = Race(numbers=(1,) * 1400, house_rules=[race_rule(outcome=lambda self, end, state: end)])
    assert play_on(bg.Game(rules)).outcome.scores == (700, 700)


MaybeSeat = int | None


def hook_typed(annotation):
    def taker(self, seat, state):
        return seat

    taker.__annotations__ = {} if annotation is ... else {"return": annotation}
    base = frozen(type("Base", (RaceRule.__mro__[1],), {"taker": taker}))
    game = frozen(type("Typed", (Race,), {"rule_base": base}))
    rules = game(house_rules=[rule(base=base, taker=lambda self, seat, state: None)()])
    return rules.ask(taker, 0, None)


@pytest.mark.parametrize(
    "annotation",
    [
        ...,
        typing.Optional[int],  # noqa: UP045
        typing.Union[int, None],  # noqa: UP007
        typing.Any,
        typing.TypeVar("T"),
        typing.NewType("Maybe", MaybeSeat),
        object,
        "typing.Literal[0, None]",
        "typing.Optional[int]",
        "MaybeSeat",
        "Optional[Unknown]",
        "t.Union[Unknown, None]",
        "Unknown | None",
        "Union['Unknown | None', int]",
    ],
    ids=str,
)
def test_none_is_an_answer_however_the_hook_allows_it(annotation):
    assert hook_typed(annotation) is None


@pytest.mark.parametrize(
    "annotation",
    [int, "int | str", tuple[int | None, ...], "tuple[Unknown | None, ...]", "Unknown"],
    ids=str,
)
def test_none_is_no_answer_where_the_hook_does_not_allow_it(annotation):
    with pytest.raises(bg.HouseRuleError, match="taker of house rule 'mine' returned nothing"):
        hook_typed(annotation)


def test_a_games_optional_hook_gets_the_rules_none():
    rules = Race(house_rules=[race_rule(taker=lambda self, seat, state: None)])
    assert drawing(rules, 3).state.points == (0, 0)


@frozen
class CheckedRule(RaceRule):
    @bg.returns("a number up to 4", lambda gain, rules, state: gain <= max(rules.numbers))
    def gain(self, gain: int, state) -> int:
        return gain

    @bg.returns("a tuple of seats", tuple[int, ...])
    def seats(self, seats) -> tuple:
        return seats


@frozen
class Checked(Race):
    rule_base = CheckedRule


def gains(*changes):
    rules = [
        race_rule(f"r{n}", gain=lambda self, gain, state, change=change: change(gain))
        for n, change in enumerate(changes)
    ]
    return drawing(Checked(house_rules=rules), 2).state.points[0]


def test_a_games_check_judges_the_last_answer_and_blames_the_rule_that_spoilt_it():
    same, more, capped = (lambda n: n + 0), (lambda n: n + 5), (lambda n: min(n, 4))
    assert gains(more, capped) == 4
    for changes, blamed, answer in (
        ((same, more, more), "r1", "7"),
        ((more, capped, more), "r2", "9"),
        ((str, same), "r0", "'2'"),
    ):
        message = f"gain of house rule '{blamed}' must return a number up to 4, not {answer}"
        with pytest.raises(bg.HouseRuleError, match=re.escape(message)):
            gains(*changes)
    with pytest.raises(ZeroDivisionError):
        gains(capped, lambda n: n // 0)


def test_a_check_can_be_a_class_and_does_not_use_up_a_generator():
    def seats(answer):
        rules = Checked(house_rules=[rule(base=CheckedRule, seats=lambda self, seats: answer)()])
        return rules.ask(CheckedRule.seats, ())

    assert seats(iter([0, 1])) == (0, 1)
    with pytest.raises(bg.HouseRuleError, match="must return a tuple of seats, not 5"):
        seats(5)


def test_a_check_that_is_declared_wrongly_is_refused():
    for arguments in ((int, "a number"), ("a number", 5)):
        with pytest.raises(bg.OptionError, match="the words for what is wanted"):
            bg.returns(*arguments)
    with pytest.raises(bg.OptionError, match="write `lambda answer, rules, state: "):
        bg.returns("a number", lambda gain: gain > 0)(lambda self, gain, state: gain)


def changed_race(**members):
    return frozen(type("Odd", (Race,), members))


def test_a_game_that_forgets_its_rule_base_is_told_so():
    with pytest.raises(bg.HouseRuleError, match="add `rule_base = RaceRule` to Odd"):
        changed_race(rule_base=bg.HouseRule)(
            house_rules=[race_rule(gain=lambda self, gain, state: 1)]
        )


def test_a_refusal_says_how_an_action_differs_from_a_legal_one_with_the_same_text():
    message = bg.Game(Race()).why_not(Word("go", "me")).message
    assert message == "Word(text='go', owner='me') is not the legal Word(text='go', owner='race')"
    as_text = changed_race(_legal_actions=lambda self, state: ["go"])()
    assert "'go', which the game must list as an Action" in bg.Game(as_text).why_not("go").message


@pytest.mark.parametrize(
    ("odds", "cause"),
    [(bg.Die(6) * 2, "must return the Distribution"), (bg.Die(1).odds, "gave 1, no action")],
)
def test_chance_that_is_not_the_odds_of_actions_is_named(odds, cause):
    with pytest.raises(bg.OptionError, match=f"_chance of race .*{cause}"):
        bg.Game(changed_race(_chance=lambda self, state: odds)())


def test_chance_that_cannot_lead_on_is_named_at_once():
    step = bg.Step(0, bg.Distribution.uniform([Word("x")]))
    stuck = race_rule(**OWN, interrupt=lambda self, state: step)
    with pytest.raises(
        bg.HouseRuleError, match="interrupt of house rule 'mine' gives the same step"
    ):
        bg.Game(Race(house_rules=[stuck]))
    again = race_rule(instead=lambda self, state, action, emit: state if state.drawing else None)
    with pytest.raises(bg.OptionError, match="chance has no end"):
        bg.Game(Race(house_rules=[again])).play("go")


def test_odds_of_values_where_a_step_has_whole_actions_blame_the_rule():
    high = bg.changes(Zauberlehrling.die.odds)(lambda self, usual, state: bg.Die([5, 6]).odds)
    game = bg.Game(Zauberlehrling(house_rules=[rule(base=bg.HouseRule, high=high)()]))
    with pytest.raises(bg.HouseRuleError, match=r"'mine' must give die .*odds.map\(DieResult\)"):
        game.play("roll")
