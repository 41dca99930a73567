"""Everything that a table of forecasts shows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from aggviz.coherence.monitor import Monitor, watch
from aggviz.errors import InputError
from aggviz.forecasts.blame import Carrier, carriers
from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.cliques import Cliques, gather
from aggviz.forecasts.health import health_warnings, repair_warnings
from aggviz.forecasts.membership import Membership, find_members
from aggviz.forecasts.readings import reading_warnings
from aggviz.forecasts.results import AuditResults, audit_all
from aggviz.geometry.arrays import Flags
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.schema import Table

_MOST_FAMILIES = 10
_JSON_COLUMNS = ["residual", "squared", "incoherent", "predicted", "brier_change", "gain", "own_residual"]


@dataclass(frozen=True, eq=False)
class TableAudit:
    cliques: Cliques
    membership: Membership
    results: AuditResults
    choices: RepairChoices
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
        """The results of the cliques that have any, indexed by clique, with a few more columns on what they are."""
        kinds = [
            " + ".join(sorted({rule.kind for rule in logic} - {"unasked"})) or "none"
            for _, logic in self.cliques.logics
        ]
        family = pd.Series(np.array(kinds, dtype=object)[self.cliques.logic])
        family = family.where(family.isin(family.value_counts().index[:_MOST_FAMILIES]), "other mixes")
        table = self.results.cliques.assign(
            impossible=self.results.impossible,
            curved=self.results.curved,
            routed=self.membership.routed,
            family=pd.Categorical(family, family.unique()),
        )
        return table[self.membership.members > 0]

    @cached_property
    def families(self) -> dict[str, pd.DataFrame]:
        """The audited cliques by their kinds of relation, in order of first appearance."""
        return {str(name): rows for name, rows in self.audited.groupby("family", observed=True)}

    @cached_property
    def beyond_rounding(self) -> pd.Series:
        """By audited clique, the share of routings that do not fit. It is 0 where rounding can explain them all."""
        return self.audited["incoherent"].where(self.audited["within_rounding"] == 0, 0.0)

    @cached_property
    def only_rounding(self) -> pd.Series:
        """By audited clique, whether something does not fit, and rounding can explain it."""
        rows = self.audited
        return (rows["within_rounding"] == 1) & ((rows["incoherent"] > 0) | (rows["own_incoherent"] > 0))

    @cached_property
    def undecided(self) -> pd.Series:
        """By audited clique, whether the cap on work left it open if the answers fit."""
        return (self.audited["capped"] == 1) & (self.audited["incoherent"] == 0)

    @property
    def has_misfit(self) -> bool:
        """Whether any answers, as given, are proven to clash by more than rounding."""
        return bool(self.beyond_rounding.any() or (self.audited["own_beyond_rounding"] > 0).any())

    @property
    def has_blame(self) -> bool:
        """Whether a clash can be traced to any answers. One whose search was cut short cannot."""
        return self.has_misfit and bool(self.blamed_questions)

    @property
    def has_panels(self) -> bool:
        return not self.audited["routed"].all()

    @property
    def has_scores(self) -> bool:
        """Whether any clique has a full set of agreed outcomes, in a table that has something to repair."""
        return self.has_misfit and bool(self.audited["brier_change"].notna().any())

    @cached_property
    def blamed_forecasters(self) -> list[Carrier]:
        forecasts = self.cliques.forecasts
        return carriers(forecasts.forecasters, forecasts.forecaster[self.used], self.results.blame[self.used])

    @cached_property
    def self_contradicting(self) -> list[Carrier]:
        """Panel members whose own answers clash."""
        forecasts = self.cliques.forecasts
        return carriers(forecasts.forecasters, forecasts.forecaster[self.used], self.results.own_blame[self.used])

    @cached_property
    def blamed_questions(self) -> list[Carrier]:
        questions = self.cliques.forecasts.question[self.used]
        return carriers(self.cliques.questions.name, questions, self.results.blame[self.used])

    @cached_property
    def monitored(self) -> pd.DataFrame:
        """The monitor's allowance for noise rests on a convex set, so it leaves out conditional cliques."""
        return self.audited[~self.audited["curved"]]

    @cached_property
    def monitor(self) -> Monitor:
        """The e-process over the monitored cliques, in file order."""
        rows = self.monitored
        return watch(rows["drawn"].to_numpy(), self.cliques.size[rows.index], rows["samples"].to_numpy())

    def to_dict(self) -> dict[str, Any]:
        """What `aggviz forecasts --json` prints."""
        figures = self.results.cliques
        results = figures[_JSON_COLUMNS].copy()
        # A bound must not pass for the figure itself.
        results.loc[figures["capped"] == 1, ["residual", "squared"]] = np.nan
        results.loc[figures["gain_capped"] == 1, "gain"] = np.nan
        results.loc[self.undecided.index[self.undecided], "incoherent"] = np.nan
        results = results.astype(object).where(results.notna(), None)
        columns = {
            "clique": self.cliques.name.tolist(),
            **{name: results[name].tolist() for name in _JSON_COLUMNS},
            "impossible_outcome": self.results.impossible.tolist(),
            "only_rounding": self.only_rounding.reindex(figures.index, fill_value=False).tolist(),
            "bounds": self._bounds(),
        }
        return {
            "cliques": [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)],
            "monitor": {"log_evidence": float(self.monitor.log_evidence[-1]) if len(self.monitored) else None},
            "score": self.choices.score,
            "forecasters": [carrier._asdict() for carrier in self.blamed_forecasters],
            "questions": [carrier._asdict() for carrier in self.blamed_questions],
            "warnings": list(self.warnings),
        }

    def _bounds(self) -> list[dict[str, list[float]] | None]:
        figures = self.results.cliques
        bounds: list[dict[str, list[float]] | None] = [None] * len(figures)
        for clique in np.flatnonzero(self.results.capped):
            ends = figures.iloc[clique][["least_residual", "residual", "least_gain", "most_gain"]].tolist()
            bounds[clique] = {"residual": ends[:2], "gain": ends[2:]}
        return bounds


def audit_table(
    table: Table,
    progress: Progress = no_progress,
    choices: RepairChoices | None = None,
    on_search: Callable[[str], object] = lambda _: None,
) -> TableAudit:
    """Find how far each clique of a table is from obeying its relations, and repair it.

    The residual, the repair and random routing follow Kotawala (arXiv:2605.30335).

    Args:
        table: Forecasts, read with `columns.SCHEMA`.
        progress: Told the share done, and what is being done.
        choices: The score, and the questions to hold. By default, Brier and none.
        on_search: Also told, every few seconds, how a long search is getting on.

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
    choices = choices or RepairChoices()
    results = audit_all(cliques, membership, choices, progress, on_search)
    health = health_warnings(table.frame, cliques, membership, results)
    warnings = (*table.warnings, *reading_warnings(cliques), *health, *repair_warnings(cliques, results, choices))
    return TableAudit(cliques, membership, results, choices, warnings, len(table.frame))
