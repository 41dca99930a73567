"""What can be taken away from measured outputs: JSON, and a table of every gap and interval."""

from typing import Any

import numpy as np
import pandas as pd

from aggviz.measured.measurements import Measurements
from aggviz.measured.words import headline


def measured_json(data: Measurements) -> dict[str, Any]:
    return closest_json(data) | {"verdict": headline(data), "warnings": list(data.warnings)}


def closest_json(data: Measurements) -> dict[str, Any]:
    closest = data.closest
    return {
        "closest": None if closest is None else data.labels[closest],
        "gap": None if closest is None else list(data.gap(closest)),
    }


def results_frame(data: Measurements) -> pd.DataFrame:
    """Every output with its gap and its intervals: the aggregate, the agents, then the prompts from the closest."""
    rows = np.concatenate([[data.aggregate], data.agents, data.prompts])
    roles = np.repeat(["aggregate", "agent", "prompt"], [1, len(data.agents), len(data.prompts)])
    columns = {"label": data.labels[rows], "role": roles, "n": data.counts[rows].astype(np.int64)}
    for name, ends in (("least gap", data.least), ("greatest gap", data.most)):
        columns[name] = np.where(rows == data.aggregate, np.nan, ends[rows])
    for axis, name in enumerate(data.dimensions):
        for part, values in (("share", data.shares), ("low", data.low), ("high", data.high)):
            columns[f"{name}: {part}"] = values[rows, axis]
    return pd.DataFrame(columns)
