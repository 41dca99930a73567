"""Cells, rows and columns that could go missing without a word."""

import pytest

from aggviz import InputError
from aggviz.forecasts.columns import SCHEMA as FORECASTS
from aggviz.tables.schema import MissingColumnsError
from tests.tables.samples import HEADER, read

NOTES = "question,truth,estimate,notes / "


@pytest.mark.parametrize(
    "text",
    [
        NOTES + "Q,1000,1,200 / Q,1000,950",
        NOTES + "Q,0.3,0,25 / Q,0.3,1",
        "question,truth,estimate,model,notes / Q,1000,1,200,gpt / Q,1000,950,gpt",
        "question,truth,estimate,notes,more / Q,1000000,1,200,000 / Q,1000000,950000",
    ],
)
def test_a_number_split_into_a_spare_column_is_refused(text):
    with pytest.raises(InputError, match=r"row 2: .* may be one number, split at its comma"):
        read(text)


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        ("Q,1000,1,200 / Q,1000,950,", "“1,200”"),
        ("Q,1000,1,200", "“1,200”"),
        ("Q,3,3,1 / Q,3,4", "“3,1”"),
        ("Q,3,3,1 / Q,3,2.9,", "“3,1”"),
        ("Q,3,3,14 / Q,3,4,checked", "“3,14”"),
    ],
)
def test_a_number_that_may_be_split_is_pointed_out(rows, named):
    (warning,) = read(NOTES + rows).warnings
    assert named in warning
    assert "row 2" in warning


@pytest.mark.parametrize(
    ("header", "cells", "words"),
    [
        ("estimate.1", (20, 31), "“estimate” was read"),
        ("Estimate (final)", (20, 31), "“estimate” was read"),
        ("Revised guess", (11, 10), "“estimate” was read"),
        ("truth_2", (11, 11), "“truth” was read"),
        ("Iteration", (1, 2), "Name it “round”"),
        ("Runde", (0, 1), "Name it “round”"),
        ("LLM", ("a", "b"), "Name it “model”"),
        ("model_name", ("a", "b"), "Name it “model”"),
        ("group", ("a", "b"), "Name it “team”"),
        ("Treatment", ("debate", "alone"), "Name it “condition”"),
    ],
)
def test_an_unused_column_that_may_matter_is_named(header, cells, words):
    (warning,) = read(f"question,truth,estimate,{header} / Q,10,12.5,{cells[0]} / Q,10,9.5,{cells[1]}").warnings
    assert f"“{header}” was ignored" in warning
    assert words in warning


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("tokens", (200, 310)),
        ("sample", (1, 2)),
        ("notes", ("fine", "")),
        ("question_text", ("How far?", "How far?")),
        ("estimate copy", (12, 9)),
        ("Iteration", (1, 1)),
    ],
)
def test_an_unused_column_that_changes_nothing_makes_no_noise(header, cells):
    assert read(f"question,truth,estimate,{header} / Q,10,12,{cells[0]} / Q,10,9,{cells[1]}").warnings == ()


@pytest.mark.parametrize(("header", "cells"), [("Resolved", "yes no"), ("y", "1 0"), ("Eingetreten", "TRUE FALSE")])
def test_outcomes_under_another_header_are_named(header, cells):
    first, second = cells.split()
    text = f"clique,relation,question,forecaster,probability,{header} / c,partition,a,f,.5,{first} / c,,b,f,.6,{second}"
    assert f"“{header}” was ignored. Name it “outcome”" in read(text, schema=FORECASTS).warnings[0]
    assert read(text, schema=FORECASTS, mapping={"outcome": ""}).warnings == ()
    assert read(text, schema=FORECASTS, mapping={"outcome": header}).frame["outcome"].tolist() == [1, 0]


def test_a_column_with_no_header_is_named_unless_it_numbers_the_rows():
    assert read("," + HEADER + "0,Q,1.5,2 / 1,Q,3.5,2").warnings == ()
    assert "column D was ignored" in read("question,estimate,truth, / Q,1.5,2,7.5 / Q,3.5,2,9.5").warnings[0]


@pytest.mark.parametrize("last", ["2024 actual", "2024", "Q3"])
def test_a_header_with_a_year_is_not_passed_over_for_a_row_of_prices(last):
    text = f'Project,Guess,{last} / A,"$1,172.00","$1,000.00" / A,"$1,272.00","$1,000.00" / B,$900.00,$950.00'
    with pytest.raises(MissingColumnsError) as caught:
        read(text)
    assert caught.value.headers == ("Project", "Guess", last)
    table = read(text, mapping={"question": "Project", "estimate": "Guess", "truth": last})
    assert (table.frame["estimate"].tolist(), table.warnings) == ([1172, 1272, 900], ())


def test_rows_sorted_above_the_header_are_named():
    assert "above the header in row 3: rows 1, 2" in read("a,1,2 / b,1,2 / " + HEADER + "z,1,2").warnings[0]


@pytest.mark.parametrize("word", ["Total", "Average:", "MEAN"])
def test_a_closing_summary_is_no_question(word):
    table = read(HEADER + f"a,1,2 / b,3,4 / {word},2,3")
    assert (len(table.frame), table.warnings) == (2, ("Left out as a total: row 4.",))


def test_several_bad_rows_are_reported_at_once():
    with pytest.raises(InputError) as caught:
        read(HEADER + "Q,x,3 / Q,1,3 / Q,5 kg,3 / ,2,y / Q,1,2,3")
    assert [line.split(": ")[0] for line in str(caught.value).splitlines()[:-1]] == [
        "row 2, column “estimate”",
        "row 4, column “estimate”",
        "row 5, column “question”",
        "row 5, column “truth”",
        "row 6",
    ]


def test_a_flood_of_bad_rows_is_counted():
    with pytest.raises(InputError) as caught:
        read(HEADER + "Q,x,3 / " * 500)
    *shown, count, advice = str(caught.value).splitlines()
    assert (len(shown), count) == (8, "There are 500 faults in all.")
    assert "give a pattern" in advice
