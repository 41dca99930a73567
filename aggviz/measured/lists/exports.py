"""What can be taken away from raw lists: JSON, and a table of every gap and interval."""

from typing import Any

import pandas as pd

from aggviz.measured.exports import closest_json, results_frame
from aggviz.measured.lists.aggregates import ListComparison
from aggviz.measured.lists.findings import lists_verdict

_COUNTS = ["runs", "n", "different_items", "effective_n"]


def lists_json(lists: ListComparison) -> dict[str, Any]:
    rule, leading = next(iter(lists.aggregates.items()))
    return closest_json(leading) | {
        "verdict": lists_verdict(lists),
        "warnings": list(lists.warnings),
        "aggregate": rule,
        "aggregates": {rule: _aggregate_json(lists, rule) for rule in lists.aggregate_counts.index},
    }


def _aggregate_json(lists: ListComparison, rule: str) -> dict[str, Any]:
    counts: dict[str, Any] = {name: lists.aggregate_counts[name][rule].item() for name in _COUNTS}
    data = lists.aggregates.get(rule)
    if data is None:
        return counts | {"shares": None, "closest": None, "gap": None, "new": None}
    shares = dict(zip(data.dimensions, data.shares[data.aggregate].tolist(), strict=True))
    return counts | {"shares": shares, **closest_json(data), "new": None if data.closest is None else data.is_new}


def lists_frame(lists: ListComparison) -> pd.DataFrame:
    """For each aggregate, the rows of `results_frame` with their counts. An empty one has a row with no shares."""
    blocks = []
    for rule in lists.aggregate_counts.index:
        own = lists.aggregate_counts.loc[[rule]]
        counts = pd.concat([own, lists.rival_counts])[["label", "role", *_COUNTS]]
        block = counts.head(1)
        if rule in lists.aggregates:
            results = results_frame(lists.aggregates[rule]).drop(columns="n")
            block = counts.merge(results, how="right", on=["label", "role"])
        blocks.append(block.assign(aggregate=rule)[["aggregate", *block.columns]])
    return pd.concat(blocks, ignore_index=True).rename(
        columns={"different_items": "different items", "effective_n": "effective n"}
    )
