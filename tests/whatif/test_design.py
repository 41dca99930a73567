import json
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from click.testing import CliRunner

from aggviz import InputError, analyse, design_team, example
from aggviz.analysis.goal import goal_distances
from aggviz.cli import main
from aggviz.elicitation import faces
from aggviz.elicitation.reach import reach_regions
from aggviz.geometry.cone import vertices
from aggviz.scene.files import write_scene
from aggviz.whatif.design import DesignSearch
from aggviz.whatif.design_words import design_headline, obstacles, team_listing
from tests.known import assert_certificates
from tests.whatif.oracle import Oracle, in_cone, random_scene, specialists_scene


def assert_teams_pass_check(design, scene, goal, folder):
    for way, team in design.teams.items():
        file = folder / "team.json"
        file.write_text(write_scene(team), encoding="utf-8")
        result = json.loads(CliRunner().invoke(main, ["check", "--json", str(file)]).stdout)
        assert all(agent["elicitable"] for agent in result["agents"])
        assert result["aggregate"]["output"] == pytest.approx([float(amount) for amount in goal], abs=1e-12)
        assert result["expanding"] == (way != "single")
        assert len(result["agents"]) <= len(goal)
        assert_certificates(result, scene["constraints"], scene["features"])


def elicitable_output(rng, oracle):
    """Exact, and anywhere on an elicitable face, its rim included."""
    face = oracle.faces[rng.integers(len(oracle.faces))]
    corners = np.array([[Fraction(x).limit_denominator(10_000) for x in corner] for corner in face])
    shares = rng.integers(0, 3, len(corners)) + np.eye(len(corners), dtype=int)[rng.integers(len(corners))]
    return np.array(shares.tolist(), dtype=object) @ corners


def test_a_goal_made_from_elicitable_outputs_is_found_and_its_teams_pass_check(tmp_path):
    rng, needed = np.random.default_rng(1), {"intersection": 0, "addition": 0}
    for draw in [random_scene, specialists_scene] * 25:
        scene = draw(rng, int(rng.integers(3, 6)))
        oracle = Oracle(scene)
        if not oracle.faces:
            continue
        # A float carries rounding, which must not push a goal off its face.
        for number in (Fraction, float) * 2:
            outputs = np.array([elicitable_output(rng, oracle) for _ in range(rng.integers(2, 4))])
            for way, goal in (("intersection", outputs.min(axis=0)), ("addition", outputs.sum(axis=0) / 3)):
                design = design_team(scene, list(map(number, goal)))
                assert "single" in design.teams or way in design.teams, (scene, goal)
                if way in design.teams:
                    needed[way] += 1
                assert_teams_pass_check(design, scene, goal, tmp_path)
    assert min(needed.values()) >= 15


def test_any_goal_gets_the_answer_of_brute_force_with_a_reason_that_holds(tmp_path):
    rng, answers = np.random.default_rng(2), set()
    for _ in range(120):
        scene = random_scene(rng, int(rng.integers(1, 5)))
        oracle, goal = Oracle(scene), rng.integers(0, 4, len(scene["dimensions"])).tolist()
        design = design_team(scene, goal)
        reached = {"intersection": oracle.by_intersection(goal), "addition": oracle.by_addition(goal)}
        expected = ["single"] if oracle.elicitable(goal) else [way for way in reached if reached[way]]
        assert list(design.teams) == expected, (scene, goal)
        answers.add(tuple(expected))
        assert_teams_pass_check(design, scene, goal, tmp_path)
        analysis = analyse(scene | {"goal": goal})
        if expected != ["single"]:
            assert obstacles(analysis, design).keys() == {"single", *reached} - set(expected)
        if design.barrier:
            wall = np.array(design.barrier.wall, dtype=float)
            assert wall @ goal > 0
            assert all((face @ wall <= 1e-9).all() for face in oracle.faces)
        if design.overshoot and design.overshoot.least is not None:
            assert design.overshoot.least > goal[design.overshoot.dimension]
        distances = goal_distances(analysis)
        assert float(distances.single) == pytest.approx(oracle.distance(goal), abs=1e-7)
        assert float(distances.team) == pytest.approx(np.abs(np.array(analysis.team_output, float) - goal).sum())
    assert answers >= {(), ("single",), ("intersection",), ("addition",)}


