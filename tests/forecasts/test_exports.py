import numpy as np
import pytest

from aggviz import analyse
from aggviz.forecasts.example import example_csv
from aggviz.forecasts.exports import clique_scene, gated_table, repaired_table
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


def test_the_repaired_table_reads_back_as_coherent(example):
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
