"""Which further columns count as dimensions, and what one of them can decide."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from aggviz import InputError, study_measured
from aggviz.cli import main
from aggviz.measured.measurements import SCHEMA, measure
from aggviz.tables.loading import load_table
from tests.tables.samples import read

NEW = "The aggregate reached something"
OVERLAPPING = pd.DataFrame(
    {"label": ["team", "p", "q"], "role": ["aggregate", "prompt", "prompt"], "n": 200, "a": [0.5, 0.52, 0.48], "b": 0.3}
)


@pytest.mark.parametrize("index", [[0, 1, 2], [1, 0, 7]])
@pytest.mark.parametrize("header", [None, "index", "Unnamed: 0"])
def test_an_index_is_passed_over(tmp_path, index, header):
    path = tmp_path / "outputs.csv"
    OVERLAPPING.set_axis(index).to_csv(path, index_label=header)
    for table in (path, pd.read_csv(path)):
        study = study_measured(table)
        assert study.verdict == study_measured(OVERLAPPING).verdict
        assert "only numbers the rows" in study.warnings[0]


def test_a_setting_that_flips_the_verdict_is_named_and_can_be_left_out(tmp_path):
    table = OVERLAPPING.assign(Temperature=[0.0, 0.7, 0.7])
    study = study_measured(table)
    assert study.verdict.startswith(NEW)
    assert "The column “Temperature” alone decides this" in study.verdict
    assert "If it is a setting, leave it out" in study.warnings[0]
    without = study_measured(table, ignore=["temperature"])
    assert without.verdict == study_measured(OVERLAPPING).verdict
    assert list(without.warnings) == ["Left out, as you asked: “temperature”."]
    table.to_csv(tmp_path / "outputs.csv", index=False)
    printed = CliRunner().invoke(main, ["measured", "--json", "--ignore", "temperature", str(tmp_path / "outputs.csv")])
    assert json.loads(printed.stdout) == without.to_dict()


def test_a_column_that_cannot_be_read_can_be_left_out():
    table = OVERLAPPING.assign(tokens=[1200, 900, 950])
    with pytest.raises(InputError, match="leave it out"):
        study_measured(table)
    assert study_measured(table, ignore=["tokens"]).verdict == study_measured(OVERLAPPING).verdict


@pytest.mark.parametrize(("ignore", "message"), [(["c"], "“c” to leave out"), (["n"], "“n”"), ("a", "a list")])
def test_only_a_further_column_can_be_left_out(ignore, message):
    with pytest.raises(InputError, match=message):
        study_measured(OVERLAPPING, ignore=ignore)


def test_a_column_decides_exactly_when_leaving_it_out_changes_the_verdict():
    random = np.random.default_rng(0)
    seen = set()
    for _ in range(25):
        table = pd.DataFrame(random.choice([0.2, 0.5, 0.8], (3, 3)), columns=["a", "b", "c"])
        table = table.assign(label=["t", "p", "x"], role=["aggregate", "prompt", "agent"], n=400)
        was_new = study_measured(table).verdict.startswith(NEW)
        flips = [name for name in "abc" if study_measured(table, ignore=[name]).verdict.startswith(NEW) != was_new]
        assert ["abc"[axis] for axis in measure(load_table(table, SCHEMA)).deciding_axes] == flips
        seen.add(len(flips))
    assert {0, 1} <= seen


def test_shares_under_a_blank_header_are_read():
    text = "label,role,n,a, / t,aggregate,99,.5,.9 / p,prompt,99,.5,.1"
    from_frame = load_table(pd.read_csv(io.StringIO(text.replace(" / ", "\n"))), SCHEMA)
    for table in (read(text, schema=SCHEMA), from_frame):
        assert table.others.to_dict("list") == {"a": [0.5, 0.5], "column E": [0.9, 0.1]}
        assert "column E has no header" in table.warnings[0]


@pytest.mark.parametrize(("cell", "cause"), [("<1%", "is a bound"), ("~5%", "not a number"), ("3/30", "not a number")])
def test_a_column_of_shares_is_not_dropped_for_cells_that_cannot_be_read(cell, cause):
    with pytest.raises(InputError, match=f"row 3, column “b”: .*{cause}"):
        read(f"label,role,n,a,b / t,aggregate,9,.5,40% / p,prompt,9,.5,{cell} / q,prompt,9,.5,{cell}", schema=SCHEMA)


def test_several_bad_rows_are_reported_at_once():
    with pytest.raises(InputError, match=r"row 3: “judge” is not a role.*\nrow 4: n is 0"):
        measure(read("label,role,n,a / t,aggregate,9,.5 / p,judge,9,.5 / q,prompt,0,.5", schema=SCHEMA))
