"""`aggviz.repair`, on the worked cases, on real forecasts, and on what a caller may get wrong."""

import subprocess
import sys
from fractions import Fraction
from itertools import combinations

import cvxpy as cp
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit, logit

import aggviz
from aggviz.coherence import work_cap
from tests.coherence.conditionals import knockout

SLUMP = {"slump": 0.3, "cut": 0.2, "c": 0.9}
THREE = {"a": 0.7, "b": 0.6, "c": 0.05}
UNDER_A_CONDITION = "unasked(Q); given(c, Q, P); given(d, not Q, P)"


def values(found):
    return list(found.probabilities.values())


@pytest.mark.parametrize(
    ("quote", "relations", "score", "gain", "repaired"),
    [
        (THREE, "partition(a, b, c)", "brier", 0.0475, [0.55, 0.45, 0]),
        (THREE, "partition", "log", 0.11968, [0.542, 0.432, 0.026]),
        (SLUMP, "given(c, cut, slump)", "brier", 0.002356, [0.270, 0.234, 0.866]),
        (SLUMP, ["given(c, cut, slump)"], "log", 0.006856, [0.265, 0.233, 0.881]),
        (
            dict(zip("abcd", [0.45, 0.4, 0.75, 0.7], strict=True)),
            "ladder",
            "brier",
            0.0025,
            [0.425, 0.425, 0.725, 0.725],
        ),
    ],
)
def test_the_worked_cases(quote, relations, score, gain, repaired):
    found = aggviz.repair(quote, relations, score=score)
    assert (found.coherent, found.warnings, found.bounds) == (False, [], None)
    assert found.gain == pytest.approx(gain, rel=2e-4)
    assert found.probabilities == pytest.approx(dict(zip(quote, repaired, strict=True)), abs=5e-4)
    assert found.residual**2 == pytest.approx(aggviz.repair(quote, relations).gain)


@pytest.mark.parametrize("score", ["brier", "log"])
def test_real_conditional_forecasts_gain_what_is_known(real_data, score):
    expected = pd.read_csv(real_data / "conditionals.expected.csv", index_col="clique")[f"{score}_gain"]
    found = aggviz.study_forecasts(real_data / "conditionals.csv", score=score).to_frame().set_index("clique")
    assert found["gain"].to_dict() == pytest.approx(expected.to_dict(), abs=1e-8)


def test_a_real_knockout_is_off_only_by_rounding(real_data):
    study = aggviz.study_forecasts(real_data / "bracket.csv")
    assert study.to_frame()["residual"].item() == pytest.approx(0.01781949, abs=1e-8)
    assert study.verdict.startswith("These forecasts fit together up to rounding")


def test_a_knockout_too_large_to_list_is_repaired_under_both_scores():
    names, relations = knockout(4)
    quote = dict(zip(names, np.random.default_rng(0).uniform(0.02, 0.6, len(names)), strict=True))
    for score in ("brier", "log"):
        found = aggviz.repair(quote, relations, score=score)
        table = np.reshape(values(found), (16, 4))
        assert table.sum(axis=0) == pytest.approx([8, 4, 2, 1])
        assert np.diff(table).max() < 1e-9
        assert found.bounds is None
        assert aggviz.repair(found.probabilities, relations).coherent


def odd_rings(count):
    """Rings of five in which neighbours exclude each other, linked in a row. A half each passes every relation."""
    names = [f"q{index}" for index in range(5 * count)]
    texts = [f"exclusive(q{5 * ring + i}, q{5 * ring + (i + 1) % 5})" for ring in range(count) for i in range(5)]
    return names, [*texts, *(f"not (q{5 * ring} and q{5 * ring + 5})" for ring in range(count - 1))]


@pytest.mark.parametrize("score", ["brier", "log"])
def test_a_relaxation_that_is_not_integral_does_not_hide_a_clash(score):
    names, relations = odd_rings(6)
    found = aggviz.repair(dict.fromkeys(names, 0.5), relations, score=score)
    assert values(found) == pytest.approx([0.4] * 30, abs=1e-6)
    assert found.residual == pytest.approx(0.1 * 30**0.5)


def test_at_the_cap_the_bounds_hold_the_truth_and_are_labelled(monkeypatch):
    monkeypatch.setattr(work_cap, "MOST_SECONDS", 0.0)
    names, relations = odd_rings(6)
    found = aggviz.repair(dict.fromkeys(names, 0.5), relations)
    low, high = found.bounds["residual"]
    assert low <= 0.1 * 30**0.5 < high == found.residual
    assert "proven bounds" in found.warnings[0]
    frame = pd.DataFrame({"question": names}).assign(
        clique="c", relation=";".join(relations), forecaster="f", probability=0.5
    )
    study = aggviz.study_forecasts(frame)
    (clique,) = study.to_dict()["cliques"]
    assert (clique["residual"], clique["gain"], clique["bounds"]["residual"]) == (None, None, [low, high])
    assert "fit together" not in study.verdict
    assert (study.findings.detail, study.to_dict()["questions"]) == ("", [])


def test_at_the_cap_a_plainly_broken_relation_is_still_proven(monkeypatch):
    monkeypatch.setattr(work_cap, "MOST_SECONDS", 0.0)
    names, relations = odd_rings(6)
    found = aggviz.repair(dict.fromkeys(names, 0.1) | {"q0": 0.8, "q1": 0.8}, relations)
    assert found.bounds["residual"][0] == pytest.approx(0.18**0.5, abs=1e-4)


