"""What opening a talk costs, counted in the scenes that are analysed."""

import json

import pytest
from streamlit.testing.v1 import AppTest

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.lessons.talk import Talk
from aggviz.scene.links import pack_text
from tests.lessons.samples import sample


def long_talk():
    """Fifty different scenes, each with marks, a prediction and a task."""
    step = sample()["steps"][0]
    steps = [step | {"scene": step["scene"] | {"note": f"scene {number}"}} for number in range(1, 51)]
    return json.dumps({"version": 1, "title": "Long", "steps": steps})


def learn():
    from aggviz.app.learn.page import learn_page

    learn_page()


@pytest.fixture
def analysed(monkeypatch):
    notes, analyse = [], SceneAnalysis.__init__

    def counting(self, scene):
        if (scene.note or "").startswith("scene "):
            notes.append(scene.note)
        analyse(self, scene)

    monkeypatch.setattr(SceneAnalysis, "__init__", counting)
    return notes


def test_opening_a_file_analyses_nothing(analysed):
    talk = Talk()
    talk.open(long_talk().encode())
    assert (len(talk.steps), analysed) == (50, [])


def test_a_link_analyses_only_the_step_that_it_shows_and_only_once(analysed):
    page = AppTest.from_function(learn, default_timeout=60)
    page.query_params.update(lesson="talk", at="7", talk=pack_text(long_talk()))
    page.run()
    assert not page.exception
    # The start, the solution, and the reader's own copy of the start.
    assert analysed == ["scene 7"] * 3
    page.run()
    assert len(analysed) == 3
