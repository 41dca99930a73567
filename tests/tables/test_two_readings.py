"""Cells such as 1.234, whose mark may set off decimals or thousands."""

import numpy as np
import pandas as pd
import pytest

import aggviz
from aggviz import InputError
from aggviz.measured.measurements import SCHEMA as OUTPUTS
from aggviz.tables.loading import load_table
from aggviz.tables.reader import read_table
from tests.tables.samples import ANSWERS, HEADER, read, saved_text, saved_workbook


def test_one_stray_comma_does_not_make_thousands_of_the_rest(tmp_path):
    path = tmp_path / "answers.csv"
    path.write_bytes(saved_text(HEADER + 'Q1,3.142,3 / Q1,2.718,3 / Q1,"3,1",3'))
    study = aggviz.study_teams(path)
    by_hand = np.abs(np.log10(np.array([3.142, 2.718, 3.1]) / 3)).mean()
    assert by_hand == pytest.approx(0.026, abs=5e-4)
    assert study.to_dict()["models"]["all"]["single_error"] == pytest.approx(by_hand)
    assert "“3,1” in row 4" in study.warnings[0]


@pytest.mark.parametrize(
    ("rows", "separator", "estimates"),
    [
        ('Q,"$1,200",$1000 / Q,$950,$1000', ",", [1200, 950]),
        ('Q,"1,200",1000 / Q,950,1000', ",", [1200, 950]),
        ("Q,£1_200,£1000 / Q,£950,£1000", "\t", [1200, 950]),
        ("Q,3.142,3 / Q,2.718,3", ",", [3.142, 2.718]),
        ("Q,1.200,1 / Q,0.9,1", "\t", [1.2, 0.9]),
        ("Q,3_142,3 / Q,2_718,3 / Q,3_1,3", ";", [3.142, 2.718, 3.1]),
        ("Q,1.200_5,1.000 / Q,900,1.000 / Q,1.950,1.000", ";", [1200.5, 900, 1950]),
    ],
)
def test_agreeing_evidence_settles_a_column_quietly(rows, separator, estimates):
    table = read(HEADER + rows, separator)
    assert (table.frame["estimate"].tolist(), table.warnings) == (estimates, ())


@pytest.mark.parametrize(
    ("rows", "estimates", "named"),
    [
        ('Q,3.142,"3,1" / Q,2.718,"3,1"', [3.142, 2.718], "“3.142” in row 2"),
        ("Q,1.200,1000.5 / Q,900.25,1000.5 / Q,950.1,1000.5", [1.2, 900.25, 950.1], "“1.200” in row 2"),
        ('Q,"1,200","1,000" / Q,"1,950","1,000"', [1200, 1950], "“1,200” in row 2"),
    ],
)
def test_a_choice_that_rests_on_little_names_the_cell(rows, estimates, named):
    table = read(HEADER + rows)
    assert table.frame["estimate"].tolist() == estimates
    assert named in table.warnings[0]


@pytest.mark.parametrize(
    ("rows", "separator"),
    [
        *(("Q,1.200,1000 / Q,900,1000 / Q,950,1000", separator) for separator in ",;\t"),
        ("Q,1_200,1000 / Q,900,1000", "\t"),
        ("Q,€1.200,€1000 / Q,€950,€1000", ","),
        ('Q,"3,142",3 / Q,"2,718",3 / Q,3.1,3', ","),
        ("Q,3.142,3 / Q,2.718,3 / Q,3_1,3", ";"),
        ("Q,3.142,3 / Q,2_7,3 / Q,3_1,3 / Q,2_9,3", ";"),
    ],
)
def test_conflicting_evidence_is_refused(rows, separator):
    with pytest.raises(InputError, match=r"row 2, column “estimate”: .* decimals or grouped thousands"):
        read(HEADER + rows, separator)


@pytest.mark.parametrize(
    "read_rows",
    [
        lambda rows: read_table(saved_workbook(rows), ANSWERS),
        lambda rows: load_table(pd.DataFrame(rows[1:], columns=rows[0]), ANSWERS),
    ],
    ids=["workbook", "DataFrame"],
)
def test_text_has_two_readings_where_a_stored_number_has_one(read_rows):
    def rows(first):
        return [["question", "estimate", "truth"], *(["Q", estimate, 1000] for estimate in (first, 900, 950))]

    with pytest.raises(InputError, match=r"“1\.200” could have decimals"):
        read_rows(rows("1.200"))
    table = read_rows(rows(1.234))
    assert (table.frame["estimate"].tolist(), table.warnings) == ([1.234, 900, 950], ())


def test_a_count_of_1_000_is_never_quietly_one():
    header = "label,role,n,a / "
    table = read(header + "t,aggregate,1.000,0.5 / p,prompt,900,0.1", schema=OUTPUTS)
    assert table.frame["n"].tolist() == [1000, 900]
    assert "“1.000” in row 2 was read as 1000" in table.warnings[0]
    with pytest.raises(InputError, match=r"column “n”: “1\.000” could have"):
        read(header + "t,aggregate,1.000,0.5 / p,prompt,1.000,0.1", schema=OUTPUTS)
    german = read(header + "t,aggregate,1.000,0_5 / p,prompt,1.000,0_1", ";", OUTPUTS)
    assert (german.frame["n"].tolist(), german.warnings) == ([1000, 1000], ())


def test_a_bare_number_beside_percentages_is_pointed_out():
    assert "“40” in row 3 was not read as a percentage" in read(HEADER + "Q,35%,30% / Q,40,30%").warnings[0]


def test_two_currencies_are_pointed_out_within_one_question_only():
    assert read(HEADER + "a,$5,$6 / b,€5,€6").warnings == ()
    assert "$ and in € were read as one unit: rows 3, 4" in read(HEADER + "a,$5,$6 / b,€5,€6 / b,$5,€6").warnings[0]


@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("seed", range(5))
def test_a_log_rounded_by_a_program_reads_as_written(seed, separator):
    random = np.random.default_rng(seed)
    truths = np.repeat(10 ** random.uniform(-1, 6, 12), 6)
    written = pd.DataFrame(
        {"question": np.repeat(range(12), 6), "estimate": truths * 10 ** random.normal(0, 0.7, 72), "truth": truths}
    ).round(3)
    for style in (None, "%.3f"):
        table = read_table(written.to_csv(sep=separator, float_format=style).encode(), ANSWERS)
        assert table.frame["estimate"].tolist() == written["estimate"].tolist()
        assert table.warnings == ()
