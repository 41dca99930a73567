"""Repairs, against a parametrised cvxpy problem that is built once and solved for each quote."""

import warnings
from itertools import count, product
from statistics import median
from time import perf_counter

import cvxpy as cp
import numpy as np

import aggviz
from aggviz.coherence.scores import SCORE_NAMES
from aggviz.coherence.system import build_system
from aggviz.notation.relation_lists import parse_relations
from aggviz.notation.relations import parse_relation

# The worlds are written out, so that neither the checks nor the baseline lean on the code that is timed.
AND_WITH_OR = ("conjunction(x0, x1, x2)", "disjunction(x0, x1, x3)")
AND_WITH_OR_WORLDS = np.array([(a, b, a & b, a | b) for a, b in product((0, 1), repeat=2)], dtype=float)
CONDITIONAL = ("given(x2, x1, x0)",)
CONDITIONAL_YES = np.array([(a, b, a & b) for a, b in product((0, 1), repeat=2)], dtype=float)
CONDITIONAL_LIVE = np.array([(1, 1, a) for a, _ in product((0, 1), repeat=2)], dtype=float)
_FRESH = count()


def projection_problem(point, limits):
    quote = cp.Parameter(point.shape)
    return _solver(cp.Problem(cp.Minimize(cp.sum_squares(point - quote)), limits), quote)


def dual_problem(yes, live, score):
    chances, quote = cp.Variable(len(yes), nonneg=True), cp.Parameter(yes.shape[1])
    y, b = yes.T @ chances, live.T @ chances
    expected = cp.multiply(quote, b)
    if score == "brier":
        loss = sum(cp.quad_over_lin(y[i] - expected[i], b[i]) for i in range(yes.shape[1]))
    else:
        loss = cp.sum(cp.rel_entr(y, expected) + cp.rel_entr(b - y, b - expected))
    return _solver(cp.Problem(cp.Minimize(loss), [cp.sum(chances) == 1]), quote)


def hull_problem(worlds):
    chances = cp.Variable(len(worlds), nonneg=True)
    return projection_problem(worlds.T @ chances, [cp.sum(chances) == 1])


def _solver(problem, quote):
    """A function from a quote to its gain."""
    assert problem.is_dcp(dpp=True)

    def solve(values):
        quote.value = values
        with warnings.catch_warnings(action="ignore"):
            return problem.solve(cp.CLARABEL)

    return solve


def timed(work):
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def repair_all(texts, quotes, score):
    """From the relations' text, with nothing cached."""
    parse_relation.cache_clear()
    build_system.cache_clear()
    names = tuple(f"x{index}" for index in range(quotes.shape[1]))
    return build_system(len(names), parse_relations(texts, names), None).polytope.repairs(quotes, score)


def losses(points, yes, live, score):
    """By quote and world."""
    points = points[:, None]
    each = (points - yes) ** 2 if score == "brier" else -np.log(np.where(yes, points, 1 - points))
    return (each * live).sum(axis=2)


def batch(texts, yes, live, score, baseline, target, size=10_000, sample=300):
    quotes = np.random.default_rng(0).random((size, yes.shape[1]))
    seconds, found = sorted(
        (timed(lambda: repair_all(texts, quotes, score)) for _ in range(5)), key=lambda run: run[0]
    )[2]
    baseline(quotes[0])
    cvxpy_seconds, theirs = timed(lambda: [baseline(quote) for quote in quotes[:sample]])
    assert np.abs(found.gain[:sample] - theirs).max() < 1e-6
    sure = (losses(quotes, yes, live, score) - losses(found.points, yes, live, score)).min(axis=1)
    return {
        "quotes": size,
        "seconds": seconds,
        "verified": int(np.count_nonzero(np.abs(sure - found.gain) <= 1e-8)),
        "cvxpy_seconds": cvxpy_seconds / sample,
        "speedup": cvxpy_seconds / sample * size / seconds,
        "target": target,
    }


