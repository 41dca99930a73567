"""Random forecasts with conditional and unasked questions. Plain Python lists their worlds, and cvxpy is the check."""

import warnings
from itertools import product
from typing import NamedTuple

import cvxpy as cp
import numpy as np

from aggviz.coherence.factor import Factor
from aggviz.coherence.polytope import Polytope
from aggviz.coherence.worlds import connected_groups
from aggviz.notation.relation_lists import parse_relations
from tests.coherence.systems import call, plain_worlds, random_rules

FORMULAS = {
    "q{0}": lambda a, b: a,
    "not q{0}": lambda a, b: 1 - a,
    "q{0} and q{1}": lambda a, b: a * b,
    "q{0} or not q{1}": lambda a, b: np.maximum(a, 1 - b),
    "(q{0} <-> q{1})": lambda a, b: 1.0 * (a == b),
}


class Case(NamedTuple):
    names: tuple
    texts: list
    yes: np.ndarray
    live: np.ndarray

    def polytope(self, make):
        groups = connected_groups(dict(enumerate(parse_relations(self.texts, self.names))))
        return Polytope(tuple(factor for group in groups if len((factor := make(group, len(self.names))).questions)))

    def searched(self):
        return self.polytope(Factor.searched)


def random_case(rng, conditionals=None):
    while True:
        events = int(rng.integers(3, 6))
        rules = random_rules(rng, events, rng.integers(0, 3))
        worlds, asked = plain_worlds(events, rules), int(rng.integers(0, events + 1))
        names, texts = [f"q{i}" for i in range(asked)], [call(*rule) for rule in rules]
        if asked < events:
            texts.append(call("unasked", range(asked, events)))
        yes, live = list(worlds.T[:asked]), [np.ones(len(worlds))] * asked
        for count in range(rng.integers(0, 4) if conditionals is None else conditionals):
            (outcome, is_true), (condition, is_live) = (_random_formula(rng, worlds) for _ in range(2))
            names.append(f"c{count}")
            texts.append(f"given(c{count}, {outcome}, {condition})")
            yes.append(is_true * is_live)
            live.append(is_live)
        if len(worlds) and len(names) > 1 and all(column.any() for column in live):
            yes, live = np.array(yes).T, np.array(live).T
            return Case(tuple(names), texts, yes[live.any(axis=1)], live[live.any(axis=1)])


def _random_formula(rng, worlds):
    text, (a, b) = rng.choice(list(FORMULAS)), rng.permutation(worlds.shape[1])[:2]
    return text.format(a, b), FORMULAS[text](worlds[:, a], worlds[:, b])


def random_quote(rng, size):
    """Uniform numbers, or round ones, which tie, or the extremes that people give."""
    choices = [rng.random(30), np.arange(11) / 10, [0, 1e-7, 1e-4, 0.01, 0.5, 0.99, 0.999, 1]][rng.integers(3)]
    return rng.choice(choices, size)


def as_read(quote, score):
    return np.where(np.isin(quote, (0, 1)) & (score == "log"), np.clip(quote, 0.001, 0.999), quote)


def gains_by_world(case, quote, point, score):
    def loss(forecast):
        if score == "brier":
            return (case.live * (forecast - case.yes) ** 2).sum(axis=1)
        return -(case.live * np.log(np.maximum(np.where(case.yes, forecast, 1 - forecast), 1e-300))).sum(axis=1)

    return loss(as_read(quote, score)) - loss(point)


def dual_by_cvxpy(case, quote, score, held=()):
    """The best sure gain. Infinite if the held answers clash."""
    chances, q = cp.Variable(len(case.yes), nonneg=True), as_read(quote, score)
    y, b, free = case.yes.T @ chances, case.live.T @ chances, [i for i in range(len(q)) if i not in held]
    if score == "brier":
        terms = [cp.quad_over_lin(y[i] - q[i] * b[i], b[i]) for i in free]
    else:
        terms = [cp.rel_entr(y[i], q[i] * b[i]) + cp.rel_entr(b[i] - y[i], (1 - q[i]) * b[i]) for i in free]
    problem = cp.Problem(cp.Minimize(sum(terms)), [cp.sum(chances) == 1, *(y[i] == quote[i] * b[i] for i in held)])
    with warnings.catch_warnings(action="ignore"):
        problem.solve(cp.CLARABEL)
    return problem.solution.opt_val


def knockout(rounds):
    """Names by team and round, and the relations of a tournament."""
    teams = 2**rounds
    names = [f"t{team}r{stage}" for team, stage in product(range(teams), range(1, rounds + 1))]
    texts = [f"ladder({', '.join(f't{team}r{stage}' for stage in range(rounds, 0, -1))})" for team in range(teams)]
    for stage in range(1, rounds + 1):
        for first in range(0, teams, 2**stage):
            texts.append(f"partition({', '.join(f't{team}r{stage}' for team in range(first, first + 2**stage))})")
    return names, texts
