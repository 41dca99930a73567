import random
import re
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest

from aggviz import Scene, example
from aggviz.canvas.boards.draw import draw_boards
from aggviz.canvas.export import boards_svg
from aggviz.canvas.page import canvas_html
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.sheet import WIDTH
from aggviz.scene.gallery import FIRST_SCREEN, gallery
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


FOUR_CAUSES = Scene.from_dict(
    {
        "version": 1,
        "dimensions": ["storm", "strike", "fault", "delay"],
        "constraints": ["fault <= 2 delay", "storm + strike + fault >= delay"],
        "features": [[1, 0, 0, 2], [0, 1, 0, 2]],
        "agents": [{"name": "weather agent", "weights": [1, 0], "budget": 1.8}, {"weights": [0, 1], "budget": 1.8}],
        "aggregation": {"rule": "intersection"},
    }
)


def pictures(scene):
    return {board.name: ElementTree.fromstring(board.svg) for board in draw_boards(Workspace(scene).stage())}


def objects(svg):
    return {group.get("data-object") for group in svg.iterfind(".//*[@data-object]")}


def words_of(svg, name):
    return [text.text for text in svg.iterfind(f".//*[@data-object='{name}']//text")]


def test_each_object_is_named_on_every_board_that_shows_it():
    found = pictures(example(FIRST_SCREEN).set("goal", [0.2, 0.1, 0.1]))
    points = {"agent/0", "agent/1", "team", "goal"}
    assert objects(found["outputs"]) >= points | {"repair"}
    assert objects(found["space"]) == points | {"repair", "wall/0", "polytope"}
    assert objects(found["features"]) == points | {"feature/0", "feature/1"}
    assert objects(pictures(example("two-parties"))["outputs"]) >= {"polytope", "repair"}
    assert objects(pictures(example("four-way-partition"))["outputs"]) >= {"agent/3", "team", "repair"}


@pytest.mark.parametrize("scene", [*gallery().values(), FOUR_CAUSES], ids=[*gallery(), "four causes"])
def test_all_text_is_11_pixels_on_a_narrow_board(scene):
    for svg in pictures(scene).values():
        sizes = [svg.get("font-size"), *(part.get("font-size") for part in svg.iterfind(".//*[@font-size]"))]
        assert min(map(float, sizes)) * 325 / WIDTH >= 11


def test_the_first_camera_keeps_the_agents_the_team_and_the_repair_apart():
    stage = Workspace(example(FIRST_SCREEN)).stage()
    analysis = stage.analysis
    spots = map(stage.space.spot, [*analysis.outputs, analysis.team_output, analysis.coherence.repaired.tolist()])
    assert min(a.distance(b) for a, b in combinations(spots, 2)) > 60


def test_four_dimensions_show_both_sides_of_the_wall_that_the_team_crosses():
    svg = pictures(FOUR_CAUSES)["space"]
    assert words_of(svg, "wall/1") == ["delay", "can be at most storm + strike + fault"]
    assert words_of(svg, "agent/0") == ["1", "weather agent", "on the wall", "0.9", "0.9"]
    assert words_of(svg, "team") == ["team", "beyond the wall", "0.9", "0"]


def test_the_sides_are_of_a_wall_that_the_team_leaves_if_it_crosses_none():
    agents = [{"output": [1, 0, 0, 1]}, {"output": [1, 1, 0, 1]}]
    svg = pictures(FOUR_CAUSES.set("agents", agents).set("aggregation", {"rule": "maximum"}))["space"]
    assert "wall/1" in objects(svg)
    assert words_of(svg, "team") == ["team", "room to spare", "1", "2"]


def test_without_walls_there_are_no_sides():
    assert list(pictures(FOUR_CAUSES.set("constraints", []))) == ["outputs", "features"]


@pytest.mark.parametrize("name", ["opener", "owner-in-2d"])
def test_labels_and_tooltips_give_decimals(name):
    scene = example(name)
    rest = [0] * (len(scene.dimensions) - 1)
    scene = scene.set("agents/0", {"output": ["60/11", *rest]}).set(
        "agents/1", {"weights": ["1/3", 1], "budget": "7/3"}
    )
    workspace = Workspace(scene.set("features/0/0", "2/3").set("goal", ["1/6", *rest]))
    drawn = " ".join(board.svg for board in draw_boards(workspace.stage(workspace.view)))
    assert all(decimal in drawn for decimal in ("(5.45, 0", "(0.333, 1)", "(0.667, ", "(0.167, 0"))
    assert not re.search(r"60/11|1/3|7/3|2/3|1/6", drawn)
