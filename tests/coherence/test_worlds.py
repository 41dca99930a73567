import numpy as np
import pytest

from aggviz.coherence.joint_worlds import explaining_worlds, lowest_worlds, world_count
from aggviz.coherence.worlds import Contradiction
from tests.coherence.systems import call, plain_worlds, random_rules, random_system, system_of


@pytest.mark.parametrize("seed", range(40))
def test_worlds_are_those_that_plain_python_allows(seed):
    _, system, _, worlds = random_system(seed)
    assert system.worlds().tolist() == worlds.tolist()
    assert world_count(system.polytope, system.size) == len(worlds)


def test_a_clash_has_no_world_and_loses_that_if_any_relation_goes():
    rng, clashes = np.random.default_rng(0), 0
    for _ in range(60):
        rules = random_rules(rng, 5, 7)
        if len(plain_worlds(5, rules)):
            continue
        with pytest.raises(Contradiction) as caught:
            system_of(5, *(call(*rule) for rule in rules))
        clash = caught.value.clash
        clashes += 1
        assert not len(plain_worlds(5, [rules[i] for i in clash]))
        assert all(len(plain_worlds(5, [rules[i] for i in clash if i != gone])) for gone in clash)
    assert clashes > 20


def test_a_clash_is_found_among_two_hundred_relations():
    chain = [call("implies", (i, i + 1)) for i in range(199)]
    with pytest.raises(Contradiction, match="51, 52, 200 and 201") as caught:
        system_of(200, *chain, "q50", "not q52")
    assert caught.value.clash == (50, 51, 199, 200)


def test_worlds_are_listed_up_to_the_limit_and_searched_past_it():
    always = [f"q{i} or q{i + 1} or not q{i}" for i in range(16)]
    assert world_count(system_of(16, *always[:15]).polytope, 16) == 2**16
    assert system_of(17, *always).polytope.searched


def test_the_limit_on_worlds_is_summed_over_groups():
    assert system_of(48, *(call("disjunction", range(start, start + 16)) for start in (0, 16, 32))).polytope.searched


def test_the_pigeonhole_is_found_to_have_no_world():
    rows = [call("partition", range(12 * i, 12 * i + 12)) for i in range(13)]
    with pytest.raises(Contradiction, match="25 relations, from 1 to 25, contradict"):
        system_of(156, *rows, *(call("exclusive", range(j, 156, 12)) for j in range(12)))


def test_a_tight_relation_written_last_still_prunes_first():
    system = system_of(200, call("disjunction", range(200)), "not q199")
    assert world_count(system.polytope, 200) == 1


@pytest.mark.parametrize("seed", range(20))
def test_partly_known_outcomes_are_ruled_out_only_if_no_world_agrees(seed):
    rng, system, _, worlds = random_system(seed)
    outcomes = rng.choice([0, 1, np.nan], (30, system.size))
    expected = [not ((worlds == row) | np.isnan(row)).all(axis=1).any() for row in outcomes]
    assert system.polytope.rules_out(outcomes).tolist() == expected


@pytest.mark.parametrize("seed", range(20))
def test_a_coherent_quote_is_explained_by_chances_of_real_worlds(seed):
    rng, system, _, worlds = random_system(seed)
    quote = rng.dirichlet(np.ones(len(worlds))) @ worlds
    found, chances = explaining_worlds(system.polytope, quote)
    assert set(map(tuple, found)) <= set(map(tuple, worlds))
    assert chances.min() > 0
    assert chances.sum() == pytest.approx(1)
    assert len(found) <= system.size + 1
    assert chances @ found == pytest.approx(quote, abs=1e-10)


@pytest.mark.parametrize("seed", range(20))
def test_the_lowest_worlds_are_those_of_a_full_sort(seed):
    rng, system, _, worlds = random_system(seed)
    direction = rng.normal(size=system.size)
    expected = np.sort(worlds @ direction)[:5]
    assert lowest_worlds(system.polytope, direction, 0 * direction, 5) @ direction == pytest.approx(expected)
