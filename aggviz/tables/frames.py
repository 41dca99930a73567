"""A DataFrame as rows of text, so that it meets the same reader as a file, and gets the same result."""

import re
from collections.abc import Collection, Iterator
from functools import partial

import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.header import header_key
from aggviz.tables.schema import MAX_ROWS, TOO_LONG
from aggviz.tables.source import RowSource, StoredNumber

_CHUNK = 20_000
# What pandas calls a column whose header is blank in the file.
_UNNAMED = re.compile(r"Unnamed: \d+")


def frame_source(frame: pd.DataFrame, wanted: Collection[str]) -> RowSource:
    """The frame as a file would hold it. Its index is left out, but for a level with one of the `wanted` headers."""
    if len(frame) > MAX_ROWS:
        raise InputError(TOO_LONG)
    lacking = set(map(header_key, wanted)).difference(header_key(str(name)) for name in frame.columns)
    levels = [
        level for level, name in enumerate(frame.index.names) if name is not None and header_key(str(name)) in lacking
    ]
    if levels:
        frame = frame.reset_index(level=levels, allow_duplicates=True)
    return RowSource(partial(_rows, frame))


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
