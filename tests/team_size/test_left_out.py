"""What a study says about the rows that it drops, the rows that it leaves out and the readings that it chooses."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from aggviz import study_teams
from aggviz.cli.teams import teams
from aggviz.report.as_text import as_text
from tests.team_size.test_results import normal_errors, rows


@pytest.fixture(autouse=True)
def few_drawn_teams(monkeypatch):
    """These tests read words, for which the curve need not be smooth."""
    monkeypatch.setattr("aggviz.team_size.papers.curves._TEAMS_IN_ALL", 1000)


def table(questions=20, **columns):
    """Five answers to each question."""
    return rows(normal_errors(questions, 5, 0, 0.05, 0.3), **columns)


def spoiled(frame, count, column="estimate", value=0):
    return frame.assign(**{column: frame[column].mask(np.arange(len(frame)) < count, value)})


def study(*frames):
    return study_teams(pd.concat(frames, ignore_index=True))


def warnings_of(*frames):
    return " ".join(study(*frames).warnings)


@pytest.mark.parametrize(
    ("column", "value", "cause"),
    [
        ("estimate", -1, "the estimate is 0 or negative"),
        ("truth", 0, "the truth is 0 or negative"),
        ("estimate", np.nan, "the estimate is missing or infinite"),
        ("truth", np.inf, "the truth is missing or infinite"),
    ],
)
def test_past_a_tenth_of_the_rows_the_verdict_is_the_cause(column, value, cause):
    assert "can still cut the error by" in study(spoiled(table(), 10, column, value)).verdict
    verdict = study(spoiled(table(), 11, column, value)).verdict
    assert f"11% of the rows (11 of 100) cannot be used, because {cause}." in verdict
    assert "cut the error" not in verdict


def test_causes_add_up_and_every_host_gives_them(tmp_path):
    file = tmp_path / "answers.csv"
    spoiled(spoiled(table(), 12, "truth"), 6, value=np.nan).to_csv(file, index=False)
    found, cause = study_teams(file), "the estimate is missing or infinite (6) or the truth is 0 or negative (6)"
    found.save(tmp_path / "report.html")
    printed = json.loads(CliRunner().invoke(teams, [str(file), "--json"]).output)
    assert (printed["verdict"], printed["dropped"]) == (found.verdict, 12)
    for text in (CliRunner().invoke(teams, [str(file)]).output, (tmp_path / "report.html").read_text("utf-8")):
        assert cause in " ".join(text.split())
        assert "can still cut" not in text


def test_a_model_that_lost_its_rows_gets_the_cause_and_the_others_their_figures():
    sound = [table(model=name) for name in "abc"]
    found = study(*sound, spoiled(table(model="thin"), 20), spoiled(table(2, model="gone"), 10))
    assert "For thin, there is no verdict: 20% of the rows (20 of 100)" in found.verdict
    assert "no usable first-round answer from gone" in found.verdict
    assert "(thin)" not in found.verdict
    assert [row[0] for row in found.findings.sections[0].listings[0].rows] == list("abc")
    assert study(sound[0], spoiled(table(3, model="thin"), 5)).verdict.startswith("For a, more agents can still cut")
    assert "The loss falls most on thin." in study(sound[0], spoiled(table(model="thin"), 50)).verdict


def test_a_loss_in_the_first_round_counts_by_itself():
    later = [table(round=number) for number in range(2, 12)]
    assert "20% of the first-round rows" in study(spoiled(table(round=1), 20), *later[:2]).verdict
    assert "100% of the first-round rows" in study(spoiled(table(round=1), 100), *later).verdict
    assert "can still cut" in study(table(round=1), *later[:2]).verdict


def test_a_stray_early_round_does_not_decide_the_verdict():
    found = study(spoiled(table(round=1), 2, "round"))
    assert "the question has no answer in the first round, which is round 0" in found.verdict
    assert "Round 0 is the lowest" in " ".join(found.warnings)


def test_real_ratings_get_the_cause(real_data):
    assert study_teams(real_data / "ratings-people.csv").verdict.startswith("There is no verdict: 73% of the rows")


def teams_in(condition, *rounds, questions=20):
    return pd.concat(table(questions, team="x", condition=condition, round=number) for number in rounds)


@pytest.mark.parametrize(
    ("frames", "words"),
    [
        ([spoiled(table(team="x"), 2, "team", "")], "The team is blank in rows 2, 3."),
        ([spoiled(table(team="x"), 1, "team", "y")], "single usable answer counts as a team with no spread (row 2)"),
        ([table(condition="a"), table(condition="b")], "The 2 conditions are pooled"),
        ([table(log_truths=[20] + [2] * 19)], "Compression leaves out truths over 1e15 or under 1e−15 (rows 2, 3, 4"),
        ([table(model="a"), table(15, model="b")], "do not all have answers to the same questions"),
        ([teams_in("a", 1), teams_in("b", 2)], "no round in common are not compared: “a” with “b”"),
        ([teams_in("a", 1), teams_in("b", 1, questions=15)], "do not all hold the same questions"),
        ([teams_in("a", 1), spoiled(teams_in("a", 2), 15)], "dropped in round 2 of “a”"),
        ([table(9)], "fewer than 10 questions, which is too few for intervals"),
        ([table(19)], "too few for intervals on the variance split"),
    ],
)
def test_what_is_left_out_or_chosen_is_said(frames, words):
    assert words in warnings_of(*frames)


def test_several_conflicting_truths_are_named_at_once():
    frame = table()
    frame.loc[[1, 7], "truth"] = 5, 1200
    assert (
        "more than one truth for 2 questions: “0” has 100 in row 2, and 5 in row 3; "
        "“1” has 100 in row 7, and 1,200 in row 9."
    ) in warnings_of(frame).replace("1200", "1,200")


def test_a_clean_table_is_warned_only_of_extrapolation():
    (warning,) = study(teams_in("a", 1, 2), teams_in("b", 1, 2)).warnings
    assert "extrapolation" in warning


def test_counts_of_one_take_the_singular():
    singles = rows(normal_errors(40, 1, 0, 0, 1)).assign(question=lambda frame: frame["question"] + 100)
    usually_one = study(rows(normal_errors(35, 6, 0, 0, 1)), singles)
    one_question = study(table(1, model="a"), table(1, model="b"))
    unlike = rows(normal_errors(40, 5, 0, 1, 0.1, seed=3), model="c")
    one_pair = study(table(40, model="a"), table(40, model="b"), unlike)
    text = " ".join(" ".join(as_text(found.findings).split()) for found in (usually_one, one_question, one_pair))
    for words in ("only 1 answer a question", "the 1 question that", "1 is shown"):
        assert words in text
    assert not re.search(r"(?<![\d.,])1 (answers|questions|agents|rows|models|pairs|are)\b", text)
