"""Repairing many quotes at once, against one cvxpy problem built and solved for each."""

from itertools import product
from time import perf_counter

import cvxpy as cp
import numpy as np

from aggviz.coherence.system import build_system
from aggviz.notation.relations import parse_relation

QUESTIONS = ("x1", "x2", "x3", "x4")
RELATIONS = ("conjunction(x1, x2, x3)", "disjunction(x1, x2, x4)")
# Written out, so that neither the check nor the baseline leans on the code that is timed.
WORLDS = np.array([(a, b, a & b, a | b) for a, b in product((0, 1), repeat=2)], dtype=float)


def repair_all(quotes):
    """From the relations' text, with nothing cached. `repair` raises unless each point is optimal."""
    parse_relation.cache_clear()
    build_system.cache_clear()
    relations = tuple(parse_relation(text, QUESTIONS) for text in RELATIONS)
    return build_system(len(QUESTIONS), relations, None).polytope.repair(quotes)


def repair_with_cvxpy(quote):
    chances = cp.Variable(len(WORLDS), nonneg=True)
    cp.Problem(cp.Minimize(cp.sum_squares(WORLDS.T @ chances - quote)), [cp.sum(chances) == 1]).solve()
    return WORLDS.T @ chances.value


def count_optimal(quotes, points):
    """Points that lie in the polytope, and for which (w − p)·(q − p) ≤ 0 in every world w."""
    a, b, both, either = points.T
    chances = np.array([1 - either, b - both, a - both, both])
    inside = (chances.min(axis=0) >= -1e-9) & (np.abs(a + b - both - either) <= 1e-9)
    gaps = np.einsum("wij,ij->wi", WORLDS[:, None] - points, quotes - points).max(axis=0)
    return int(np.count_nonzero(inside & (gaps <= 1e-9)))


def timed(work):
    start = perf_counter()
    result = work()
    return perf_counter() - start, result


def measure(count=10_000, sample=200):
    """Uniform random quotes. Ours is the median of five runs; cvxpy solves the first `sample`, after a warm-up."""
    quotes = np.random.default_rng(0).random((count, len(QUESTIONS)))
    runs = [timed(lambda: repair_all(quotes)) for _ in range(5)]
    seconds, points = sorted(runs, key=lambda run: run[0])[2]
    repair_with_cvxpy(quotes[0])
    cvxpy_seconds, theirs = timed(lambda: np.array([repair_with_cvxpy(quote) for quote in quotes[:sample]]))
    return {
        "quotes": count,
        "seconds": seconds,
        "verified_optimal": count_optimal(quotes, points),
        "cvxpy_sample": sample,
        "cvxpy_seconds_per_quote": cvxpy_seconds / sample,
        "largest_difference": float(np.abs(theirs - points[:sample]).max()),
        "speedup": cvxpy_seconds / sample * count / seconds,
    }
