import numpy as np
import pytest

from aggviz import analyse, example
from aggviz.analysis import goal
from aggviz.canvas.verdict import verdict_html
from aggviz.canvas.workspace import Workspace
from tests.whatif.oracle import Oracle, random_scene, specialists_scene


@pytest.mark.parametrize("size", [2, 3, 4, 5])
def test_one_agents_least_distance_agrees_with_trying_every_face(size):
    rng = np.random.default_rng(size)
    # Specialists need a dimension each and one to share.
    draws = [random_scene, specialists_scene] * 6 if size > 2 else [random_scene] * 12
    for draw in draws:
        scene = draw(rng, size)
        oracle = Oracle(scene)
        wanted = rng.integers(0, 5, size).tolist()
        found = goal.goal_distances(analyse(scene | {"goal": wanted}))
        assert found.exact
        assert float(found.single) == pytest.approx(oracle.distance(wanted), abs=1e-7)


def test_a_search_that_meets_its_cap_gives_a_bound_and_says_so(monkeypatch):
    workspace = Workspace(example().set("goal", [1, 1, 1]))
    exact = goal.goal_distances(workspace.analysis).single
    monkeypatch.setattr(goal, "_MOST_EFFORT", 1000)
    monkeypatch.setattr(goal, "_least_distance", goal._least_distance.__wrapped__)
    assert goal.goal_distances(workspace.analysis).single < exact
    assert "best single agent at least 0" in verdict_html(workspace.stage())
