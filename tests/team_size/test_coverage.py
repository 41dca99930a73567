"""A small, seeded run of `benchmarks/coverage.py`, whose tables have A = 0.36, B = 0.16 and 2 to 14 answers each."""

import numpy as np
import pytest

from aggviz.team_size.papers.curves import team_curve
from aggviz.team_size.papers.mixtures import mix_models
from aggviz.team_size.papers.variance import split_variance
from benchmarks.coverage import (
    BIAS,
    NOISE,
    SHAPES,
    SHARED,
    Family,
    answers,
    centres,
    coverage,
    curves,
    forecasts,
    fresh_curves,
    patterns,
)

NORMAL = SHAPES["normal"]


@pytest.mark.parametrize("shape", ["normal", "skewed"])
@pytest.mark.parametrize("questions", [2, 5, 10, 20, 30])
def test_the_variance_split_covers_the_known_truth_wherever_it_has_an_interval(shape, questions):
    rng, shape, rho = np.random.default_rng(0), SHAPES[shape], SHARED / (SHARED + NOISE)
    splits = [split_variance(answers(rng, shape, centres(rng, shape, questions))) for _ in range(150)]
    truths = {"bias": BIAS, "shared": SHARED, "noise": NOISE, "floor": BIAS**2 + SHARED}
    for figure, truth in (truths | {"shared_fraction": rho, "effective_size": 30 / (1 + 29 * rho)}).items():
        shown = [ends for split in splits if (ends := getattr(split, figure).ends)]
        assert len(shown) == (len(splits) if questions >= (10 if figure == "bias" else 20) else 0)
        assert sum(low <= truth <= high for low, high in shown) >= 0.9 * len(shown)


@pytest.mark.parametrize(
    "family",
    [Family(curves, 100, 10_000, fresh_curves), Family(patterns, 150, 50_000), Family(forecasts, 300, 200_000)],
    ids=lambda family: family.intervals.__name__,
)
def test_other_intervals_cover_under_heavy_tails(family):
    assert min(coverage(family, "heavy tails", [10]).values()) >= 0.9


def test_with_many_questions_the_cut_covers_what_fresh_agents_would_gain():
    rng = np.random.default_rng(0)
    gain = team_curve(answers(rng, NORMAL, SHARED**0.5 * NORMAL(rng, 5000)), "mean", 1).possible_gain
    truth = 1 - (SHARED / (SHARED + NOISE)) ** 0.5
    assert gain.estimate < truth - 0.02
    assert gain.ends[0] < truth < gain.ends[1] < 1.5 * truth


def test_one_model_under_three_names_is_not_shown_to_gain_by_mixing():
    rng = np.random.default_rng(0)
    same = centres(rng, NORMAL, 3000)
    mixture = mix_models({name: answers(rng, NORMAL, same) for name in "abc"}, "mean")
    assert mixture.against_mean.estimate < -0.01
    assert not mixture.against_mean.resolved
    assert not mixture.against_best.resolved
