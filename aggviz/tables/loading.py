"""A table as a caller gives it: a path or a DataFrame, and the headers that stand for its columns."""

from collections.abc import Mapping
from functools import partial
from os import PathLike
from pathlib import Path

import pandas as pd

from aggviz.disk import FilePath, read_bytes
from aggviz.errors import InputError
from aggviz.tables.forms import read_fitting_form
from aggviz.tables.frames import frame_source
from aggviz.tables.reader import read_rows, read_table, wanted_headers
from aggviz.tables.schema import MAX_BYTES, Schema, Table
from aggviz.text import counted, quoted

TableSource = FilePath | pd.DataFrame
# For a role, such as "estimate", the table's own header. An empty header, or None, does without that column.
Columns = Mapping[str, str | int | None]


def load_table(table: TableSource, schema: Schema, columns: Columns | None = None) -> Table:
    mapping = _checked_roles({} if columns is None else columns, schema)
    if isinstance(table, pd.DataFrame):
        return read_fitting_form(partial(_read_frame, table), schema, mapping)
    if not isinstance(table, str | PathLike):
        raise InputError(f"A table is a pandas DataFrame or the path of a file, and this is a {type(table).__name__}.")
    return read_fitting_form(partial(read_table, read_bytes(table, MAX_BYTES)), schema, mapping)


def _read_frame(table: pd.DataFrame, schema: Schema, mapping: Mapping[str, str]) -> Table:
    return read_rows([frame_source(table, wanted_headers(schema, mapping))], schema, mapping)


def source_name(table: TableSource) -> str:
    """What a report calls the table. A report is sent on, so it leaves out the file's folder."""
    if isinstance(table, pd.DataFrame):
        return f"A DataFrame of {counted(len(table), 'row')}"
    return Path(table).name


def _checked_roles(columns: Columns, schema: Schema) -> dict[str, str]:
    roles = list(dict.fromkeys(column.name for form in schema.forms for column in form.columns))
    if not isinstance(columns, Mapping):
        raise InputError(f'Map each role to its header, as in {{"{roles[0]}": "My header"}}.', "columns")
    mapping = {}
    for written, header in columns.items():
        role = str(written).strip().lower()
        if role not in roles:
            cause = f"{quoted(str(written))} is not a role. The role comes first, and is one of: {', '.join(roles)}."
            raise InputError(cause, "columns")
        if role in mapping:
            raise InputError(f"The role {quoted(role)} is given twice. Give it once.", "columns")
        mapping[role] = "" if header is None else str(header).strip()
    return mapping
