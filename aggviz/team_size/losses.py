"""Rows that cannot be used, and when they are too many for a verdict."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from aggviz.tables.schema import row_list
from aggviz.team_size.kinds import AnswerKind
from aggviz.text import listed, percent_text

# Rows are seldom lost at random, so past this share, the rest may not speak for the table.
MOST_LOST = 0.1
_LARGEST = 1e100


@dataclass(frozen=True)
class Loss:
    """Too many of some `rows`, such as "first-round rows", cannot be used. `causes` counts them by cause."""

    rows: str
    total: int
    causes: dict[str, int]

    def __str__(self) -> str:
        lost = sum(self.causes.values())
        several = len(self.causes) > 1
        causes = (f"{cause} ({count:,})" if several else cause for cause, count in self.causes.items())
        return (
            f"{percent_text(lost / self.total)} of the {self.rows} ({lost:,} of {self.total:,}) cannot be used, "
            f"because {listed(causes, 'or')}"
        )

    @property
    def verdict(self) -> str:
        return f"There is no verdict: {self}. Past {MOST_LOST:.0%}, the rows that are left may mislead."


def faults_of(rows: pd.DataFrame, kind: AnswerKind) -> pd.Series:
    """For each row, the first reason why it has no error, or NaN if there is none. A missing vote is no fault."""
    found = {}
    if kind == "vote":
        found["the truth is missing"] = rows["truth"] == ""
    else:
        for name in ("estimate", "truth"):
            found[f"the {name} is missing or infinite"] = rows[name].isna()
            if kind == "log":
                found[f"the {name} is 0 or negative"] = rows[name] <= 0
            else:
                found[f"the {name} is too large to add up, beyond {_LARGEST:g}"] = rows[name].abs() > _LARGEST
    codes = np.select(list(found.values()), list(range(len(found))), -1)
    return pd.Series(pd.Categorical.from_codes(codes, pd.Index(found)), rows.index)


def fault_list(faults: pd.Series) -> str:
    """`2 where the truth is 0 or negative (rows 4, 9); …`"""
    groups = faults.groupby(faults, observed=True)
    return "; ".join(f"{len(rows):,} where {cause} ({row_list(rows.index)})" for cause, rows in groups)


def serious_loss(faults: pd.Series, rows: str) -> Loss | None:
    counts = faults.value_counts(sort=False)
    if counts.sum() <= MOST_LOST * len(faults):
        return None
    return Loss(rows, len(faults), {str(cause): int(count) for cause, count in counts.items() if count})


def loss_for_verdict(rows: pd.DataFrame) -> Loss | None:
    """From rows with a `fault` and `is_first`. A verdict rests on the first round, so a loss there counts alone too."""
    return serious_loss(rows["fault"], "rows") or serious_loss(rows["fault"][rows["is_first"]], "first-round rows")
