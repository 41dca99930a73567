"""Tables as real forecasters make them: rounded, with bounds and conditional questions, and under a chosen repair."""

import numpy as np
import pandas as pd
import pytest

import aggviz
from aggviz.forecasts.exports import clique_scene
from aggviz.forecasts.findings import forecast_findings, headline
from tests.findings import clean_text
from tests.forecasts.samples import audit_of, panel

PRODUCT = "unasked(Q); given(q1, Q, q0); conjunction(q0, Q, q2)"


def frame_of(rows):
    audit = audit_of(*rows)
    forecasts, questions = audit.cliques.forecasts, audit.cliques.questions
    clique = questions.clique[forecasts.question]
    return pd.DataFrame(
        {
            "clique": audit.cliques.name[clique],
            "relation": audit.cliques.relation_cell[clique],
            "question": questions.name[forecasts.question],
            "forecaster": forecasts.forecasters[forecasts.forecaster],
            "probability": forecasts.mean,
        }
    )


@pytest.mark.parametrize(
    ("answers", "is_rounding"),
    [
        (["33%", "33%", "33%"], True),
        (["0.33", "0.33", "0.32"], False),
        (["0.3", "0.3", "0.3"], True),
        (["30%", "30%", "30%"], False),
        (["0.330", "0.330", "0.330"], False),
        (["0.33", "0.33", "0.331"], False),
        (["<1%", "<1%", ">99%"], True),
        (["<1%", "49.9%", "50.0%"], True),
        (["<1%", "49.0%", "49.0%"], False),
    ],
)
def test_rounding_changes_the_words_and_not_the_residual(answers, is_rounding):
    audit = audit_of(*panel("c", "partition", [answers]))
    (clique,) = audit.to_dict()["cliques"]
    assert clique["residual"] == pytest.approx(abs(audit.cliques.forecasts.mean.sum() - 1) / 3**0.5)
    assert (clique["only_rounding"], "up to rounding" in headline(audit)) == (is_rounding, is_rounding)
    assert ("cannot all be right" in headline(audit)) != is_rounding


def test_a_panel_of_rounded_answers_is_not_said_to_break_the_logic():
    assert "fit together up to rounding" in headline(audit_of(*panel("c", "partition", [[0.33] * 3] * 2)))


def test_rounding_that_explains_a_lot_says_how_much():
    findings = forecast_findings(audit_of(*panel("c", "partition", [["10%", "11%", "10%", *["0%"] * 198]])), "")
    assert "69 percentage points in all. That could hide a real clash" in findings.detail


def test_a_member_who_contradicts_itself_is_named_though_no_sampled_routing_shows_it():
    findings = forecast_findings(audit_of(*panel("c", "partition", [[0.01] * 60, [0.03] * 60])), "")
    assert "contradict themselves, most of all those of “f1”" in f"{findings.headline} {findings.detail}"
    assert "only rounding" not in clean_text(findings)


def test_a_member_who_merely_differs_is_not_blamed_for_one_who_clashes():
    answers = [[0.3, 0.2, 0.9], [0.5, 0.5, 0.5], [0.1, 0.09, 0.85]]
    detail = forecast_findings(audit_of(*panel("c", "given(q2, q1, q0)", answers)), "").detail
    assert ("“f0”" in detail, "“f2”" in detail) == (True, False)


def test_bounds_are_read_as_the_middle_of_their_range_and_said_so():
    audit = audit_of(*panel("c", "partition", [["<1%", "> 99 %", "≤0.002"]]))
    assert audit.cliques.forecasts.mean.tolist() == [0.005, 0.995, 0.001]
    assert "“<1%” as 0.5%, “> 99 %” as 99.5% and “≤0.002” as 0.1%" in audit.warnings[0]


@pytest.mark.parametrize("cell", ["<50%", ">1%", "<1", "<0%"])
def test_a_wide_bound_is_refused(cell):
    with pytest.raises(aggviz.InputError, match="is a bound, not a number"):
        audit_of(*panel("c", "negation", [[cell, 0.5]]))


def test_the_residual_is_traced_to_forecasters_and_questions():
    rows = [
        "x,a -> b,a,bold,0.9,",
        "x,,b,shy,0.1,",
        "y,negation,a,bold,0.8,",
        "y,,c,calm,0.6,",
        "z,same,b,calm,0.5,",
        "z,,c,calm,0.5,",
    ]
    found = audit_of(*rows).to_dict()
    assert [(each["name"], each["share"]) for each in found["forecasters"]] == [
        ("bold", pytest.approx(0.5)),
        ("shy", pytest.approx(0.4)),
        ("calm", pytest.approx(0.1)),
    ]
    assert [each["name"] for each in found["questions"]] == ["a", "b", "c"]
    assert "in the answers of “bold” (50%), and in those to “a” (50%)" in forecast_findings(audit_of(*rows), "").detail


