from fractions import Fraction
from itertools import product

import cvxpy as cp
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import linprog

from aggviz import analyse
from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.faces import elicitable_faces
from aggviz.geometry.cone import centre
from tests.known import CASES, assert_certificates
from tests.strategies import scenes


def findings(scene):
    result = analyse(scene).to_dict()
    sets = [(entry["binding"], entry["elicitable"]) for entry in [*result["agents"], result["aggregate"]]]
    return result["rung"], result["mechanisms"], result["power"]["possible"], result["close_call"], sets


@settings(max_examples=200)
@given(scenes())
def test_expanding_implies_power_and_power_implies_a_mechanism_for_each_agent(scene):
    analysis = analyse(scene)
    if analysis.expanding:
        assert analysis.power.possible
    if analysis.power.possible:
        assert not analysis.mechanisms.lacking
    assert_certificates(analysis.to_dict(), scene["constraints"], scene["features"])


@given(scenes(sizes=(2, 4)))
def test_power_agrees_with_trying_every_choice_of_walls(scene):
    analysis = analyse(scene)
    if all(assessment.feasible for assessment in (*analysis.agents, analysis.aggregate)):
        walls = np.array(analysis.model.cone.walls_and_floors, dtype=float)
        open_at = walls[sorted(analysis.aggregate.touching)]
        ones = np.ones((1, walls.shape[1]))

        def exists(chosen):
            bounds = [0] * len(open_at) + [-1] * len(chosen)
            sides = np.vstack([open_at, -walls[list(chosen)]])
            return linprog(np.zeros(walls.shape[1]), sides, bounds, ones, [0], (None, None)).success

        choices = product(*(agent.touching - analysis.aggregate.touching for agent in analysis.agents))
        assert analysis.power.possible == any(map(exists, set(map(frozenset, choices))))


@given(scenes(), st.randoms())
def test_rescaling_walls_and_budgets_by_any_floats_changes_no_verdict(scene, random):
    def scaled(values, factor):
        return (np.array(values) * factor).tolist()

    unit = 10 ** random.uniform(-9, 9)
    changed = {
        **scene,
        "constraints": [scaled(wall, 10 ** random.uniform(-9, 9)) for wall in scene["constraints"]],
        "agents": [
            {k: scaled(v, unit) if k in ("budget", "output") else v for k, v in a.items()} for a in scene["agents"]
        ],
        "aggregation": {k: scaled(v, unit) if k == "point" else v for k, v in scene["aggregation"].items()},
    }
    assert findings(changed) == findings(scene)


@given(scenes(), st.randoms())
def test_permuting_dimensions_changes_no_verdict(scene, random):
    order = random.sample(range(len(scene["dimensions"])), len(scene["dimensions"]))

    def permuted(values):
        return [values[i] for i in order]

    changed = {
        **scene,
        "constraints": list(map(permuted, scene["constraints"])),
        "features": list(map(permuted, scene["features"])),
        "agents": [{k: permuted(v) if k == "output" else v for k, v in agent.items()} for agent in scene["agents"]],
        "aggregation": {k: v if k == "rule" else permuted(v) for k, v in scene["aggregation"].items()},
    }
    assert findings(changed) == findings(scene)


@given(scenes(pinned=False))
def test_best_responses_are_elicitable_and_as_good_as_cvxpy_finds(scene):
    analysis = analyse(scene)
    features = np.array(scene["features"], dtype=float)
    for agent, assessment, response in zip(scene["agents"], analysis.agents, analysis.responses, strict=True):
        assert assessment.elicitable
        used = [j for j in analysis.model.live if agent["weights"][j]]
        if not used:
            assert not any(assessment.output)
            continue
        x, weights = cp.Variable(features.shape[1], nonneg=True), np.array(agent["weights"])[used]
        z = features[used] @ x
        rewards = {"linear": weights @ z, "balanced": weights @ cp.log(z), "weakest": cp.min(z / weights)}
        reward = rewards[agent["reward"]]
        limits = [cp.sum(x) <= agent["budget"], *(np.array(wall) @ x <= 0 for wall in scene["constraints"])]
        best = cp.Problem(cp.Maximize(reward), limits).solve(solver=cp.CLARABEL)
        for output in (assessment.output, *response.tied):
            x.value = np.array(output, dtype=float)
            assert reward.value == pytest.approx(best, abs=1e-5)


