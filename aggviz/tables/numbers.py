"""Numbers as people write them: decimal points or commas, grouped thousands, percentages and currency signs."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

# A quick test for one cell: digits and signs, with no words.
LIKE_A_NUMBER = re.compile(r"\W*\d[\d\W]*(?:[eE][+-]?\d+)?")
_WIDE_FORMS = str.maketrans({chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)} | {"−": "-", "–": "-"})
# Most cells are written as a program writes them, and cannot be taken for grouped thousands.
_PLAIN = r"-?(?:0\.[0-9]+|[0-9]+(?:\.(?:[0-9]{1,2}|[0-9]{4,}))?)"
_SPACE = "[ '’\u00a0\u2009\u202f]"
_CURRENCY = f"^([+-]?)[$€£¥]{_SPACE}?|{_SPACE}?[$€£¥]$"


@dataclass(frozen=True, eq=False)
class Readings:
    """Each cell read with a decimal point and with a decimal comma. NaN where it cannot be read that way."""

    point: NDArray[np.float64]
    comma: NDArray[np.float64]

    @property
    def smaller(self) -> NDArray[np.float64]:
        """The reading nearer to 0, or the only one."""
        return np.where(np.isnan(self.point) | (np.abs(self.comma) < np.abs(self.point)), self.comma, self.point)

    @property
    def larger(self) -> NDArray[np.float64]:
        return np.where(np.isnan(self.point) | (np.abs(self.comma) > np.abs(self.point)), self.comma, self.point)

    @property
    def readable(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.smaller)

    @property
    def doubtful(self) -> NDArray[np.bool_]:
        """The cells whose two readings differ, such as 1,234 and 1.234."""
        differ: NDArray[np.bool_] = self.smaller != self.larger
        return self.readable & differ

    @property
    def certain(self) -> NDArray[np.float64]:
        """The value of each cell that has only one."""
        return np.where(self.doubtful, np.nan, self.smaller)

    @property
    def certain_marks(self) -> dict[str, NDArray[np.bool_]]:
        """For each decimal mark, the cells that can be read only with it."""
        point, comma = ~np.isnan(self.point), ~np.isnan(self.comma)
        return {".": point & ~comma, ",": comma & ~point}


def read_both_ways(cells: pd.Series) -> Readings:
    plain = cells.str.fullmatch(_PLAIN).to_numpy(dtype=bool)
    point = np.full(len(cells), np.nan)
    point[plain] = cells[plain].astype("float64[pyarrow]").to_numpy(dtype=np.float64)
    comma = np.where(cells.str.contains(".", regex=False), np.nan, point)
    point[~plain], comma[~plain] = _read_dressed(cells[~plain])
    return Readings(point, comma)


def _read_dressed(text: pd.Series) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    unusual = text.str.contains(r"[^\x00-\x7f]")
    text[unusual] = text[unusual].str.translate(_WIDE_FORMS)
    text = text.str.replace(_CURRENCY, r"\1", regex=True)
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
