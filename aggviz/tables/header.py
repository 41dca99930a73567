"""Finding the header: which separator or sheet, which row, and which cell stands for which column."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from statistics import median_low

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.cells import NO_VALUE, tidy
from aggviz.tables.numbers import LIKE_A_NUMBER
from aggviz.tables.schema import Column, MissingColumnsError, Schema
from aggviz.tables.source import RowSource
from aggviz.text import quoted

_SEARCHED_ROWS = 200
PREVIEWED_ROWS = 5
_VALUE = re.compile(f"{LIKE_A_NUMBER.pattern}|{NO_VALUE}")


@dataclass(frozen=True)
class Header:
    """The header's cells and row number, with the rows above it and those that follow it.

    Records name their own fields, so their header stands in no row, and has the number 0.
    """

    source: RowSource
    cells: list[str]
    row: int
    above: list[list[str]]
    body: Iterator[list[str]]
    warnings: tuple[str, ...]
    preview: pd.DataFrame

    @property
    def place(self) -> str:
        return f"row {self.row}" if self.row else ""


def find_header(sources: list[RowSource], names: Collection[str]) -> Header:
    """The row that holds most of the names or, failing that, the row that looks most like a header."""
    wanted = set(map(header_key, names))
    best: tuple[tuple[int, ...], RowSource, int, list[list[str]], Iterator[list[str]]] | None = None
    fault = InputError("The file is empty.")
    named_in: dict[str, int] = {}
    for source in sources:
        rows = source.rows()
        top: list[list[str]] = []
        try:
            top.extend(islice(rows, _SEARCHED_ROWS))
        except InputError as error:
            fault = error
            # The wrong separator may trip over quotation marks. If it was the right one, the fault comes up again.
            if not source.separator:
                raise
            rows = islice(source.rows(), len(top), None)
        widths = Counter(map(len, top))
        keys = [[key for key in map(header_key, row[:1000]) if key] for row in top]
        last_likely = _first_full_row_with_a_value(keys)
        for index, filled in enumerate(keys):
            score = _score(filled, wanted, widths[len(top[index])], index <= last_likely)
            named_in[source.name] = max(named_in.get(source.name, 0), score[0])
            if filled and (best is None or score > best[0]):
                best = score, source, index, top, rows
    if best is None:
        raise fault
    (most_named, *_), source, index, top, rows = best
    warnings = tuple(
        f"Only the sheet {quoted(source.name)} was read. The sheet {quoted(name)} has the same columns."
        for name, named in named_in.items()
        if name != source.name and named > 0 and named == most_named
    )
    cells = [tidy(cell) for cell in top[index]]
    below = top[index + 1 :]
    return Header(source, cells, index + 1, top[:index], chain(below, rows), warnings, _preview(cells, below))


def _preview(cells: list[str], rows: list[list[str]]) -> pd.DataFrame:
    """The first rows that hold something, under the headers that are not blank."""
    named = [position for position, cell in enumerate(cells) if cell]
    padded = [row + [""] * len(cells) for row in islice(filter(any, rows), PREVIEWED_ROWS)]
    texts = np.array([[row[at] for at in named] for row in padded], dtype=object).reshape(len(padded), len(named))
    return pd.DataFrame(texts, columns=[cells[at] for at in named], dtype=object)


def role_keys(schema: Schema, mapping: Mapping[str, str]) -> dict[Column, str]:
    """The header that each column is looked for under, as its key. It is "" for one that is done without."""
    taken = set(map(header_key, mapping.values()))
    return {
        column: header_key(mapping.get(column.name, "" if column.name in taken else column.name))
        for column in schema.columns
    }


def match_columns(header: Header, schema: Schema, mapping: Mapping[str, str]) -> dict[str, int]:
    """The position of each of the schema's columns that is there."""
    keys = [header_key(cell) for cell in header.cells]
    positions: dict[str, int] = {}
    for column, key in role_keys(schema, mapping).items():
        if key and key in keys:
            if keys.count(key) > 1:
                raise InputError(f"Two columns are named {quoted(key)}. Rename or remove one.", header.place)
            if keys.index(key) in positions.values():
                raise InputError(f"The column {quoted(key)} is chosen twice. Choose it for one purpose only.")
            positions[column.name] = keys.index(key)
    absent = [column for column in schema.columns if column.name not in positions]
    # A header that the user named is missed even if its column is optional.
    missing = [mapping.get(c.name) or c.name for c in absent if mapping.get(c.name) or not c.optional]
    if missing:
        sources = {name: header.cells[position] for name, position in positions.items()}
        raise MissingColumnsError(missing, header.preview, sources, header.place)
    return positions


def _first_full_row_with_a_value(rows: list[list[str]]) -> int:
    """The data have begun by here. The row may still be the header, since a header can hold a year."""
    usual = median_low([len(keys) for keys in rows if keys] or [0])
    found = (index for index, keys in enumerate(rows) if len(keys) >= usual and any(map(_VALUE.fullmatch, keys)))
    return next(found, len(rows))


def _score(keys: list[str], wanted: set[str], rows_as_wide: int, is_early: bool) -> tuple[int, ...]:
    """How like a header a row is, by its filled cells. The first entry counts the wanted names: one alone is chance."""
    named = len(wanted.intersection(keys))
    words = len([key for key in keys if not _VALUE.fullmatch(key)])
    if named > 1:
        return named, True, 0, True, words
    return 0, len(keys) > 1, rows_as_wide, is_early, words


def header_key(cell: str) -> str:
    """A header without its letter case and stray spaces, by which it is matched."""
    return " ".join(unicodedata.normalize("NFKC", tidy(cell)).casefold().split())
