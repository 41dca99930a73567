"""A DataFrame, however its columns are typed, reads as its file does."""

import io

import numpy as np
import pandas as pd
import pytest

from aggviz import InputError
from aggviz.tables.loading import load_table
from aggviz.tables.reader import read_table
from aggviz.tables.schema import MAX_ROWS, Column, Schema
from tests.tables.samples import rows_of

SCHEMA = Schema(
    (
        Column("question", "label"),
        Column("estimate", "number", gaps=True),
        Column("round", "whole"),
        Column("outcome", "outcome", optional=True, gaps=True),
    ),
    others="probability",
)
FILE = b"question,estimate,round,outcome,share\n7,3.142,1,True,0.1\n8,,2,False,0.25\n9,1e+25,1,True,1\n"


def assert_reads_as(frame, content):
    found, expected = load_table(frame, SCHEMA), read_table(content, SCHEMA)
    pd.testing.assert_frame_equal(found.frame, expected.frame, check_exact=True)
    pd.testing.assert_frame_equal(found.others, expected.others, check_exact=True)
    assert found.warnings == expected.warnings


@pytest.mark.parametrize(
    "change",
    [
        lambda frame: frame,
        lambda frame: frame.convert_dtypes(),
        lambda frame: frame.convert_dtypes(dtype_backend="pyarrow"),
        lambda frame: frame.astype(object),
        lambda frame: frame.astype("str"),
        lambda frame: frame.astype("category"),
        lambda frame: frame.astype({"estimate": np.float32, "share": np.float32, "round": float}),
        lambda frame: frame.set_index("question"),
        lambda frame: frame.set_index(["round", "question"]),
        lambda frame: frame.set_index("question", drop=False),
        lambda frame: frame.set_axis(pd.Index([0.5, 0.5, 0.1], name="id")),
        lambda frame: frame.rename(columns={"question": " Question "}),
    ],
)
def test_types_and_indexes_change_nothing(change):
    assert_reads_as(change(pd.read_csv(io.BytesIO(FILE))), FILE)


@pytest.mark.parametrize(
    "content",
    [
        FILE + b",,,,\n",
        FILE + b"Total,,,,\n",
        b",question,estimate,round\n0,a,1,1\n1,b,2,1\n",
        b"question,estimate,round\n1.0,1,1\n1.5,2,1\n",
        b'question,estimate,round,share\na,"$1,200.50",1,35%\nb,$950,1,5%\n',
        b"My table,,\nquestion,estimate,round\na,1.25,1\n",
    ],
)
def test_what_pandas_makes_of_an_untidy_file_reads_as_that_file(content):
    assert_reads_as(pd.read_csv(io.BytesIO(content)), content)


def test_a_float_is_never_taken_for_grouped_thousands():
    frame = pd.DataFrame({"question": ["a"], "estimate": [3.142], "round": [1], "share": ["0,5"]})
    assert load_table(frame, SCHEMA).frame["estimate"].tolist() == [3.142]


@pytest.mark.parametrize("samples", [list, tuple, np.array, lambda each: np.array(each, dtype=np.float32)])
def test_lists_are_samples_and_objects_have_dotted_headers(samples):
    cells = {"doc": [{"id": 7}, {"id": 8}], "estimate": [samples([3.142, np.nan]), samples([])], "round": 1}
    table = load_table(pd.DataFrame(cells), SCHEMA, {"question": "doc.id"})
    assert rows_of(table) == [("7", 3.142, 1), ("7", None, 1), ("8", None, 1)]
    assert table.frame.index.tolist() == [2, 2, 3]


def test_a_fault_names_the_row_that_it_has_in_the_file():
    frame = pd.DataFrame({"question": ["a", "b"], "estimate": [1, "about 5"], "round": 1}, index=[70, 80])
    with pytest.raises(InputError, match="row 3, column “estimate”: “about 5” is not a number"):
        load_table(frame, SCHEMA)


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (pd.DataFrame(index=range(MAX_ROWS + 1)), "over the limit"),
        (pd.DataFrame(columns=["question", "estimate", "round"]), "no rows"),
        (pd.DataFrame([["a", 1, 1, 2]], columns=["question", "estimate", "round", "round"]), "Two columns"),
        (pd.DataFrame([["a", 1, [1, 2]]], columns=["question", "estimate", "round"]), "row 2.*2 items"),
        (pd.DataFrame([["\ud800", 1, 1]], columns=["question", "estimate", "round"], dtype=object), "not Unicode"),
    ],
)
def test_a_bad_frame_gets_its_cause(frame, cause):
    with pytest.raises(InputError, match=cause):
        load_table(frame, SCHEMA)
