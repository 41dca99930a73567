import random
import re

import pytest

from aggviz import example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.canvas.gestures.snapping import snap_shares
from aggviz.canvas.messages import apply_message, fingerprint
from aggviz.canvas.workspace import Workspace
from aggviz.scene.edits import flip_wall
from aggviz.scene.gallery import gallery
from tests.canvas.helpers import EVERYTHING, assert_drawn, drag, handles


@pytest.mark.parametrize("name", gallery())
def test_any_drag_of_any_handle_leaves_a_scene_that_draws_and_can_be_undone(name):
    rng, start = random.Random(name), example(name)
    workspace = Workspace(start.set("goal", [0.5] * len(start.dimensions)), EVERYTHING)
    first = workspace.scene
    for _ in range(12):
        found = list(handles(assert_drawn(workspace)))
        if not found:
            continue
        board, handle, place = rng.choice(found)
        anywhere = (rng.uniform(-80, 520), rng.uniform(-80, 500))
        to = rng.choice([anywhere, place, rng.choice(BUDGET_TRIANGLE.corners)])
        drag(workspace, board, handle, place, to, snap=rng.random() < 0.7)
    while workspace.past:
        workspace.undo()
    assert workspace.scene == first


def test_a_whole_drag_is_one_step_and_a_bad_position_keeps_the_last_good_scene():
    workspace = Workspace(example("one-feature-in-2d").set("features", [[2, 0]]))
    for x in (300, 250, 0):
        drag(workspace, "line", "features/0", (0, 0), (x, 0), done=x == 0, gesture="one")
    assert workspace.scene.features == ((1, 0),)
    assert len(workspace.past) == 1
    assert "all zero" in workspace.notice


def test_a_wall_turns_about_its_other_end_and_keeps_its_side():
    workspace = Workspace(example())
    drag(workspace, "triangle", "walls/0/1", (0, 0), BUDGET_TRIANGLE.spot((0, 0.745, 0.255)))
    drag(workspace, "triangle", "walls/0/1", (0, 0), BUDGET_TRIANGLE.spot((0, 0.745, 0.255)))
    assert workspace.scene.constraints == ("3 blockchain <= 3 cryptography + systems",)


def test_a_message_for_another_scene_is_ignored():
    workspace = Workspace(example("binding-by-addition"))
    message = {"kind": "action", "action": "delete/0", "seen": fingerprint(workspace)}
    apply_message(workspace, message)
    apply_message(workspace, message)
    assert len(workspace.scene.constraints) == 2


def test_a_dragged_goal_snaps_to_twenty_fourths():
    for shares in ((0.1, 0.1, 0.8), (0.19, 0.19, 0.62)):
        snapped = snap_shares(shares, (), True)
        assert sum(snapped) == 1
        assert all(24 % share.denominator == 0 for share in snapped)
        assert list(map(float, snapped)) == pytest.approx(shares, abs=1 / 24)


def places_of(workspace, kind):
    found = re.findall(rf'translate\((\S+) (\S+)\)" data-{kind}="([^"]+)"', assert_drawn(workspace))
    return {name: (float(x), float(y)) for x, y, name in found}


@pytest.mark.parametrize("name", [name for name, scene in gallery().items() if scene.constraints])
def test_a_flip_leaves_every_wall_button_where_it_was(name):
    workspace = Workspace(example(name))
    before = places_of(workspace, "action")
    for wall in range(len(workspace.analysis.resolved.walls)):
        workspace.commit(flip_wall(workspace.scene, wall))
        assert places_of(workspace, "action") == before