def test_a_long_search_far_from_fitting_runs_to_its_last_digits():
    quote = np.random.default_rng(0).random(200).round(3)
    relations = [f"exclusive(x{i}, x{i + 1})" for i in range(199)]
    found = aggviz.repair({f"x{i}": value for i, value in enumerate(quote)}, relations)
    point = cp.Variable(200, nonneg=True)
    best = cp.Problem(cp.Minimize(cp.sum_squares(point - quote)), [point[1:] + point[:-1] <= 1]).solve(cp.CLARABEL)
    assert (found.bounds, found.gain) == (None, pytest.approx(best, rel=1e-7))


def test_a_thousand_steps_pool_their_neighbours():
    steps = np.repeat(np.linspace(0.1, 0.9, 500), 2)
    quote = {f"a question with a long name, number {i}": value for i, value in enumerate(steps + [1e-4, -1e-4] * 500)}
    assert values(aggviz.repair(quote, "ladder")) == pytest.approx(steps)


def test_under_the_log_score_a_distribution_shifts_in_log_odds():
    quote = np.random.default_rng(0).uniform(0.001, 0.02, 201)
    found = np.array(values(aggviz.repair({f"bin {i}": q for i, q in enumerate(quote)}, "partition", score="log")))
    assert found.sum() == pytest.approx(1)
    assert found == pytest.approx(expit(logit(quote) + logit(found[0]) - logit(quote[0])))


def test_a_fixed_answer_stays_and_the_others_make_room():
    found = aggviz.repair(THREE, "partition", fixed=["a"])
    assert values(found) == pytest.approx([0.7, 0.3, 0])
    assert "no longer sure" in found.warnings[0]
    assert values(aggviz.repair({"a": 1, "b": 0.5}, "a -> b", score="log", fixed="a")) == pytest.approx([1, 1])


def test_fixed_answers_on_the_edge_of_fitting_are_kept():
    quote = {"a": 0.8, "b": 0.8, "c": 0.8, "d": 0.6, "e": 0.8}
    relations = "unasked(x, y); disjunction(c, y, x, b); given(d, c or not y, b); given(e, a or not x, b)"
    found = aggviz.repair(quote, relations, score="log", fixed=["b", "c"])
    assert values(found) == pytest.approx([0.8, 0.8, 0.8, 1, 0.8], abs=1e-6)


def test_a_condition_with_no_chance_does_not_hide_a_clash():
    found = aggviz.repair({"P": 0, "c": 0.7, "d": 0.7}, UNDER_A_CONDITION)
    assert (found.coherent, found.gain, values(found)) == (False, 0, pytest.approx([0, 0.5, 0.5]))
    assert "“c” and “d” clash only under a condition" in found.warnings[0]
    assert aggviz.repair({"P": 0, "c": 0.7, "d": 0.3}, UNDER_A_CONDITION).coherent


def test_a_certainty_under_the_log_score_is_named():
    found = aggviz.repair({"a": 1, "b": 0.5}, "negation", score="log")
    assert values(found) == pytest.approx(values(aggviz.repair({"a": 0.999, "b": 0.5}, "negation", score="log")))
    assert "0.999: see “a”" in found.warnings[0]


@pytest.mark.parametrize("name", ["given", "ladder", "unasked"])
def test_a_question_may_be_called_by_a_new_kinds_name(name):
    quote = {name: 0.6, "b": 0.4}
    for relations in (f"{name} -> b", f"implies({name}, b)", f"ladder({name}, b)"):
        assert values(aggviz.repair(quote, relations)) == pytest.approx([0.5, 0.5])
    assert values(aggviz.repair(quote, name)) == [1, 0.4]


def test_any_kind_of_number_will_do():
    assert aggviz.repair({"a": Fraction(1, 4), "b": np.float32(0.75)}, "negation").coherent


@pytest.mark.parametrize(
    ("quote", "relations", "settings", "cause"),
    [
        ({}, "partition", {}, "Give a dict"),
        ({"a": 35, "b": 0.5}, "same", {}, "“35” is not a number from 0 to 1"),
        ({"a": float("nan"), "b": 0.5}, "same", {}, "“nan” is not a number"),
        ({"a": "0.5", "b": 0.5}, "same", {}, "is not a number"),
        (dict.fromkeys(map(str, range(1001)), 0.5), "ladder", {}, "limit is 1,000"),
        (THREE, None, {}, "Give text"),
        (THREE, "partition", {"score": "spherical"}, "“brier” or “log”"),
        (THREE, "partition", {"fixed": ["d"]}, "No question is called “d”"),
        (THREE, "partition", {"fixed": ["a", "b"]}, "“a” and “b” clash"),
        (THREE, "given(c, a, b); c -> a", {}, "c is a conditional question"),
        (THREE, "given(c, a, b); given(c, b, a)", {}, "c is a conditional question"),
        (THREE, "given(c, c, b)", {}, "part of its own question"),
        (THREE, "given(c, x, b)", {}, "declared with unasked"),
        (THREE, "given(c, a)", {}, r"Write given\(c, A, B\)"),
        (THREE, "given(c, a, b and not b)", {}, "can never hold"),
        (THREE, "unasked(x); given(x, a, b)", {}, "must be a question"),
        (THREE, "unasked(a)", {}, "a is one of the questions"),
        (THREE, "ladder(a, b or c)", {}, "names, not formulas"),
        (THREE, "; ".join(f"negation({x}, {y})" for x, y in combinations("abc", 2)), {}, "contradict"),
    ],
)
def test_bad_input_names_its_cause(quote, relations, settings, cause):
    with pytest.raises(aggviz.InputError, match=cause):
        aggviz.repair(quote, relations, **settings)


def test_a_service_loads_no_heavy_library():
    program = (
        "import sys, aggviz; aggviz.repair({'a': 0.3, 'b': 0.2, 'c': 0.9}, 'given(c, b, a)', score='log');"
        "print({'cvxpy', 'highspy', 'pandas', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "set()\n"
