"""Reading a table as people save it: CSV, TSV, XLSX, JSON Lines, JSON, Parquet, or a harness's log.

    schema = Schema((Column("question", "label"), Column("outcome", "outcome", optional=True, gaps=True)))
    table = read_table(data, schema)
    table.frame["question"].cat.codes     # 0, 1, 2, … in order of first appearance
    "outcome" in table.frame              # whether the optional column is there
    raise InputError("…", row_list(table.frame.index[wrong]))

Pass `table.warnings` on to the user with your own.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import partial

import pandas as pd

from aggviz.errors import InputError
from aggviz.tables import doubts
from aggviz.tables.body import Body, read_body
from aggviz.tables.cells import Cells
from aggviz.tables.conversion import Conversion
from aggviz.tables.faults import Faults
from aggviz.tables.further import further_positions, number_columns
from aggviz.tables.gathering import Gathering
from aggviz.tables.header import Header, find_header, match_columns
from aggviz.tables.json_stream import NotJsonError
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.record_sources import record_source
from aggviz.tables.records import RecordSource, Wanted
from aggviz.tables.row_sources import row_sources
from aggviz.tables.samples import sample_cells
from aggviz.tables.schema import (
    MAX_BYTES,
    MAX_DATA_COLUMNS,
    MAX_ROWS,
    TOO_LARGE,
    Column,
    MissingColumnsError,
    Schema,
    Table,
    TableError,
)
from aggviz.tables.source import RowSource
from aggviz.tables.split_numbers import check_ragged_rows
from aggviz.tables.unused import is_named_like, unused_warnings
from aggviz.text import quoted, some_of

_HEAD = 2**20
_BATCHES_A_REPORT = 10


@dataclass(frozen=True)
class _Found:
    """The cells under the header, by position. `is_ragged`: some rows stop short of others."""

    cells: dict[int, Cells]
    warnings: list[str]
    is_ragged: bool


def read_table(
    data: bytes, schema: Schema, mapping: Mapping[str, str] | None = None, progress: Progress = no_progress
) -> Table:
    """Read a file's bytes, or raise `InputError` with the rows and the causes.

    `mapping` gives the file's own header for any of the schema's columns, or "" to do without one.
    """
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    return in_first_fitting_form(partial(_read_bytes, data, progress), schema, mapping or {})


def in_first_fitting_form(
    read: Callable[[Schema, Mapping[str, str]], Table], schema: Schema, mapping: Mapping[str, str]
) -> Table:
    """If the table has the columns of none of the schema's forms, the error is that of the nearest."""
    misses = []
    for form in schema.forms:
        try:
            return read(form, {column.name: mapping[column.name] for column in form.columns if column.name in mapping})
        except MissingColumnsError as miss:
            misses.append(miss)
    raise max(misses, key=lambda miss: len(miss.sources))


def _read_bytes(data: bytes, progress: Progress, schema: Schema, mapping: Mapping[str, str]) -> Table:
    try:
        if source := record_source(data, Wanted(wanted_headers(schema, mapping), schema.whole_replies)):
            return read_records(source, schema, mapping, progress)
    except NotJsonError as error:
        # A title above a CSV file's header may begin as JSON does.
        if not _has_header(data, schema, mapping):
            raise InputError(error.cause, error.place) from None
    return read_rows(row_sources(data), schema, mapping, progress)


def _has_header(data: bytes, schema: Schema, mapping: Mapping[str, str]) -> bool:
    try:
        match_columns(find_header(row_sources(data[:_HEAD]), wanted_headers(schema, mapping)), schema, mapping)
    except InputError:
        return False
    return True


def wanted_headers(schema: Schema, mapping: Mapping[str, str]) -> list[str]:
    headers = [mapping.get(column.name, column.name) for column in schema.columns]
    return [header for header in headers if header]


