"""What a release saved must open, whole, in every later one."""

import json
from pathlib import Path
from urllib.parse import parse_qsl, urlparse

import pytest

from aggviz import analyse
from aggviz.canvas.view import LAYERS, View
from aggviz.scene.links import unpack

FROZEN = Path(__file__).parent / "frozen"
SCENE = json.loads((FROZEN / "scene-v1.json").read_bytes())


@pytest.mark.parametrize("name", ["scene-v1.json", "report-v1.html"])
def test_a_file_keeps_every_field_and_its_verdict(name):
    analysis = analyse(FROZEN / name)
    assert analysis.scene.to_dict() == SCENE
    assert analysis.rung == "expanding"
    assert analysis.aggregate.output == (0, 0, 1)
    assert analysis.coherence.repaired == pytest.approx([1 / 3] * 3)


def test_a_scene_keeps_its_conditional_and_its_fixed_answers():
    file = FROZEN / "scene-v1-conditional.json"
    assert analyse(file).scene.to_dict() == json.loads(file.read_bytes())
    assert analyse(file).coherence.repaired == pytest.approx([0.5, 0.5, 0.25, 0.5])


def test_a_link_keeps_its_scene_and_its_view():
    query = dict(parse_qsl(urlparse((FROZEN / "link-v1.txt").read_text().strip()).query))
    assert unpack(query["scene"]).to_dict() == SCENE
    hidden = frozenset(LAYERS) - {"cone", "agents", "verdict"}
    view = View(hidden, (10, 30), zoom=2, step=3, axes=(1, 0), boards=("space", "features"), presenting=True)
    assert View.from_query(query) == view
