"""One reading of a file or a DataFrame, as rows of text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

# Stands in a workbook's cell for a formula whose value was not saved.
UNSAVED_FORMULA = "#FORMULA"
# A stored number that, as text, could be taken for grouped thousands.
THREE_PLACES = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


class StoredNumber(str):
    """The text of a cell that was stored as a number, so that its point is a decimal point for certain."""

    __slots__ = ()


@dataclass(frozen=True)
class Merge:
    """Cells merged down one column. The position counts from 0, and the rows from 1."""

    position: int
    first: int
    last: int


@dataclass(frozen=True)
class RowSource:
    """Only text has a `separator`, and only a workbook's sheet a `name` and `merges`."""

    rows: Callable[[], Iterator[list[str]]]
    separator: str = ""
    name: str = ""
    merges: Callable[[], Sequence[Merge]] = tuple


def column_letters(position: int) -> str:
    """A column as a spreadsheet names it: A for position 0, and AA for 26."""
    earlier, last = divmod(position, 26)
    return (column_letters(earlier - 1) if earlier else "") + chr(ord("A") + last)
