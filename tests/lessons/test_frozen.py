"""A file in version 1 must always open, and mean the same. The numbers here were worked out on paper."""

import json
import re

from aggviz.lessons.files import read_lesson, write_lesson
from aggviz.lessons.pictures import solution, start, view_of
from tests.lessons.samples import FROZEN, filled, sample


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


def test_saving_changes_nothing():
    assert json.loads(write_lesson(read_lesson(FROZEN.read_bytes()))) == sample()
