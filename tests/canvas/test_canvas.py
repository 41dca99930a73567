import json
import random
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from aggviz import Scene, analyse, example
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.canvas.export import boards_svg, report_html
from aggviz.canvas.messages import apply_message, fingerprint
from aggviz.canvas.page import canvas_html
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.cli import main
from aggviz.scene.files import read_scene
from aggviz.scene.gallery import gallery
from tests.known import AWKWARD_NAMES, CASES, awkward_scene

EVERYTHING = View(hidden=frozenset())


def drag(workspace, board, handle, start, to, *, done=True, snap=True, gesture=None):
    message = {"kind": "drag", "board": board, "handle": handle, "start": start[:2], "to": to[:2], "snap": snap}
    apply_message(workspace, message | {"done": done, "gesture": gesture or object(), "base": fingerprint(workspace)})


def handles(html):
    for board, svg in re.findall(r'data-board="(\w+)"(.*?)</svg>', html):
        if 'data-grab="draw"' in svg:
            yield board, "draw", (200, 250)
        for x, y, name in re.findall(r'translate\((\S+) (\S+)\)"(?: data-at="[^"]*")? data-handle="([^"]+)"', svg):
            yield board, name, (float(x), float(y))
        for name in re.findall(r'data-grab="(walls[^"]+)"', svg):
            yield board, name, (200, 200)


def assert_drawn(workspace):
    html = canvas_html(workspace.stage())
    assert not re.search(r"\b(nan|inf)\b", html)
    return html


@pytest.mark.parametrize("name", [name for name in CASES if not name.startswith("random") or name.endswith("0")])
def test_every_known_scene_draws_and_exports(name):
    workspace = Workspace(Scene.from_dict(CASES[name]["scene"]), EVERYTHING)
    assert_drawn(workspace)
    assert ElementTree.fromstring(boards_svg(workspace.analysis)).findall("{*}svg")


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


def test_hiding_the_verdict_hides_everything_that_gives_it_away():
    html = canvas_html(Workspace(example()).stage(View(hidden=frozenset({"verdict"}))))
    assert not re.search("elicitable|gain|data-rung|reaches what", html)


def test_names_stay_text_in_exports():
    analysis = analyse(awkward_scene())
    words = "\n".join(ElementTree.fromstring(analysis._repr_svg_()).itertext())
    assert all(name in words for name in AWKWARD_NAMES)
    report = report_html(analysis)
    assert "<script>alert" not in report
    assert "<b>title" not in report
    assert read_scene(report.encode()) == analysis.scene


def test_an_edited_example_drops_the_note_that_may_no_longer_hold():
    assert example().note in report_html(analyse(example())).partition("<main")[2].partition("<pre")[0]
    edited = report_html(analyse(example().set("constraints", None)))
    assert example().note not in edited.partition("<main")[2].partition("<pre")[0]


@pytest.mark.parametrize(
    ("name", "code", "start"), [("a.html", 0, "<!doctype"), ("a.SVG", 0, "<svg"), ("a.pdf", 2, "")]
)
def test_export_writes_by_the_ending(tmp_path, name, code, start):
    scene = tmp_path / "scene.json"
    scene.write_text(json.dumps(example().to_dict()))
    output = tmp_path / name
    assert CliRunner().invoke(main, ["export", str(scene), "-o", str(output)]).exit_code == code
    if start:
        assert output.read_text(encoding="utf-8").startswith(start)
    else:
        assert not output.exists()


def test_a_view_survives_its_link_and_nonsense_falls_back():
    view = View(frozenset({"verdict"}), (10.5, -20), zoom=2, step=3, axes=(2, 0), boards=("space",), presenting=True)
    assert View.from_query(view.to_query()) == view
    assert View.from_query({"camera": "nan,1", "step": "x", "axes": "1", "panels": "?", "zoom": ""}) == View()
