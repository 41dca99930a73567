import io
import struct
import zipfile

import pytest

from aggviz import InputError
from aggviz.tables import workbook_limits
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Column, Schema
from tests.tables.samples import ANSWERS, saved_workbook

SCHEMA = Schema((Column("question", "label"), Column("estimate", "number")))
SHEET = "xl/worksheets/sheet1.xml"
ROWS = [["question", "estimate"], ["a", 1]]


def altered(parts):
    """A small workbook with some parts replaced. The last of them is last in the archive."""
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(saved_workbook(ROWS))) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        kept = {name: old.read(name) for name in old.namelist() if name not in parts}
        for name, content in (kept | parts).items():
            new.writestr(name, content)
    return file.getvalue()


def sheet(rows, before=""):
    return f"<worksheet>{before}<sheetData>{rows}</sheetData></worksheet>"


def test_the_table_is_found_under_a_title_on_a_later_sheet():
    rows = [["Results"], [], [None, " Question", "Estimate"], [None, 7, 1.234], [], [None, "NA", "2,5"]]
    table = read_table(saved_workbook([["Read me"]], [], rows), SCHEMA)
    assert table.frame.to_dict("index") == {
        4: {"question": "7", "estimate": 1.234},
        6: {"question": "NA", "estimate": 2.5},
    }


def test_a_second_sheet_of_data_is_not_passed_over_silently():
    assert "has the same columns" in read_table(saved_workbook(ROWS, ROWS), SCHEMA).warnings[0]


def test_a_false_claim_of_size_and_far_formatted_cells_do_no_harm():
    cells = [
        '<c r="A1" t="str"><v>question</v></c><c r="B1" t="str"><v>estimate</v></c>',
        '<c r="A2"><v>1</v></c><c r="B2"><v>5</v></c><c r="XFD2" s="0"/>',
    ]
    rows = "".join(f"<row>{row}</row>" for row in cells) + '<row r="1048576"/>'
    data = altered({SHEET: sheet(rows, '<dimension ref="A1:XFD1048576"/>')})
    assert read_table(data, SCHEMA).frame["estimate"].tolist() == [5]


@pytest.mark.parametrize(
    "far",
    [
        '<row><c r="XFD1048576"><v>1</v></c></row>',
        "<row><c t='n' r='xfd1048576'><v>1</v></c></row>",
        '<x:row><x:c r="XFD1048576"><x:v>1</x:v></x:c></x:row>',
        '<row r="1048576">' + "<c><v>1</v></c>" * 100 + "</row>",
    ],
    ids=["plain", "single quotes", "prefixed", "unnumbered"],
)
def test_a_huge_sheet_is_refused(far):
    with pytest.raises(InputError, match="limit of 12,000,000 cells"):
        read_table(altered({SHEET: sheet('<row><c r="A1"><v>1</v></c></row>' + far)}), SCHEMA)


def test_sheets_share_the_limit_on_cells():
    sparse = sheet('<row><c r="A1"><v>1</v></c></row><row><c r="K1000000"><v>1</v></c></row>')
    with pytest.raises(InputError, match="limit of 12,000,000 cells"):
        read_table(altered({SHEET: sparse, "xl/worksheets/sheet2.xml": sparse}), SCHEMA)


@pytest.mark.parametrize(
    ("part", "start", "piece", "count", "message"),
    [
        ("xl/sharedStrings.xml", "<sst>", "<si/>", 2_000_001, "2,000,000 different texts"),
        (SHEET, "<worksheet><sheetData><row>", '<c r="A1"><v>1</v></c>', 800_000, "A row is over the limit"),
    ],
)
def test_millions_of_small_things_are_counted_before_they_are_listed(part, start, piece, count, message):
    with pytest.raises(InputError, match=message):
        read_table(altered({part: start + piece * count}), SCHEMA)


@pytest.mark.parametrize("honest", [True, False])
def test_a_workbook_that_unpacks_too_far_is_refused(monkeypatch, honest):
    monkeypatch.setattr(workbook_limits, "MAX_BYTES", 100_000)
    data = bytearray(altered({SHEET: sheet(" " * 200_000)}))
    if not honest:
        struct.pack_into("<I", data, data.rindex(b"PK\x01\x02") + 24, 100)
    with pytest.raises(InputError, match="unpacked"):
        read_table(bytes(data), SCHEMA)


@pytest.mark.parametrize(("claimed", "uses"), [(1, 300), (10**12, 1)])
def test_shared_text_counts_each_time_it_is_used(claimed, uses):
    texts = f'<sst uniqueCount="{claimed}"><si><t>{"x" * 2**20}</t></si></sst>'
    data = altered({"xl/sharedStrings.xml": texts, SHEET: sheet('<row><c t="s"><v>0</v></c></row>' * uses)})
    with pytest.raises(InputError, match="unpacked"):
        read_table(data, SCHEMA)


@pytest.mark.parametrize(
    "data",
    [saved_workbook(ROWS)[:900], altered({"xl/workbook.xml": "<"}), b"\xd0\xcf\x11\xe0"],
    ids=["cut short", "broken part", "xls"],
)
def test_a_damaged_or_old_workbook_says_how_to_save_it(data):
    with pytest.raises(InputError, match=r"(?i)save it"):
        read_table(data, SCHEMA)


def test_a_merged_cell_counts_on_each_of_its_rows():
    rows = [["question", "estimate", "truth", "team"], *(["Q", number, 3, None] for number in range(1, 7))]
    rows[1][3], rows[4][3] = "red", "blue"

    def merge(sheet):
        sheet.merge_cells("D2:D4")
        sheet.merge_cells("D5:D7")

    table = read_table(saved_workbook(rows, edit=merge), ANSWERS)
    assert table.frame["team"].tolist() == ["red"] * 3 + ["blue"] * 3
    assert "D2:D4 and D5:D7" in table.warnings[0]


@pytest.mark.parametrize("position", range(4))
def test_a_formula_with_no_saved_value_is_refused(position):
    row = ["Q", 2, 3, "red"]
    row[position] = "=1+1"
    data = saved_workbook([["question", "estimate", "truth", "team"], ["Q", 1, 3, "red"], row])
    with pytest.raises(InputError, match=r"row 3, column .*formula with no saved value"):
        read_table(data, ANSWERS)


def test_a_formula_with_a_saved_value_is_its_value():
    header = '<row><c r="A1" t="str"><v>question</v></c><c r="B1" t="str"><v>estimate</v></c></row>'
    row = '<row><c r="A2"><v>1</v></c><c r="B2"><f>2+3</f><v>5</v></c><c r="C2"><f>1+1</f></c></row>'
    assert read_table(altered({SHEET: sheet(header + row)}), SCHEMA).frame["estimate"].tolist() == [5]


@pytest.mark.parametrize("style", ["yyyy-mm-dd", "[h]:mm:ss", "h:mm"])
@pytest.mark.parametrize("value", [5, 3e6, 5e7, -5e7, 1e9, 1e12, -1e12, 1e25, 1e300])
def test_a_number_formatted_as_a_date_is_itself_or_is_refused(value, style):
    def dress(sheet):
        sheet["B2"].number_format = style

    try:
        found = read_table(saved_workbook([ROWS[0], ["a", value]], edit=dress), SCHEMA).frame["estimate"].tolist()
    except InputError as error:
        found = error.cause
    assert found == [value] or "is a date or a time" in found
