import enum
from typing import Literal

import attrs
import cloudpickle
import pytest
from hypothesis import given
from hypothesis import strategies as st

import boardgames_core as bg
from boardgames_core import Notation, Word, spelt


class Suit(enum.Enum):
    HEARTS = 1
    NO_TRUMP = 2


@spelt("bid {number} {suit}", number=range(1, 4))
@attrs.frozen
class Bid(bg.Action):
    number: int
    suit: Suit


@spelt("{start}-{end}", start=["a1", "B2"], end=["a1", "B2"])
@attrs.frozen
class Move(bg.Action):
    start: str
    end: str

    def __attrs_post_init__(self):
        if self.start == self.end:
            raise ValueError("a piece must move")


@spelt("pay {cards}", cards=[bg.Bag(), bg.Bag(["red", "wild", "red"])])
@attrs.frozen
class Pay(bg.Action):
    cards: bg.Bag[str]


@spelt("lay {tile}", tile=bg.PathTile.parse("02-14-35").rotations)
@attrs.frozen
class Lay(bg.Action):
    tile: bg.PathTile


@spelt("step {across},{down}")
@attrs.frozen
class Walk(bg.Action):
    across: int
    down: int


@spelt("take {number}", number=lambda rules: range(1, rules.most + 1))
@attrs.frozen
class Take(bg.Action):
    number: int


@spelt("coin {side}")
@attrs.frozen
class Coin(bg.Action):
    side: Literal["heads", "tails"]


ALL = Notation(Word("double down"), Bid, Move, Pay, Lay, Walk, chance=[Coin])


@attrs.frozen(kw_only=True)
class Heap(bg.State):
    left: int = 9


@attrs.frozen(kw_only=True)
class Taking(bg.Ruleset[Heap, bg.OpenView[Heap]]):
    name = "taking"
    any_name = Notation(Take, Word("pass"), chance=[Coin])
    most: int = 2

    def _initial_state(self, first):
        return Heap(rules=self, seat=first)

    def _legal_actions(self, state):
        return self.all_actions()

    def _apply(self, state, action, emit):
        return attrs.evolve(state, left=state.left - getattr(action, "number", 0)).with_turn_ended()

    def _scores(self, state):
        return 0, 0

    def _outcome(self, state):
        return self.standings(state, "empty") if state.left <= 0 else None


@spelt("add {number}", number=lambda rule, rules: range(1, rule.times * rules.most + 1))
@attrs.frozen
class Add(bg.Action):
    number: int


@attrs.frozen(kw_only=True)
class PutBack(bg.HouseRule[Heap]):
    name = "put-back"
    notation = Notation(Add)
    times: int = 2

    def extra_actions(self, state):
        return self.all_actions(state.rules)

    def play(self, state, action, emit):
        return attrs.evolve(state, left=state.left + action.number)


@pytest.mark.parametrize(
    ("action", "text", "typed"),
    [
        (Word("double down"), "double down", ["Double-Down", "doubledown", " double_down "]),
        (Bid(2, Suit.NO_TRUMP), "bid 2 no_trump", ["BID 02, no trump", "bid2 no-trump"]),
        (Bid(9, Suit.HEARTS), "bid 9 hearts", []),
        (Move("a1", "B2"), "a1-b2", ["A1 B2", "a1 – b2", "a1, b2"]),
        (Pay(bg.Bag(["red", "red", "wild"])), "pay red red wild", ["pay wild, red, red"]),
        (Pay(bg.Bag()), "pay none", []),
        (Lay(bg.PathTile.parse("02-14-35")), "lay 02-14-35", ["lay 41-20-35", "lay 02 14 35"]),
        (Walk(-1, -12), "step -1,-12", ["step −1 −12", "step -1 , -12"]),
        (Coin("tails"), "coin tails", ["Coin  Tails"]),
    ],
)
def test_an_action_is_written_one_way_and_read_as_people_type_it(action, text, typed):
    assert str(action) == text
    assert {ALL.parse(each) for each in (text, *typed)} == {action}


@given(st.integers(-999, 999), st.integers(-999, 999))
def test_a_sign_is_never_taken_for_a_gap(across, down):
    assert ALL.parse(str(Walk(across, down))) == Walk(across, down)
    assert ALL.parse(f"step {across} {down}") == Walk(across, down)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("bid 2 harts", "did you mean 'hearts'"),
        ("bid", "write it as bid NUMBER SUIT"),
        ("step 12", "write it as step ACROSS,DOWN"),
        ("a1-a1", "a piece must move"),
        ("lay 01-23-45", "unknown tile"),
        ("a1-c3", "double down, bid NUMBER SUIT, START-END"),
        ("", "write one of"),
        ("step " + "1 " * 5000, "write it as"),
        (None, "from text"),
    ],
)
def test_unreadable_text_is_told_how_to_write_it(text, advice):
    with pytest.raises(bg.NotationError, match=advice):
        ALL.parse(text)


def test_text_with_two_meanings_is_refused():
    @spelt("{across}{down}")
    @attrs.frozen
    class Jump(bg.Action):
        across: int
        down: int

    assert Notation(Jump).parse("12") == Jump(1, 2)
    with pytest.raises(bg.NotationError, match="could be"):
        Notation(Jump).parse("112")


