"""Probabilities as people round them: how far each may be from what was meant, and bounds such as `<1%`."""

from typing import NamedTuple

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST_PLACES
from aggviz.tables.cells import Cells, Mask
from aggviz.tables.numbers import read_both_ways
from aggviz.text import number, quoted, some_of

_BELOW, _ABOVE = "(?:[<＜]=?|[≤⩽]) ?", "(?:[>＞]=?|[≥⩾]) ?"
# A wider bound says too little to stand for a number.
WIDEST_BOUND = 0.05


class Rounded(NamedTuple):
    """For each distinct cell: its number, and the most by which what was meant may differ from that."""

    values: Floats
    leeway: Floats
    warnings: list[str]


def read_rounded(cells: Cells) -> Rounded:
    """A number is good to half of the finest digit in its column. A bound stands for the middle of its range."""
    values = cells.readings.smaller
    leeway = np.full(len(values), 0.5 / 10 ** _finest_place(cells, values))
    bounds = np.zeros(len(values), dtype=bool)
    for sign, end in ((_BELOW, 0.0), (_ABOVE, 1.0)):
        found = np.flatnonzero(cells.matching(f"{sign}.+"))
        if not len(found):
            continue
        limits = read_both_ways(cells.text.iloc[found].str.replace(f"^{sign}", "", regex=True)).smaller
        widths = np.abs(limits - end).round(DUST_PLACES)
        narrow = (limits > 0) & (limits < 1) & (widths <= WIDEST_BOUND)
        values[found[narrow]], leeway[found[narrow]] = np.abs(end - widths[narrow] / 2), widths[narrow] / 2
        bounds[found[narrow]] = True
    return Rounded(values, leeway, [_bounds_warning(cells, values, bounds)] if bounds.any() else [])


def _finest_place(cells: Cells, values: Floats) -> int:
    """Zeros at the end count, as in 0.50 or 50%. The long tail of a computer's 0.30000000000000004 does not."""
    numbers = np.isfinite(values)
    for needed in range(1, DUST_PLACES + 1):
        if np.abs(values[numbers] - values[numbers].round(needed)).max(initial=0) < 1e-15:
            text = cells.text[numbers]
            written = text.str.replace("^[^.,]*[.,]?([0-9]*).*$", r"\1", regex=True).str.len().to_numpy()
            written = written + 2 * text.str.contains("[%％]").to_numpy()
            return int(written[written <= DUST_PLACES].max(initial=needed))
    return DUST_PLACES


def _bounds_warning(cells: Cells, values: Floats, bounds: Mask) -> str:
    readings = [
        f"{quoted(text)} as {number(100 * value, 6)}%"
        for text, value in zip(cells.text[bounds], values[bounds], strict=True)
    ]
    return f"A bound is read as the middle of its range: {some_of(readings)}. The first is {cells.cited(bounds)}."
