"""The rows under the header: which are data, and whether their cells line up with it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.header import Header
from aggviz.tables.progress import Progress
from aggviz.tables.schema import MAX_ROWS, TOO_LONG, row_list

_CHUNK = 20_000
# Some programs leave an empty row after every row.
_MAX_ROWS_SEEN = 3 * MAX_ROWS
_RULE = "-=_` \t\n\u00a0\u3000\x1a"
_TOTAL = re.compile(r"\s*(?:grand )?(?:totals?|sum):?\s*", re.IGNORECASE)
_SPLIT_NUMBER = re.compile(r"-?\d+,\d+%?")
_SHIFTED = " If a number has a comma in it, as in 0,35, write 0.35 or put it in quotation marks."


def read_body(
    header: Header, positions: Sequence[int], numeric: Sequence[int], progress: Progress
) -> tuple[dict[int, pd.Series], list[str]]:
    """The column at each position as text, indexed by row number, and a warning for each kind of row left out."""
    width = len(header.cells)
    pick = itemgetter(*positions)
    repeated = [cell.casefold() for cell in header.cells]
    chunks: list[pd.DataFrame] = []
    pending: dict[int, tuple[str, ...]] = {}
    left_out: defaultdict[str, list[int]] = defaultdict(list)
    kept = overlong = first_split = 0
    last: list[str] = []
    for number, row in enumerate(header.body, header.row + 1):
        if number > _MAX_ROWS_SEEN:
            raise InputError(TOO_LONG)
        if not "".join(row).strip(_RULE):
            continue
        first = row[0].strip().lstrip("\ufeff")
        if first.startswith("#") and not any(row[1:]):
            left_out["a comment"].append(number)
            continue
        if first.casefold() == repeated[0] and [cell.strip().casefold() for cell in row[1:]] == repeated[1:]:
            left_out["a repeat of the header"].append(number)
            continue
        if len(row) > width:
            _check_surplus(row, header, number)
            overlong += 1
            if not first_split and header.source.separator == "," and _splits_a_number(row, numeric):
                first_split = number
        elif len(row) < width:
            row += [""] * (width - len(row))
        if len(pending) == _CHUNK:
            chunks.append(_frame(pending, positions))
            pending = {}
            progress(kept / MAX_ROWS, f"Reading row {number:,}")
        pending[number], last = pick(row), row
        kept += 1
        if kept > MAX_ROWS:
            raise InputError(TOO_LONG)
    if not kept:
        raise InputError("There are no rows under the header.", f"row {header.row}")
    # A separator at the end of every row is a habit. At the end of only some, it is what a split number pushes out.
    if first_split and overlong < kept:
        raise InputError(f"The row has more cells than the header's {width}.{_SHIFTED}", f"row {first_split}")
    if kept > 1 and _is_total(last):
        left_out["a total"].append(pending.popitem()[0])
    warnings = [f"Left out as {what}: {row_list(rows)}." for what, rows in left_out.items()]
    text = pd.concat([*chunks, _frame(pending, positions)])
    return {position: text[position] for position in positions}, warnings


def _frame(rows: dict[int, tuple[str, ...]], positions: Sequence[int]) -> pd.DataFrame:
    index = pd.Index(list(rows), dtype=int)
    return pd.DataFrame(list(rows.values()), index=index, columns=list(positions), dtype="str")


def _check_surplus(row: list[str], header: Header, number: int) -> None:
    width = len(header.cells)
    if "".join(row[width:]).strip():
        cure = _SHIFTED if header.source.separator == "," else " Put quotation marks round text that holds a separator."
        raise InputError(f"The row has {len(row)} cells, but the header has {width}.{cure}", f"row {number}")


def _splits_a_number(row: list[str], numeric: Sequence[int]) -> bool:
    return any(_SPLIT_NUMBER.fullmatch(f"{row[position]},{row[position + 1]}") for position in numeric)


def _is_total(row: list[str]) -> bool:
    words = [cell for cell in row if re.search(r"[^\W\deE]", cell)]
    return len(words) == 1 and _TOTAL.fullmatch(words[0]) is not None
