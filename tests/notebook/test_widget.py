from pathlib import Path

import pytest

import aggviz
from aggviz.scene.gallery import FIRST_SCREEN

SCENE_FILE = Path(__file__).parents[2] / "examples" / "scene.json"


def test_it_takes_whatever_analyse_takes():
    scene = aggviz.analyse(SCENE_FILE).scene
    assert aggviz.explore().scene == aggviz.example(FIRST_SCREEN)
    for source in (scene, scene.to_dict(), SCENE_FILE, str(SCENE_FILE)):
        assert aggviz.explore(source).scene == scene
        widget = aggviz.explore()
        widget.scene = source
        assert widget.scene == scene
        assert isinstance(widget.analysis, aggviz.Analysis)
        assert widget.analysis.to_dict() == aggviz.analyse(scene).to_dict()


def test_observers_hear_each_change_with_the_analysis_already_new():
    widget, heard = aggviz.explore(aggviz.example("support-expansion")), []
    widget.observe(lambda change: heard.append(widget.analysis.rung), "scene")
    for _ in range(2):
        widget.scene = widget.scene.set("features", [[1, 0, 0.3], [0, 1, 0.3]])
    assert heard == ["other_features"]


@pytest.mark.parametrize("bad", [None, 3, "no such file.json", {}, aggviz.example().set("constraints/0", "x <=")])
def test_a_bad_scene_is_refused_and_changes_nothing(bad):
    widget = aggviz.explore()
    state = widget.get_state()
    with pytest.raises(aggviz.InputError):
        widget.scene = bad
    assert (widget.scene, widget.get_state()) == (aggviz.example(FIRST_SCREEN), state)
    if bad is not None:
        with pytest.raises(aggviz.InputError):
            aggviz.explore(bad)
