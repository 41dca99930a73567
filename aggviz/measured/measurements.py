"""Measured outputs: how far the aggregate lies from everything that a single prompt reached."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST_PLACES
from aggviz.tables.faults import Faults
from aggviz.tables.schema import Column, Schema, Table, row_list
from aggviz.text import quoted

SCHEMA = Schema(
    (
        Column("label", "label", "a name for the output"),
        Column("role", "keyword", "agent, aggregate (one row) or prompt"),
        Column("n", "whole", "how many items were counted"),
    ),
    others="probability",
)
ROLES = ("agent", "aggregate", "prompt")
_Z = 1.96
_SETTING = re.compile(
    r"\b(?:temp|temperature|top.?[pk]|seed|penalty|cost|price|latency|id|run|version)\b", re.IGNORECASE
)


@dataclass(frozen=True, eq=False)
class Measurements:
    """Outputs as rows, each with a box from `low` to `high`. `agents` and `prompts` hold row positions.

    `least` and `most` are the smallest and the largest L1 distance from each box to the aggregate's.
    `prompts` runs from the closest to the farthest, and `agents` is in file order.
    """

    dimensions: tuple[str, ...]
    labels: pd.Index
    counts: Floats
    shares: Floats
    low: Floats
    high: Floats
    least: Floats
    most: Floats
    aggregate: int
    agents: NDArray[np.int64]
    prompts: NDArray[np.int64]
    warnings: tuple[str, ...]

    @property
    def closest(self) -> int | None:
        return int(self.prompts[0]) if len(self.prompts) else None

    @property
    def closer_agent(self) -> int | None:
        """The agent nearest to the aggregate, if it is nearer than every prompt."""
        rivals = np.concatenate([self.prompts[:1], self.agents])
        nearest = int(_by_distance(rivals, self.least, self.most)[0])
        return None if nearest == self.closest else nearest

    @property
    def is_new(self) -> bool:
        """Whether there is a prompt, and the aggregate's box meets that of no prompt and no agent."""
        return self.closest is not None and bool(self.least[np.concatenate([self.prompts, self.agents])].all())

    @property
    def deciding_axes(self) -> list[int]:
        """The dimensions without any one of which an aggregate that is shown to be new would not be."""
        if not self.is_new or len(self.dimensions) == 1:
            return []
        rivals = np.concatenate([self.prompts, self.agents])
        apart = (self.low[rivals] > self.high[self.aggregate]) | (self.high[rivals] < self.low[self.aggregate])
        axes: list[int] = np.flatnonzero(apart[apart.sum(axis=1) == 1].any(axis=0)).tolist()
        return axes

    def gap(self, row: int) -> tuple[float, float]:
        return float(self.least[row]), float(self.most[row])

    def separation(self, row: int) -> Floats:
        """Per dimension, how far the aggregate's interval lies above this row's: negative below it, 0 if they meet."""
        above, below = self.low[self.aggregate] - self.high[row], self.low[row] - self.high[self.aggregate]
        apart: Floats = np.maximum(above, 0) - np.maximum(below, 0)
        return apart


def schema_without(headers: Iterable[str]) -> Schema:
    """`SCHEMA`, with these further columns left out."""
    return replace(SCHEMA, ignored=tuple(dict.fromkeys(headers)))


