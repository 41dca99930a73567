import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from aggviz import analyse, example
from aggviz.canvas.export import report_html
from aggviz.cli import main
from aggviz.scene.files import read_scene
from tests.known import AWKWARD_NAMES, awkward_scene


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
