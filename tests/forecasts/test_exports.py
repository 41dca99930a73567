import numpy as np
import pytest

from aggviz import analyse
from aggviz.forecasts.example import example_csv
from aggviz.forecasts.exports import clique_scene, gated_table, pooled_table, repaired_table
from aggviz.tables.writer import write_csv
from tests.forecasts.samples import audit_of, audit_of_bytes, panel


@pytest.fixture(scope="module")
def example():
    return audit_of_bytes(example_csv())


def test_every_clique_opens_as_a_scene_with_its_worst_residual(example):
    found = [analyse(clique_scene(example, clique)).coherence.residual for clique in example.audited.index]
    assert found == pytest.approx(example.audited["worst"].tolist(), abs=1e-9)
    assert (example.audited["worst"] >= example.audited["residual"] - 1e-12).all()


def test_one_forecasters_own_incoherence_is_not_repaired_away_in_the_scene():
    scene = clique_scene(audit_of(*panel("c", "negation", [[0.6, 0.6]])), 0)
    assert analyse(scene).coherence.residual == pytest.approx(0.02**0.5)


def test_the_repaired_table_leaves_a_panels_residuals_as_they_were(example):
    again = audit_of_bytes(write_csv(repaired_table(example))).audited
    assert again["residual"][again["routed"]].max() < 1e-9
    panels = ~again["routed"]
    assert again["residual"][panels].tolist() == pytest.approx(example.audited["residual"][panels].tolist(), abs=1e-9)


def test_names_in_the_download_cannot_become_formulas():
    audit = audit_of("=1+1,negation,+a,@b,0.6,", "=1+1,negation,-a,@b,0.6,")
    assert write_csv(repaired_table(audit)).decode().splitlines()[1] == "'=1+1,negation,'+a,'@b,,0.6,0.5"


@pytest.mark.parametrize(("action", "let_out"), [("monitor", 0.9), ("repair", 0.5), ("abstain", np.nan)])
def test_the_gate_acts_only_above_its_threshold(action, let_out):
    audit = audit_of(*panel("near", "negation", [[0.55, 0.55]]), *panel("far", "negation", [[0.9, 0.9]]))
    table = gated_table(audit, 0.15, action)
    assert table["probability"].tolist() == pytest.approx([0.55, 0.55, let_out, let_out], nan_ok=True)
    assert table["flagged"].tolist() == ["no", "no", "yes", "yes"]


def test_the_pooled_table_has_one_forecast_a_question_and_reads_back_as_coherent(example):
    table = pooled_table(example)
    again = audit_of_bytes(write_csv(table))
    assert len(table) == len(example.cliques.questions.name)
    assert again.audited["routed"].all()
    assert again.audited["incoherent"].tolist() == [0] * len(example.audited)
    assert not again.warnings


def test_a_panel_is_pooled_from_the_repairs_of_its_whole_members():
    audit = audit_of(
        *panel("c", "negation", [[0.9, 0.5], [0.2, 0.8]]),
        "c,negation,q0,late,1,",
        *panel("gap", "negation", [[0.5, ""]]),
        *panel("alone", "negation", [[0.6, 0.6]]),
    )
    assert pooled_table(audit)[["clique", "forecaster", "original", "probability"]].to_numpy().tolist() == [
        ["c", "pooled", 0.55, 0.45],
        ["c", "pooled", 0.65, 0.55],
        ["alone", "f0", 0.6, 0.5],
        ["alone", "f0", 0.6, 0.5],
    ]


@pytest.mark.parametrize("action", ["monitor", "repair", "abstain"])
def test_the_gate_leaves_alone_every_number_that_it_lets_through(action):
    answers = np.random.default_rng(0).random((40, 3, 3))
    audit = audit_of(*(row for c, members in enumerate(answers) for row in panel(c, "conjunction", members)))
    table = gated_table(audit, 0.15, action)
    given = np.array(
        [answers[int(row.clique), int(row.forecaster[1]), int(row.question[1])] for row in table.itertuples()]
    )
    through = (table["flagged"] == "no") | (action == "monitor")
    assert set(table["flagged"]) == {"yes", "no"}
    assert table["probability"][through].tolist() == given[through].tolist()


def test_the_gates_residuals_are_those_of_the_numbers_in_its_file(example):
    table = gated_table(example, 0.15, "monitor")
    again = audit_of_bytes(write_csv(table)).audited
    assert again["residual"].tolist() == pytest.approx(
        table.groupby("clique", sort=False)["residual"].first().tolist(), abs=1e-9
    )
    assert not audit_of_bytes(write_csv(gated_table(example, 0, "repair"))).audited["incoherent"].any()


def test_the_gate_flags_a_panel_that_agrees_on_an_incoherent_answer():
    audit = audit_of(*panel("c", "negation", [[0.9, 0.9]] * 2, [1, 0]))
    effect = audit.results.gate.at(0.15)
    assert audit.audited["residual"][0] == pytest.approx(0)
    assert effect.share == 1
    assert effect.brier == {"monitor": pytest.approx(0.41), "repair": pytest.approx(0.25), "abstain": None}


def test_a_panels_scene_labels_its_mean_and_its_worst_routing():
    note = clique_scene(audit_of(*panel("c", "negation", [[0.75, 0.25], [0.35, 0.65]])), 0).note
    assert "worst routing (residual 0.283). Its mean over routings is 0.141" in note
