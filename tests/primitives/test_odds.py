import copy
import pickle
from collections import Counter
from fractions import Fraction as F
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames_core import Bag, Dice, Die, Distribution, NotationError, OptionError


def test_weights_on_any_scale_give_equal_odds():
    one = Distribution({"a": 2, "b": 6, "c": 0})
    other = Distribution({"b": F(1, 2), "a": F(1, 6)})
    assert one == other == {"a": F(1, 4), "b": F(3, 4)}
    assert hash(one) == hash(other)
    assert "c" not in one
    assert one.get("c") is None
    assert one.weights == {"a": 1, "b": 3}


@pytest.mark.parametrize("weights", [{}, {"a": 0}, {"a": -1, "b": 2}, {"a": 0.5}, ["a"]])
def test_inexact_or_empty_odds_are_refused(weights):
    with pytest.raises(OptionError):
        Distribution(weights)


def test_map_combine_condition_and_expectation_are_exact():
    die = Die(6).odds
    assert die.map(lambda n: n % 3 == 0) == {True: F(1, 3), False: F(2, 3)}
    assert die.combine(die, max)[6] == F(11, 36)
    assert die.condition(lambda n: n > 4) == {5: F(1, 2), 6: F(1, 2)}
    assert die.expectation() == F(7, 2)
    assert die.expectation(lambda n: n * n) == F(91, 6)
    with pytest.raises(OptionError, match="condition"):
        die.condition(lambda n: n > 6)
    with pytest.raises(OptionError, match="numbers"):
        Die("ab").odds.expectation()


def test_samples_follow_the_odds_and_skip_what_has_run_out():
    odds, rng = Bag({"gone": 1, "a": 1, "b": 2, "c": 4}).without("gone").draw(), Random(1)
    counts = Counter(odds.sample(rng) for _ in range(14_000))
    assert counts.keys() == {"a", "b", "c"}
    assert [round(counts[key] / 2000, 0) for key in "abc"] == [1, 2, 4]


def test_dice_have_any_faces_weights_and_sums():
    assert Dice.parse("2d6").total[7] == F(1, 6)
    assert Dice.parse(" 2D6 ") == 2 * Die(6) == Die(6) + Die(range(1, 7))
    assert Dice.parse("d4 - d4 + 2").total.expectation() == 2
    assert Die({1: 1, 6: 3}).odds[6] == F(3, 4)
    assert (Die("ht") * 2).odds["h", "t"] == F(1, 4)
    assert set((Die(2) * 50).roll(Random(1))) == {1, 2}


@pytest.mark.parametrize("text", ["", "d", "2d0", "0d6", "2x6", "999d6", "2d6+", "1 2d6", None])
def test_unreadable_dice_are_refused(text):
    with pytest.raises(NotationError, match="dice"):
        Dice.parse(text)


def test_a_bag_is_an_immutable_multiset():
    bag = Bag("aab")
    assert bag.without("a") == Bag("ba")
    assert bag.plus("c") - Bag("aa") == Bag("bc")
    assert bag + bag == Bag({"a": 4, "b": 2})
    assert (len(bag), sorted(bag), bag.count("z")) == (3, ["a", "a", "b"], 0)
    assert hash(bag.without("b")) == hash(Bag("aa"))


@given(st.permutations([10, 2, 2, 7]) | st.permutations([None, "a", (1, 2), 3]))
def test_a_bag_tells_nothing_of_how_it_was_filled(items):
    one, other = Bag(items[:2]) + Bag(items[2:]), Bag(sorted(items, key=str))
    assert (list(one), repr(one)) == (list(other), repr(other))
    assert one.draw().sample(Random(1)) == other.draw().sample(Random(1))


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Bag("a").without("a", "a"),
        lambda: Bag().draw(),
        lambda: Bag("ab").draw_several(3),
        lambda: Bag("ab").deal(1, 2),
        lambda: Bag({"a": -1}),
        lambda: Die(0),
        lambda: Die([]),
        lambda: Die("2d6"),
    ],
)
def test_what_is_not_there_cannot_be_drawn_or_rolled(attempt):
    with pytest.raises(OptionError):
        attempt()


@given(st.text("abc", min_size=3, max_size=6), st.integers(0, 2), st.integers(0, 1))
def test_the_odds_of_a_deal_are_those_of_every_shuffle(items, first, second):
    deals = ((Bag(p[:first]), Bag(p[first : first + second])) for p in permutations(items))
    assert Bag(items).deal(first, second) == Distribution.uniform(deals)


def test_drawing_into_a_class_gives_the_mapped_odds_as_the_bag_empties():
    bag = Bag([1, 2, 2, 3])
    for item in (1, 2, 3):
        assert bag.draw(str) == bag.draw().map(str)
        assert bag.draw(bool) == {True: 1}
        bag = bag.without(item)
    assert bag.draw(str) == {"2": 1}


@pytest.mark.parametrize("value", [Bag("aab"), Die(6), Dice.parse("2d6+1"), Die("aab").odds])
def test_values_pickle_copy_and_print(value):
    assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == eval(repr(value)) == value


def test_a_mixed_bag_tells_nothing_of_what_has_left_it():
    assert list(Bag([10, 2, "a"]).without("a")) == list(Bag([10, 2])) == [2, 10]


@pytest.mark.parametrize(
    "build", [lambda: Bag(3), lambda: Bag([[1]]), lambda: (Die("ab") * 2).total]
)
def test_what_cannot_be_counted_or_added_is_refused(build):
    with pytest.raises(OptionError):
        build()


@pytest.mark.parametrize(
    ("attempt", "advice"),
    [
        (lambda odds: odds.probability(7), r"odds.get\(result, 0\)"),
        (lambda odds: odds.condition(7), "lambda"),
        (lambda odds: odds.map({1: 2}), "map takes a function"),
        (lambda odds: odds.then(odds), "use combine"),
        (lambda odds: odds.combine(Die(6), max), "die.odds"),
        (lambda odds: odds.combine(odds, "+"), "takes a function"),
        (lambda odds: odds.expectation(2), "takes a function"),
        (lambda odds: Bag("abc").draw(2), "draw_several"),
        (lambda odds: Dice("2d6"), r"Dice.parse\('2d6'\)"),
        (lambda odds: Dice(2), r"Die\(6\) \* 2"),
        (lambda odds: Dice([6, 6]), r"write Die\("),
    ],
)
def test_a_value_of_the_wrong_kind_is_refused_with_what_to_write(attempt, advice):
    with pytest.raises(OptionError, match=advice):
        attempt(Die(6).odds)


def test_an_impossible_result_is_no_key_and_its_error_points_to_get():
    with pytest.raises(KeyError, match=r"odds\.get") as caught:
        Die(6).odds[7]
    assert (caught.value.args, Die(6).odds.get(7, 0)) == ((7,), 0)
