"""Repairs under a score, with conditional and held questions, against cvxpy and plain lists of worlds."""

from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import linprog

import aggviz
from aggviz.coherence.audit import audit_quote
from aggviz.coherence.curved_outline import curved_outlines
from aggviz.coherence.rounding import fit_up_to_rounding
from aggviz.coherence.scores import SCORES
from aggviz.coherence.system import build_system
from aggviz.coherence.work_cap import WorkCap
from aggviz.notation.relation_lists import parse_relations
from tests.coherence.conditionals import Case, dual_by_cvxpy, gains_by_world, random_case, random_quote


def drawn(seed, **settings):
    rng = np.random.default_rng(seed)
    case = random_case(rng, **settings)
    return rng, case, random_quote(rng, len(case.names))


def repaired(case, quote, **settings):
    found = aggviz.repair(dict(zip(case.names, quote, strict=True)), case.texts, **settings)
    return found, np.array(list(found.probabilities.values()))


def system_of(case):
    return build_system(len(case.names), parse_relations(case.texts, case.names), None)


def distance_from_fitting(case, point, leeway=0.0):
    """The least t for which some chances give each question its number, give or take the leeway and t."""
    over, under = case.yes - case.live * (point + leeway), case.live * (point - leeway) - case.yes
    limits = np.column_stack([np.vstack([over.T, under.T]), -np.ones(2 * len(point))])
    count = len(case.yes)
    return linprog([0] * count + [1], limits, np.zeros(len(limits)), [[1] * count + [0]], [1]).fun


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("seed", range(40))
def test_the_repair_fits_gains_its_amount_in_every_world_and_needs_no_second(seed, score):
    _, case, quote = drawn(seed)
    found, point = repaired(case, quote, score=score)
    assert distance_from_fitting(case, point) < 1e-7
    assert gains_by_world(case, quote, point, score).min() >= found.gain - 1e-8
    assert found.gain == pytest.approx(dual_by_cvxpy(case, quote, score), abs=2e-6, rel=1e-6)
    again, second = repaired(case, point, score=score)
    assert again.coherent
    if score == "brier" or not np.isin(point, (0, 1)).any():
        assert second.tolist() == point.tolist()


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("seed", range(20))
def test_held_answers_stay_or_are_refused(seed, score):
    rng, case, quote = drawn(seed)
    held = rng.permutation(len(quote))[: rng.integers(1, 3)].tolist()
    try:
        found, point = repaired(case, quote, score=score, fixed=[case.names[i] for i in held])
    except aggviz.InputError as error:
        refusal = error
    else:
        assert point[held].tolist() == quote[held].tolist()
        assert repaired(case, point)[0].coherent
        assert found.gain == pytest.approx(dual_by_cvxpy(case, quote, score, held), abs=1e-4, rel=1e-4)
        return
    assert refusal.place == "fixed"
    yes, live = case.yes[:, held], case.live[:, held]
    alone = case._replace(yes=yes[live.any(axis=1)], live=live[live.any(axis=1)])
    assert case.live[:, held].min() == 0 or distance_from_fitting(alone, quote[held]) > 0


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("seed", range(20))
def test_the_oracle_agrees_with_listed_worlds(seed, score):
    rng, case, quote = drawn(seed)
    listed, searched = system_of(case).polytope, case.searched()
    expected, found = (polytope.repairs(quote[None], score) for polytope in (listed, searched))
    assert not found.capped.any()
    assert (found.gain, found.value) == (
        pytest.approx(expected.gain, abs=1e-8),
        pytest.approx(expected.value, abs=1e-8),
    )
    assert gains_by_world(case, quote, found.points[0], score).min() >= found.gain[0] - 1e-8
    outcomes = rng.choice([0, 1, np.nan], (8, len(quote)))
    assert searched.rules_out(outcomes).tolist() == listed.rules_out(outcomes).tolist()


@pytest.mark.parametrize("seed", range(20))
def test_the_bets_win_what_a_linear_program_with_refunds_says(seed):
    _, case, quote = drawn(seed, conditionals=2)
    audit, profits = audit_quote(system_of(case), quote), case.live * quote - case.yes
    limits = np.column_stack([-profits, np.ones(len(profits))])
    best = -linprog(
        [0] * len(quote) + [-1], limits, np.zeros(len(limits)), bounds=[(-1, 1)] * len(quote) + [(0, None)]
    ).fun
    assert audit.exposure == pytest.approx(best, abs=1e-6)
    assert (profits @ audit.stakes).min() >= audit.exposure - 1e-9
    assert audit.coherent or (profits @ audit.stakes).max() > 0


@pytest.mark.parametrize("seed", range(20))
def test_rounding_is_judged_as_a_linear_program_judges_it(seed):
    rng, case, _ = drawn(seed, conditionals=seed % 2)
    polytope = system_of(case).polytope
    chances = rng.dirichlet(np.ones(len(case.yes)), 12)
    quotes = np.clip(
        chances @ case.yes / (chances @ case.live) + rng.normal(0, 0.1, (12, len(case.names))), 0, 1
    ).round(1)
    runs = quotes[:, None], polytope.repair(quotes)[:, None], np.full_like(quotes, 0.05)[:, None]
    for quote, fits in zip(quotes, fit_up_to_rounding(polytope, *runs, WorkCap()), strict=True):
        may_fit = distance_from_fitting(case, quote, 0.05) < 1e-8
        # The program takes no second look under a condition that has no chance.
        assert fits == may_fit or (may_fit and case.live.min() == 0 and not repaired(case, quote)[0].coherent)


@pytest.mark.parametrize(
    "relations",
    [
        "given(c, b, a)",
        "unasked(x); given(c, x, a); conjunction(a, x, b)",
        "unasked(x); given(b, x, a); given(c, not x, a)",
        "unasked(x, y); given(a, x, y); given(b, y, x); given(c, x and y, x or y)",
    ],
)
def test_every_point_of_the_curved_outline_fits(relations):
    system = build_system(3, parse_relations(relations.split(";"), ("a", "b", "c")), None)
    assert system.polytope.repairs(curved_outlines(system).reshape(-1, 3)[::7]).residual.max() < 1e-7


def test_the_outline_of_one_conditional_lies_on_its_known_bounds():
    system = build_system(3, parse_relations(["given(c, A, B)"], ("B", "A", "c")), None)
    b, a, c = np.moveaxis(curved_outlines(system), -1, 0)
    assert a[:, 0] == pytest.approx((b * c)[:, 0])
    assert a[:, 1] == pytest.approx((b * c + 1 - b)[:, 1])


@pytest.mark.parametrize("score", SCORES)
@pytest.mark.parametrize("seed", range(3))
def test_the_oracle_agrees_with_listed_worlds_on_cuts_whose_relaxation_is_not_integral(seed, score):
    pairs = list(combinations(range(5), 2))
    names = (*(f"v{i}" for i in range(5)), *(f"e{i}{j}" for i, j in pairs))
    case = Case(names, [f"e{i}{j} <-> (v{i} <-> not v{j})" for i, j in pairs], None, None)
    quote = np.random.default_rng(seed).uniform([0.4] * 5 + [0.6] * 10, [0.6] * 5 + [0.8] * 10)[None]
    expected, found = (polytope.repairs(quote, score) for polytope in (system_of(case).polytope, case.searched()))
    assert expected.gain[0] > 0.01
    assert (found.gain, found.points) == (pytest.approx(expected.gain), pytest.approx(expected.points, abs=1e-5))
