import subprocess
import sys

import numpy as np
import pytest

from aggviz import InputError
from aggviz.coherence.audit import audit_quote
from aggviz.coherence.hull import nearest_mixture
from tests.coherence.systems import MEANINGS, call, nearest_by_cvxpy, plain_worlds, random_system, system_of

AND_WITH_OR = ("conjunction(q0, q1, q2)", "disjunction(q0, q1, q3)")


def assert_nearest(worlds, quotes, points):
    for quote, point in zip(quotes, points, strict=True):
        assert ((worlds - point) @ (quote - point)).max() <= 1e-9
        mixture = nearest_mixture(worlds, point)
        assert mixture.chances.min() >= 0
        assert mixture.chances @ worlds[mixture.support] == pytest.approx(point, abs=1e-9)


@pytest.mark.parametrize("seed", range(40))
def test_the_repair_and_the_exposure_agree_with_cvxpy(seed):
    rng, system, _, worlds = random_system(seed)
    quote = rng.integers(5, size=system.size) / 4 if seed % 2 else rng.uniform(0, 1.3, system.size)
    audit = audit_quote(system, quote)
    assert audit.repaired == pytest.approx(nearest_by_cvxpy(worlds, quote)[0], abs=1e-4)
    assert_nearest(worlds, [quote], [audit.repaired])
    assert audit.exposure == pytest.approx(nearest_by_cvxpy(worlds, quote, 1)[1], abs=1e-7)
    assert np.abs(audit.stakes).max() <= 1
    assert ((quote - worlds) @ audit.stakes).min() == pytest.approx(audit.exposure, abs=1e-9)
    assert audit.exposure <= np.sqrt(system.size) * audit.residual + 1e-9
    gains = np.square(quote - worlds).sum(axis=1) - np.square(audit.repaired - worlds).sum(axis=1)
    assert gains.min() >= audit.residual**2 - 1e-9


@pytest.mark.parametrize("kind", MEANINGS)
def test_each_closed_form_gives_the_nearest_point(kind):
    rng = np.random.default_rng(1)
    sizes = (2,) if kind in ("negation", "same", "implies") else (3, 5)
    for size in sizes:
        quotes = np.vstack([rng.uniform(-1, 2, (100, size)), rng.integers(5, size=(100, size)) / 4])
        points = system_of(size, call(kind, range(size))).polytope.repair(quotes)
        assert_nearest(plain_worlds(size, [(kind, range(size))]), quotes, points)


@pytest.mark.parametrize("seed", range(12))
def test_many_quotes_at_once_get_the_repairs_that_they_get_alone(seed):
    rng, system, _, worlds = random_system(seed)
    shape = (150, system.size)
    quotes = np.vstack([rng.random(shape), rng.integers(3, size=shape) / 2, rng.random(shape) * 1000])
    alone = [nearest_mixture(worlds, quote).point for quote in quotes]
    assert system.polytope.repair(quotes) == pytest.approx(np.array(alone), abs=1e-9)


def test_a_two_hundred_way_partition_is_repaired_exactly():
    quote = np.r_[np.full(100, 0.5), np.full(100, 0.1)]
    audit = audit_quote(system_of(200, call("partition", range(200)), owners=tuple(range(200))), quote)
    assert audit.repaired == pytest.approx(np.r_[np.full(100, 0.01), np.zeros(100)], abs=1e-14)
    assert audit.exposure == pytest.approx(59)
    assert audit.system.product is False


def test_sixteen_questions_under_overlapping_relations_are_repaired_exactly():
    rules = [("disjunction", range(i, i + 4)) for i in (0, 3, 6, 9, 12)] + [("exclusive", (0, 5, 13))]
    worlds, quote = plain_worlds(16, rules), np.random.default_rng(2).random(16)
    audit = audit_quote(system_of(16, *(call(*rule) for rule in rules)), quote)
    assert audit.residual > 0.1
    assert_nearest(worlds, [quote], [audit.repaired])
    assert audit.exposure == pytest.approx(nearest_by_cvxpy(worlds, quote, 1)[1], abs=1e-7)


def test_a_coherent_quote_is_left_exactly_as_it_is():
    audit = audit_quote(system_of(4, *AND_WITH_OR), [0.7, 0.4, 0.3, 0.8])
    assert audit.repaired.tolist() == [0.7, 0.4, 0.3, 0.8]
    assert (audit.residual, audit.exposure, audit.stakes.any(), audit.path.steps) == (0, 0, False, ())


@pytest.mark.parametrize("seed", range(40))
def test_local_repair_and_the_dichotomy_follow_their_definitions(seed):
    rng, system, rules, worlds = random_system(seed, owned=True)
    local = plain_worlds(system.size, [rule for rule in rules if len({system.owners[i] for i in rule[1]}) == 1])
    point = rng.uniform(0, 1.2, system.size)
    assert_nearest(local, [point], [audit_quote(system, point).quote])
    assert system.product == (len(local) == len(worlds))
    if not system.product:
        assert system.counterexample.tolist() in local.tolist()
        assert system.counterexample.tolist() not in worlds.tolist()


def test_an_owner_may_hold_a_named_relation_with_too_many_worlds_to_list():
    texts = call("disjunction", range(30)), call("exclusive", [*range(29), 30])
    audit = audit_quote(system_of(31, *texts, owners=(0,) * 30 + (1,)), [0.5] * 29 + [0.5, 0.5])
    assert audit.quote.tolist() == [0.5] * 31
    assert audit.system.product is False


def test_blame_tells_broken_relations_from_those_that_fail_only_together():
    blame = audit_quote(system_of(7, *AND_WITH_OR, "negation(q4, q5)"), [0.5, 0.5, 0.4, 0.9, 0.6, 0.6, 2]).blame
    assert blame.broken == {2: pytest.approx(0.2 / np.sqrt(2))}
    assert (blame.together, blame.outside) == ([(0, 1)], [6])


def test_amounts_above_the_limit_are_refused():
    assert audit_quote(system_of(2, "same(q0, q1)"), [1000, 0]).repaired.tolist() == [1, 1]
    with pytest.raises(InputError, match="1,000"):
        audit_quote(system_of(2, "same(q0, q1)"), [1000.5, 0])


def test_an_audit_loads_neither_scipy_nor_pandas():
    code = "import sys, aggviz.coherence.audit, aggviz.notation.relations; print({'scipy', 'pandas'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
