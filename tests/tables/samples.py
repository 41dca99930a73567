"""Small tables, written on one line."""

import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
from openpyxl import Workbook

from aggviz.tables.reader import read_table
from aggviz.team_size.kinds import SCHEMA as ANSWERS

HEADER = "question,estimate,truth / "


def saved_text(text, separator=","):
    """A slash between spaces separates lines. With another separator, `_` stands for a comma inside a cell."""
    lines = text.replace(" / ", "\n")
    if separator != ",":
        lines = lines.replace(",", separator).replace("_", ",")
    return lines.encode()


def read(text, separator=",", schema=ANSWERS, mapping=None):
    return read_table(saved_text(text, separator), schema, mapping)


def saved_workbook(*sheets, edit=lambda sheet: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
        edit(sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def saved_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records).encode()


def saved_parquet(columns, **options):
    file = io.BytesIO()
    pq.write_table(pa.table(columns), file, **options)
    return file.getvalue()


def rows_of(table):
    """Each row as a tuple, with None for a missing number."""
    return [tuple(None if cell != cell else cell for cell in row) for row in table.frame.itertuples(index=False)]
