"""The search for a balanced optimum says so when it cannot finish."""

from fractions import Fraction

from aggviz import analyse, example
from aggviz.geometry import log_optimum


def balanced_scene(features, weights):
    return {
        "version": 1,
        "dimensions": ["a", "b"],
        "features": features,
        "agents": [{"reward": "balanced", "weights": weights}],
        "aggregation": {"rule": "addition"},
    }


def test_a_search_that_meets_its_limit_gives_a_close_call_and_a_warning():
    analysis = analyse(balanced_scene([[0.3, 0.3], [1e-99, 1e-99], [1, 2]], [1e99, 2, 2]))
    assert analysis.close_call
    assert analysis.verdict.startswith("Too close to call")
    (warning,) = analysis.warnings
    assert "best answer of agent 1 did not settle in 1,500 steps" in warning


def test_an_ordinary_search_gains_no_warning():
    analysis = analyse(example("balanced-rewards"))
    assert not analysis.close_call
    assert analysis.warnings == []


def test_the_solver_reports_whether_it_converged(monkeypatch):
    corners = [(Fraction(1), Fraction(0)), (Fraction(0), Fraction(1))]
    weights = (Fraction(1), Fraction(3))
    assert log_optimum.best_shares(corners, weights) == ({0: Fraction(1, 4), 1: Fraction(3, 4)}, True)
    monkeypatch.setattr(log_optimum, "MOST_NEWTON_STEPS", 2)
    assert not log_optimum.best_shares(corners, weights).converged
