"""The studies, from Python and through their commands."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from aggviz import InputError, study_forecasts, study_measured, study_teams
from aggviz.cli import main

EXAMPLES = Path(__file__).parents[1] / "examples"
STUDIES = {"forecasts": study_forecasts, "teams": study_teams, "measured": study_measured}
FILES = {
    "forecasts": EXAMPLES / "forecasts.csv",
    "teams": EXAMPLES / "estimates.csv",
    "measured": EXAMPLES / "measured.csv",
}
RENAMED = {
    "forecasts": {"probability": "Chance = p", "outcome": "Resolved"},
    "teams": {"estimate": "Guess", "round": "Iteration"},
    "measured": {"n": "Items", "label": "Name"},
}
every_command = pytest.mark.parametrize("command", STUDIES)


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def assert_same(found, expected):
    assert found.to_dict() == expected.to_dict()
    assert found.verdict == expected.verdict
    assert found.warnings == expected.warnings
    pd.testing.assert_frame_equal(found.to_frame(), expected.to_frame(), check_exact=True)


@every_command
def test_a_frame_gives_what_its_file_gives_and_what_the_command_prints(command):
    study, file = STUDIES[command], FILES[command]
    frame = pd.read_csv(file)
    assert_same(study(frame), study(file))
    assert study(str(file)).to_dict() == json.loads(run(command, file, "--json").stdout)
    pd.testing.assert_frame_equal(frame, pd.read_csv(file))


@pytest.mark.parametrize(
    ("command", "name"),
    [
        *(("forecasts", name) for name in ("routed-partitions", "panel-forecasts", "suspect-panel")),
        *(("teams", name) for name in ("estimates-llm", "estimates-people", "ratings-people")),
        *(("measured", f"measured-{name}") for name in ("support", "binding-set", "feasibility")),
    ],
)
def test_a_frame_of_real_data_gives_what_its_file_gives(real_data, command, name):
    file = real_data / f"{name}.csv"
    assert_same(STUDIES[command](pd.read_csv(file)), STUDIES[command](file))


@every_command
def test_columns_with_other_headers_are_matched(command, tmp_path):
    study, columns = STUDIES[command], RENAMED[command]
    expected, file = study(FILES[command]), tmp_path / "renamed.csv"
    frame = pd.read_csv(FILES[command]).rename(columns=columns)
    frame.to_csv(file, index=False)
    assert_same(study(frame, columns=columns), expected)
    options = [f"--column={role}={header}" for role, header in columns.items()]
    assert json.loads(run(command, file, "--json", *options).stdout) == expected.to_dict()


def test_an_empty_header_does_without_that_column():
    assert list(study_teams(FILES["teams"], columns={"model": None}).to_dict()["models"]) == ["all"]
    assert list(json.loads(run("teams", FILES["teams"], "--json", "--column", "Model=").stdout)["models"]) == ["all"]


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Guess": "estimate"}, "“Guess” is not a role. The role comes first"),
        ({"estimate": "Estimat"}, "no column named “Estimat”. Is it “estimate”"),
        ({"round": "Iteration"}, "no column named “Iteration”"),
        ({"estimate": "truth", "truth": "truth"}, "chosen twice"),
        ({"model": "model", "Model": "team"}, "given twice"),
        (["estimate"], "Map each role to its header"),
    ],
)
def test_a_wrong_match_is_refused(columns, cause):
    with pytest.raises(InputError, match=cause) as caught:
        study_teams(FILES["teams"], columns=columns)
    assert pickle.loads(pickle.dumps(caught.value)).cause == caught.value.cause


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--column", "Guess"], "write ROLE=HEADER"),
        (["--column", "model=a", "--column", "model=b"], "given twice"),
        (["--column", "guess=estimate"], "is not a role"),
        (["-o", "report.pdf"], "must end in .html"),
        (["-o", "absent/report.html"], "Choose another place"),
        (["-o", "report.html", FILES["teams"]], "one table at a time"),
    ],
)
def test_a_wrong_option_exits_with_its_cause_and_writes_nothing(options, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("teams", FILES["teams"], *options)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_report_never_replaces_its_table(tmp_path):
    table = tmp_path / "table.html"
    table.write_bytes(FILES["measured"].read_bytes())
    assert run("measured", table, "-o", table).exit_code == 2
    assert table.read_bytes() == FILES["measured"].read_bytes()


@every_command
def test_save_and_the_command_write_the_same_report_with_charts(command, tmp_path):
    def without_chart_ids(file):
        return re.sub(r'"[0-9a-f-]{36}"', "", file.read_text(encoding="utf-8"))

    STUDIES[command](FILES[command]).save(tmp_path / "saved.html")
    result = run(command, FILES[command], "-o", tmp_path / "written.HTML")
    assert result.stdout == run(command, FILES[command]).stdout
    report = without_chart_ids(tmp_path / "saved.html")
    assert report == without_chart_ids(tmp_path / "written.HTML")
    assert "Plotly.newPlot(" in report.partition("</head>")[2]
    assert f">{FILES[command].name}<" in report


@every_command
@pytest.mark.parametrize(
    "table", [None, 7, b"a,b", {"question": [1]}, "", "absent.csv", "a\0b", pd.DataFrame()], ids=repr
)
def test_what_is_no_table_raises_our_error(command, table):
    with pytest.raises(InputError):
        STUDIES[command](table)


def test_the_median_is_the_commands():
    found = study_teams(FILES["teams"], median=True).to_dict()
    assert found == json.loads(run("teams", FILES["teams"], "--json", "--median").stdout)
    assert found != study_teams(FILES["teams"]).to_dict()


def test_forecasts_come_back_by_clique_and_repaired():
    study = study_forecasts(FILES["forecasts"])
    cliques = study.to_frame().set_index("clique")
    assert cliques["squared"].to_dict() == pytest.approx({"Tender": 0.03, "Launch": 0.04, "Storm": 0.08, "Hiring": 0})
    assert np.isnan(cliques.loc["Tender", "predicted"])
    assert study.repaired_frame()["probability"][:3].tolist() == [0.45, 0.5, 0.05]
    assert study.pooled_frame()["probability"][:3].tolist() == [0.45, 0.5, 0.05]


def test_a_notebook_gets_the_verdict_and_the_tables_with_names_as_text():
    name = "<script>alert(1)</script>"
    table = pd.DataFrame({"label": ["team", name], "role": ["aggregate", "prompt"], "n": 99, name: [1, 0]})
    shown = study_measured(table)._repr_html_()
    assert "The gap to the closest, “&lt;script&gt;" in shown
    assert "<table>" in shown
    assert "<script" not in shown
