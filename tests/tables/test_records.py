"""JSON Lines and JSON read as the clean CSV file of the same data does."""

import gzip
import io
import json
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aggviz import InputError, example, study_forecasts
from aggviz.tables import json_records, json_stream, records
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Column, MissingColumnsError, Schema, row_list
from tests.tables.samples import rows_of, saved_lines

SCHEMA = Schema(
    (
        Column("question", "label"),
        Column("estimate", "number", gaps=True),
        Column("truth", "number", gaps=True),
        Column("model", "label", optional=True),
    )
)
VOTES = Schema((Column("question", "label"), Column("estimate", "label", gaps=True), Column("truth", "label")))
CSV = "question,estimate,truth,model\né\u2028x,1.25,900,1\né\u2028x,,900,2\nb,1e+25,3,1\n".encode()
FRAME = pd.read_csv(io.BytesIO(CSV))
RECORDS = json.loads(FRAME.to_json(orient="records"))
LINES = saved_lines(RECORDS)


def read(*lines, schema=SCHEMA, **mapping):
    return read_table(saved_lines(lines), schema, mapping)


def line(estimate, truth=1, question="a", **others):
    return {"question": question, "estimate": estimate, "truth": truth, **others}


FORMS = {
    "lines": LINES,
    "BOM and CRLF": b"\xef\xbb\xbf" + LINES.replace(b"\n", b"\r\n"),
    "UTF-16": LINES.decode().encode("utf-16"),
    "blank lines and records": b"\n" + LINES.replace(b"\n", b"\n \n{}\n\n"),
    "no last line break": LINES.rstrip(),
    "NaN": LINES.replace(b"null", b"NaN"),
    "absent key": LINES.replace(b'"estimate": null,', b""),
    "floats for labels": saved_lines(record | {"model": float(record["model"])} for record in RECORDS),
    "one-item lists": saved_lines({key: [value] for key, value in record.items()} for record in RECORDS),
    "unused lists": saved_lines(record | {"tokens": [[1], {"a": []}, 2]} for record in RECORDS),
    "list": json.dumps(RECORDS).encode(),
    "pretty list": json.dumps(RECORDS, indent=2).encode(),
    "pretty objects": "\n".join(json.dumps(record, indent=2) for record in RECORDS).encode(),
    "wrapped list": json.dumps({"run": 1, "rows": RECORDS}).encode(),
    "lists by column": json.dumps(FRAME.to_dict("list")).encode(),
    **{orient: FRAME.to_json(orient=orient).encode() for orient in ("columns", "index", "split", "table")},
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_as_the_csv_file(form):
    found, expected = read_table(FORMS[form], SCHEMA), read_table(CSV, SCHEMA)
    pd.testing.assert_frame_equal(found.frame.reset_index(drop=True), expected.frame.reset_index(drop=True))
    assert found.warnings == ()


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("as_list", [False, True])
def test_the_ends_of_blocks_and_batches_change_nothing(monkeypatch, indent, as_list):
    monkeypatch.setattr(json_stream, "_BLOCK", 230)
    monkeypatch.setattr(json_records, "_STRETCH", 500)
    lines = [line([at, at + 0.5], question="}," * at + "q", notes=[{"a": 1}, {"b": None}]) for at in range(60)]
    texts = [json.dumps(each, indent=indent) for each in lines]
    table = read_table((f"[{','.join(texts)}]" if as_list else "\n".join(texts)).encode(), SCHEMA)
    assert table.frame["estimate"].tolist() == [half / 2 for half in range(120)]
    step = 1 if as_list else texts[0].count("\n") + 1
    assert table.frame.index.unique().tolist() == list(range(1, 60 * step + 1, step))


def test_a_key_that_comes_late_counts(monkeypatch):
    monkeypatch.setattr(json_stream, "_BLOCK", 70)
    monkeypatch.setattr(json_records, "_STRETCH", 70)
    table = read(*[{"question": "a", "estimate": 1}] * 9, line(2, truth=7))
    assert rows_of(table) == [("a", 1, None)] * 9 + [("a", 2, 7)]


def test_a_list_is_samples_under_any_header():
    lines = [{"doc": {"q": "a", "t": [5]}, "out": [{"n": 1}, {"n": None}, {"n": "3"}]}, {"doc": {"q": "b"}, "out": []}]
    table = read(*lines, question="doc.q", estimate="out.n", truth="doc.t")
    assert rows_of(table) == [("a", 1, 5), ("a", None, 5), ("a", 3, 5), ("b", None, None)]
    assert row_list(table.frame.index) == "lines 1, 2"
    assert table.preview.loc[0, ["doc.q", "out.n"]].tolist() == ["a", "1, , 3"]


def test_a_list_beside_the_samples_gives_each_its_own_value():
    table = read(line([1, 2], model=["x", "y"]), line([3, 4], [8, 9], ["b", "c"], model=["z"]))
    assert rows_of(table) == [("a", 1, 1, "x"), ("a", 2, 1, "y"), ("b", 3, 8, "z"), ("c", 4, 9, "z")]


def test_a_stored_number_is_never_taken_for_thousands():
    table = read(line([1.234, 1200, 950], truth=1100), line([1.234, 2], question=1.234))
    assert rows_of(table)[::3] == [("a", 1.234, 1100), ("1.234", 1.234, 1)]
    assert table.warnings == ()


def test_no_record_is_left_out_as_a_comment_a_header_or_a_total():
    lines = [line(None, "#", "# a"), line("estimate", "truth", "question"), line("-", "-", "-"), line(5, 5, "Total")]
    table = read(*lines, schema=VOTES)
    assert table.frame["question"].tolist() == ["# a", "question", "-", "Total"]
    assert table.warnings == ()


def test_odd_values_keep_their_meaning():
    data = b'{"question": "\\ud83d", "estimate": [true, 1, 123456789012345678901234567890], "truth": false}'
    table = read_table(data * 2, VOTES)
    assert rows_of(table)[:3] == [("\\ud83d", each, "false") for each in ("true", "1", "1234567890" * 3)]


def test_a_column_that_was_perhaps_meant_is_pointed_out():
    assert "“models” was ignored" in read(line([1, 2], models=["x", "y"]), line(1)).warnings[0]


def test_objects_keyed_by_data_are_harmless():
    lines = [{"counts": {f"word {at}": 1}, "question": "a", "estimate": at} for at in range(600)]
    table = read(*lines, line(1, doc={"truth": 2}), truth="doc.truth")
    assert rows_of(table)[-2:] == [("a", 599, None), ("a", 1, 2)]


def test_further_columns_and_a_recast_apply():
    def doubled(columns):
        return {column: cells.rewritten([text * 2 for text in cells.text]) for column, cells in columns.items()}, []

    schema = Schema((Column("label", "label"),), others="probability", recast=doubled)
    table = read(
        {"label": "a", "share": {"x": 0.125}}, {"label": "b", "share": {"x": "50%", "y": [0, 1]}}, schema=schema
    )
    assert table.frame["label"].tolist() == ["aa", "bb"]
    assert table.others.to_dict("list") == {"share.x": [0.125, 0.5]}
    assert table.warnings == ("Not read, for holding lists: “share.y”.",)


@pytest.mark.parametrize(
    "end", [b'{"question": "cu', b'{"question": "c", "estimate": [1.', b'{"a": tr', b'{"a": "\xc3']
)
def test_a_last_line_that_is_cut_off_is_left_out_with_a_warning(end):
    table = read_table(LINES + end, SCHEMA)
    assert len(table.frame) == 3
    assert table.warnings == ("Left out, since the file stops in the middle of it: line 4.",)


@pytest.mark.parametrize("title", ["[Draft] results", "{name}", "[1, 2]", "[a,b]", '{"run": 1}', '{"run', "[]"])
def test_a_csv_file_may_begin_with_a_bracket(title):
    assert rows_of(read_table(f"{title}\n".encode() + CSV, SCHEMA)) == rows_of(read_table(CSV, SCHEMA))


@pytest.mark.parametrize("header", ["[id],q,e", "{id},q,e", "[a,b],q"])
def test_such_a_file_still_offers_its_headers(header):
    with pytest.raises(MissingColumnsError) as raised:
        read_table(f"{header}\n1,2,3\n".encode(), SCHEMA)
    assert "q" in raised.value.headers


REFUSED = {
    "line 5, column “estimate”: “five” is not a number": LINES + b"\n" + saved_lines([line([1, "five"], model=1)]),
    "item 2, column “question”: The cell is empty": json.dumps([line(1), line(1, question=None)]).encode(),
    "line 1, column “truth”: The list has 2 items, but a question has one": saved_lines([line([1, 2], [3, 4])]),
    "line 1, column “model”: The list has 2 items, for 3 samples": saved_lines([line([1, 2, 3], model=["x", "y"])]),
    "line 1, column “estimate”: The list holds further lists": saved_lines([line([[1, 2], [3, 4]])]),
    "line 2, column “estimate”: The field holds an object": saved_lines([line(1), line({"value": 1})]),
    "line 2: This is not valid JSON": LINES.replace(b"null", b"None"),
    "line 1: This is not valid JSON: expecting property name": b"{'question': 1}",
    "line 4: This is not an object": LINES + b"[1]\n",
    "item 1: This is not an object": FRAME.to_json(orient="values").encode(),
    "cut off": json.dumps(RECORDS).encode()[:-9],
    "More follows": json.dumps(RECORDS).encode() * 2,
    "no records": b"[]",
    "nested too deeply": b'{"a":' * 100_000,
    "thousands of digits": LINES + b'{"a": ' + b"9" * 5000 + b"}\n",
    "line 2.*Save it as UTF-8": b'{"question": "a"}\n{"question": "\xe9"}\n',
    "Two columns": saved_lines([line(1, Estimate=2)]),
    "scene file": json.dumps(example().to_dict()).encode(),
    "compressed": gzip.compress(LINES, mtime=0),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_place_and_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read_table(REFUSED[cause], SCHEMA)


def test_the_limits_count_samples_and_characters(monkeypatch):
    monkeypatch.setattr(records, "MAX_ROWS", 4)
    assert len(read(line([1, 2]), line([3, 4], tokens=[0] * 9)).frame) == 4
    with pytest.raises(InputError, match="counting each sample"):
        read(line([1, 2]), line([3, 4, 5]))
    monkeypatch.setattr(json_stream, "_BLOCK", 100)
    monkeypatch.setattr(json_stream, "LONGEST_VALUE", 500)
    with pytest.raises(InputError, match="line 2: One JSON value is over the limit"):
        read(line(1), line(1, notes="x" * 1000))


def test_forecasts_from_lists_equal_those_from_rows(tmp_path):
    samples = {("a", "x"): [0.2, 0.4], ("b", "x"): [0.9, None, 0.5], ("a", "y"): [0.5], ("b", "y"): [0.7, 0.7]}
    lines = [
        {"clique": "c", "relation": "partition", "question": question, "forecaster": who, "probability": each}
        for (question, who), each in samples.items()
    ]
    (tmp_path / "lists").write_bytes(saved_lines(lines))
    found, expected = study_forecasts(tmp_path / "lists"), study_forecasts(pd.DataFrame(lines).explode("probability"))
    assert found.to_dict() | {"warnings": []} == expected.to_dict() | {"warnings": []}
    assert "missing on line 2." in found.warnings[0]


def test_a_real_log_of_votes(real_data):
    data = (real_data / "votes-llm.jsonl").read_bytes()
    table = read_table(data, VOTES, {"estimate": "generated_answer", "truth": "answer"})
    logged = [json.loads(text) for text in data.splitlines()]
    assert table.frame["estimate"].tolist() == [text.strip() for each in logged for text in each["generated_answer"]]


KEYS = st.sampled_from(["question", "estimate", "truth", "model", "", "0", "data", "columns"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "a", "1.234", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)


@settings(max_examples=30, deadline=None)
@given(st.lists(st.dictionaries(KEYS, VALUES, max_size=4), min_size=1, max_size=3), st.sampled_from([None, "number"]))
def test_any_records_give_a_table_or_our_own_error(lines, others):
    data = "\n".join(json.dumps(line(1) | each) for each in lines).encode()
    with suppress(InputError):
        assert len(read_table(data, replace(SCHEMA, others=others)).frame) >= 1