def test_sections_with_nothing_to_say_are_left_out():
    assert not forecast_findings(audit_of(*panel("c", "negation", [[0.4, 0.6]], [1, 0])), "").sections
    findings = forecast_findings(audit_of(*panel("c", "negation", [[0.9, 0.6]])), "")
    assert [section.title for section in findings.sections] == ["Worst cliques", "Who and what", "Residuals"]
    assert not {"quote", "clique", "routing"} & set(f"{findings.headline} {findings.detail}".split())


def test_the_monitor_and_the_prediction_leave_conditional_questions_alone():
    audit = audit_of(*panel("c", PRODUCT, [[0.2, 0.2, 0.04], [0.8, 0.8, 0.64]]) * 3)
    found = audit.to_dict()
    assert (found["monitor"]["log_evidence"], found["cliques"][0]["predicted"]) == (None, None)
    assert "The monitor and the Rayleigh prediction do not apply" in clean_text(forecast_findings(audit, ""))


@pytest.mark.parametrize("score", ["brier", "log"])
def test_a_pooled_panel_fits_though_the_mean_of_conditional_forecasts_does_not(score):
    frame = frame_of(panel("c", PRODUCT, [[0.2, 0.2, 0.04], [0.8, 0.8, 0.64]]))
    pooled = aggviz.study_forecasts(frame, score=score).pooled_frame()
    assert pooled["original"].tolist() == [0.5, 0.5, 0.34]
    assert aggviz.study_forecasts(pooled).to_frame()["incoherent"].tolist() == [0]


@pytest.mark.parametrize(
    ("outcomes", "scored", "impossible"),
    [
        ([0, "", 0], [0, 2], False),
        ([0, 1, 0], [0, 2], False),
        ([1, 1, 1], [0, 1, 2], False),
        ([1, 0, 1], [0, 1, 2], True),
    ],
)
def test_a_void_question_scores_nothing(outcomes, scored, impossible):
    audit = audit_of(*panel("c", PRODUCT, [[0.5, 0.9, 0.1]], outcomes))
    (clique,) = audit.to_dict()["cliques"]
    truth = np.array(outcomes, dtype=object)[scored].astype(float)
    before, after = (
        np.square(each[scored] - truth).sum() for each in (audit.cliques.forecasts.mean, audit.results.repaired)
    )
    assert clique["brier_change"] == pytest.approx((after - before) / 3)
    assert (clique["impossible_outcome"], bool(audit.warnings)) == (impossible, impossible)


def test_the_score_and_the_fixed_answers_change_the_repair_and_not_the_residual():
    frame = frame_of([*panel("c", "partition", [[0.7, 0.6, 0.05]]), *panel("p", "negation", [[0.9, 0.9], [0.1, 0.6]])])
    plain, log, held = (aggviz.study_forecasts(frame, **each) for each in ({}, {"score": "log"}, {"fixed": "q0"}))
    assert (
        plain.to_frame()["residual"].tolist()
        == log.to_frame()["residual"].tolist()
        == held.to_frame()["residual"].tolist()
    )
    assert log.pooled_frame()["probability"][:3].tolist() == pytest.approx([0.542, 0.432, 0.026], abs=5e-4)
    assert held.repaired_frame()["probability"].tolist() == pytest.approx([0.7, 0.3, 0, 0.9, 0.1, 0.1, 0.9])
    with pytest.raises(aggviz.InputError, match="row 2, clique “c”: The fixed answers to “q0” and “q1” clash"):
        aggviz.study_forecasts(frame, fixed=["q0", "q1"])


def test_a_conditional_clique_opens_as_a_scene_with_the_same_residual():
    audit = audit_of(*panel("c", PRODUCT, [[0.2, 0.3, 0.04], [0.8, 0.8, 0.64]]))
    assert aggviz.analyse(clique_scene(audit, 0)).coherence.residual == pytest.approx(audit.audited["worst"][0])


def test_a_ladder_that_only_falls_is_queried():
    assert "may be upside down" in audit_of(*panel("c", "ladder", [[0.9, 0.5, 0.1]])).warnings[0]
    assert not audit_of(*panel("c", "ladder", [[0.2, 0.1, 0.5]])).warnings
