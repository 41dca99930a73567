"""Reading a table as people save it: CSV, TSV or XLSX.

    schema = Schema((Column("question", "label"), Column("outcome", "outcome", optional=True, gaps=True)))
    table = read_table(data, schema)
    table.frame["question"].cat.codes     # 0, 1, 2, … in order of first appearance
    "outcome" in table.frame              # whether the optional column is there
    raise InputError("…", f"row {table.frame.index[position]}")

Pass `table.warnings` on to the user with your own.
"""

from collections.abc import Mapping

import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.body import read_body
from aggviz.tables.cells import Cells
from aggviz.tables.header import find_header, match_columns
from aggviz.tables.numbers import marks_in
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.row_sources import RowSource, row_sources
from aggviz.tables.schema import MAX_DATA_COLUMNS, Column, Schema, Table
from aggviz.text import quoted


def read_table(
    data: bytes, schema: Schema, mapping: Mapping[str, str] | None = None, progress: Progress = no_progress
) -> Table:
    """Read a file's bytes, or raise `InputError` with the row and the cause.

    `mapping` gives the file's own header for any of the schema's columns, or "" to do without one.
    """
    return read_rows(row_sources(data), schema, mapping or {}, progress)


def wanted_headers(schema: Schema, mapping: Mapping[str, str]) -> list[str]:
    headers = [mapping.get(column.name, column.name) for column in schema.columns]
    return [header for header in headers if header]


def read_rows(
    sources: list[RowSource], schema: Schema, mapping: Mapping[str, str], progress: Progress = no_progress
) -> Table:
    """The table in whichever source has the best header."""
    header = find_header(sources, wanted_headers(schema, mapping))
    positions, near_misses = match_columns(header, schema, mapping)
    known = {positions[column.name]: column for column in schema.columns if column.name in positions}
    further = {
        position: Column(name, schema.others)
        for position, name in enumerate(header.cells)
        if schema.others and name and position not in known
    }
    if len(further) > MAX_DATA_COLUMNS:
        raise InputError(f"The table is over the limit of {MAX_DATA_COLUMNS} data columns.", f"row {header.row}")
    columns = known | further
    numeric = [position for position, column in columns.items() if not column.is_text]
    text, left_out = read_body(header, list(columns), numeric, progress)
    # Each column's full text is let go as soon as its distinct cells are known.
    cells = {position: Cells(text.pop(position), header.cells[position]) for position in columns}
    rows = next(iter(cells.values())).rows
    marks = marks_in(cells[position].readings for position in numeric)

    def convert(wanted: Mapping[int, Column]) -> pd.DataFrame:
        values = {
            column.name: cells[position].labels(column)
            if column.is_text
            else cells[position].numbers(column, marks, header.source.separator)
            for position, column in wanted.items()
        }
        return pd.DataFrame(values, index=rows, copy=False)

    frame = convert({at: column for at, column in known.items() if not column.optional or any(cells[at].text != "")})
    further = {position: column for position, column in further.items() if cells[position].holds_numbers()}
    _check_distinct([column.name for column in further.values()], header.row)
    return Table(
        frame=frame,
        others=convert(further),
        warnings=(*header.warnings, *near_misses, *left_out, *_twin_warnings(frame)),
        headers=tuple(cell for cell in header.cells if cell),
        sources={name: header.cells[position] for name, position in positions.items()},
    )


def _check_distinct(names: list[str], row: int) -> None:
    for name in names:
        if names.count(name) > 1:
            raise InputError(f"Two columns are named {quoted(name)}. Rename or remove one.", f"row {row}")


def _twin_warnings(frame: pd.DataFrame) -> list[str]:
    """Labels that are probably one label, typed in two ways."""
    warnings = []
    for name in frame.select_dtypes("category"):
        labels = frame[name].cat.categories
        plain = labels.str.normalize("NFKC").str.lower().str.replace(r"\s+|[.,;:]+$", "", regex=True)
        twins = plain[plain.duplicated()]
        if len(twins):
            first, second = map(quoted, labels[plain == twins[0]][:2])
            warnings.append(
                f"In the column “{name}”, {first} and {second} differ only in case, spacing or punctuation, "
                "and count as two."
            )
    return warnings
