"""What the sections' tables share."""

from collections.abc import Callable
from math import isnan

import pandas as pd

from aggviz.forecasts.table_audit import TableAudit
from aggviz.report.findings import Listing

PAPER = "Kotawala (arXiv:2605.30335)"
MID_TIER_CAVEAT = (
    "Those figures come from simulated routing, and appear to rest on the paper’s released mid-tier panel. There, the "
    "models’ recorded outcomes conflict in most cliques, and most samples of three models are exactly 0.5."
)


def by_family(
    audit: TableAudit,
    title: str,
    columns: list[str],
    cells: Callable[[pd.DataFrame], list[str] | None],
    caption: str = "",
) -> Listing:
    """A row for each kind of relation that has cells, and one for all together."""
    rows = [[name, *found] for name, family in audit.families.items() if (found := cells(family))]
    if len(rows) > 1:
        rows.append(["All", *(cells(audit.audited) or [])])
    return Listing(title, ["Relation", *columns], rows, caption)


def fixed(value: float | None, places: int = 6, *, signed: bool = False) -> str:
    """A number to so many places, or a dash for none. With `signed`, a positive one gets a plus."""
    if value is None or isnan(value):
        return "–"
    # Adding 0.0 turns −0.0 into 0.0.
    rounded = round(value, places) + 0.0
    plus = "+" if signed and rounded > 0 else ""
    return f"{plus}{rounded:,.{places}f}".replace("-", "−")
