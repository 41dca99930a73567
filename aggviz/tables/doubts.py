"""Warnings about cells that were read, or left out, in a way that the user may not expect."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations, takewhile

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.tables.cells import Cells
from aggviz.tables.header import Header
from aggviz.tables.numbers import LIKE_A_NUMBER
from aggviz.tables.schema import Column, row_list
from aggviz.tables.source import column_letters
from aggviz.text import quoted, some_of

_MANY_LABELS = 50_000
_LONGEST_TWIN = 60


def rows_above(header: Header, positions: Mapping[Column, int]) -> list[str]:
    """Rows that look like data and run down to the header, as when a sheet is sorted with its header."""

    def is_data(row: list[str]) -> bool:
        cells = {column: row[at].strip() if at < len(row) else "" for column, at in positions.items()}
        required = [(column, cell) for column, cell in cells.items() if not column.optional]
        return all(cell if column.is_text else LIKE_A_NUMBER.fullmatch(cell) for column, cell in required)

    count = len(list(takewhile(is_data, reversed(header.above))))
    found = range(header.row - count, header.row)
    return [f"Left out, for standing above the header in row {header.row}: {row_list(found)}."] if found else []


def merged_cells(header: Header, columns: Collection[Cells]) -> list[str]:
    read = {cells.position: cells for cells in columns}
    places: dict[int, list[str]] = {}
    for merge in header.source.merges():
        if merge.position in read and merge.first > header.row:
            letters = column_letters(merge.position)
            places.setdefault(merge.position, []).append(f"{letters}{merge.first}:{letters}{merge.last}")
    return [
        f"In the {read[position].name}, a merged cell counts on each of its rows: {some_of(ranges, 3)}."
        for position, ranges in places.items()
    ]


def mixed_percentages(same_unit: Sequence[Cells]) -> list[str]:
    """35% is 0.35, which is not what a 40 beside it may mean."""
    percentages, bare = [], []
    for cells in same_unit:
        has_sign = cells.matching(".*[%％]")
        is_bare = ~has_sign & (abs(cells.readings.smaller) >= 1)
        if (has_sign & cells.readings.readable).any():
            percentages.append(cells.cited(has_sign & cells.readings.readable))
        if is_bare.any():
            bare.append(f"In the {cells.name}, {cells.cited(is_bare)}")
    if not percentages or not bare:
        return []
    return [f"{bare[0]} was not read as a percentage, but {percentages[0]} was. Give a % sign to all, or to none."]


def mixed_currencies(same_unit: Sequence[Cells], groups: NDArray[np.int32]) -> list[str]:
    """A currency's sign is dropped, which is wrong if one question's numbers have two."""
    groups_with = {}
    for sign in "$€£¥":
        rows = [cells.text.str.contains(sign, regex=False).to_numpy(dtype=bool)[cells.codes] for cells in same_unit]
        groups_with[sign] = groups[np.any(rows, axis=0)]
    for first, second in combinations(groups_with, 2):
        if len(both := np.intersect1d(groups_with[first], groups_with[second])):
            mixed = row_list(same_unit[0].rows[groups == both[0]])
            return [f"Amounts in {first} and in {second} were read as one unit: {mixed}. Convert them to one currency."]
    return []


def twin_labels(frame: pd.DataFrame) -> list[str]:
    """Labels that are probably one label, typed in two ways."""
    warnings = []
    for name in frame.select_dtypes("category"):
        labels = frame[name].cat.categories
        # So many long labels are a model's replies, which nobody typed, and which would take long to compare.
        labels = labels[labels.str.len() <= _LONGEST_TWIN] if len(labels) > _MANY_LABELS else labels
        plain = labels.str.normalize("NFKC").str.lower().str.replace(r"\s+|[.,;:]+$", "", regex=True)
        twins = plain[plain.duplicated()]
        if len(twins):
            first, second = map(quoted, labels[plain == twins[0]][:2])
            warnings.append(
                f"In the column “{name}”, {first} and {second} differ only in case, spacing or punctuation, "
                "and count as two."
            )
    return warnings
