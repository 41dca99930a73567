import json
from pathlib import Path

import pandas as pd
import pytest
from click.testing import CliRunner

from aggviz.cli import main

EXAMPLE = Path(__file__).resolve().parents[2] / "examples" / "forecasts.csv"


def run(*arguments):
    return CliRunner().invoke(main, ["forecasts", *map(str, arguments)])


def report(file):
    """The JSON, its cliques as a frame, and the readable report on one line."""
    found = json.loads(run(file, "--json").stdout)
    return found, pd.DataFrame(found["cliques"]).set_index("clique"), " ".join(run(file).stdout.split())


def test_the_example_is_reported_and_repaired(tmp_path):
    found, cliques, text = report(EXAMPLE)
    assert list(found) == ["cliques", "monitor", "score", "forecasters", "questions", "warnings"]
    assert cliques["squared"].to_dict() == pytest.approx({"Tender": 0.03, "Launch": 0.04, "Storm": 0.08, "Hiring": 0})
    assert "cannot all be right 62% of the time" in text
    assert run(EXAMPLE, "--repaired", tmp_path / "out.csv").exit_code == 0
    assert pd.read_csv(tmp_path / "out.csv")["probability"][:3].tolist() == [0.45, 0.5, 0.05]


def test_bad_input_exits_with_the_file_the_row_and_the_cause(tmp_path):
    bad = tmp_path / "bad.csv"
    bad.write_text(EXAMPLE.read_text().replace("0.55", "55"))
    result = run(bad, EXAMPLE, "--json")
    assert result.exit_code == 2
    assert "bad.csv: row 2" in result.stderr
    assert "not between 0 and 1" in result.stderr
    assert len(result.stdout.splitlines()) == 1


def test_the_pooled_file_audits_as_coherent(tmp_path):
    assert run(EXAMPLE, "--pooled", tmp_path / "pooled.csv").exit_code == 0
    found, cliques, text = report(tmp_path / "pooled.csv")
    assert cliques["incoherent"].tolist() == [0, 0, 0, 0]
    assert not found["warnings"]
    assert "fit together in all 4 sets" in text


def test_two_outputs_never_share_a_file(tmp_path):
    assert run(EXAMPLE, "--pooled", tmp_path / "out.csv", "--repaired", tmp_path / "out.csv").exit_code == 2
    assert run(EXAMPLE, EXAMPLE, "--pooled", tmp_path / "out.csv").exit_code == 2
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["panel-forecasts", "suspect-panel", "routed-partitions"])
def test_real_tables_pool_into_coherent_ones(real_data, name, tmp_path):
    _, before, _ = report(real_data / f"{name}.csv")
    run(real_data / f"{name}.csv", "--pooled", tmp_path / "pooled.csv")
    _, after, _ = report(tmp_path / "pooled.csv")
    assert after["incoherent"].to_dict() == dict.fromkeys(before.index, 0)


@pytest.mark.parametrize("option", ["--pooled", "--repaired"])
def test_the_repairs_never_replace_the_table(option, tmp_path):
    mine = tmp_path / "mine.csv"
    mine.write_bytes(EXAMPLE.read_bytes())
    assert run(mine, option, mine).exit_code == 2
    assert mine.read_bytes() == EXAMPLE.read_bytes()


def test_real_routed_partitions_match_the_published_residuals(real_data):
    found, cliques, text = report(real_data / "routed-partitions.csv")
    published = pd.read_csv(real_data / "routed-partitions.published.csv").set_index("clique")["residual"]
    assert cliques["residual"].to_dict() == pytest.approx(published.to_dict(), abs=1e-9)
    assert found["monitor"]["log_evidence"] == pytest.approx(-2.548878, abs=1e-6)
    for figure in ("0.214112", "0.05 86 86%", "0.15 59 59%", "0.22 43 43%", "No alarm", "−2.548878"):
        assert figure in text


def test_real_panels_match_their_known_means(real_data):
    found, cliques, text = report(real_data / "panel-forecasts.csv")
    means = (
        cliques.loc[:, :"brier_change"]
        .join(cliques["impossible_outcome"])
        .groupby(lambda name: name.split("-")[0])
        .mean()
    )
    for family, expected in {
        "neg": (0.063416, 0.008854, 0.703125, 0.008854, -0.004427, 0),
        "and": (0.024101, 0.003025, 0.297031, 0.007198, -0.002326, 0),
        "or": (0.046211, 0.006604, 0.511406, 0.007327, 0.001673, 0.5),
        "andor": (0.094759, 0.014716, 0.956738, float("nan"), -0.001899, 0.535),
    }.items():
        assert means.loc[family].tolist() == pytest.approx(expected, abs=1e-6, nan_ok=True)
    assert "impossible in 207 cliques" in found["warnings"][0]
    assert "impossible in 100 cliques. Without those, the change is −0.002546" in text


def test_a_real_suspect_panel_is_flagged_twice(real_data):
    found, cliques, _ = report(real_data / "suspect-panel.csv")
    conflict, halves = found["warnings"]
    assert "conflict in 82 cliques" in conflict
    assert all(share in halves for share in ("62%", "65%", "84%"))
    assert "claude" not in halves
    assert cliques["brier_change"].isna().sum() == 82


@pytest.mark.parametrize(("limit", "named"), [("0.3", []), ("0.2", ["Storm"]), ("0", ["Storm", "Tender", "Launch"])])
def test_a_limit_fails_the_run_and_names_the_cliques_above_it(limit, named):
    result = run(EXAMPLE, "--fail-above", limit, "--json")
    assert result.exit_code == (1 if named else 0)
    assert [line.split("“")[1].split("”")[0] for line in result.stderr.splitlines()[:-1]] == named
    assert len(json.loads(result.stdout)["cliques"]) == 4


def test_bad_input_outranks_a_failed_limit(tmp_path):
    result = run(EXAMPLE, tmp_path / "absent.csv", "--fail-above", "0.2")
    assert result.exit_code == 2
    assert "“Storm”" in result.stderr
    assert [run(EXAMPLE, "--fail-above", limit).exit_code for limit in ("nan", "-1", "5%")] == [2, 2, 2]


def test_the_score_and_a_fixed_answer_reach_the_pooled_file(tmp_path):
    result = run(EXAMPLE, "--score", "log", "--fixed", "we win", "--pooled", tmp_path / "out.csv", "--json")
    assert json.loads(result.stdout)["score"] == "log"
    first = pd.read_csv(tmp_path / "out.csv")[:3]
    assert (first["probability"][0], first["probability"].sum()) == (first["original"][0], pytest.approx(1))


def test_a_limit_notes_a_panel_member_whose_own_answers_are_above_it(tmp_path):
    rows = ["c,negation,a,Ann,0.91", "c,,b,Ann,0.91", "c,,a,Bob,0.5", "c,,b,Bob,0.5"]
    (tmp_path / "own.csv").write_text("\n".join(["clique,relation,question,forecaster,probability", *rows]))
    result = run(tmp_path / "own.csv", "--fail-above", "0.01", "--json")
    assert (result.exit_code, "own answers are above 0.01" in result.stderr) == (0, True)
    assert json.loads(result.stdout)["cliques"][0]["own_residual"] == pytest.approx(0.82 / 2**0.5)
