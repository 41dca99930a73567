"""Turning a column of text into values. Each distinct cell is read once."""

import re
import unicodedata
from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.tables.numbers import Readings, read_both_ways
from aggviz.tables.schema import Column
from aggviz.tables.writer import unguarded
from aggviz.text import quoted

_NO_VALUE = r"|-+|–|—|\?|\.|n/?a|n\.a\.|<na>|nan|null|none|missing|#n/a|#[a-z/0]+[!?]"
_INFINITE = r"[+-]?(?:inf|infinity|∞)"
_OUTCOMES = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}
_INVISIBLE = re.compile("[\x00\u200b\u2060\ufeff]")


def tidy(cell: str) -> str:
    """A cell without what nobody can see: outer spaces, zero-width marks, and other spellings of one letter."""
    return unguarded(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).replace("\u00a0", " ").strip())


class Cells:
    """One column's cells. `text` holds the distinct ones, and `codes` says which of them each row has."""

    def __init__(self, cells: pd.Series, header: str) -> None:
        codes, distinct = pd.factorize(cells)
        text = pd.Series(distinct, dtype="str")
        untidy = text.str.contains(r"[^ -&(-~]|^ | $")
        if untidy.any():
            text[untidy] = [tidy(cell) for cell in text[untidy]]
            merged, distinct = pd.factorize(text)
            codes = merged[codes]
        self.text = pd.Series(distinct, dtype="str")
        self.codes = codes.astype(np.int32)
        self.rows = cells.index
        self.header = header

    @cached_property
    def readings(self) -> Readings:
        return read_both_ways(self.text)

    @cached_property
    def blank(self) -> NDArray[np.bool_]:
        """Which distinct cells say that there is no number."""
        return self.text.str.fullmatch(f"(?:{_NO_VALUE})", case=False).to_numpy(dtype=bool)

    def holds_numbers(self) -> bool:
        """Whether at least half of the filled rows are numbers, so that one slip does not hide a column."""
        readable = ~(np.isnan(self.readings.point) & np.isnan(self.readings.comma))
        return bool(2 * readable[self.codes].sum() >= max(1, (~self.blank)[self.codes].sum()))

    def labels(self, column: Column) -> pd.Categorical:
        if not column.gaps:
            self._refuse((self.text == "").to_numpy(), lambda _: "The cell is empty. Fill it in on every row.")
        if column.kind == "label":
            return pd.Categorical.from_codes(self.codes, pd.Index(self.text))
        merged, labels = pd.factorize(self.text.str.normalize("NFKC").str.lower())
        return pd.Categorical.from_codes(merged[self.codes], pd.Index(labels))

    def numbers(self, column: Column, file_marks: set[str], separator: str) -> NDArray[np.float64]:
        """`file_marks` are the decimal marks that the file's other numbers use."""
        values = self._settle(column, self.readings.marks or file_marks, separator)
        if column.kind == "outcome":
            words = self.text.str.lower().map(_OUTCOMES).to_numpy(dtype=float)
            values = np.where(np.isnan(words), values, words)
            wrong = ~self.blank & ~np.isin(values, (0, 1))
            self._refuse(wrong, lambda cell: f"{cell} is not an outcome. Write 1, 0, yes, no, true or false.")
        infinite = np.isinf(values) | self.text.str.fullmatch(_INFINITE, case=False).to_numpy(dtype=bool)
        absent = self.blank | (infinite & (column.kind == "number"))
        values[infinite] = np.nan
        self._refuse(np.isnan(values) & ~absent, lambda cell: f"{cell} is not a number. Write digits only, no units.")
        if not column.gaps:
            self._refuse(absent, lambda _: "The number is missing. Fill it in, or remove the row.")
        if column.kind == "probability":
            cause = "{} is not between 0 and 1. Write a percentage with its sign, as in 35%, or as 0.35."
            self._refuse((values < 0) | (values > 1), cause.format)
        if column.kind == "whole":
            wrong = (values % 1 > 0) | (values < 0) | (values > 1e15)
            self._refuse(wrong, lambda cell: f"{cell} is not a whole number from 0 to 10¹⁵.")
        return values[self.codes]

    def _settle(self, column: Column, marks: set[str], separator: str) -> NDArray[np.float64]:
        """Choose between the two readings. Only a cell such as 1,234 or 1.234 has two that differ."""
        point, comma = self.readings.point, self.readings.comma
        smaller = np.fmin(point, comma)
        if column.kind in ("probability", "outcome"):
            return smaller
        doubtful = smaller < np.fmax(point, comma)
        values = np.where(np.isnan(point), comma, point)
        dotted = self.text.str.contains(".", regex=False).to_numpy(dtype=bool)
        # A workbook's own numbers always have a point. So has most text, unless semicolons hint at a decimal comma.
        if not separator or (not marks and separator != ";"):
            doubtful &= ~dotted
        if marks == {","}:
            return np.where(doubtful, comma, values)
        if column.kind == "whole":
            grouped = doubtful & ((smaller % 1 > 0) | (~dotted & (separator == ",")))
            values = np.where(grouped, np.fmax(point, comma), values)
            doubtful &= ~grouped
        if marks != {"."}:
            cause = "{} could have decimals or grouped thousands. Save the numbers without thousands separators, "
            self._refuse(doubtful, (cause + "with one more decimal place, or as XLSX.").format)
        return values

    def _refuse(self, wrong: NDArray[np.bool_], cause: Callable[[str], str]) -> None:
        """Raise for the first row whose cell is among the wrong ones."""
        found = np.flatnonzero(wrong[self.codes])
        if len(found):
            more = f" {len(found):,} rows have such a fault." if len(found) > 1 else ""
            cell = quoted(self.text[self.codes[found[0]]])
            raise InputError(cause(cell) + more, f"row {self.rows[found[0]]}, column {quoted(self.header)}")
