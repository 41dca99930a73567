from itertools import islice

import numpy as np
import pytest

from aggviz import InputError, analyse, example, find_counterexample
from aggviz.scene.gallery import gallery
from aggviz.whatif.claims import READY_CLAIMS
from aggviz.whatif.conditions import CONDITIONS, holds, with_opposites
from aggviz.whatif.counterexamples import ClaimSearch
from aggviz.whatif.simplifications import complexity
from tests.known import assert_certificates

TRUE_CLAIMS = [
    "Expansion needs a mechanism for every agent",
    "Addition never expands feasibility",
    "Intersection never expands support",
    "Without constraints, intersection has no power",
    "Intersection never expands in 2D",
    "With one feature, addition never expands",
    "An average of coherent agents is coherent",
    "Incoherence always allows a Dutch book",
]


def search(name):
    running = ClaimSearch(READY_CLAIMS[name], None, 400, 0)
    list(running.work)
    return running.result()


@pytest.mark.parametrize("name", TRUE_CLAIMS)
def test_a_true_claim_is_tested_but_never_called_proved(name):
    trial = search(name)
    assert trial.counterexample is None
    assert trial.tried == 400
    assert trial.met >= 40
    assert str(trial) == f"No counterexample in {trial.met} scenes that met the conditions, out of 400 tried."


@pytest.mark.parametrize("name", [name for name in READY_CLAIMS if name not in TRUE_CLAIMS])
def test_a_false_claim_is_refuted_by_a_small_scene(name):
    trial, claim = search(name), READY_CLAIMS[name]
    for scene in (trial.counterexample, trial.unsimplified):
        analysis = analyse(scene)
        assert all(holds(given, analysis) for given in claim.given)
        assert not holds(claim.then, analysis)
        if scene.features:
            assert_certificates(analysis.to_dict(), analysis.resolved.walls, analysis.resolved.features)
    assert complexity(trial.counterexample) <= complexity(trial.unsimplified)
    assert len(trial.counterexample.dimensions) <= 3
    assert len(trial.counterexample.agents) <= 3


def test_a_mechanism_is_not_enough_for_expansion():
    result = analyse(search("A mechanism is enough for expansion").counterexample).to_dict()
    team = np.array(result["aggregate"]["output"])
    assert all(((team > 0) & (np.array(agent["output"]) == 0)).any() for agent in result["agents"])
    assert result["aggregate"]["elicitable"]
    assert len(team) == 2


def test_a_claim_can_be_any_function_and_the_counts_are_its_calls():
    offered, judged = [], []

    def three_agents(analysis):
        offered.append(analysis.scene)
        return len(analysis.agents) == 3

    def never_negative(analysis):
        judged.append(analysis.scene)
        return min(analysis.aggregate.output) >= 0

    trial = find_counterexample(never_negative, three_agents, dimensions=(3, 5), scenes=100)
    assert (trial.tried, trial.met) == (len(set(offered)), len(judged))
    assert trial.tried == 100
    assert 0 < trial.met < trial.tried
    assert {len(scene.dimensions) for scene in offered} == {3, 4, 5}
    small = find_counterexample(lambda analysis: sum(analysis.aggregate.output) < 2, "rule_addition")
    assert sum(analyse(small.counterexample).aggregate.output) >= 2


def test_a_fault_in_the_users_function_is_not_taken_for_a_bad_scene():
    with pytest.raises(InputError, match="no example"):
        find_counterexample(lambda analysis: analysis.scene != example("typo"), scenes=5)


def test_the_seed_decides_the_search():
    first, again, other = (find_counterexample("expanding", seed=seed) for seed in (1, 1, 2))
    assert first == again
    assert first.unsimplified != other.unsimplified


def test_a_search_near_a_scene_keeps_its_names():
    trial = find_counterexample("expanding", near=example("support-expansion"))
    assert trial.tried > 1
    assert trial.unsimplified.dimensions == example("support-expansion").dimensions
    assert set(trial.counterexample.dimensions) <= set(trial.unsimplified.dimensions)
    assert analyse(trial.counterexample).expanding is False


def test_conditions_that_nothing_meets_test_nothing():
    trial = find_counterexample("power", ["expanding", "no_mechanism"], scenes=50)
    assert str(trial) == "Not tested: none of the 50 scenes tried met the conditions."


def test_a_stopped_search_counts_what_it_tried():
    running = ClaimSearch(READY_CLAIMS["Addition never expands feasibility"], None, 1000, 0)
    assert list(islice(running.work, 10))[-1] == 0.01
    assert running.result().tried == 10


@pytest.mark.parametrize("name", [name for name in CONDITIONS if name != "close_call"])
def test_fresh_scenes_fall_on_both_sides_of_every_condition(name):
    for side in with_opposites(name):
        assert find_counterexample(side, scenes=1000).counterexample is not None, side


def test_a_condition_and_its_opposite_never_hold_together():
    for analysis in map(analyse, gallery().values()):
        for name, condition in CONDITIONS.items():
            count = sum(holds(side, analysis) for side in with_opposites(name))
            if condition.missing(analysis.scene):
                assert count == 0
            else:
                assert count == 1


@pytest.mark.parametrize(
    ("claim", "options", "cause"),
    [
        ("expandng", {}, "“expanding”"),
        (True, {}, "names and of functions"),
        ("power", {"given": None}, "names and of functions"),
        ("power", {"scenes": 10**6}, "limit is 100,000"),
        ("power", {"dimensions": 9}, "from 2 to 6 dimensions"),
        ("power", {"agents": (3, 2)}, "the fewest and the most"),
        ("power", {"features": 0}, "need some"),
        ("power", {"given": ["rule_owner", "rule_median"]}, "No rule"),
        ("power", {"near": example(), "dimensions": 2}, "dimensions is 3"),
        ("power", {"near": example("two-parties")}, "features, and this scene has none"),
    ],
)
def test_bad_input_is_named(claim, options, cause):
    with pytest.raises(InputError, match=cause):
        find_counterexample(claim, **options)