def test_a_ruleset_reads_and_lists_by_its_own_options():
    assert Taking().all_actions() == (Take(1), Take(2), Word("pass"))
    assert Taking(most=3).all_actions()[2] == Taking().parse_action("Take 3") == Take(3)
    assert Taking().all_chance_results() == (Coin("heads"), Coin("tails"))
    with pytest.raises(bg.IllegalActionError, match="take NUMBER, pass") as caught:
        Taking().parse_action("jump")
    assert caught.value.refusal.code == "unreadable"


def test_a_variant_lists_its_own_notation_less_what_a_class_refuses_and_keeps_its_methods():
    @attrs.frozen(kw_only=True)
    class Moving(Taking):
        any_name = Notation(Move)

        def all_chance_results(self):
            return ["mine"]

    assert Moving().all_actions() == (Move("a1", "B2"), Move("B2", "a1"))
    assert Moving().all_chance_results() == ["mine"]
    assert cloudpickle.loads(cloudpickle.dumps(Moving())).parse_action("b2 a1") == Move("B2", "a1")


def test_a_house_rules_own_actions_are_read_listed_and_saved():
    game = bg.Game(Taking(house_rules=[PutBack()]), seed=1)
    assert PutBack().all_actions(game.rules) == tuple(map(Add, (1, 2, 3, 4)))
    game.play("ADD 4")
    game.play("take 1")
    assert bg.loads(bg.dumps(game), using=[Taking, PutBack]).state.left == 12


def declare(template, kind=int, **values):
    fields = {"it": attrs.field(type=kind)}
    return spelt(template, **values)(attrs.make_class("Do", fields, (bg.Action,), frozen=True))


def listed(*choices):
    return type("Listing", (Taking,), {"notation": Notation(*choices)}).all_actions(None)


def listed_by_rule(*choices):
    return type("Rule", (PutBack,), {"notation": Notation(*choices)}).all_actions(None, None)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: declare("do"), "each field once"),
        (lambda: declare("do {it} {it}"), "each field once"),
        (lambda: declare("do {it:02}"), "each field once"),
        (lambda: declare("do {it}", its=[1]), "did you mean 'it'"),
        (lambda: declare("do {it}", it=6), "list of values"),
        (lambda: declare("do {it}", str, it="aA"), "two values"),
        (lambda: declare("do {it}", float), "give spelt its values"),
        (lambda: spelt("do")(type("Bare", (bg.Action,), {})), "attrs.frozen"),
        (lambda: spelt("do")(Heap), "subclass of Action"),
        (lambda: spelt(Bid), "needs a template"),
        (lambda: Notation("pass"), r"Word\('pass'\)"),
        (lambda: Notation(bg.Action), "@spelt"),
        (lambda: Notation(chance=Coin), "takes a list"),
        (lambda: Notation(Word("take 1"), Take(1)), "both written"),
        (lambda: Word(" "), "some text"),
        (lambda: listed(Walk), "values of across"),
        (lambda: listed(Word("coin heads"), Coin), "both written"),
        (lambda: listed_by_rule(declare("do {it}", str, it=lambda *_: "A")), "not read back"),
    ],
)
def test_a_wrong_declaration_is_named(attempt, cause):
    with pytest.raises(bg.OptionError, match=cause):
        attempt()


@spelt("send {card} via {way} to {seat}", card=["maid"], way=[None, "sea"], seat=[None, 0, 1])
@attrs.frozen
class Send(bg.Action):
    card: str
    way: str | None
    seat: int | None


@pytest.mark.parametrize(
    ("typed", "action"),
    [
        ("send maid", Send("maid", None, None)),
        ("send maid via sea", Send("maid", "sea", None)),
        ("send maid to 0", Send("maid", None, 0)),
        ("send maid via none to none", Send("maid", None, None)),
        ("pay", Pay(bg.Bag())),
    ],
)
def test_a_field_that_may_be_nothing_may_be_left_out(typed, action):
    assert Notation(Send, Pay).parse(typed) == action


@pytest.mark.parametrize("typed", ["send", "send maid to", "send to 0", "do"])
def test_no_other_field_may_be_left_out(typed):
    with pytest.raises(bg.NotationError, match="write it as"):
        Notation(Send, declare("do {it}", str, it=["none", "all"])).parse(typed)


def test_a_word_wins_over_an_action_whose_field_is_left_out():
    assert Notation(Pay, Word("pay")).parse("Pay") == Word("pay")


def test_items_may_be_run_together_only_if_all_are_single_characters():
    def parse(text, *values):
        return Notation(declare("keep {it}", object, it=values)).parse(text).it

    assert parse("keep 41", bg.Bag([4]), bg.Bag([1, 4])) == bg.Bag([1, 4])
    assert parse("keep 41", (1, 4), (4, 1)) == (4, 1)
    for values in [(bg.Bag([4]), bg.Bag([1, 2])), (bg.Bag([1, 2]), bg.Bag([1, 4]), bg.Bag([12]))]:
        with pytest.raises(bg.NotationError, match="as in '1 2'"):
            parse("keep 41", *values)
