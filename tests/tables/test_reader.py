import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from aggviz import InputError
from aggviz.tables import body, reader
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Column, MissingColumnsError, Schema
from aggviz.tables.writer import write_csv

SCHEMA = Schema(
    (
        Column("question", "label"),
        Column("probability", "probability"),
        Column("outcome", "outcome", optional=True, gaps=True),
    )
)
CLEAN = "question,probability,outcome\nNA,0.35,1\nZürich,0.5,\n007,1,0\n"
SAVED = {
    "clean": CLEAN.encode(),
    "utf-8 with a mark": CLEAN.replace("question", '"question"').encode("utf-8-sig"),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 with no mark": CLEAN.replace("\n", "\r\n").encode("utf-16-le"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ",").encode(),
    "separator line": ("sep=;\n" + CLEAN.replace(",", ";")).encode(),
    "quoted commas": CLEAN.replace("0.35", '"0,35"').replace("0.5", '"0,5"').encode(),
    "percentages": CLEAN.replace("0.35", "35%").replace("0.5", "50 %").replace("007,1", "007,100%").encode(),
    "header case": CLEAN.replace("question,probability", " Question , PROBABILITY\u00a0").encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "empty rows": CLEAN.replace("\n", "\n\n,,\n   \n").encode(),
    "title": ("Forecasts; final, I hope\nquestion set,3\n\n" + CLEAN).encode(),
    "trailing separators": CLEAN.replace("\n", ",\n").replace("outcome,", "outcome").encode(),
    "short row": CLEAN.replace("0.5,", "0.5").encode(),
    "decomposed accent": CLEAN.replace("ü", "u\u0308").encode(),
    "fenced": f"```csv\n{CLEAN}```\n".encode(),
    "reordered": "outcome,note,probability,question\nYes,x,.35,NA\nN/A,,5e-1,Zürich\nFALSE,,1.000,007".encode(),
}


def values(cells, kind="number", separator=";"):
    text = f"name{separator}value\n" + "".join(f'a{separator}"{cell}"\n' for cell in cells)
    schema = Schema((Column("name", "label"), Column("value", kind, gaps=True)))
    return read_table(text.encode(), schema).frame["value"].tolist()


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(data):
    table = read_table(data, SCHEMA)
    assert table.frame["question"].tolist() == ["NA", "Zürich", "007"]
    assert table.frame["probability"].tolist() == [0.35, 0.5, 1]
    np.testing.assert_array_equal(table.frame["outcome"], [1, np.nan, 0])
    assert table.warnings == ()


@pytest.mark.parametrize("label", ["¬(x1∨x2)", "ρ≤1", "質", "#1"])
def test_unusual_labels_survive(label):
    assert read_table(f"question,probability\n{label},1".encode(), SCHEMA).frame["question"].tolist() == [label]


@pytest.mark.parametrize(
    ("label", "encoding"), [("Zürich", "mac_roman"), ("café", "cp850"), ("Москва", "cp1251"), ("北京", "gbk")]
)
def test_another_code_page_changes_no_number(label, encoding):
    table = read_table(f"question,probability\n{label},0.5".encode(encoding), SCHEMA)
    assert table.frame["probability"].tolist() == [0.5]


@pytest.mark.parametrize(
    ("cells", "kind", "separator", "expected"),
    [
        (["1,234", "992.5"], "number", ",", [1234, 992.5]),
        (["1,234", "1,000,000"], "number", ",", [1234, 1e6]),
        (["1.234", "992,5"], "number", ";", [1234, 992.5]),
        (["1,234", "0,5"], "number", ";", [1.234, 0.5]),
        (["1.234"], "number", ",", [1.234]),
        (["1.234.567,5", "1 234,5", "1\u202f000"], "number", ";", [1234567.5, 1234.5, 1000]),
        (["1'234.5", "12,34,567", "$5", "−2", "１２", "1E+25"], "number", ",", [1234.5, 1234567, 5, -2, 12, 1e25]),
        (["1,200", "600.0"], "whole", ",", [1200, 600]),
        (["1.200"], "whole", ";", [1200]),
        (["1,000", "0,125"], "probability", ";", [1, 0.125]),
        (["", "NA", "#DIV/0!", "inf", "1e999"], "number", ",", [np.nan] * 5),
    ],
)
def test_numbers(cells, kind, separator, expected):
    np.testing.assert_array_equal(values(cells, kind, separator), expected)


