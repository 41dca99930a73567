"""Batches of records, gathered into the columns of text that a schema may need."""

from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.tables.cells import tidy
from aggviz.tables.fields import (
    cell_text,
    cell_texts,
    flattened,
    holds_only_objects,
    list_as_json,
    samples_of,
    whole_characters,
)
from aggviz.tables.header import PREVIEWED_ROWS, header_key, role_keys
from aggviz.tables.records import RecordBatch, check_samples, check_values
from aggviz.tables.schema import MAX_ROWS, Schema
from aggviz.tables.unused import FEW_CELLS, is_named_like
from aggviz.text import quoted, shortened

_LONGEST_PREVIEW = 1000
# Objects keyed by data, such as a count for each word, would otherwise give columns without end.
_MOST_PATHS = 500
_MOST_UNUSED = 16


class FieldCells:
    """One field's cells so far. A record has one, or as many as its list has items."""

    def __init__(self, is_needed: bool, as_numbers: bool) -> None:
        self.is_needed = is_needed
        self.records = 0
        self.count = 0
        self._as_numbers = as_numbers
        self._texts: list[pa.Array] = []
        self._lengths: list[NDArray[np.int32]] = []

    def add(self, values: list[Any]) -> None:
        self.records += len(values)
        lengths = np.ones(len(values), dtype=np.int32)
        if list in map(type, values):
            lists = list(map(samples_of, values))
            lengths[:] = list(map(len, lists))
            values = list(chain.from_iterable(lists))
        self.count += len(values)
        if self.count <= MAX_ROWS:
            self._texts.append(cell_texts(values, self._as_numbers))
            self._lengths.append(lengths)

    def fill_to(self, records: int) -> None:
        """Blanks for the records that lack this field."""
        if records > self.records:
            self.add([None] * (records - self.records))

    @property
    def might_fill_a_role(self) -> bool:
        """Rounds and outcomes are short, and there are few different ones."""
        return self.count == self.records and len(self._texts[-1].unique()) <= FEW_CELLS

    def taken(self) -> tuple[pd.Series, NDArray[np.int32]]:
        """All the cells, and how many each record has. They are held here no longer."""
        texts, self._texts = self._texts, []
        return pd.Series(pa.chunked_array(texts), dtype="str"), np.concatenate(self._lengths)


class Gathering:
    """`headers` lists every column met so far, and `fields` holds the cells of those that may matter."""

    def __init__(self, schema: Schema, mapping: Mapping[str, str], with_unused: bool) -> None:
        self.headers: dict[str, None] = {}
        self.fields: dict[str, FieldCells] = {}
        self.numbers: list[NDArray[np.int64]] = []
        self.records = 0
        self._seen = 0
        self._schema = schema
        self._mapping = mapping
        self._with_unused = with_unused
        self._roles = {key: column for column, key in role_keys(schema, mapping).items() if key}
        self._followed: dict[str, str] = {}
        self._read: set[str] = set()
        self._whole_lists: set[str] = set()
        self._first_rows: list[dict[str, str]] = []

    def add(self, batch: RecordBatch) -> None:
        self._seen += len(batch.numbers)
        check_samples(self._seen)
        batch = _without_empty_records(batch)
        if not batch.numbers:
            return
        rows: list[dict[str, str]] = [{} for _ in batch.numbers[: PREVIEWED_ROWS - len(self._first_rows)]]
        for header, values in self._columns(batch):
            for row, value in zip(rows, values, strict=False):
                row[header] = _previewed(value)
            if header in self.fields:
                self._add_cells(header, list(map(list_as_json, values)) if header in self._whole_lists else values)
        self._first_rows += rows
        self.numbers.append(np.array(batch.numbers, dtype=np.int64))
        self.records += len(batch.numbers)
        check_samples(max((self.fields[header].count for header in self._read), default=0))

    @property
    def preview(self) -> pd.DataFrame:
        headers = [header for header in self.headers if header]
        rows = [[row.get(header, "") for header in headers] for row in self._first_rows]
        return pd.DataFrame(rows, columns=headers, dtype=object)

    def _columns(self, batch: RecordBatch) -> Iterator[tuple[str, list[Any]]]:
        seen = set()
        for path, values in flattened(batch.fields, self._is_followed):
            header = self._followed[path]
            if header not in self.headers and not self._admit(header, values):
                continue
            if header not in seen:
                yield header, values
            elif header in self._read:
                raise InputError(f"Two columns are named {quoted(header)}. Rename or remove one.")
            seen.add(header)

    def _is_followed(self, path: str) -> bool:
        if path not in self._followed:
            header = tidy(whole_characters(path))
            start = f"{header_key(header)}."
            if len(self._followed) < _MOST_PATHS or any(f"{key}.".startswith(start) for key in self._roles):
                self._followed[path] = header
        return path in self._followed

    def _admit(self, header: str, values: list[Any]) -> bool:
        role = self._roles.get(header_key(header))
        if role:
            self._read.add(header)
            if role.takes_a_list:
                self._whole_lists.add(header)
            self.fields[header] = FieldCells(is_needed=True, as_numbers=not role.is_text)
        elif holds_only_objects(values):
            return False
        elif self._schema.others:
            self.fields[header] = FieldCells(is_needed=True, as_numbers=self._schema.others != "label")
        elif self._with_unused and len(self.fields) - len(self._read) < _MOST_UNUSED:
            alike = (is_named_like(header, each, self._mapping.get(each.name, "")) for each in self._schema.columns)
            self.fields[header] = FieldCells(is_needed=not header or any(alike), as_numbers=False)
        self.headers[header] = None
        return True

    def _add_cells(self, header: str, values: list[Any]) -> None:
        cells = self.fields[header]
        if not cells.is_needed and list in map(type, values):
            del self.fields[header]
            return
        check_values((self.records + len(values)) * len(self.fields))
        cells.fill_to(self.records)
        cells.add(values)
        if header not in self._read and (cells.count > MAX_ROWS or not (cells.is_needed or cells.might_fill_a_role)):
            del self.fields[header]


def _without_empty_records(batch: RecordBatch) -> RecordBatch:
    """A record that holds nothing is skipped, as an empty row is."""
    if len(batch.fields) > _MOST_PATHS:
        return batch
    empty = set(range(len(batch.numbers)))
    for values in batch.fields.values():
        empty = set() if all(values) else {at for at in empty if not values[at] and not cell_text(values[at])}
        if not empty:
            return batch
    kept = [at for at in range(len(batch.numbers)) if at not in empty]
    fields = {header: [values[at] for at in kept] for header, values in batch.fields.items()}
    return RecordBatch([batch.numbers[at] for at in kept], fields)


def _previewed(value: object) -> str:
    text = ", ".join(map(cell_text, samples_of(value)[:PREVIEWED_ROWS]))
    return whole_characters(shortened(text, _LONGEST_PREVIEW))
