"""Numbers as people write them: decimal points or commas, grouped thousands, percentages and currency signs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

_WIDE_FORMS = str.maketrans({chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {"−": "-", "–": "-"})
# Most cells are written as a program writes them, and cannot be taken for grouped thousands.
_PLAIN = r"-?(?:0\.[0-9]+|[0-9]+(?:\.(?:[0-9]{1,2}|[0-9]{4,}))?)"
_SPACE = "[ '’\u00a0\u2009\u202f]"
_CURRENCY = f"^[$€£¥]{_SPACE}?|{_SPACE}?[$€£¥]$"


@dataclass(frozen=True, eq=False)
class Readings:
    """Each cell read with a decimal point and with a decimal comma. NaN where it cannot be read that way."""

    point: NDArray[np.float64]
    comma: NDArray[np.float64]

    @property
    def marks(self) -> set[str]:
        """The decimal marks that some cell leaves no doubt about."""
        point, comma = ~np.isnan(self.point), ~np.isnan(self.comma)
        return {mark for mark, alone in ((".", point & ~comma), (",", comma & ~point)) if alone.any()}


def read_both_ways(cells: pd.Series) -> Readings:
    plain = cells.str.fullmatch(_PLAIN).to_numpy(dtype=bool)
    point = np.full(len(cells), np.nan)
    point[plain] = cells[plain].astype("float64[pyarrow]").to_numpy(dtype=np.float64)
    comma = np.where(cells.str.contains(".", regex=False), np.nan, point)
    point[~plain], comma[~plain] = _read_dressed(cells[~plain])
    return Readings(point, comma)


def marks_in(readings: Iterable[Readings]) -> set[str]:
    return {mark for reading in readings for mark in reading.marks}


def _read_dressed(text: pd.Series) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    unusual = text.str.contains(r"[^\x00-\x7f]")
    text[unusual] = text[unusual].str.translate(_WIDE_FORMS)
    text = text.str.replace(_CURRENCY, "", regex=True)
    scale = np.where(text.str.endswith("%"), 100.0, 1.0)
    text = text.str.replace(f"{_SPACE}?%$", "", regex=True)
    return _read(text, r"\.", ",") / scale, _read(text, ",", r"\.") / scale


def _read(text: pd.Series, decimal: str, thousands: str) -> NDArray[np.float64]:
    group = f"(?:{thousands}|{_SPACE})"
    # India groups by twos above the first thousand.
    grouped = rf"[1-9][0-9]{{0,2}}(?:{group}[0-9]{{3}})+|[1-9][0-9]?(?:,[0-9]{{2}})+,[0-9]{{3}}"
    plain = rf"(?:[0-9]+(?:{decimal}[0-9]*)?|{decimal}[0-9]+)(?:[eE][+-]?[0-9]+)?"
    valid = text.str.fullmatch(rf"[+-]?(?:{plain}|(?:{grouped})(?:{decimal}[0-9]*)?)").to_numpy(dtype=bool)
    if decimal == ",":
        valid = valid & (text.str.count(",") < 2).to_numpy()
    values = np.full(len(text), np.nan)
    digits = text[valid].str.replace(group, "", regex=True).str.replace(",", ".")
    values[valid] = np.array(digits.tolist(), dtype=np.float64)
    return values