def wilson(shares: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Wilson's 95% score interval for each share.

    With z = 1.96, the ends are (p + z²/2n ± z·√(p(1 − p)/n + z²/4n²)) / (1 + z²/n). A share of 0 or 1 gets the
    exact one-sided interval instead, whose width is 1 − 0.05^(1/n).

    Args:
        shares: Each p, from 0 to 1.
        counts: Each n, the number of items behind the share.

    Returns:
        The low ends and the high ends.
    """
    pull = _Z**2 / counts
    centre = (shares + pull / 2) / (1 + pull)
    half = np.sqrt(pull * shares * (1 - shares) + pull**2 / 4) / (1 + pull)
    edge = 0.05 ** (1 / counts)
    extremes = [shares == 0, shares == 1]
    low = np.select(extremes, [0.0, edge], default=centre - half)
    high = np.select(extremes, [1 - edge, 1.0], default=centre + half)
    return np.maximum(low, 0), np.minimum(high, 1)


def measure(table: Table) -> Measurements:
    """Find the gap between the aggregate and every other output.

    An output's Wilson intervals make a box, and its gap is the range of L1 distances from that box to the
    aggregate's, after Ananthakrishnan and Jagadeesan (arXiv:2602.21556). For intervals [l, h] and [L, H], a
    dimension adds max(l − H, L − h, 0) to the least distance, and max(H − l, h − L) to the greatest.

    Args:
        table: Outputs, read with `SCHEMA`. Each further column is a dimension.

    Returns:
        Every output's box and gap, with the prompts ranked from the closest.

    Raises:
        InputError: If a role or a count is invalid, or the table lacks a dimension, a single aggregate or a rival.
    """
    _check(table)
    counts = np.broadcast_to(table.frame[["n"]].to_numpy(), table.others.shape)
    return compare_outputs(table.frame, table.others, counts, (*table.warnings, *_doubts(table)))


def compare_outputs(
    frame: pd.DataFrame, dimensions: pd.DataFrame, independent_items: Floats, warnings: Sequence[str] = ()
) -> Measurements:
    """`measure`, for sound rows of `label`, `role` and `n`. `independent_items` holds each share's own n."""
    agents, (aggregate,), prompts = (np.flatnonzero(frame["role"] == role) for role in ROLES)
    shares = dimensions.to_numpy(dtype=np.float64)
    low, high = np.empty_like(shares), np.empty_like(shares)
    least, most = np.zeros((2, len(frame)))
    for axis in range(shares.shape[1]):
        low[:, axis], high[:, axis] = wilson(shares[:, axis], independent_items[:, axis])
        below, above = low[:, axis] - high[aggregate, axis], low[aggregate, axis] - high[:, axis]
        least += np.maximum(np.maximum(below, above), 0)
        most += -np.minimum(below, above)
    return Measurements(
        dimensions=tuple(dimensions.columns),
        labels=pd.Index(frame["label"]),
        counts=frame["n"].to_numpy(),
        shares=shares,
        low=low,
        high=high,
        least=least,
        most=most,
        aggregate=int(aggregate),
        agents=agents,
        prompts=_by_distance(prompts, least, most),
        warnings=tuple(warnings),
    )


def _by_distance(rows: NDArray[np.int64], least: Floats, most: Floats) -> NDArray[np.int64]:
    # Rounded, so that the order of adding cannot break a tie.
    return rows[np.lexsort((most[rows].round(DUST_PLACES), least[rows].round(DUST_PLACES)))]


def unknown_role(role: str) -> str:
    return f"{quoted(role)} is not a role. Write agent, aggregate or prompt."


def _check(table: Table) -> None:
    frame = table.frame
    if table.others.columns.empty:
        raise InputError("There is no dimension. After label, role and n, add a column of shares for each.")
    faults = Faults()
    unknown = frame["role"][~frame["role"].isin(ROLES)]
    for row, role in zip(unknown.index, unknown, strict=True):
        faults.add(row, unknown_role(role))
    for row in frame.index[frame["n"] < 1]:
        faults.add(row, "n is 0. It counts the items behind the shares, so it is 1 or more.")
    faults.raise_any()
    aggregates = frame.index[frame["role"] == "aggregate"]
    if aggregates.empty:
        raise InputError("No row has the role aggregate. Add the team's combined output.")
    if len(aggregates) > 1:
        raise InputError("Several rows have the role aggregate. Keep one in each file.", row_list(aggregates))
    if len(frame) == 1:
        raise InputError("The aggregate is the only row. Add the agents, and the single prompts that you tried.")


def _doubts(table: Table) -> list[str]:
    frame, warnings = table.frame, []
    if not (frame["role"] == "prompt").any():
        warnings.append("No row has the role prompt, so there is no gap to measure.")
    repeats = frame.index[frame.duplicated(["label", "role"])]
    if len(repeats):
        label = quoted(frame["label"][repeats[0]])
        warnings.append(f"The label {label} is used again ({row_list(repeats)}). Each row counts as its own output.")
    return warnings + setting_warnings(table.others.columns)


def setting_warnings(headers: Iterable[str]) -> list[str]:
    return [
        f"The column {quoted(header)} counts as a dimension. If it is a setting, leave it out."
        for header in headers
        if _SETTING.search(header.replace("_", " "))
    ]
