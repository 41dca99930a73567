"""Everything that a table of forecasts shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from aggviz.coherence.monitor import Monitor, watch
from aggviz.errors import InputError
from aggviz.forecasts.cliques import Cliques, gather
from aggviz.forecasts.health import health_warnings
from aggviz.forecasts.membership import Membership, find_members
from aggviz.forecasts.readings import reading_warnings
from aggviz.forecasts.results import AuditResults, audit_all
from aggviz.geometry.arrays import Flags
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.schema import Table

_MOST_FAMILIES = 10
_JSON_COLUMNS = ["residual", "squared", "incoherent", "predicted", "brier_change"]


@dataclass(frozen=True, eq=False)
class TableAudit:
    cliques: Cliques
    membership: Membership
    results: AuditResults
    warnings: tuple[str, ...]
    rows: int

    @cached_property
    def used(self) -> Flags:
        """Per forecast, whether it is in the figures."""
        return ~np.isnan(self.results.repaired)

    @property
    def rows_left_out(self) -> int:
        """How many of the table's `rows` are in no figure."""
        return self.rows - int(self.cliques.forecasts.samples[self.used].sum())

    @cached_property
    def audited(self) -> pd.DataFrame:
        """The results of the cliques that have any, indexed by clique, with `impossible`, `routed` and `family`."""
        kinds = [" + ".join(sorted({relation.kind for relation in logic})) for _, logic in self.cliques.logics]
        family = pd.Series(np.array(kinds, dtype=object)[self.cliques.logic])
        family = family.where(family.isin(family.value_counts().index[:_MOST_FAMILIES]), "other mixes")
        table = self.results.cliques.assign(
            impossible=self.results.impossible,
            routed=self.membership.routed,
            family=pd.Categorical(family, family.unique()),
        )
        return table[self.membership.members > 0]

    @cached_property
    def families(self) -> dict[str, pd.DataFrame]:
        """The audited cliques by their kinds of relation, in order of first appearance."""
        return {str(name): rows for name, rows in self.audited.groupby("family", observed=True)}

    @cached_property
    def monitor(self) -> Monitor:
        """The e-process over the audited cliques, in file order."""
        return watch(
            self.audited["drawn"].to_numpy(), self.cliques.size[self.audited.index], self.audited["samples"].to_numpy()
        )

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz forecasts --json` prints."""
        results = self.results.cliques[_JSON_COLUMNS]
        results = results.astype(object).where(results.notna(), None)
        columns = {
            "clique": self.cliques.name.tolist(),
            **{name: results[name].tolist() for name in _JSON_COLUMNS},
            "impossible_outcome": self.results.impossible.tolist(),
        }
        return {
            "cliques": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
            "monitor": {"log_evidence": float(self.monitor.log_evidence[-1])},
            "warnings": list(self.warnings),
        }


def audit_table(table: Table, progress: Progress = no_progress) -> TableAudit:
    """Find how far each clique of a table is from obeying its relations, and repair it.

    The residual, the repair and random routing follow Kotawala (arXiv:2605.30335); `audit_all` has the formula.

    Args:
        table: Forecasts, read with `columns.SCHEMA`.
        progress: Told the share done, and what is being done.

    Returns:
        The cliques, their members and their results, with warnings about the data.

    Raises:
        InputError: If a clique is malformed, or none has enough answers.
    """
    try:
        cliques = gather(table.frame, progress)
    except InputError as error:
        # A row that was left out, or a label in another case, is often why a clique is not whole.
        raise InputError("\n".join([error.cause, *table.warnings]), error.place) from None
    membership = find_members(cliques)
    if not membership.batches:
        raise InputError(
            "No clique can be audited. Each needs one forecaster for every question, or a forecaster who answers "
            "them all. Fill in the missing answers.",
            f"row {cliques.row[0]}",
        )
    results = audit_all(cliques, membership, progress)
    health = health_warnings(table.frame, cliques, membership, results)
    warnings = (*table.warnings, *reading_warnings(cliques), *health)
    return TableAudit(cliques, membership, results, warnings, len(table.frame))
