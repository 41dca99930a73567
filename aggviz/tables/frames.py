"""A DataFrame as rows of text or as records, so that it meets the same reader as a file, and gets the same result."""

import math
import re
from collections.abc import Collection, Iterator
from functools import partial

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.fields import A_LIST, DEEPEST
from aggviz.tables.header import header_key
from aggviz.tables.records import RecordBatch, RecordSource
from aggviz.tables.schema import MAX_ROWS, TOO_LONG
from aggviz.tables.source import RowSource, StoredNumber

_CHUNK = 20_000
_FIRST_ROW = 2
_LISTS = (list, tuple, np.ndarray)
# What pandas calls a column whose header is blank in the file.
_UNNAMED = re.compile(r"Unnamed: \d+")


def frame_source(frame: pd.DataFrame, wanted: Collection[str]) -> RowSource | RecordSource:
    """The frame as a file would hold it. Its index is left out, but for a level with one of the `wanted` headers.

    With lists or objects in its cells, that file is one of records.
    """
    if len(frame) > MAX_ROWS:
        raise InputError(TOO_LONG)
    lacking = set(map(header_key, wanted)).difference(header_key(str(name)) for name in frame.columns)
    levels = [
        level for level, name in enumerate(frame.index.names) if name is not None and header_key(str(name)) in lacking
    ]
    if levels:
        frame = frame.reset_index(level=levels, allow_duplicates=True)
    if any(_is_nested(column) for _, column in frame.items()):
        return RecordSource(_batches(frame), "row")
    return RowSource(partial(_rows, frame))


def _is_nested(column: pd.Series) -> bool:
    if isinstance(column.dtype, pd.ArrowDtype):
        return bool(column.dtype.pyarrow_dtype.num_fields)
    return column.dtype == object and any(issubclass(kind, (dict, *_LISTS)) for kind in set(map(type, column)))


def _batches(frame: pd.DataFrame) -> Iterator[RecordBatch]:
    headers = list(map(str, frame.columns))
    if len(set(headers)) < len(headers):
        raise InputError("Two columns have the same name. Rename or remove one.")
    for start in range(0, len(frame), _CHUNK):
        rows = frame.iloc[start : start + _CHUNK]
        fields = {str(name): _values(column) for name, column in rows.items() if not _UNNAMED.fullmatch(str(name))}
        yield RecordBatch(range(start + _FIRST_ROW, start + _FIRST_ROW + len(rows)), fields)


def _values(column: pd.Series) -> list[object]:
    if pd.api.types.is_float_dtype(column):
        # By way of text, a float32 keeps its short form.
        return [float(text) if text else None for text in _text(column)]
    return list(map(_plain, column.tolist()))


def _plain(value: object, depth: int = 0) -> object:
    """A cell in the types that JSON has."""
    if isinstance(value, np.ndarray) and not value.ndim:
        return value[()]
    if isinstance(value, dict):
        return {str(key): _plain(item, depth + 1) for key, item in value.items()} if depth < DEEPEST else {}
    if isinstance(value, _LISTS):
        return [_plain(item, depth + 1) for item in value] if depth < DEEPEST else A_LIST
    if value is pd.NA or value is pd.NaT or (isinstance(value, float) and math.isnan(value)):
        return None
    return str(value) if isinstance(value, str) else value


def _rows(frame: pd.DataFrame) -> Iterator[list[str]]:
    yield ["" if _UNNAMED.fullmatch(name) else name for name in map(str, frame.columns)]
    columns = [_restored(column) for _, column in frame.items()]
    for start in range(0, len(frame), _CHUNK):
        cells = [_text(column.iloc[start : start + _CHUNK]) for column in columns]
        yield from map(list, zip(*cells, strict=True))


def _restored(column: pd.Series) -> pd.Series:
    """Pandas turns whole numbers into floats if one is missing. As labels, they would then read 1.0 and 2.0."""
    if pd.api.types.is_float_dtype(column) and column.hasnans:
        filled = column.dropna()
        if (filled.abs() < 2**53).all() and (filled == filled.round()).all():
            return column.astype("Int64")
    return column


def _text(column: pd.Series) -> list[str]:
    try:
        texts: list[str] = column.astype("str").fillna("").tolist()
    except UnicodeError:
        raise InputError(
            "A cell is not Unicode text. Decode it, or remove the column.", f"column {column.name}"
        ) from None
    return [
        StoredNumber(text) if "." in text and not isinstance(value, str) else text
        for text, value in zip(texts, column.tolist(), strict=True)
    ]
