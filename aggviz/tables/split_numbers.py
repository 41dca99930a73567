"""Numbers that their own comma has split in two, in a file of commas, where a spare column hides the shift."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from aggviz.tables.cells import Cells
from aggviz.tables.faults import Faults
from aggviz.tables.header import Header
from aggviz.tables.numbers import LIKE_A_NUMBER
from aggviz.tables.schema import Column, row_list
from aggviz.tables.sizes import nearer_reading
from aggviz.text import quoted

SPLIT_CURE = "If a number has a comma in it, as in 0,35 or 1,200, write 0.35 or 1200, or put it in quotation marks."
_SPLIT = re.compile(r"[-$€£¥]{0,2}\d+,\d+(?:\.\d+)?%?")
_LIKELY_SPLIT = re.compile(r"[-$€£¥]{0,2}(?:0,\d+|\d{1,3},\d{3}(?:\.\d+)?)%?")
_FOR_WORDS = re.compile(r"\b(?:note|comment|remark|memo|description|reason)s?\b", re.IGNORECASE)


def first_split(row: list[str], numeric: Sequence[int]) -> int | None:
    """The first of these positions whose cell and the next could be one number."""
    return next((at for at in numeric if at + 1 < len(row) and _SPLIT.fullmatch(f"{row[at]},{row[at + 1]}")), None)


def check_ragged_rows(header: Header, read: Mapping[Column, Cells], faults: Faults) -> list[str]:
    """Find the rows that would look like the shorter ones if two of their cells were joined. Returns the warnings."""
    numeric = [cells.position for column, cells in read.items() if not column.is_text]
    width = len(header.cells)
    short_shapes = {_shape(row) for _, row in _rows(header) if len(row) < width}
    doubts: dict[int, str] = {}
    for number, row in _rows(header):
        if found := _mending_join(row, numeric, short_shapes):
            joined, shortened = found
            if _LIKELY_SPLIT.fullmatch(joined) and all(cells.position < shortened for cells in read.values()):
                cure = "If it is two, give every row as many cells as the header."
                faults.add(number, f"{quoted(joined)} may be one number, split at its comma. {SPLIT_CURE} {cure}")
            else:
                doubts[number] = joined
    if not doubts:
        return []
    return [
        f"{quoted(next(iter(doubts.values())))} was read as two numbers, although other rows are shorter "
        f"({row_list(list(doubts))}). {SPLIT_CURE}"
    ]


def spill_warnings(
    cells: Cells, spare: Cells, column: Column, same_unit: Sequence[Cells], groups: NDArray[np.int32]
) -> list[str]:
    """A warning if the unread column after this one seems to hold the ends of its numbers."""
    digits = spare.matching(r"\d+%?")[spare.codes]
    if column.kind != "probability":
        split = _thousands_spilt(cells, spare, same_unit, groups)
        if _FOR_WORDS.search(spare.header):
            split |= digits & cells.matching(r"\W{0,2}\d+")[cells.codes]
    else:
        # A share of exactly 0 is rare, so digits after nearly every one of them are its decimals.
        zero = cells.matching("0")[cells.codes]
        has_decimals = cells.matching(".*[.,%].*").any()
        split = zero & digits & (not has_decimals or not (digits & ~zero).any())
    if not split.any():
        return []
    first = int(np.argmax(split))
    start, end = cells.text[cells.codes[first]], spare.text[spare.codes[first]]
    return [
        f"In the {cells.name}, {quoted(f'{start},{end}')} was read as {start}, with {end} in the {spare.name} "
        f"({row_list(cells.rows[split])}). {SPLIT_CURE}"
    ]


def _thousands_spilt(
    cells: Cells, spare: Cells, same_unit: Sequence[Cells], groups: NDArray[np.int32]
) -> NDArray[np.bool_]:
    split = cells.matching(r"\W{0,2}[1-9]\d{0,2}")[cells.codes] & spare.matching(r"\d{3}(?:\.\d+)?")[spare.codes]
    if not split.any():
        return split
    starts = np.where(split, cells.readings.certain[cells.codes], np.nan)
    known = [np.where(split & (column is cells), np.nan, column.readings.certain[column.codes]) for column in same_unit]
    return split & (nearer_reading(starts * 1000, starts, known, groups) > 0)


def _mending_join(row: list[str], numeric: Sequence[int], short_shapes: set[str]) -> tuple[str, int] | None:
    """The number whose joining gives the row the shape of a short row, and the row's length after it."""
    for position in numeric:
        end = position + 1
        while end < len(row) and _SPLIT.fullmatch(f"{row[end - 1]},{row[end]}"):
            end += 1
            joined = ",".join(row[position:end])
            mended = [*row[:position], joined, *row[end:]]
            if _shape(mended) in short_shapes:
                return ",".join(row[position : position + 2]), len(mended)
            # Only thousands go on to a second comma.
            if len(row[end - 1]) != 3 or end - position > 5:
                break
    return None


def _rows(header: Header) -> Iterator[tuple[int, list[str]]]:
    return islice(enumerate(header.source.rows(), 1), header.row, None)


def _shape(row: list[str]) -> str:
    """A letter for each cell: number, text or empty."""
    return "".join("n" if LIKE_A_NUMBER.fullmatch(cell) else "t" if cell.strip() else "e" for cell in row)
