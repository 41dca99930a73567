"""Reading a table as people save it: CSV, TSV or XLSX.

    schema = Schema((Column("question", "label"), Column("outcome", "outcome", optional=True, gaps=True)))
    table = read_table(data, schema)
    table.frame["question"].cat.codes     # 0, 1, 2, … in order of first appearance
    "outcome" in table.frame              # whether the optional column is there
    raise InputError("…", f"row {table.frame.index[position]}")

Pass `table.warnings` on to the user with your own.
"""

from collections.abc import Collection, Mapping

import pandas as pd

from aggviz.errors import InputError
from aggviz.tables import doubts
from aggviz.tables.body import Body, read_body
from aggviz.tables.cells import Cells
from aggviz.tables.conversion import Conversion
from aggviz.tables.faults import Faults
from aggviz.tables.further import further_positions, number_columns
from aggviz.tables.header import Header, find_header, match_columns
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.row_sources import row_sources
from aggviz.tables.schema import MAX_DATA_COLUMNS, Column, Schema, Table, TableError
from aggviz.tables.source import RowSource
from aggviz.tables.split_numbers import check_ragged_rows
from aggviz.tables.unused import is_named_like, unused_warnings


def read_table(
    data: bytes, schema: Schema, mapping: Mapping[str, str] | None = None, progress: Progress = no_progress
) -> Table:
    """Read a file's bytes, or raise `InputError` with the rows and the causes.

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
    positions = match_columns(header, schema, mapping)
    known = {column: positions[column.name] for column in schema.columns if column.name in positions}
    matched = {name: header.cells[position] for name, position in positions.items()}
    try:
        frame, others, warnings = _values(header, schema, known, mapping, progress)
    except InputError as error:
        raise TableError(error.cause, error.place, header.preview, matched) from None
    return Table(frame, others, tuple(warnings), tuple(header.preview.columns), matched, header.preview)


def _values(
    header: Header, schema: Schema, known: Mapping[Column, int], mapping: Mapping[str, str], progress: Progress
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """The schema's columns, the further ones, and the warnings."""
    faults = Faults()
    body = _body(header, schema, known, faults, progress)
    # Each column's full text is let go as soon as its distinct cells are known.
    cells = {at: Cells(body.text.pop(at), header.cells[at], at) for at in list(body.text)}
    roles = {column: cells[at] for column, at in known.items() if not column.optional or any(cells[at].text != "")}
    spare = [column for at, column in cells.items() if at not in known.values()]
    others: dict[Column, Cells] = {}
    if schema.others:
        others, spare_warnings = number_columns(spare, schema.others, schema.ignored, header.row)
    else:
        empty_roles = [column for column in schema.columns if column not in roles and mapping.get(column.name) != ""]
        spare_warnings = unused_warnings(spare, roles, empty_roles)
    used = {column.position for column in (roles | others).values()}
    roles = schema.recast(roles)
    read = roles | others
    warnings = [*header.warnings, *doubts.rows_above(header, known), *body.warnings, *spare_warnings]
    unread = {at: column for at, column in cells.items() if at not in used}
    if body.is_ragged and header.source.separator == "," and (split := check_ragged_rows(header, read, faults)):
        warnings += split
        # The spare columns would only tell of the same split again.
        unread = {}
    conversion = Conversion(read, unread, header.source.separator, faults)
    frame, further = conversion.frame(roles), conversion.frame(others)
    faults.raise_any()
    warnings += [*conversion.warnings, *doubts.merged_cells(header, read.values()), *doubts.twin_labels(frame)]
    return frame, further, warnings


def _body(header: Header, schema: Schema, known: Mapping[Column, int], faults: Faults, progress: Progress) -> Body:
    numeric = [position for column, position in known.items() if not column.is_text]
    if schema.others:
        spare = further_positions(header, schema.ignored, known.values())
        numeric += spare
    else:
        spare = _suspect_positions(header, schema, known, numeric)
    return read_body(header, {*known.values(), *spare}, numeric, faults, progress)


def _suspect_positions(
    header: Header, schema: Schema, known: Mapping[Column, int], numeric: Collection[int]
) -> list[int]:
    """The unused columns that must be looked at in full: by their header, or since a number could spill into them."""
    used_headers = {column: header.cells[position] for column, position in known.items()}
    return [
        position
        for position, cell in enumerate(header.cells[:MAX_DATA_COLUMNS])
        if position not in known.values()
        and (
            not cell
            or position - 1 in numeric
            or any(is_named_like(cell, column, used_headers.get(column, "")) for column in schema.columns)
        )
    ]
