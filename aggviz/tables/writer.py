"""Writing a CSV file in which users' text can never become a spreadsheet formula."""

import re

import pandas as pd

# A spreadsheet set up for another country starts a new cell at a semicolon or a tab, even in a file of commas.
_CELL_START = "(^|[;\t\r\n])"
_FORMULA = "(['\" \t\r\n]*[-=+@＝＋－＠])"
_UNSAFE = re.compile(f"{_CELL_START}(?={_FORMULA})")
_GUARDED = re.compile(f"{_CELL_START}'(?={_FORMULA})")


def write_csv(frame: pd.DataFrame) -> bytes:
    """The frame without its index, as Excel opens it. NaN is an empty cell, and `read_table` reads the text back."""
    safe = frame.copy()
    for name in frame.select_dtypes(exclude=["number", "bool"]):
        safe[name] = frame[name].map({cell: _guarded(cell) for cell in frame[name].dropna().unique()})
    safe.columns = pd.Index([_guarded(name) for name in frame.columns])
    return safe.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def unguarded(cell: str) -> str:
    """A cell without the apostrophes that `write_csv` put in."""
    return _GUARDED.sub(r"\1", cell) if "'" in cell else cell


def _guarded(cell: object) -> object:
    return _UNSAFE.sub(r"\1'", cell) if isinstance(cell, str) else cell
