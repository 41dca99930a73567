import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from aggviz import Scene, example
from aggviz.canvas.export import boards_svg
from aggviz.canvas.page import canvas_html
from aggviz.canvas.workspace import Workspace
from aggviz.scene.gallery import gallery
from tests.canvas.helpers import EVERYTHING, assert_drawn, drag, handles
from tests.known import CASES


@pytest.mark.parametrize("name", [name for name in CASES if not name.startswith("random") or name.endswith("0")])
def test_every_known_scene_draws_and_exports(name):
    workspace = Workspace(Scene.from_dict(CASES[name]["scene"]), EVERYTHING)
    assert_drawn(workspace)
    assert ElementTree.fromstring(boards_svg(workspace.analysis)).findall("{*}svg")


@pytest.mark.parametrize("name", [name for name, scene in gallery().items() if scene.features])
def test_a_board_kept_during_a_drag_is_what_a_fresh_drawing_gives(name):
    rng, workspace = random.Random(name), Workspace(example(name))
    for board, handle, place in list(handles(assert_drawn(workspace))):
        if not handle.startswith(("features", "rewards")):
            continue
        for _ in range(4):
            to = (place[0] + rng.gauss(0, 60), place[1] + rng.gauss(0, 60))
            drag(workspace, board, handle, place, to, done=False, gesture=handle)
            assert canvas_html(workspace.stage()) == canvas_html(replace(workspace.stage(), drawn={}))


def test_a_crossing_is_marked_only_where_the_mechanism_holds():
    assert "crosses the wall" in canvas_html(Workspace(example()).stage())
    stray = example().set("agents", [{"output": [0, 0, 1]}, {"output": [1, 0, 1]}])
    assert "crosses the wall" not in canvas_html(Workspace(stray).stage())