def test_the_shading_is_what_the_rules_reach():
    rng, added = np.random.default_rng(3), 0
    goals = [goal for goal in product(range(5), repeat=3) if sum(goal) == 4]
    for draw in [random_scene, specialists_scene] * 10:
        scene = draw(rng, 3)
        oracle = Oracle(scene)
        reach = reach_regions(analyse(scene).model)
        for goal in goals:
            shaded = any(in_cone(piece, goal) for piece in reach.intersection)
            assert shaded == oracle.by_intersection(goal), (scene, goal)
            assert any(in_cone(piece, goal) for piece in reach.addition) == oracle.by_addition(goal), (scene, goal)
            if shaded and not oracle.elicitable(goal):
                added += 1
    assert added >= 10


def test_in_two_dimensions_neither_rule_adds_anything():
    rng = np.random.default_rng(4)
    for _ in range(60):
        model = analyse(random_scene(rng, 2)).model
        reach, alone = reach_regions(model), {frozenset(vertices(face)) for face in faces.elicitable_faces(model)}
        assert set(map(frozenset, reach.addition)) == set(map(frozenset, reach.intersection)) == alone


def test_the_opening_scene_in_words():
    design = design_team(example(), [0, 0, 1])
    assert design_headline(design) == "No single agent can produce this goal, but the intersection of 2 agents can."
    rows = team_listing(analyse(design.teams["intersection"])).rows
    assert [(row[1], row[3]) for row in rows] == [("cryptography + blockchain", "2"), ("systems + blockchain", "2")]
    assert design.teams["intersection"].get("goal") == [0, 0, 1]
    reasons = obstacles(analyse(example()), design_team(example(), [1, 1, 1]))
    assert "at least 2 blockchain" in reasons["intersection"]
    assert "“cryptography + systems ≤ blockchain”" in reasons["addition"]


def test_a_reward_is_shown_exactly():
    scene = example("support-expansion").set("features", [[1, 0, "9/13"], [0, 1, "13/17"]])
    (row,) = team_listing(analyse(design_team(scene, [1, 0, 1]).teams["single"])).rows
    assert row[2] == "“computer science” + 68/169 “economics”"


def test_a_goal_too_large_to_be_a_probability_still_gets_its_team():
    team = design_team(example(), [0, 0, 5000]).teams["intersection"]
    assert analyse(team).to_dict()["aggregate"]["output"] == [0, 0, 5000]


def test_a_search_that_is_stopped_or_capped_keeps_the_sum_and_rules_nothing_out(monkeypatch):
    scene = example("support-expansion").set("features/0/2", "0.6125").set("goal", [1, 1, 0])
    stopped = DesignSearch(scene).result()
    monkeypatch.setattr(faces, "MOST_FACES_VISITED", 1)
    capped = design_team(scene)
    assert "limit" in capped.undecided
    for design in (stopped, capped):
        assert list(design.teams) == ["addition"]
        assert design.undecided
        assert design.overshoot is None


@pytest.mark.parametrize(
    ("name", "goal", "cause"),
    [
        ("opener", None, "no goal"),
        ("opener", [1, 1], "must be 3"),
        ("opener", [1, -1, 0], "negative"),
        ("opener", [1, float("nan"), 0], "finite"),
        ("opener", "111", "as a list"),
        ("two-parties", [1, 0], "Without features"),
    ],
)
def test_bad_input_is_named(name, goal, cause):
    with pytest.raises(InputError, match=cause):
        design_team(example(name), goal)
