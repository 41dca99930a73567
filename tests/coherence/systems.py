"""Small systems, with their worlds worked out by plain Python, for the coherence tests."""

from itertools import product

import cvxpy as cp
import numpy as np

from aggviz.coherence.system import build_system
from aggviz.notation.relations import RELATION_KINDS, parse_relation

MEANINGS = {
    "negation": lambda a, b: a != b,
    "same": lambda a, b: a == b,
    "implies": lambda a, b: b or not a,
    "exclusive": lambda *x: sum(x) <= 1,
    "partition": lambda *x: sum(x) == 1,
    "conjunction": lambda *x: all(x[:-1]) == x[-1],
    "disjunction": lambda *x: any(x[:-1]) == x[-1],
    "ladder": lambda *x: list(x) == sorted(x),
}


def call(kind, questions):
    return f"{kind}({', '.join(f'q{index}' for index in questions)})"


def system_of(size, *texts, owners=None):
    names = tuple(f"q{index}" for index in range(size))
    return build_system(size, tuple(parse_relation(text, names) for text in texts), owners)


def plain_worlds(size, rules):
    """`rules` are pairs of a kind and its questions."""
    corners = product((0, 1), repeat=size)
    allowed = [w for w in corners if all(MEANINGS[kind](*(w[i] for i in among)) for kind, among in rules)]
    return np.array(allowed, dtype=float).reshape(-1, size)


def random_rules(rng, size, count):
    rules = []
    for kind in rng.choice(list(MEANINGS), count):
        fewest, most, _ = RELATION_KINDS[kind]
        shuffled = rng.permutation(size).tolist()
        taken = rng.integers(fewest, (most or size) + 1)
        rules.append((str(kind), shuffled[:taken]))
    return rules


def random_system(seed, *, owned=False):
    """A generator, a system that has worlds, its rules and its worlds."""
    rng = np.random.default_rng(seed)
    while True:
        size = int(rng.integers(3, 8))
        rules = random_rules(rng, size, rng.integers(1, 4))
        worlds = plain_worlds(size, rules)
        if len(worlds):
            owners = tuple(rng.integers(2, size=size).tolist()) if owned else None
            return rng, system_of(size, *(call(*rule) for rule in rules), owners=owners), rules, worlds


def nearest_by_cvxpy(worlds, quote, norm=2):
    """The nearest point of the hull, and its distance."""
    chances = cp.Variable(len(worlds), nonneg=True)
    gap = worlds.T @ chances - quote
    loss = cp.sum_squares(gap) if norm == 2 else cp.norm1(gap)
    problem = cp.Problem(cp.Minimize(loss), [cp.sum(chances) == 1])
    problem.solve(cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11, tol_feas=1e-11)
    return gap.value + quote, np.linalg.norm(gap.value, norm)