@pytest.mark.parametrize(("cell", "separator"), [("1,234", ","), ("1,234", ";"), ("1.234", ";")])
def test_a_number_with_two_readings_is_not_guessed(cell, separator):
    with pytest.raises(InputError, match=r"row 3.*decimals or grouped thousands"):
        values(["7", cell], separator=separator)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("\x1f\x8b\x08\x00\x02", "neither text nor a workbook"),
        ("question,probability\n", "no rows"),
        ("Title\n\nquestion,probability\n\na,35", r"row 5, column “probability”: “35” is not between 0 and 1"),
        ("question,probability\na,0,35", "row 2: The row has 3 cells.*0.35"),
        ("question,probability,outcome\na,0.5,\nb,0,1,", "row 3: The row has more cells"),
        ("question,probability,outcome\na,0,35", "row 2.*“35” is not an outcome"),
        ("question,probability\na,about 0.3", "“about 0.3” is not a number"),
        ("question,probability\na,10²", "is not a number"),
        ("question,probability\na,", "row 2.*missing"),
        ("question,probability\na,1\n,1", "row 3, column “question”: The cell is empty"),
        ('question,probability\n"a,1\nb,1', "row 2: A quotation mark"),
        ("question,probability,Probability\na,1,0", "Two columns"),
        ("question,probabilty\na,1", "no column named “probability”. Is it “probabilty”"),
    ],
)
def test_faults_name_the_row_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_table(text.encode(), SCHEMA)


def test_rows_that_are_not_data_are_reported():
    table = read_table(b"question,probability\na,.5\n# checked\nQuestion,probability\nA,.5\nTotal,1", SCHEMA)
    assert table.frame.index.tolist() == [2, 5]
    for warning, words in zip(table.warnings, ("comment: row 3", "header: row 4", "total: row 6", "case"), strict=True):
        assert words in warning


@pytest.mark.parametrize("other", ["GPT 4", "gpt 4.", "gpt4", "ｇｐｔ 4", "gpt\n4", "¬gpt 4", "gpt 4.1"])
def test_a_label_typed_in_two_ways_gets_a_warning(other):
    table = read_table(f'question,probability\ngpt 4,1\n"{other}",1'.encode(), SCHEMA)
    assert table.frame["question"].tolist() == ["gpt 4", other]
    if other in ("¬gpt 4", "gpt 4.1"):
        assert len(table.warnings) == 0
    else:
        assert len(table.warnings) == 1
    assert "".join(table.warnings).isprintable()


def test_columns_with_other_names_can_be_mapped():
    data = b"My forecasts\nFrage;P;Outcomes\na;0,5;yes\nb;0,25;no"
    with pytest.raises(MissingColumnsError) as caught:
        read_table(data, SCHEMA)
    assert caught.value.headers == ("Frage", "P", "Outcomes")
    table = read_table(data, SCHEMA, {"question": "Frage", "probability": "P"})
    assert table.frame["probability"].tolist() == [0.5, 0.25]
    assert "“Outcomes” was ignored" in table.warnings[0]


def test_long_tables_keep_their_row_numbers_and_meet_the_limits(monkeypatch):
    monkeypatch.setattr(body, "_CHUNK", 2)
    data = b"question,probability\n" + b"a,1\n" * 5
    assert read_table(data, SCHEMA).frame.index.tolist() == [2, 3, 4, 5, 6]
    monkeypatch.setattr(body, "MAX_ROWS", 4)
    with pytest.raises(InputError, match="limit of 1,000,000 rows"):
        read_table(data, SCHEMA)
    monkeypatch.setattr(reader, "MAX_BYTES", 10)
    with pytest.raises(InputError, match="limit of 200 MB"):
        read_table(data, SCHEMA)


@given(st.one_of(st.binary(max_size=80), st.text('01.,;%"\n\r\t\0 a-e#', max_size=40).map(str.encode)), st.booleans())
def test_any_bytes_give_a_table_or_our_own_error(data, with_header):
    if with_header:
        data = b"question,probability\n" + data
    try:
        table = read_table(data, SCHEMA)
    except InputError as error:
        assert error.cause
    else:
        assert table.frame["probability"].between(0, 1).all()


def test_written_text_is_never_a_formula_and_reads_back():
    names = ["=1+1", "+1", "-x", "@SUM(A1)", "a;=1+1", "'=b", "plain"]
    data = write_csv(pd.DataFrame({"question": pd.Categorical(names), "probability": 0.5, "=change": -1.0}))
    lines = data.decode("utf-8-sig").splitlines()
    assert lines[:2] == ["question,probability,'=change", "'=1+1,0.5,-1.0"]
    assert not any(cell.startswith(tuple("=+-@")) for line in lines for cell in line.split(";"))
    assert read_table(data, SCHEMA).frame["question"].tolist() == names
