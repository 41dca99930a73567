import numpy as np
import pytest

from aggviz.coherence.audit import audit_quote
from aggviz.coherence.path import MAX_STEPS, PathStep
from tests.coherence.systems import call, random_system, system_of


@pytest.mark.parametrize("seed", range(60))
def test_the_path_runs_from_the_quote_to_the_repair(seed):
    rng, system, _, _ = random_system(seed, owned=seed % 2 == 1)
    audit = audit_quote(system, rng.uniform(0, 1.5, system.size))
    path = audit.path
    if not path.converged:
        assert path.steps[MAX_STEPS:] == (PathStep("jump"),)
    assert len(path.points) == len(path.steps) + 1
    assert path.points[0].tolist() == audit.quote.tolist()
    assert path.points[-1].tolist() == audit.repaired.tolist()


def test_most_paths_arrive_without_a_jump():
    systems = (random_system(seed) for seed in range(60))
    assert sum(audit_quote(system, rng.random(system.size)).path.converged for rng, system, _, _ in systems) >= 50


def test_corrections_reach_the_nearest_point_where_plain_alternation_does_not():
    audit = audit_quote(system_of(3, "exclusive(q0, q1)", "exclusive(q1, q2)"), [0.9, 0.6, 0.8])
    begins = [[0.9, 0.6, 0.8], [0.65, 0.35, 0.8], [0.65, 0.275, 0.725], [0.6875, 0.3125, 0.725]]
    assert audit.path.points[:4] == pytest.approx(np.array(begins))
    assert audit.path.steps[:3] == (PathStep("relation", 0), PathStep("relation", 1), PathStep("relation", 0))
    assert audit.repaired == pytest.approx([0.7, 0.3, 0.7])
    assert audit.alternation.points[-1] == pytest.approx([0.65, 0.275, 0.725])


def test_a_bound_is_added_where_the_relations_together_imply_more():
    pairs = [call("exclusive", pair) for pair in ((0, 1), (1, 2), (0, 2))]
    audit = audit_quote(system_of(3, *pairs), [0.5, 0.5, 0.5])
    assert audit.path.steps == (PathStep("implied"),)
    assert audit.path.points[-1] == pytest.approx([1 / 3] * 3)
    assert audit.alternation.steps == ()


def test_standing_still_for_some_cycles_is_not_taken_for_the_end():
    audit = audit_quote(system_of(2, "q0 or not q0", "exclusive(q0, q1)"), [4, 3.5])
    cycle_ends = audit.path.points[2::2]
    assert cycle_ends[:6] == pytest.approx(np.full((6, 2), 0.5))
    assert cycle_ends[6] == pytest.approx([0.75, 0.25])
    assert {step.kind for step in audit.path.steps} == {"relation"}


def test_a_slow_cycle_ends_in_a_marked_jump():
    audit = audit_quote(system_of(60, *(call("implies", (i, i + 1)) for i in range(59))), np.linspace(1, 0, 60))
    assert not audit.path.converged
    assert audit.path.steps[MAX_STEPS:] == (PathStep("jump"),)
    assert audit.path.points[-1] == pytest.approx(np.full(60, 0.5))


def test_components_come_first_and_the_cube_stands_in_for_no_relation():
    audit = audit_quote(system_of(3, "same(q0, q2)", "negation(q0, q1)", owners=(1, 1, 0)), [0.9, 0.5, 0.2])
    assert audit.path.steps[:2] == (PathStep("relation", 0), PathStep("component", 1))
    assert audit_quote(system_of(2), [3, 0.5]).path.steps == (PathStep("cube"),)


def test_a_formula_with_too_many_worlds_of_its_own_is_left_out_of_the_cycle():
    system = system_of(40, " or ".join(f"q{i}" for i in range(40)), call("exclusive", range(40)))
    audit = audit_quote(system, np.zeros(40))
    assert list(system.relation_polytopes) == [1]
    assert audit.path.converged
    assert audit.path.points[-1] == pytest.approx(np.full(40, 1 / 40))
