"""A table of estimates, for Python and for `aggviz teams`."""

from typing import Any

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.report.findings import Findings
from aggviz.report.study import Study
from aggviz.tables.loading import Columns, TableSource, load_table, source_name
from aggviz.team_size.answers import SCHEMA
from aggviz.team_size.exports import results_frame, team_json
from aggviz.team_size.papers.findings import team_findings
from aggviz.team_size.papers.results import TeamResults, analyse_estimates


class TeamStudy(Study):
    """What a bigger team of estimators can buy."""

    def __init__(self, results: TeamResults, source: str) -> None:
        self._results = results
        self._source = source

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz teams --json` prints."""
        return team_json(self._results)

    def to_frame(self) -> pd.DataFrame:
        """A row per figure, with its `measure`, `value`, and the `low` and `high` ends of its interval."""
        return results_frame(self._results, self._results.mixture)

    def _write_up(self) -> Findings:
        return team_findings(self._results, self._source, self._results.mixture)


def study_teams(table: TableSource, *, columns: Columns | None = None, median: bool = False) -> TeamStudy:
    """Measure how much more agents can still cut the error, after Fortuna and Bertalanič (arXiv:2611.16315).

    An answer's error is `log10(estimate / truth)`. With bias μ, shared variance A and noise B, a team of N has a mean
    squared error of `μ² + A + B/N`, so only the noise averages out.

    Args:
        table: A DataFrame, or the path of a CSV, TSV or XLSX file. Its columns are `question`, `estimate`, `truth`,
            and optionally `model`, `round`, `team` and `condition`.
        columns: The table's own header for any of those, as in `{"estimate": "Guess"}`.
        median: Whether a team answers with its members' median, in place of their geometric mean.

    Returns:
        The study, with `verdict`, `warnings`, `to_dict()`, `to_frame()` and `save(path)`.

    Raises:
        InputError: If the table cannot be used. The error names the row and the cause.
    """
    if not isinstance(median, int | np.bool_):
        raise InputError("Give True or False.", "median")
    results = analyse_estimates(load_table(table, SCHEMA, columns), "median" if median else "mean")
    return TeamStudy(results, source_name(table))
