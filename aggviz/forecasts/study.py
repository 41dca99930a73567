"""A table of forecasts, for Python and for `aggviz forecasts`."""

from collections.abc import Iterable
from typing import Any

import pandas as pd

from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.columns import SCHEMA
from aggviz.forecasts.exports import pooled_table, repaired_table
from aggviz.forecasts.findings import forecast_findings
from aggviz.forecasts.table_audit import TableAudit, audit_table
from aggviz.report.findings import Findings
from aggviz.report.study import Study
from aggviz.tables.loading import Columns, TableSource, load_table, source_name


class ForecastStudy(Study):
    """Whether a table's forecasts fit together."""

    def __init__(self, audit: TableAudit, source: str) -> None:
        self._audit = audit
        self._source = source

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz forecasts --json` prints."""
        return self._audit.to_dict()

    def to_frame(self) -> pd.DataFrame:
        """A row per clique, with the keys of `to_dict()["cliques"]` as columns. A figure that it lacks is NaN."""
        frame = pd.DataFrame(self.to_dict()["cliques"])
        return frame.astype(
            dict.fromkeys(frame.columns.drop(["clique", "impossible_outcome", "only_rounding", "bounds"]), float)
        )

    def pooled_frame(self) -> pd.DataFrame:
        """A row per question, whose `probability` fits the others of its clique: what `--pooled` writes."""
        return pooled_table(self._audit)

    def repaired_frame(self) -> pd.DataFrame:
        """A row per forecast, with its `original` and its repaired `probability`: what `--repaired` writes.

        A panel's members are repaired one by one, so a mix of their answers may still not fit.
        """
        return repaired_table(self._audit)

    def _write_up(self) -> Findings:
        return forecast_findings(self._audit, self._source)


def study_forecasts(
    table: TableSource, *, columns: Columns | None = None, score: str = "brier", fixed: str | Iterable[str] = ()
) -> ForecastStudy:
    """Audit forecasts of related questions, after Kotawala (arXiv:2605.30335).

    A clique's repair is the forecast that gains most under the score, whatever happens. Its residual is the root of
    that gain under the Brier score: without conditional questions, the distance to the nearest probabilities that fit.

    Args:
        table: A DataFrame, or the path of a table. Its columns are `clique`, `relation`, `question`,
            `forecaster`, `probability`, and optionally `outcome`.
        columns: The table's own header for any of those, as in `{"probability": "Chance"}`.
        score: `brier` or `log`, for the repairs and their gains.
        fixed: The names of questions whose answers must not move.

    Returns:
        The study, with `verdict`, `warnings`, `to_dict()`, `to_frame()`, `pooled_frame()`, `repaired_frame()` and
        `save(path)`.

    Raises:
        InputError: If the table cannot be used. The error names the row and the cause.
    """
    choices = RepairChoices.of(score, fixed)
    return ForecastStudy(audit_table(load_table(table, SCHEMA, columns), choices=choices), source_name(table))
