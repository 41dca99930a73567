import xml.etree.ElementTree as ET

import pytest

from aggviz import study_teams
from aggviz.tables.loading import load_table
from aggviz.team_size.kinds import answer_schema
from aggviz.team_size.results import analyse_answers
from aggviz.team_size.triangle.drawing import MOST_DOTS, triangle_svg
from aggviz.team_size.triangle.picture import edited, first_view, votes_html
from aggviz.team_size.triangle.questions import VotedQuestions
from tests.team_size.test_expected_error import table


def questions_of(frame):
    results = analyse_answers(load_table(frame, answer_schema("vote", None)))
    return VotedQuestions(results.answers, results.teams["all"])


def dots(frame, size):
    return ET.fromstring(triangle_svg(questions_of(frame), size)).findall("circle")


@pytest.mark.parametrize(("votes", "side"), [("a" * 21 + "b" * 20, 1), ("a" * 20 + "b" * 21, -1), ("aabbc", 0)])
def test_a_crowd_keeps_to_its_own_side_of_the_line(votes, side):
    across = [float(dot.get("cx")) - 240 for dot in dots(table([votes] * 90), 1)]
    assert [(x > 0) - (x < 0) for x in across] == [side] * 90


def test_a_dot_changes_from_ring_to_disc_as_the_team_grows():
    frame = table(["aabcd"])
    assert [dots(frame, size)[0].get("fill-opacity") for size in (1, 5)] == ["0", "1"]


def test_too_many_questions_are_thinned_in_proportion():
    drawn = dots(table(["aa", "aa", "aa", "bb"] * 500), 1)
    assert (len(drawn), sum(dot.get("fill-opacity") == "0" for dot in drawn)) == (MOST_DOTS, MOST_DOTS / 4)


def test_a_click_shows_the_answers_as_text():
    questions = questions_of(table(["bbb", ["a", "<i>x", ""]]))
    view = edited(first_view(questions, 9), questions, {"kind": "action", "action": "question/1"})
    assert view.size == 3
    for words in ("✓ a", "✗ &lt;i&gt;x", "no answer", "right 50% of the time"):
        assert words in votes_html(questions, view)
    assert edited(view, questions, {"kind": "action", "action": "question/7"}) == view
    assert edited(view, questions, {"kind": "action", "action": "next"}).chosen == 0


def test_the_list_holds_the_questions_on_which_agents_agree_and_are_wrong():
    section = study_teams(table(["aaaaa", "bbbba", "ccccc", "bbbaa", "bcdef", [""] * 5])).findings.sections[-1]
    assert section.listings[0].rows == [("q2", "c", "5 of 5", "a"), ("q1", "b", "4 of 5", "a")]
