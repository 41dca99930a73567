"""Writing a lesson, without a browser."""

import html
import json
import random
import re
from dataclasses import replace
from urllib.parse import parse_qsl, urlparse

import pytest

from aggviz import InputError, example
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.canvas.boards.frames import BUDGET_TRIANGLE
from aggviz.canvas.view import View
from aggviz.lessons.editor.edits import step_of_view
from aggviz.lessons.files import read_lesson, write_readably
from aggviz.lessons.pictures import view_of
from aggviz.scene.links import pack_text
from tests.lessons.reader import Writer
from tests.lessons.samples import FROZEN, HOMEWORK, sample


@pytest.fixture
def writer():
    writer = Writer()
    writer.press("write")
    return writer


def test_a_task_is_made_by_choosing_and_solving_once(writer):
    writer.use("picture", "support-expansion")
    writer.use("set")
    assert "nothing to drag" in writer.text
    writer.use("task/ask", "Spoil it.")
    writer.use("checks/0", "agents_agree")
    writer.use("handles/rewards", True)
    assert "Solve it once yourself" in writer.text
    writer.turn_up(0)
    assert "✓ Ready" in writer.text
    writer.reload()
    step = writer.course.step
    assert (step.scene, step.view.handles) == (example("support-expansion"), ("rewards",))
    assert [agent["weights"] for agent in step.task.solution["agents"]] == [[0, 1], [0, 1]]
    writer.press("preview")
    assert "○ All agents give the same output" in writer.text
    writer.turn_up(0)
    writer.press("next", "1")
    assert "You solved 1 of 1 task." in writer.text


def test_the_right_answer_follows_its_choice(writer):
    writer.use("ask")
    writer.use("choice", "Maybe")
    writer.use("choices/2/right")
    writer.use("choices/0/remove")
    assert (writer.course.step.predict.choices, writer.course.step.predict.answer) == (("No", "Maybe"), 1)
    writer.use("choices/0/remove")
    assert "two choices or more" in writer.text


def test_text_that_cannot_be_kept_stays_in_its_field(writer):
    writer.use("text", "x" * 1001)
    assert "Not saved: This has 1,001 characters" in writer.text
    assert "x" * 1001 in writer.text
    assert writer.course.step.text is None
    writer.press("add")
    assert "⚠ some text is not saved" in writer.text


def test_a_first_task_is_not_passed_by_dragging_an_agent_out_of_reach(writer):
    writer.use("picture", "late-flight")
    writer.use("set")
    writer.use("handles/outputs", True)
    writer.drag("triangle", "outputs/1", BUDGET_TRIANGLE.spot((1, 10, 9))[:2])
    assert writer.screen.desk.live(writer.course.step).picture.team.rung == "agent_not_elicitable"
    assert "The solution fails" in writer.text


def test_a_lesson_that_changes_after_it_is_set_can_be_saved_as_it_was():
    writer = Writer()
    writer.open_file(HOMEWORK.read_bytes())
    writer.press("edit")
    writer.press("save/homework")
    writer.press("which/down")
    assert "aggviz mark week-1.json" in writer.text
    writer.press("which/open")
    writer.use("predict/question", "Another question")
    writer.reload()
    assert "has changed since" in writer.text
    writer.press("save/set")
    assert read_lesson(writer.download) == read_lesson(HOMEWORK.read_bytes())


def test_a_press_that_comes_twice_never_reaches_another_step(writer):
    for title in "abc":
        writer.use("title", title)
        writer.press("add")
    first, second, *_ = writer.course.lesson.steps
    for _ in range(2):
        writer.send(kind="control", key=f"{second.id}/remove", value="")
    assert writer.titles == ["a", "c", "New step"]
    for _ in range(5):
        writer.press(f"{first.id}/down")
    assert (writer.titles, writer.course.step.title) == (["c", "New step", "a"], "New step")
    for _ in range(20):
        writer.press("Undo")
    assert writer.titles == ["New step"]
    for _ in range(20):
        writer.press("Redo")
    assert writer.titles == ["c", "New step", "a"]


