"""The rows under the header: which are data, and whether their cells line up with it."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.faults import MOST_SHOWN, Faults
from aggviz.tables.header import Header
from aggviz.tables.progress import Progress
from aggviz.tables.schema import MAX_DATA_COLUMNS, MAX_ROWS, TOO_LONG, row_list
from aggviz.tables.source import THREE_PLACES, StoredNumber
from aggviz.tables.split_numbers import SPLIT_CURE, first_split
from aggviz.tables.unused import FEW_CELLS

_CHUNK = 20_000
# Some programs leave an empty row after every row.
_MAX_ROWS_SEEN = 3 * MAX_ROWS
_RULE = "-=_` \t\n\u00a0\u3000\x1a\x00"
_TOTAL = re.compile(r"\s*(?:grand )?(?:totals?|sum|average|mean|median):?\s*", re.IGNORECASE)


@dataclass(frozen=True)
class Body:
    """`text` holds a column for each position, indexed by row number. `is_ragged`: some rows stop short of others."""

    text: dict[int, pd.Series]
    warnings: list[str]
    is_ragged: bool


def read_body(
    header: Header, needed: Collection[int], numeric: Sequence[int], faults: Faults, progress: Progress
) -> Body:
    """The `needed` columns, and any other that holds few different cells, since it might fill a role."""
    width = len(header.cells)
    positions = sorted({*needed, *range(min(width, MAX_DATA_COLUMNS))})
    chunks: list[pd.DataFrame] = []
    pending: dict[int, list[str]] = {}
    left_out: defaultdict[str, list[int]] = defaultdict(list)
    lengths = set()
    kept = refused = overlong = pushed_out = 0
    last: list[str] = []
    for number, row in _data_rows(header, left_out):
        if len(row) > width and "".join(row[width:]).strip():
            faults.add(number, _surplus(row, header))
            refused += 1
            if refused > MOST_SHOWN:
                faults.raise_any(complete=False)
            continue
        lengths.add(len(row))
        if len(row) > width:
            overlong += 1
            if not pushed_out and header.source.separator == "," and first_split(row, numeric) is not None:
                pushed_out = number
        elif len(row) <= positions[-1]:
            row += [""] * (positions[-1] + 1 - len(row))
        if not header.source.separator:
            _pad_stored_numbers(row, numeric)
        if len(pending) == _CHUNK:
            chunks.append(_frame(pending, positions))
            positions = [at for at in positions if at in needed or _holds_few(chunks[-1][at])]
            pending = {}
            progress(kept / MAX_ROWS, f"Reading row {number:,}")
        pending[number], last = [row[at] for at in positions], row
        kept += 1
        if kept > MAX_ROWS:
            raise InputError(TOO_LONG)
    if not kept:
        faults.raise_any()
        raise InputError("There are no rows under the header.", f"row {header.row}")
    # A separator at the end of every row is a habit. At the end of only some, it is what a split number pushes out.
    if pushed_out and overlong < kept:
        faults.add(pushed_out, f"The row has more cells than the header's {width}. {SPLIT_CURE}")
    if kept > 1 and _is_total(last):
        left_out["a total"].append(pending.popitem()[0])
    text = pd.concat([*(chunk[positions] for chunk in chunks), _frame(pending, positions)])
    warnings = [f"Left out as {what}: {row_list(rows)}." for what, rows in left_out.items()]
    return Body({at: text[at] for at in positions}, warnings, len(lengths) > 1 and min(lengths) < width)


def _data_rows(header: Header, left_out: defaultdict[str, list[int]]) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number. One that holds something other than data is noted in `left_out`."""
    repeated = [cell.casefold() for cell in header.cells]
    for number, row in enumerate(header.body, header.row + 1):
        if number > _MAX_ROWS_SEEN:
            raise InputError(TOO_LONG)
        if not "".join(row).strip(_RULE):
            continue
        first = row[0].strip().lstrip("\ufeff")
        if first.startswith("#") and not any(row[1:]):
            left_out["a comment"].append(number)
        elif first.casefold() == repeated[0] and [cell.strip().casefold() for cell in row[1:]] == repeated[1:]:
            left_out["a repeat of the header"].append(number)
        else:
            yield number, row


def _pad_stored_numbers(row: list[str], numeric: Sequence[int]) -> None:
    """With a fourth decimal place, a stored 1.234 cannot be taken for thousands."""
    for position in numeric:
        if isinstance(row[position], StoredNumber) and THREE_PLACES.fullmatch(row[position]):
            row[position] += "0"


def _frame(rows: dict[int, list[str]], positions: Sequence[int]) -> pd.DataFrame:
    index = pd.Index(list(rows), dtype=int)
    return pd.DataFrame(list(rows.values()), index=index, columns=list(positions), dtype="str")


def _holds_few(column: pd.Series) -> bool:
    return column.nunique() <= FEW_CELLS and bool((column != "").any())


def _surplus(row: list[str], header: Header) -> str:
    cure = SPLIT_CURE if header.source.separator == "," else "Put quotation marks round text that holds a separator."
    return f"The row has {len(row)} cells, but the header has {len(header.cells)}. {cure}"


def _is_total(row: list[str]) -> bool:
    words = [cell for cell in row if re.search(r"[^\W\deE]", cell)]
    return len(words) == 1 and _TOTAL.fullmatch(words[0]) is not None
