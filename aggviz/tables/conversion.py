"""Columns of cells to a frame of values."""

from collections.abc import Mapping

import pandas as pd

from aggviz.geometry.arrays import Floats
from aggviz.tables.cells import Cells
from aggviz.tables.doubts import mixed_currencies, mixed_percentages
from aggviz.tables.faults import Faults
from aggviz.tables.rounded import read_rounded
from aggviz.tables.schema import Column
from aggviz.tables.split_numbers import spill_warnings
from aggviz.tables.two_readings import Surroundings, settle
from aggviz.tables.values import labels, numbers


class Conversion:
    """A column's numbers are read in the light of the others. What was doubtful gathers in `warnings`."""

    def __init__(
        self, read: Mapping[Column, Cells], unread: Mapping[int, Cells], separator: str, faults: Faults
    ) -> None:
        self.warnings: list[str] = []
        self._unread = unread
        self._separator = separator
        self._faults = faults
        self._numeric = [cells for column, cells in read.items() if not column.is_text]
        self._amounts = [cells for column, cells in read.items() if column.kind == "number"]
        self._grouping = next(iter(read.values()))

    def frame(self, columns: Mapping[Column, Cells]) -> pd.DataFrame:
        values: dict[str, pd.Categorical | Floats] = {}
        for column, cells in columns.items():
            if column.is_text:
                values[column.name] = labels(cells, column, self._faults)
            elif column.rounded:
                rounded = read_rounded(cells)
                self.warnings += rounded.warnings
                values[column.name] = self._numbers(cells, column, rounded.values)
                values["leeway"] = rounded.leeway[cells.codes]
            else:
                values[column.name] = self._numbers(cells, column)
        return pd.DataFrame(values, index=self._grouping.rows, copy=False)

    def _numbers(self, cells: Cells, column: Column, shares: Floats | None = None) -> Floats:
        groups = self._grouping.codes
        same_unit = self._amounts if column.kind == "number" else [cells]
        if column.kind == "outcome":
            return numbers(cells, cells.outcomes, column, self._faults)
        if column.kind == "probability":
            values = cells.readings.smaller if shares is None else shares
        else:
            around = Surroundings(self._separator, self._numeric, same_unit, groups)
            values, warnings = settle(cells, column.kind == "whole", around, self._faults)
            self.warnings += warnings
        if cells is same_unit[0]:
            self.warnings += mixed_percentages(same_unit) + mixed_currencies(same_unit, groups)
        if self._separator == "," and (spare := self._unread.get(cells.position + 1)):
            self.warnings += spill_warnings(cells, spare, column, same_unit, groups)
        return numbers(cells, values, column, self._faults)
