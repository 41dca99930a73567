import numpy as np
import pytest

from aggviz.tables.intervals import Interval, bootstrap, mean_interval, mean_intervals


@pytest.mark.parametrize("units", [300, 50_000])
def test_the_interval_of_a_mean_matches_the_normal_one(units):
    values = np.random.default_rng(1).normal(3, 2, units)
    half = 1.96 * values.std() / np.sqrt(units)
    assert mean_interval(values).ends == pytest.approx((values.mean() - half, values.mean() + half), abs=0.12 * half)


def test_intervals_cover_the_truth_about_95_times_in_100():
    samples = np.random.default_rng(2).normal(size=(400, 60))
    assert 0.02 < np.mean([mean_interval(sample).resolved for sample in samples]) < 0.09


def test_terms_are_resampled_together():
    before = np.random.default_rng(3).exponential(size=40)
    assert bootstrap([0.9 * before, before], np.divide).ends == pytest.approx((0.9, 0.9))


def test_rows_resampled_together_get_the_intervals_that_they_get_alone():
    values = np.sqrt(np.arange(50))
    for row, together in zip([values, -values], mean_intervals([values, -values]), strict=True):
        assert together.ends == pytest.approx(mean_interval(row).ends)


def test_too_little_data_gives_no_interval_and_never_nan():
    assert mean_interval([1, 3, np.nan]) == Interval(2, None)
    assert not mean_interval([1, 3]).resolved
    assert mean_interval([]) is None
    assert bootstrap([np.zeros(9), np.zeros(9)], np.divide) is None
