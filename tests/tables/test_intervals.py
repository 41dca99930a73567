import numpy as np
import pytest

from aggviz.tables.intervals import Interval, bootstrap, mean_interval


@pytest.mark.parametrize("units", [300, 50_000])
def test_the_interval_of_a_mean_matches_the_normal_one(units):
    values = np.random.default_rng(1).normal(3, 2, units)
    half = 1.96 * values.std() / np.sqrt(units)
    assert mean_interval(values).ends == pytest.approx((values.mean() - half, values.mean() + half), abs=0.15 * half)


def test_intervals_cover_the_truth_about_95_times_in_100():
    samples = np.random.default_rng(2).normal(size=(400, 60))
    assert 0.01 < np.mean([mean_interval(sample).resolved for sample in samples]) < 0.06


def test_terms_are_resampled_together():
    before = np.random.default_rng(3).exponential(size=40)
    after = before * np.random.default_rng(4).uniform(0.89, 0.91, 40)
    assert bootstrap([after, before], np.divide).ends == pytest.approx((0.9, 0.9), abs=0.005)


def test_the_order_of_the_units_does_not_matter():
    values = np.random.default_rng(5).lognormal(size=40) - 1
    assert mean_interval(values).ends == pytest.approx(mean_interval(values[::-1]).ends)


def test_values_of_one_sign_keep_it_and_reach_further_from_zero():
    squares = np.random.default_rng(6).normal(size=15) ** 2
    found, mirrored = mean_interval(squares), mean_interval(-squares)
    low, high = found.ends
    assert 0 <= low < found.estimate < 2 * found.estimate - low < high
    assert mirrored.ends == pytest.approx((-high, -low))


def test_units_that_all_agree_get_no_interval_and_settle_the_sign_only_if_they_are_many():
    few, many = mean_interval([0.3] * 12), mean_interval([0.3] * 30)
    assert (few.ends, few.resolved) == (None, False)
    assert (many.ends, many.resolved) == (None, True)
    assert mean_interval([0] * 40 + [1]).ends is None


def test_too_little_data_gives_no_interval_and_never_nan():
    assert mean_interval([1, 3, np.nan]) == Interval(2, None)
    assert not mean_interval(range(100, 109)).resolved
    assert mean_interval(range(100, 110)).resolved
    assert mean_interval([]) is None
    assert bootstrap([np.zeros(9), np.zeros(9)], np.divide) is None
