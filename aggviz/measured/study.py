"""A table of measured outputs, for Python and for `aggviz measured`."""

from collections.abc import Collection
from typing import Any

import pandas as pd

from aggviz.errors import InputError
from aggviz.measured.charts import telling_axes
from aggviz.measured.exports import measured_json, results_frame
from aggviz.measured.findings import measured_findings
from aggviz.measured.lists.aggregates import ListComparison, compare_lists
from aggviz.measured.lists.columns import holds_lists, schema_for
from aggviz.measured.lists.exports import lists_frame, lists_json
from aggviz.measured.lists.findings import lists_findings
from aggviz.measured.measurements import Measurements, measure
from aggviz.report.findings import Findings
from aggviz.report.study import Study
from aggviz.tables.loading import Columns, TableSource, load_table, source_name


class MeasuredStudy(Study):
    """Whether a measured aggregate reached what no prompt did."""

    def __init__(self, measurements: Measurements, source: str) -> None:
        self._measurements = measurements
        self._source = source

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz measured --json` prints."""
        return measured_json(self._measurements)

    def to_frame(self) -> pd.DataFrame:
        """A row per output, with its gap to the aggregate, and each share with its interval."""
        return results_frame(self._measurements)

    def _write_up(self) -> Findings:
        return measured_findings(self._measurements, self._source, telling_axes(self._measurements, 2))


class ListsStudy(Study):
    """Whether the intersection or the union of the agents' lists reached what no prompt did."""

    def __init__(self, lists: ListComparison, source: str) -> None:
        self._lists = lists
        self._source = source

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz measured --json` prints."""
        return lists_json(self._lists)

    def to_frame(self) -> pd.DataFrame:
        """For each aggregate, a row per list, with its counts, its gap, and each share with its interval."""
        return lists_frame(self._lists)

    def _write_up(self) -> Findings:
        axes = {rule: telling_axes(data, 2) for rule, data in self._lists.aggregates.items()}
        return lists_findings(self._lists, self._source, axes)


def study_measured(
    table: TableSource, *, columns: Columns | None = None, ignore: Collection[str] = ()
) -> MeasuredStudy | ListsStudy:
    """Find the prompt closest to the aggregate, after Ananthakrishnan and Jagadeesan (arXiv:2602.21556).

    Each share gets a 95% Wilson interval, so each output is a box. The gap is the least and the greatest L1 distance
    between the closest prompt's box and the aggregate's. Given raw lists, it forms the agents' intersection and union,
    and does this for each.

    Args:
        table: A DataFrame, or the path of a CSV, TSV or XLSX file. Its columns are `label`, `role` and `n`, and then
            one of shares for each dimension. Raw lists have a row per item: `list`, `item`, `topics` (or a column of
            yes and no for each topic), and optionally `role` and `run`.
        columns: The table's own header for any of the named columns, as in `{"n": "Items"}`.
        ignore: The headers of further columns that are not dimensions, as in `["temperature"]`.

    Returns:
        The study, with `verdict`, `warnings`, `to_dict()`, `to_frame()` and `save(path)`.

    Raises:
        InputError: If the table cannot be used. The error names the row and the cause.
    """
    if isinstance(ignore, str) or not isinstance(ignore, Collection):
        raise InputError('Give a list of headers, as in ["temperature"].', "ignore")
    loaded = load_table(table, schema_for(columns, map(str, ignore)), columns)
    if holds_lists(loaded):
        return ListsStudy(compare_lists(loaded), source_name(table))
    return MeasuredStudy(measure(loaded), source_name(table))