def test_any_sequence_of_controls_leaves_a_lesson_that_opens(writer, count=250):
    rng = random.Random(1)
    for _ in range(count):
        if not writer.course.place.editing:
            writer.press("edit")
        element, key = rng.choice(re.findall(r'<(\w+)[^<>]* data-control="([^"]*/[^"]*|add|Undo|Redo)"', writer.html))
        value = rng.choice(["", "0.5", "$x$", "{{cost}}", "[[", "80%", True, False])
        if element == "select":
            options = re.search(f'data-control="{key}".*?</select>', writer.html)[0]
            value = html.unescape(rng.choice(re.findall('value="(.*?)"', options)[:12]))
        writer.press(key, str(value) if "/handles/" not in key else value)
        assert read_lesson(write_readably(writer.course.lesson)) == writer.course.lesson


def test_a_view_from_explore_keeps_its_layers_and_camera(writer):
    view = View(hidden=frozenset({"verdict"}), camera=(5.5, -40), zoom=2, step=3)
    writer.screen.desk.collect(step_of_view(example(), view))
    saved = read_lesson(write_readably(writer.course.lesson)).steps[1]
    assert (saved.scene, view_of(saved)) == (example(), replace(view, details=False, log_repair=False))


@pytest.mark.parametrize(("note", "limit"), [("", "at most 50 steps"), ("x" * 300_000, "limit of 1 MB")], ids=[50, 1])
def test_a_lesson_never_grows_past_what_can_be_opened(writer, note, limit):
    step = step_of_view(example("blank-2d").set("note", note), View())
    with pytest.raises(InputError, match=limit):
        while True:
            writer.screen.desk.collect(step)
    lesson = writer.course.lesson
    assert read_lesson(write_readably(lesson).encode()) == lesson


def test_a_lesson_too_long_for_a_link_survives_a_reload():
    rng = random.Random(0)
    steps = [{"title": "t", "text": rng.randbytes(450).hex()} for _ in range(30)]
    writer = Writer()
    writer.open_file(json.dumps({"version": 2, "title": "Long", "steps": steps}).encode())
    assert "too long for a link" in writer.text
    assert Writer(writer.storage).course.lesson == writer.course.lesson


@pytest.mark.parametrize(("at", "editing"), [({"at": "2"}, False), ({}, True)])
def test_a_link_of_version_1_opens_whole_and_only_adds_a_lesson(writer, at, editing):
    linked = Writer(writer.storage, lesson="talk", talk=pack_text(json.dumps(sample())), **at)
    linked.reload()
    assert (linked.course.lesson, linked.course.place.editing) == (read_lesson(FROZEN.read_bytes()), editing)
    assert [lesson.title for lesson in linked.course.lessons.values()][8:] == ["My lesson", sample()["title"]]


def test_a_link_to_ones_own_lesson_opens_in_another_browser(writer):
    writer.use("text", "Hello")
    link = html.unescape(re.search('value="(http.*?)"', writer.html)[1])
    assert "Hello" in Writer(**dict(parse_qsl(urlparse(link).query))).text
    assert "could not be opened" in Writer(lesson="talk", talk=link[-20:]).text


def test_deleting_a_lesson_leaves_nothing_of_it_in_the_browser(writer):
    writer.press("preview")
    writer.press("edit")
    writer.press("delete")
    assert not [key for key in writer.storage if "my-" in key]


def test_a_link_analyses_only_the_step_that_it_shows(monkeypatch):
    notes, analyse = [], SceneAnalysis.__init__

    def counting(self, scene):
        notes.append(scene.note)
        analyse(self, scene)

    monkeypatch.setattr(SceneAnalysis, "__init__", counting)
    step = sample()["steps"][0]
    steps = [step | {"scene": step["scene"] | {"note": f"scene {number}"}} for number in range(1, 51)]
    writer = Writer(lesson="talk", at="7", talk=pack_text(json.dumps({"version": 1, "title": "Long", "steps": steps})))
    writer.press("edit")
    assert {note for note in notes if note and note.startswith("scene ")} == {"scene 7"}
