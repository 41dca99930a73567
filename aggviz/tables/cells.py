"""One column's cells as text. Each distinct cell is read once."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.tables.faults import MOST_SHOWN, Faults, row_noun
from aggviz.tables.numbers import Readings, read_both_ways
from aggviz.tables.source import column_letters
from aggviz.tables.writer import unguarded
from aggviz.text import quoted

Mask = NDArray[np.bool_]
NO_VALUE = r"|-+|–|—|\?|\.|n/?a|n\.a\.|<na>|nan|null|none|missing|#n/a|#[a-z/0]+[!?]"
_OUTCOMES = {"yes": 1.0, "y": 1.0, "true": 1.0, "no": 0.0, "n": 0.0, "false": 0.0}
_INVISIBLE = re.compile("[\x00\u200b\u2060\ufeff]")
# `tidy` is slow, and changes nothing in Latin or Chinese letters, usual signs and emoji, unless a space or an
# apostrophe stands at an edge.
_PERHAPS_UNTIDY = "[^\t\n -~¡-˿‐-‧←-⋿一-鿿🌀-🫿]|^[ \t\n]|[ \t\n]$|(?:^|[;\t\n])'"
_CHUNK = 20_000


def tidy(cell: str) -> str:
    """A cell without what nobody can see: outer spaces, zero-width marks, and other spellings of one letter."""
    return unguarded(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).replace("\u00a0", " ").strip())


def _tidied(text: pd.Series) -> pd.Series:
    text = text.str.strip(" \t\n")
    untidy = text.str.contains(_PERHAPS_UNTIDY)
    if untidy.any():
        text[untidy] = np.array([tidy(cell) for cell in text[untidy].tolist()], dtype=object)
    return text


class Cells:
    """`text` holds the distinct cells, and `codes` says which of them each row has.

    Arrays and masks here have an entry for each distinct cell. Index one by `codes` to get an entry for each row.
    """

    def __init__(self, cells: pd.Series, header: str, position: int) -> None:
        codes, distinct = pd.factorize(cells)
        if distinct.str.contains(_PERHAPS_UNTIDY).any():
            parts = [_tidied(pd.Series(distinct[at : at + _CHUNK])) for at in range(0, len(distinct), _CHUNK)]
            del distinct
            merged, distinct = pd.factorize(pd.concat(parts, ignore_index=True))
            codes = merged[codes]
        self.text = pd.Series(distinct, dtype="str")
        self.codes = codes.astype(np.int32)
        self.rows = cells.index
        self.header = header
        self.position = position

    def rewritten(self, text: Sequence[str]) -> "Cells":
        """The same rows, with other text in place of each distinct cell."""
        return Cells(pd.Series(text, dtype="str").take(self.codes).set_axis(self.rows), self.header, self.position)

    def picked(self, picks: NDArray[np.int64], rows: pd.Index) -> "Cells":
        """The cells at these positions, on other rows. Every distinct cell must be among them, in the same order."""
        picked = Cells(self.text[:0], self.header, self.position)
        picked.text, picked.codes, picked.rows = self.text, self.codes[picks], rows
        return picked

    @property
    def name(self) -> str:
        """`column “estimate”`, or `column D` if it has no header."""
        return f"column {quoted(self.header) if self.header else column_letters(self.position)}"

    @cached_property
    def readings(self) -> Readings:
        return read_both_ways(self.text)

    @cached_property
    def blank(self) -> Mask:
        """The cells that say that there is no value."""
        return self.matching(NO_VALUE)

    @property
    def outcomes(self) -> Floats:
        """Yes as 1, no as 0, and any number as itself."""
        words = self.text.str.lower().map(_OUTCOMES).to_numpy(dtype=float)
        return np.where(np.isnan(words), self.readings.smaller, words)

    def matching(self, pattern: str) -> Mask:
        return self.text.str.fullmatch(f"(?:{pattern})", case=False).to_numpy(dtype=bool)

    def count(self, which: Mask) -> int:
        """How many rows hold one of these cells."""
        return int(which[self.codes].sum())

    def mostly(self, which: Mask) -> bool:
        """Whether at least half of the filled rows hold one of these, so that one slip does not hide a column."""
        return 2 * self.count(which) >= max(1, self.count(~self.blank))

    def first(self, which: Mask) -> tuple[str, int]:
        """The first of these cells, and its row."""
        found = int(np.argmax(which[self.codes]))
        return self.text[self.codes[found]], int(self.rows[found])

    def cited(self, which: Mask) -> str:
        """`“3,1” in row 4`."""
        cell, row = self.first(which)
        return f"{quoted(cell)} in {row_noun(self.rows)} {row}"

    def fault(self, wrong: Mask, cause: Callable[[str], str], faults: Faults) -> None:
        """Add a fault for each row that holds a wrong cell. `cause` takes the cell, in quotation marks."""
        found = np.flatnonzero(wrong[self.codes])
        # One list may hold the same wrong sample many times, and what stands beside it is on each of its rows.
        found = found[~pd.Index(self.rows[found] * len(self.text) + self.codes[found]).duplicated()]
        for index in found[:MOST_SHOWN]:
            faults.add(int(self.rows[index]), cause(quoted(self.text[self.codes[index]])), self.name)
        faults.add_more(len(found[MOST_SHOWN:]))