@given(scenes(sizes=(2, 4)))
def test_an_output_is_elicitable_exactly_when_it_lies_on_an_elicitable_face(scene):
    model = analyse(scene).model
    corners, faces = model.cone.corners, elicitable_faces(model)
    choices = list(product(corners, repeat=2))
    if corners:
        choices.append(corners)
    for chosen in choices:
        on_a_face = any(set(chosen) <= set(face) for face in faces)
        assert Assessment(model, centre(chosen)).elicitable == on_a_face


def test_an_irrational_optimum_lies_exactly_on_its_wall_also_once_printed_and_pinned():
    scene = {
        **CASES["feasibility-expansion"]["scene"],
        "features": [[1, 0, 2], [0, 1, 2], [3, 1, 7]],
        "agents": [{"reward": "balanced", "weights": [2, 3, 1]}],
    }
    analysis = analyse(scene)
    assert analysis.responses[0].irrational
    assert analysis.agents[0].support == (0, 1, 2)
    pinned = analyse({**scene, "agents": [{"output": analysis.to_dict()["agents"][0]["output"]}]})
    for found in (analysis, pinned):
        assert found.agents[0].binding == (0,)
        assert found.agents[0].elicitable
        assert not found.close_call


@pytest.mark.parametrize("exponent", range(1, 14))
@pytest.mark.parametrize("side", [1, -1])
def test_a_hair_from_the_boundary_is_decided_rightly(exponent, side):
    q = Fraction(1, 2) + side * Fraction(1, 10**exponent)
    analysis = analyse({**CASES["support-expansion"]["scene"], "features": [[1, 0, float(q)], [0, 1, float(q)]]})
    assert analysis.expanding == (side > 0)
    assert analysis.close_call == (side > 0 and exponent > 9)
    assert analysis.verdict.startswith("Too close to call") == analysis.close_call


@pytest.mark.parametrize("gap", [1e-3, 1e-6, 1e-9, 1e-12])
def test_of_two_nearly_parallel_walls_only_the_tighter_binds(gap):
    analysis = analyse({**CASES["feasibility-expansion"]["scene"], "constraints": [[-1, -1, 1], [-1, -1, 1 + gap]]})
    assert [agent.binding for agent in analysis.agents] == [(1,), (1,)]
    assert analysis.expanding
    assert analysis.close_call == (gap < 1e-8)


def test_coefficients_across_eighteen_orders_give_certificates_that_hold_exactly():
    rng = np.random.default_rng(2)

    def wild(*shape):
        return np.vectorize(lambda digit, power: float(f"{digit}e{power}"))(
            rng.integers(1, 10, shape), rng.integers(-9, 9, shape)
        )

    for _ in range(60):
        rewards = [{"reward": kind, "weights": wild(3).tolist()} for kind in ("linear", "balanced", "weakest")]
        walls = wild(2, 4) * rng.choice([-1, -1, 1], (2, 4))
        changes = {"constraints": walls.tolist(), "features": wild(3, 4).tolist(), "agents": rewards}
        analysis = analyse(CASES["chain-and-equality"]["scene"] | changes)
        assert all(agent.elicitable for agent in analysis.agents)
        model, team = analysis.model, analysis.aggregate
        if team.cheaper:
            assert Assessment(model, team.cheaper).feasible
            assert sum(team.cheaper) < sum(team.output)
            assert all(np.array(model.features_of(team.cheaper)) >= model.features_of(team.output))
        elif team.support:
            best = max(np.dot(team.reward, features) for features in model.corner_features)
            assert np.dot(team.reward, model.features_of(team.output)) == best * sum(team.output)


@given(scenes())
def test_removable_agents_are_those_whose_removal_keeps_the_rung(scene):
    analysis = analyse(scene)
    if len(scene["agents"]) >= 3 and "owners" not in scene["aggregation"]:
        smaller = [analysis.scene.set(f"agents/{k}", None) for k in range(len(scene["agents"]))]
        assert analysis.removable == tuple(k for k, less in enumerate(smaller) if analyse(less).rung == analysis.rung)