def calls(make, quotes, baseline, target_ms, score="brier"):
    """The median over the quotes, after one that warms both up. `make` gives each call's names and relations."""
    ours, theirs = [], []
    for quote in quotes:
        names, relations = make()
        given = dict(zip(names, quote.tolist(), strict=True))
        seconds, found = timed(lambda given=given, relations=relations: aggviz.repair(given, relations, score=score))
        cvxpy_seconds, gain = timed(lambda quote=quote: baseline(quote))
        assert abs(found.gain - gain) < 1e-5
        ours.append(seconds)
        theirs.append(cvxpy_seconds)
    return {"ms": 1000 * median(ours[1:]), "cvxpy_ms": 1000 * median(theirs[1:]), "target_ms": target_ms}


def knockout(rounds, rng):
    """A simulated forecast by team and round, rounded to whole percentages."""
    teams = 2**rounds
    strength, alive, columns = rng.lognormal(0, 1.2, teams), np.ones(teams), []
    for stage in range(rounds):
        block = np.arange(teams) // 2**stage
        meets = block[:, None] == block ^ 1
        alive = alive * ((strength[:, None] / (strength[:, None] + strength) * meets) @ alive)
        columns.append(alive)
    return np.array(columns).T.round(2).ravel()


def knockout_calls(rounds, rng):
    teams = 2**rounds

    def make():
        """The relations come in another order each time, so that nothing is remembered."""
        name = f"t{next(_FRESH)}_{{}}r{{}}".format
        texts = [
            f"implies({name(team, stage + 1)}, {name(team, stage)})"
            for team in range(teams)
            for stage in range(rounds - 1)
        ]
        for stage in range(rounds):
            for first in range(0, teams, 2 << stage):
                texts.append(
                    f"partition({', '.join(name(team, stage) for team in range(first, first + (2 << stage)))})"
                )
        return [name(*pair) for pair in product(range(teams), range(rounds))], rng.permutation(texts).tolist()

    # The relaxation of a knockout is its polytope, which the baseline is told and `repair` is not.
    point = cp.Variable(teams * rounds, nonneg=True)
    table = cp.reshape(point, (teams, rounds), order="C")
    limits = [table[:, 1:] <= table[:, :-1]]
    limits += [cp.sum(cp.reshape(table[:, s], (-1, 2 << s), order="C"), axis=1) == 1 for s in range(rounds)]
    return calls(make, [knockout(rounds, rng) for _ in range(6)], projection_problem(point, limits), 3000)


def ladder_calls(steps, rng):
    def make():
        build_system.cache_clear()
        return [f"x{next(_FRESH)}" for _ in range(steps)], "ladder"

    point = cp.Variable(steps)
    baseline = projection_problem(point, [point >= 0, point <= 1, cp.diff(point) >= 0])
    return calls(make, np.clip(np.linspace(0, 1, steps) + rng.normal(0, 0.05, (16, steps)), 0, 1), baseline, 50)


def measure():
    rng, always = np.random.default_rng(0), np.ones_like(AND_WITH_OR_WORLDS)
    plain = hull_problem(AND_WITH_OR_WORLDS)
    conditional = {score: dual_problem(CONDITIONAL_YES, CONDITIONAL_LIVE, score) for score in ("brier", "log")}

    def small(texts, size, baseline, score="brier"):
        return calls(lambda: ([f"x{i}" for i in range(size)], texts), rng.random((300, size)), baseline, 1, score)

    return {
        "batches": {
            "quotes": batch(AND_WITH_OR, AND_WITH_OR_WORLDS, always, "brier", plain, 200),
            **{
                f"conditional cliques, {SCORE_NAMES[score]} score": batch(
                    CONDITIONAL, CONDITIONAL_YES, CONDITIONAL_LIVE, score, baseline, 10
                )
                for score, baseline in conditional.items()
            },
        },
        "calls": {
            "4 questions, known relations": small(AND_WITH_OR, 4, plain),
            "the same, log score": small(AND_WITH_OR, 4, dual_problem(AND_WITH_OR_WORLDS, always, "log"), "log"),
            "3 questions, one conditional": small(CONDITIONAL, 3, conditional["brier"]),
            "a new ladder of 1,000 steps": ladder_calls(1000, rng),
            "a new knockout of 16 teams": knockout_calls(4, rng),
            "a new knockout of 64 teams": knockout_calls(6, rng),
        },
    }
