"""A column's cells as the values that its kind allows."""

import numpy as np
import pandas as pd

from aggviz.geometry.arrays import Floats
from aggviz.tables.cells import Cells, Mask
from aggviz.tables.faults import Faults
from aggviz.tables.rounded import WIDEST_BOUND
from aggviz.tables.schema import Column
from aggviz.tables.source import UNSAVED_FORMULA

_INFINITE = r"[+-]?(?:inf|infinity|∞)"
_DATE_OR_TIME = r"\d{4}-\d\d-\d\d.*|(?:-?\d+ days?, )?\d+:\d\d:\d\d.*"
_BOUND = r"[<>≤≥]=? ?[0-9.,]+ ?%?"
_UNSAVED = "The cell holds a formula with no saved value. Open the workbook in a spreadsheet, and save it again."


def labels(cells: Cells, column: Column, faults: Faults) -> pd.Categorical:
    _refuse_unsaved(cells, faults)
    if not column.gaps:
        cells.fault(cells.matching(""), lambda _: "The cell is empty. Fill it in on every row.", faults)
    if column.kind == "label":
        return pd.Categorical.from_codes(cells.codes, pd.Index(cells.text))
    merged, words = pd.factorize(cells.text.str.normalize("NFKC").str.lower())
    return pd.Categorical.from_codes(merged[cells.codes], pd.Index(words))


def numbers(cells: Cells, values: Floats, column: Column, faults: Faults) -> Floats:
    """Each row's number, given each distinct cell's. A cell gets only the first fault that it has."""
    unjudged = ~_refuse_unsaved(cells, faults)

    def refuse(wrong: Mask, cause: str) -> None:
        cells.fault(wrong & unjudged, cause.format, faults)
        unjudged[wrong] = False

    if column.kind == "outcome":
        refuse(~cells.blank & ~np.isin(values, (0, 1)), "{} is not an outcome. Write 1, 0, yes, no, true or false.")
    infinite = np.isinf(values) | cells.matching(_INFINITE)
    absent = cells.blank | (infinite & (column.kind == "number"))
    values = np.where(infinite, np.nan, values)
    unreadable = np.isnan(values) & ~absent
    if unreadable.any():
        refuse(cells.matching(_DATE_OR_TIME), "{} is a date or a time. Format the cell as a number, and check it.")
        cure = f", or a bound within {WIDEST_BOUND:.0%} of either end, such as <1%." if column.rounded else "."
        refuse(cells.matching(_BOUND) & unreadable, "{} is a bound, not a number. Write the value itself" + cure)
        refuse(unreadable, "{} is not a number. Write digits only, no units.")
        faults.advice = faults.advice or column.if_no_number
    if not column.gaps:
        refuse(absent, "The number is missing. Fill it in, or remove the row.")
    if column.kind == "probability":
        cause = "{} is not between 0 and 1. Write a percentage with its sign, as in 35%, or as 0.35."
        if column.optional:
            cause += " If the column holds no shares, leave it out."
        refuse((values < 0) | (values > 1), cause)
    if column.kind == "whole":
        refuse((values % 1 > 0) | (values < 0) | (values > 1e15), "{} is not a whole number from 0 to 10¹⁵.")
    return values[cells.codes]


def _refuse_unsaved(cells: Cells, faults: Faults) -> Mask:
    unsaved = cells.matching(UNSAVED_FORMULA)
    cells.fault(unsaved, lambda _: _UNSAVED, faults)
    return unsaved
