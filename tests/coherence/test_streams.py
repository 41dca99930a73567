"""Routing, the monitor, the gate and the bettors."""

from math import exp, log

import numpy as np
import pytest

from aggviz.coherence.gate import Gate
from aggviz.coherence.monitor import watch
from aggviz.coherence.routing import rayleigh_prediction, routing_count, routings, sample_size
from aggviz.coherence.scoring import proportional, regret, self_correcting
from tests.coherence.systems import system_of

PARTITION = "partition(q0, q1, q2)"


def stream(rng, truths, samples):
    """The monitor over forecasts that are means of independent yes/no samples."""
    quotes = rng.binomial(samples, truths) / samples
    residuals = np.linalg.norm(quotes - system_of(3, PARTITION).polytope.repair(quotes), axis=1)
    return watch(residuals, np.full(len(quotes), 3), samples)


@pytest.mark.parametrize("samples", [1, 8])
@pytest.mark.parametrize("level", [0.05, 0.3])
def test_false_alarms_on_coherent_forecasters_stay_under_the_level(samples, level):
    rng = np.random.default_rng(samples)
    alarms = [stream(rng, rng.dirichlet([8, 8, 8], 300), samples).first_alarm(level) for _ in range(400)]
    assert np.mean([alarm is not None for alarm in alarms]) <= level


def test_a_strongly_incoherent_stream_raises_the_alarm():
    rng = np.random.default_rng(0)
    assert all(stream(rng, np.full((100, 3), 0.8), 8).first_alarm() in range(30) for _ in range(50))


def test_the_evidence_is_the_mean_of_the_bets():
    bets = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)
    mean = sum(exp(b * (0.25 - 2 / 16) - b * b * 2 / 8 + b * (0.81 - 3 / 40) - b * b * 3 / 20) for b in bets) / 8
    assert watch([0.5, 0.9], [2, 3], [4, 10]).log_evidence[-1] == pytest.approx(log(mean))


def test_overwhelming_evidence_does_not_overflow():
    assert 1e5 < watch(np.ones(100_000), np.full(100_000, 2), 100).log_evidence[-1] < np.inf


def test_every_routing_is_listed_once_until_there_are_too_many():
    rng = np.random.default_rng(0)
    assert len({*map(tuple, routings(1, 4, 6, 4096, rng)[0])}) == routing_count(4, 6) == 4096
    assert routings(5, 200, 200, 4096, rng).shape == (5, 4096, 200)


def test_the_sample_is_the_largest_that_keeps_a_table_within_its_limit():
    assert sample_size([], [], []) == sample_size([488], [4097], [1]) == 4096
    assert sample_size([1000], [4096], [1]) == 2000
    assert sample_size([1000, 250_000], [4096, 4], [1, 1]) == 1000
    assert sample_size([100], [4096], [5000]) < 100


def test_the_rayleigh_prediction_follows_the_order_of_the_relation():
    panel = np.array([[[0.0, 0.2, 0.1], [0.4, 1.0, 0.1]]])
    assert rayleigh_prediction(system_of(3, PARTITION).relations, panel) == pytest.approx([0.2 / 3])
    assert rayleigh_prediction(system_of(3, "conjunction(q0, q1, q2)").relations, panel) == pytest.approx([0.04])
    assert rayleigh_prediction(system_of(3, "disjunction(q2, q1, q0)").relations, panel) == pytest.approx([0.05])
    for text in ("exclusive(q0, q1, q2)", "negation(q0, q1)"):
        assert np.isnan(rayleigh_prediction(system_of(3, text).relations, panel)).all()


def test_the_bettors_differ_only_over_a_shortfall():
    quotes = np.array([[0.9, 0.6], [0.1, 0.3], [0.0, 0.0]])
    assert proportional(quotes) == pytest.approx(np.array([[0.6, 0.4], [0.25, 0.75], [0.5, 0.5]]))
    assert self_correcting(quotes) == pytest.approx(np.array([[0.6, 0.4], [0.4, 0.6], [0.5, 0.5]]))


def test_regret_needs_one_winner_and_has_a_floor():
    quotes, repaired = np.array([[0.0, 0.4]] * 2), np.array([[0.3, 0.7]] * 2)
    found = regret(proportional, quotes, repaired, np.array([[1.0, 0], [1, 1]]))
    assert found == pytest.approx([log(0.3 / 1e-9), np.nan], nan_ok=True)


def test_the_gate_counts_what_lies_strictly_above_its_threshold():
    gate = Gate(*np.array([[0.1, 0.3, 0.2, 0.5], [1, 1, 1, 1], [0.2, 0.6, 0.4, np.nan], [0.1, 0.3, 0.2, np.nan]]))
    reading = gate.at(0.2)
    assert (reading.flagged, reading.share, reading.harm_caught) == pytest.approx((2, 0.5, 0.5))
    assert reading.brier == pytest.approx({"monitor": 0.4, "repair": 0.3, "abstain": 0.3})
    assert gate.at(0).brier["abstain"] is None
