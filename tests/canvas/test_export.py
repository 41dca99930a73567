import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from aggviz import analyse, example
from aggviz.canvas.export import boards_svg, report_html
from aggviz.cli import main
from aggviz.drawing.labels import text_width
from aggviz.scene.edits import set_parameter
from aggviz.scene.files import read_scene
from aggviz.scene.renaming import rename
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
    ("name", "code", "start"), [("a.html", 0, "<!doctype"), ("a.SVG", 0, "<svg"), ("a.eps", 2, "")]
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


def svg_lines(svg):
    """The text outside the boards."""
    return [element for element in ElementTree.fromstring(svg) if element.tag.endswith("text")]


def test_exports_keep_the_pinned_before_and_state_the_parameters():
    scene = example("parameters")
    (name,) = scene.parameters
    before, now = analyse(set_parameter(scene, name, 0.4)), analyse(set_parameter(scene, name, "2/3"))
    report = report_html(now, before=before)
    for words in (report, " ".join(line.text for line in svg_lines(boards_svg(now, before=before)))):
        assert f"Parameter: {name} = 2/3 (before: 0.4)." in words
        assert "Since “before”: the parameters changed" in words
    assert read_scene(report.encode()) == now.scene
    assert f"Parameter: {name} = 2/3." in boards_svg(now)
    assert "Since “before”" not in report_html(now) + boards_svg(now)


def test_exports_draw_the_ghosts():
    before, now = analyse(example()), analyse(example().set("aggregation", {"rule": "addition"}))
    for export in (report_html, boards_svg):
        assert ">before<" in export(now, before=before)
        assert ">before<" not in export(now)


@pytest.mark.parametrize("word", ["明日の東京の降水確率と、運航への影響", "Donaudampfschifffahrt", "WWW MMM "])
def test_long_text_wraps_within_the_svg(word):
    scene = example().set("title", word * 12)
    svg = boards_svg(analyse(rename(scene, scene.dimensions[2], word * 5)))
    lines = svg_lines(svg)
    width = float(ElementTree.fromstring(svg).get("width"))
    assert all(float(line.get("x")) + text_width(line.text, float(line.get("font-size"))) < width for line in lines)
    assert (word * 12).replace(" ", "") in "".join(line.text for line in lines).replace(" ", "")
    assert not any(line.text.startswith("、") for line in lines)
