"""The faults of a table, gathered so that one message names several rows."""

import pandas as pd

from aggviz.errors import InputError

MOST_SHOWN = 8


def row_noun(rows: pd.Index) -> str:
    """What the numbers of a table's index count: rows, unless its name says lines, items or samples."""
    return str(rows.name or "row")


class Faults:
    """`advice` is said once, after the faults."""

    def __init__(self, noun: str = "row") -> None:
        self.advice = ""
        self._noun = noun
        self._first: list[tuple[int, InputError]] = []
        self._count = 0

    def add(self, row: int, cause: str, column: str = "") -> None:
        """`column` names the column, as `Cells.name` does."""
        place = f"{self._noun} {row}"
        self._first.append((row, InputError(cause, f"{place}, {column}" if column else place)))
        self._first = sorted(self._first, key=lambda fault: fault[0])[:MOST_SHOWN]
        self._count += 1

    def add_more(self, count: int) -> None:
        """Count faults that come too late in the table to be shown."""
        self._count += count

    def raise_any(self, complete: bool = True) -> None:
        """Raise an InputError with a line for each of the first faults. `complete`: the whole table was looked at."""
        if not self._first:
            return
        first, *later = (error for _, error in self._first)
        lines = [first.cause, *map(str, later)]
        if self._count > MOST_SHOWN:
            lines.append(f"There are {self._count:,} faults in all." if complete else "There are more faults below.")
        if self.advice:
            lines.append(self.advice)
        raise InputError("\n".join(lines), first.place)
