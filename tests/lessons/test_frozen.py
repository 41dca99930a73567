"""A released file must always open, and mean the same. The numbers here were worked out on paper."""

import json
import re

from aggviz.lessons.files import read_lesson, write_readably
from aggviz.lessons.homework.answers import read_hand_in
from aggviz.lessons.homework.marking import gradebook_row, mark_file
from aggviz.lessons.pictures import solution, start, view_of
from tests.lessons.reader import Reader
from tests.lessons.samples import ANSWERS, FROZEN, HOMEWORK, filled, sample


def test_version_1_keeps_its_meaning():
    team, quote, simulation = read_lesson(FROZEN.read_bytes()).steps
    assert filled(team.text, start(team)) == "Each feature counts c at 0.8, or 0.8. There are no walls."
    assert filled(team.readout[0], solution(team)) == "1 b; 0.5 a + 0.5 b; 1; 0.5; 1 b; 1"
    assert filled(team.task.done, solution(team)) == "0.625 c matches it for 62.5%."
    assert filled(quote.readout[0], start(quote)) == "0.55 rain + 0.45 dry; 0.55; 0.212; 0.3"
    assert filled(simulation.readout[0], start(simulation)) == "4; 3.61; 3.16; 3.16; 3; 12.3%; 69.2%; 1.3"
    assert view_of(team).shows("verdict")
    assert not view_of(team, predicting=True).shows("verdict")
    assert (view_of(team).handles, view_of(team, predicting=True).handles) == ({"rewards"}, set())
    view = view_of(quote)
    assert (view.camera, view.zoom, view.axes, view.step) == ((10, 30), 2, (1, 0), 0)


def test_the_example_in_the_manual_opens():
    manual = (FROZEN.parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    (step,) = read_lesson(re.search("```json(.*?)```", manual, re.DOTALL)[1]).steps
    assert filled(step.task.done, solution(step)) == "No prompt gets 0.5 algorithms + 0.5 markets."


def test_saving_version_1_adds_only_the_ids():
    steps = [{"id": str(number)} | step for number, step in enumerate(sample()["steps"], 1)]
    assert json.loads(write_readably(read_lesson(FROZEN.read_bytes()))) == sample() | {"version": 2, "steps": steps}


def test_text_of_version_1_stays_as_it_was_typed():
    typed = r"From US$3 to 4$, or $x$, or \$5, at {{cost}}$."
    written = sample()
    written["steps"][0]["text"] = written["steps"][1]["note"] = typed
    reader = Reader.of(written)
    assert typed.replace("{{cost}}", "1") in reader.text
    reader.press("next", "1")
    assert typed in reader.text
    assert read_lesson(write_readably(reader.course.lesson)) == reader.course.lesson


def test_version_2_keeps_its_meaning():
    reader = Reader.of(json.loads(HOMEWORK.read_bytes()))
    assert "It costs $5 or $10." in reader.text
    assert "<mfrac>" in reader.html
    assert "<svg viewBox" not in reader.html.split('class="lesson"')[1]
    assert json.loads(write_readably(reader.course.lesson)) == json.loads(HOMEWORK.read_bytes())


def test_answers_of_version_1_keep_their_marks():
    lesson = read_lesson(HOMEWORK.read_bytes())
    marked = mark_file(lesson, "a.json", read_hand_in(ANSWERS.read_bytes()))
    points = {"2. Which?": 0, "3. Two specialists": 2, "4. A crowd": 1, "Total": 3, "Out of": 4}
    assert gradebook_row(lesson, [marked]) == {"Name": "Student A", **points, "Notes": "", "File": "a.json"}
