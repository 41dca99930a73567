"""Which of a cell's two readings is of the size of the numbers round it."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats

# In powers of ten. Readings differ a thousandfold, so one that is this near is far nearer than the other.
_NEAR = 1.0


def nearer_reading(first: Floats, second: Floats, known: Sequence[Floats], groups: NDArray[np.int32]) -> int:
    """1 if, on most rows, only the first reading is near the known numbers of the row's group; −1 for the second.

    Otherwise 0. Every array has an entry for each row, and NaN stands where a row has no such number.
    """
    by_group = pd.Series(_magnitude(np.concatenate(known))).groupby(np.tile(groups, len(known)))
    low, high = by_group.min().to_numpy()[groups], by_group.max().to_numpy()[groups]
    judged = ~np.isnan(first) & ~np.isnan(low)
    first_fits, second_fits = (
        (_magnitude(reading) >= low - _NEAR) & (_magnitude(reading) <= high + _NEAR) for reading in (first, second)
    )
    if 2 * (first_fits & ~second_fits).sum() > judged.sum():
        return 1
    if 2 * (second_fits & ~first_fits).sum() > judged.sum():
        return -1
    return 0


def _magnitude(values: Floats) -> Floats:
    magnitudes: Floats = np.log10(np.where(values == 0, np.nan, np.abs(values)))
    return magnitudes
