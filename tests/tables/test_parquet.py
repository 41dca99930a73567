"""Parquet reads as the clean CSV file of the same data does, however its columns are typed."""

from datetime import date
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest

from aggviz import InputError
from aggviz.tables import parquet_limits, records
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Column, MissingColumnsError, Schema
from tests.tables.samples import rows_of, saved_parquet

SCHEMA = Schema((Column("question", "label"), Column("estimate", "number", gaps=True)))
COLUMNS = {"question": [7, 7, 8], "estimate": [3.142, None, 1200.0]}
ROWS = [("7", 3.142), ("7", None), ("8", 1200)]


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"question": [7.0, 7.0, 8.0]},
        {"question": pa.array(["7", "7", "8"]).dictionary_encode()},
        {"question": pa.array([b"7", b"7", b"8"], pa.binary(1))},
        {"question": pa.array(["7", "7", "8"], pa.large_string())},
        {"estimate": pa.array(COLUMNS["estimate"], pa.float32())},
        {"estimate": [Decimal("3.142"), None, Decimal("1200.000")]},
        {"estimate": [3.142, float("nan"), 1200.0]},
        {"question": [7, 8], "estimate": [[3.142, None], [1200.0]]},
        {"estimate": pa.array([[3.142], [], [1200]], pa.large_list(pa.float32()))},
        {"estimate": [["3.1420"], None, ["1200"]]},
        {"day": [date(2026, 1, 1)] * 3, "picture": [b"\xff"] * 3, "tokens": [[[1], [2]]] * 3, "none": [None] * 3},
    ],
)
def test_types_change_nothing(change):
    table = read_table(saved_parquet(COLUMNS | change, row_group_size=2), SCHEMA)
    assert rows_of(table) == ROWS
    assert table.warnings == ()


def test_what_pandas_writes_keeps_a_named_index():
    assert rows_of(read_table(pd.DataFrame(COLUMNS).set_index("question").to_parquet(), SCHEMA)) == ROWS


def test_nested_fields_have_dotted_headers():
    columns = {
        "doc": [{"id": "a"}, {"id": "b"}],
        "out": [[{"n": 1}, {"n": 2}], None],
        "tags": pa.array([[("id", "c")], [("id", "d")]], pa.map_(pa.string(), pa.string())),
    }
    data = saved_parquet(columns)
    with pytest.raises(MissingColumnsError) as raised:
        read_table(data, SCHEMA)
    assert {"doc.id", "out.n"} <= set(raised.value.headers)
    table = read_table(data, SCHEMA, {"question": "doc.id", "estimate": "out.n"})
    assert rows_of(table) == [("a", 1), ("a", 2), ("b", None)]
    assert read_table(data, SCHEMA, {"question": "tags.id", "estimate": "out.n"}).frame["question"].iloc[-1] == "d"


def test_a_fault_names_its_row():
    with pytest.raises(InputError, match="row 2, column “estimate”: “five” is not a number"):
        read_table(saved_parquet({"question": ["a", "b"], "estimate": [["1"], ["2", "five"]]}), SCHEMA)


@pytest.mark.parametrize("damage", [lambda data: data[:-20], lambda data: data[:10] + bytes(40) + data[50:]])
def test_a_damaged_file_is_refused(damage):
    with pytest.raises(InputError, match="Parquet file is damaged"):
        read_table(damage(saved_parquet(COLUMNS)), SCHEMA)


REPEATED = {"question": ["x" * 1000] * 50, "estimate": [1] * 50}


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        ({"question": ["a"] * 101, "estimate": [1] * 101}, {}, "rows"),
        ({"question": ["a"], "estimate": [[1] * 101]}, {}, "counting each sample"),
        ({"question": ["x" * 30_000], "estimate": [1]}, {}, "unpacked"),
        (REPEATED, {}, "unpacked"),
        ({"question": ["a"], "estimate": [REPEATED["question"]]}, {}, "unpacked"),
        (REPEATED, {"use_dictionary": False, "column_encoding": {"question": "DELTA_BYTE_ARRAY"}}, "unpacked"),
    ],
)
def test_a_file_that_expands_too_far_is_refused(monkeypatch, columns, options, cause):
    monkeypatch.setattr(records, "MAX_ROWS", 100)
    monkeypatch.setattr(parquet_limits, "MAX_BYTES", 20_000)
    with pytest.raises(InputError, match=cause):
        read_table(saved_parquet(columns, compression="zstd", **options), SCHEMA)
