"""Seeded damage to good files. Whatever comes of it must be a whole report, free of NaN, or our own error."""

import io
import json
import random
import re
import zipfile
from contextlib import suppress

import pytest

from aggviz import InputError, analyse
from aggviz.forecasts import columns as forecasts
from aggviz.forecasts.exports import clique_scene, gated_table, repaired_table
from aggviz.forecasts.findings import forecast_findings
from aggviz.forecasts.table_audit import audit_table
from aggviz.measured import exports as measured_exports
from aggviz.measured import measurements as measured
from aggviz.measured.as_scene import as_scene
from aggviz.measured.charts import telling_axes
from aggviz.measured.findings import measured_findings
from aggviz.report.as_text import as_text
from aggviz.tables.reader import read_table
from aggviz.tables.writer import write_csv
from aggviz.team_size import answers
from aggviz.team_size import exports as team_exports
from aggviz.team_size.papers.findings import team_findings
from aggviz.team_size.papers.results import analyse_estimates
from tests.tables.samples import saved_workbook

CELLS = [
    *["", " ", "0", "1", "-1", "0.5", "2", "1e25", "1e308", "1e-320", "999999999999999", "35%", "1,5", "NA", "#", "-"],
    *['"', "\\", "'=1", "\0", "\t", "é∧", "a" * 300, "not", "Total"],
    *["a", "b", "not a", "a and not a", "a -> b; b", ";"],
    *["partition", "same", "exclusive", "conjunction", "agent", "prompt", "aggregate"],
]
BYTES = [b",", b";", b"\n", b"\r", b'"', b"\0", b"\xff", b"\xef\xbb\xbf", b"<", b">", b"/", b"9" * 12, b"-", b"A", b""]
FORECASTS = [
    ["clique", "relation", "question", "forecaster", "probability", "outcome"],
    *(["x", "negation", q, who, p, int(q == "a")] for q in "ab" for who, p in (("Ann", 0.3), ("Bo", 0.8))),
    *(["y", "implies(a, b); c or a", q, q.upper(), 0.4, 1] for q in "abc"),
]
ESTIMATES = [
    ["question", "model", "condition", "team", "round", "estimate", "truth"],
    *(
        [q, model, model.upper(), team, turn, 3 * q + team * turn, 2**q]
        for q in range(1, 6)
        for model in "ab"
        for team in (1, 2)
        for turn in (1, 2)
    ),
]
OUTPUTS = [
    ["label", "role", "n", "a", "b", "c"],
    *([role[:3], role, 50, 0.1 * k, 0.5, 0] for k, role in enumerate(["agent", "agent", "aggregate", "prompt"])),
]


def damaged_rows(rows, rng):
    rows = [list(row) for row in rows]
    for _ in range(rng.randint(1, 3)):
        row, column = rng.randrange(len(rows)), rng.randrange(len(rows[0]))
        cell = rng.choice([rng.choice(CELLS), rng.choice(rows)[column]])
        match rng.randrange(5):
            case 0:
                rows[1:] = rng.sample(rows[1:], rng.randint(1, len(rows) - 1))
            case 1:
                rows.append(list(rows[row]))
            case 2:
                for each in rows[1:]:
                    each[column] = cell
            case _:
                rows[row][column] = cell
    return rows


def damaged_bytes(data, rng):
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice(BYTES) + data[at + rng.choice([0, 1, 1, 9]) :]
    return data


def damaged_file(rows, rng):
    text = "\n".join(
        ",".join('"' + str(cell).replace('"', '""') + '"' for cell in row) for row in damaged_rows(rows, rng)
    )
    return damaged_bytes(text.encode(), rng) if rng.random() < 0.2 else text.encode()


def damaged_workbook(data, rng):
    if rng.random() < 0.3:
        return damaged_bytes(data, rng)
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(file, "w") as new:
        victim = rng.choice([*old.namelist(), *["xl/worksheets/sheet1.xml"] * 9])
        for name in old.namelist():
            new.writestr(name, damaged_bytes(old.read(name), rng) if name == victim else old.read(name))
    return file.getvalue()


def report_forecasts(data):
    audit = audit_table(read_table(data, forecasts.SCHEMA))
    write_csv(repaired_table(audit))
    write_csv(gated_table(audit, 0.1, "abstain"))
    for clique, worst in audit.audited["worst"].items():
        with suppress(InputError):
            assert analyse(clique_scene(audit, clique)).coherence.residual == pytest.approx(worst, abs=1e-9)
    return audit.to_dict(), forecast_findings(audit, "file")


def report_teams(data):
    results = analyse_estimates(read_table(data, answers.SCHEMA))
    write_csv(team_exports.results_frame(results, results.mixture))
    return team_exports.team_json(results), team_findings(results, "file", results.mixture)


def report_measured(data):
    found = measured.measure(read_table(data, measured.SCHEMA))
    write_csv(measured_exports.results_frame(found))
    with suppress(InputError):
        assert analyse(as_scene(found, 0.02, telling_axes(found, 8))).rung
    return measured_exports.measured_json(found), measured_findings(found, "file", telling_axes(found, 3))


def is_reported(report, data):
    try:
        result, findings = report(data)
    except InputError as error:
        assert error.cause
        return False
    json.dumps([result, [chart.figure for section in findings.sections for chart in section.charts]], allow_nan=False)
    assert not re.search(r"\b(nan|inf|None)\b", as_text(findings))
    return True


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("report", "rows", "count"),
    [(report_forecasts, FORECASTS, 60), (report_teams, ESTIMATES, 12), (report_measured, OUTPUTS, 60)],
    ids=["forecasts", "teams", "measured"],
)
def test_a_damaged_table_is_reported_or_refused(report, rows, count):
    assert {is_reported(report, damaged_file(rows, random.Random(seed))) for seed in range(count)} == {True, False}


def test_a_damaged_workbook_is_reported_or_refused():
    data = saved_workbook(OUTPUTS)
    outcomes = {is_reported(report_measured, damaged_workbook(data, random.Random(seed))) for seed in range(60)}
    assert outcomes == {True, False}