def read_rows(
    sources: list[RowSource], schema: Schema, mapping: Mapping[str, str], progress: Progress = no_progress
) -> Table:
    """The table in whichever source has the best header."""
    header = find_header(sources, wanted_headers(schema, mapping))

    def cells_of(known: Mapping[Column, int], faults: Faults) -> _Found:
        body = _body(header, schema, known, faults, progress)
        # Each column's full text is let go as soon as its distinct cells are known.
        cells = {at: Cells(body.text.pop(at), header.cells[at], at) for at in list(body.text)}
        return _Found(cells, body.warnings, body.is_ragged)

    return _table(header, schema, mapping, Faults(), cells_of)


def read_records(
    source: RecordSource, schema: Schema, mapping: Mapping[str, str], progress: Progress = no_progress
) -> Table:
    """Every record is data, so nothing is searched for, and nothing is left out as a comment or a total."""
    gathering = Gathering(schema, mapping, with_unused=not source.is_log)
    for batch in source.batches:
        gathering.add(batch)
        if len(gathering.numbers) % _BATCHES_A_REPORT == _BATCHES_A_REPORT - 1:
            progress(gathering.records / MAX_ROWS, f"Reading {source.noun} {batch.numbers[-1]:,}")
    if not gathering.records:
        raise InputError(" ".join(["The file holds no records.", *source.warnings]))
    no_rows = RowSource(lambda: iter(()))
    header = Header(no_rows, list(gathering.headers), 0, [], iter(()), tuple(source.warnings), gathering.preview)

    def cells_of(known: Mapping[Column, int], faults: Faults) -> _Found:
        further = further_positions(header, schema.ignored, known.values()) if schema.others else []
        cells = sample_cells(gathering, known, source.noun, faults)
        lists = some_of([quoted(header.cells[at]) for at in further if at not in cells])
        return _Found(cells, [f"Not read, for holding lists: {lists}."] if lists else [], is_ragged=False)

    try:
        return _table(header, schema, mapping, Faults(source.noun), cells_of)
    except TableError as error:
        if not source.is_log or isinstance(error, MissingColumnsError):
            raise
        # What was done with a log's answers is often why they are refused.
        raise TableError(
            "\n".join([error.cause, *source.warnings]), error.place, error.preview, error.sources
        ) from None


def _table(
    header: Header,
    schema: Schema,
    mapping: Mapping[str, str],
    faults: Faults,
    cells_of: Callable[[Mapping[Column, int], Faults], _Found],
) -> Table:
    positions = match_columns(header, schema, mapping)
    known = {column: positions[column.name] for column in schema.columns if column.name in positions}
    matched = {name: header.cells[position] for name, position in positions.items()}
    try:
        frame, others, warnings = _values(header, schema, known, mapping, cells_of(known, faults), faults)
    except InputError as error:
        raise TableError(error.cause, error.place, header.preview, matched) from None
    return Table(frame, others, tuple(warnings), tuple(header.preview.columns), matched, header.preview)


def _values(
    header: Header,
    schema: Schema,
    known: Mapping[Column, int],
    mapping: Mapping[str, str],
    body: _Found,
    faults: Faults,
) -> tuple[pd.DataFrame, pd.DataFrame, list[str]]:
    """The schema's columns, the further ones, and the warnings."""
    cells = body.cells
    roles = {column: cells[at] for column, at in known.items() if not column.optional or any(cells[at].text != "")}
    spare = [column for at, column in cells.items() if at not in known.values()]
    others: dict[Column, Cells] = {}
    if schema.others:
        others, spare_warnings = number_columns(spare, schema.others, schema.ignored, header.place)
    else:
        empty_roles = [column for column in schema.columns if column not in roles and mapping.get(column.name) != ""]
        spare_warnings = unused_warnings(spare, roles, empty_roles)
    used = {column.position for column in (roles | others).values()}
    roles, recast_warnings = schema.recast(roles) if schema.recast else (roles, [])
    read = roles | others
    warnings = [*header.warnings, *doubts.rows_above(header, known), *body.warnings, *spare_warnings, *recast_warnings]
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
