from fractions import Fraction
from functools import reduce
from operator import add

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats

from boardgames_core.analysis._statistics import Sums, holm, t_quantile, t_tails


def sums(values):
    return reduce(add, (Sums.of(Fraction(value)) for value in values))


@given(st.floats(0.01, 30), st.sampled_from([1, 2, 9, 199, 9999, 10**6]))
def test_students_tails_agree_with_scipy(t, freedom):
    assert t_tails(t, freedom) == pytest.approx(2 * stats.t.sf(t, freedom), rel=1e-6, abs=1e-12)


@pytest.mark.parametrize("freedom", [1, 5, 999, 10**6])
@pytest.mark.parametrize("alpha", [0.05, 0.002])
def test_students_quantile_agrees_with_scipy(alpha, freedom):
    assert t_quantile(alpha, freedom) == pytest.approx(stats.t.isf(alpha / 2, freedom), rel=1e-6)


@given(st.lists(st.integers(1, 9).map(lambda n: n - 4.5), min_size=30, max_size=60))
def test_the_test_and_its_interval_agree_with_scipy(values):
    assume(len(set(values)) > 1)
    expected = stats.ttest_1samp(values, 0)
    assert sums(values).p_value(len(values)) == pytest.approx(expected.pvalue, abs=1e-8)
    assert sums(values).interval(len(values)) == pytest.approx(
        tuple(expected.confidence_interval())
    )


@pytest.mark.parametrize("wins", [0, 7, 20])
def test_a_share_gets_wilsons_interval(wins):
    expected = stats.binomtest(wins, 20).proportion_ci(method="wilson")
    assert sums([1] * wins + [0]).share_interval(20) == pytest.approx(tuple(expected))


def test_a_few_equal_differences_are_not_certain():
    assert (sums([1, 1, 1]).p_value(3), sums([0, 0]).p_value(2)) == (0.25, 1)


def test_holm_steps_down():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
