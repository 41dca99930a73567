import io
import zipfile

import pytest
from openpyxl import Workbook
from streamlit.testing.v1 import AppTest

from aggviz.app.markdown import markdown_text


def table_page():
    import streamlit as st

    from aggviz.app.upload import Example, upload_table
    from aggviz.errors import InputError
    from aggviz.tables.schema import Column, Schema

    def analyse(table, _):
        if refusal := st.session_state.get("refusal"):
            raise InputError(refusal)
        return table.sources

    schema = Schema(
        (Column("question", "label"), Column("estimate", "number"), Column("model", "label", optional=True))
    )
    loaded = upload_table("test", schema, Example("Example", lambda: b"question,estimate,Guess\nq,1,2"), analyse)
    st.session_state["sources"] = loaded and loaded.result


@pytest.fixture
def page():
    return AppTest.from_function(table_page, default_timeout=60).run()


def upload(page, content, name="mine.csv"):
    """Returns the header that each role was read from, or None after a refusal."""
    data = content.replace(" / ", "\n").encode() if isinstance(content, str) else content
    page.file_uploader[0].upload(name, data).run()
    assert not page.exception
    return page.session_state["sources"]


def match(page, role, header):
    next(menu for menu in page.selectbox if menu.label.startswith(role)).set_value(header).run()


def test_matches_carry_over_to_a_mended_file_and_say_so(page):
    upload(page, "question,Guess / q,about 5")
    match(page, "estimate", "Guess")
    assert "about 5" in page.error[0].value
    assert upload(page, b"wrong file", "mine.ods") is None
    assert upload(page, "GUESS,question / 5,q")["estimate"] == "GUESS"
    assert "estimate is “GUESS”" in page.info[0].value
    page.button("test-forget").click().run()
    assert page.session_state["sources"]["estimate"] == "estimate"
    assert not page.info


def test_a_match_gives_way_to_a_proper_header_and_lapses_without_its_own(page):
    upload(page, "question,Guess / q,5")
    match(page, "estimate", "Guess")
    assert upload(page, "question,Guess,estimate / q,5,6")["estimate"] == "estimate"
    assert not page.info
    assert upload(page, "question,Answer / q,5") is None
    assert "no column named “estimate”" in page.error[0].value


def test_a_proper_header_that_the_user_passed_over_is_passed_over_aloud(page):
    table = "question,estimate,revised,model / q,5,6,m"
    upload(page, table)
    match(page, "estimate", "revised")
    match(page, "model", "")
    assert upload(page, table) == {"question": "question", "estimate": "revised"}
    assert markdown_text("estimate is “revised”, model is left out") in page.info[0].value
    match(page, "estimate", "estimate")
    match(page, "model", "model")
    assert upload(page, table) == {role: role for role in ("question", "estimate", "model")}
    assert not page.info


def archive(part):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as packed:
        packed.writestr(part, "content")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("old.xls", b"\xd0\xcf\x11\xe0" + bytes(600)),
        ("OLD.XLS", b"<html><table></table></html>"),
        ("renamed.xlsx", b"\xd0\xcf\x11\xe0" + bytes(600)),
        ("open.ods", archive("content.xml")),
        ("apple.numbers", archive("Index/Document.iwa")),
        ("binary.xlsb", archive("xl/workbook.bin")),
        ("paper.pdf", b"%PDF-1.7"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_gets_advice(page, name, data):
    assert upload(page, data, name) is None
    assert "Save it as plain XLSX or as CSV" in page.error[0].value


@pytest.mark.parametrize("name", ["mine.XLSX", "macros.xlsm", "no ending"])
def test_a_workbook_is_read_under_any_of_its_names(page, name):
    workbook, data = Workbook(), io.BytesIO()
    for row in (("question", "estimate"), ("q", 5)):
        workbook.active.append(row)
    workbook.save(data)
    assert upload(page, data.getvalue(), name) == {"question": "question", "estimate": "estimate"}


def test_an_error_keeps_its_lines_and_no_markup(page):
    page.session_state["refusal"] = "row 2: *a*\n    # b\n\n- [c](d)"
    upload(page, "question,estimate / q,5")
    assert page.error[0].value.split("  \n") == [r"mine\.csv\:", r"row 2\: \*a\*", r"\# b", r"\- \[c\]\(d\)"]


def test_a_file_whose_rows_are_refused_can_be_matched_and_sent_again(page):
    table = "question,estimate,number / q,about 5,5"
    assert upload(page, table) is None
    match(page, "estimate", "number")
    assert page.session_state["sources"]["estimate"] == "number"
    assert upload(page, table)["estimate"] == "number"


def test_the_apps_own_limit_holds_under_a_larger_one_on_the_server():
    def picker_page():
        from aggviz.app.file_picker import file_picker
        from aggviz.disk import FileKind

        file_picker("file", FileKind("A file", (), 20 * 2**20, ""), print, several=False, width=300)

    uploader = AppTest.from_function(picker_page, default_timeout=60).run().file_uploader[0]
    assert uploader.label.endswith("up to 20 MB")
    assert uploader.proto.max_upload_size_mb == 20
