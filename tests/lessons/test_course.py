"""Going through lessons and building a talk, without a browser."""

import html
import json
import re

import pytest

from aggviz import InputError, Scene, example
from aggviz.canvas.view import View
from aggviz.lessons.files import read_lesson, write_lesson
from aggviz.lessons.library import library
from aggviz.lessons.pictures import view_of
from aggviz.lessons.player.course import TALK, Course
from aggviz.lessons.player.screen import step_html
from aggviz.lessons.talk import Talk
from tests.known import AWKWARD_NAMES, awkward_scene
from tests.lessons.samples import sample


def press(course, *actions):
    for action in actions:
        course.attempt.receive({"kind": "action", "action": action})


def text_on(course, presenting=False):
    markup = re.sub("<style>.*?</style>", "", step_html(course, presenting=presenting), flags=re.DOTALL)
    assert "<script" not in markup
    return html.unescape(re.sub("<[^>]*>", "", markup))


@pytest.mark.parametrize("name", library())
def test_each_step_asks_first_and_then_sets_its_task(name):
    course = Course()
    for index, step in enumerate(library()[name].steps):
        course.go(name, index)
        assert not re.search("<g[^>]* data-handle|<input[^>]* data-parameter", step_html(course, presenting=False))
        assert "Your turn" not in text_on(course)
        press(course, f"choose/{step.predict.answer}", "hint")
        assert "Right. " in text_on(course)
        assert "Hint. " in text_on(course)
        assert not course.finished(name, index)
        press(course, "solution")
        assert "Done. " in text_on(course)
        assert not re.search(r"\{\{|\[\[", text_on(course))
        press(course, "restart")
        assert "Done. " not in text_on(course)
        assert course.finished(name, index)


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ({"lesson": "power", "at": "3"}, ("power", 2)),
        ({"lesson": "power", "at": "99"}, ("power", 4)),
        ({"lesson": "power", "at": "²"}, ("power", 0)),
        ({"lesson": "power", "at": "0"}, ("power", 0)),
        ({"lesson": TALK, "at": "2"}, (TALK, None)),
        ({"lesson": "powers"}, (None, None)),
    ],
)
def test_a_link_leads_to_the_nearest_step(query, place):
    course = Course()
    course.follow(query)
    assert (course.name, course.index) == place
    assert ("no lesson “powers”" in course.problem) == (course.name is None)


def test_a_presenter_gets_the_answer_before_the_next_step_and_a_rehearsal_leaves_no_trace():
    course = Course()
    course.go("support", 0)
    course.turn(1)
    assert course.index == 0
    assert not course.attempt.predicting
    press(course, "solution")
    course.turn(1)
    course.rewind()
    course.turn(-1)
    assert course.attempt.predicting
    assert not course.attempt.changed
    assert course.finished("support", 0)


def test_a_talk_keeps_each_view_and_every_change_can_be_undone():
    talk, view = Talk(), View(hidden=frozenset({"verdict"}), camera=(5.5, -40), zoom=2, step=3, details=False)
    talk.add_view(example(), view)
    talk.add_view(example("support-expansion"), View())
    talk.describe(0, "First", "A note")
    talk.move(0, 1)
    saved = read_lesson(write_lesson(talk.lesson))
    assert [(step.title, step.note) for step in saved.steps] == [("Two specialists", None), ("First", "A note")]
    assert saved.steps[1].scene == example()
    assert view_of(saved.steps[1]) == view
    talk.remove(0)
    talk.open(write_lesson(library()["cones"]).encode())
    talk.undo()
    talk.undo()
    assert talk.lesson == saved


@pytest.mark.parametrize(("note", "limit"), [("", "at most 50 steps"), ("x" * 300_000, "limit of 1 MB")], ids=[50, 1])
def test_a_talk_never_grows_past_what_can_be_opened(note, limit):
    talk, scene = Talk(), example("blank-2d").set("note", note)
    with pytest.raises(InputError, match=limit):
        while True:
            talk.add_view(scene, View())
    assert read_lesson(write_lesson(talk.lesson).encode()) == talk.lesson


@pytest.mark.parametrize("presenting", [False, True])
def test_names_and_notes_stay_text(presenting):
    course, awkward = Course(), " ".join(AWKWARD_NAMES)
    course.talk.add_view(Scene.from_dict(awkward_scene()), View())
    course.talk.describe(0, awkward, "<b>{{cost}}</b> [[wall]]")
    course.go(TALK, 0)
    assert awkward + "<b>{{cost}}</b> [[wall]]" in text_on(course, presenting)

    written = sample()
    first, second, _ = written["steps"]
    first["predict"] |= {"question": awkward, "why": awkward, "choices": [awkward, "No"]}
    first["task"] |= {"ask": awkward, "hint": awkward}
    first["task"]["checks"][0]["label"] = first["source"] = awkward
    second["scene"] |= {
        "dimensions": AWKWARD_NAMES[::2],
        "relations": ['negation("=1+1", "<script>alert(1)</script>")'],
    }
    course.talk.open(json.dumps(written).encode())
    press(course, "choose/0", "hint")
    assert text_on(course, presenting).count(awkward) == 7
    course.go(TALK, 1)
    assert f"Sell 1 ticket on “{AWKWARD_NAMES[0]}” at 0.7" in text_on(course, presenting)
    assert f"0.55 {AWKWARD_NAMES[0]} + 0.45 =1+1" in text_on(course, presenting)
