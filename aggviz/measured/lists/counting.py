"""Lists' shares of each topic, and how many independent items those shares are worth."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import chdtrc

from aggviz.measured.lists.entries import summed

# With fewer runs than this, the variance between them is too rough for 95% intervals.
ENOUGH_RUNS = 10


@dataclass(frozen=True, eq=False)
class Tally:
    """Each frame has a row for each list. `counts` has its `runs`, `n`, `different_items` and `effective_n`.

    The others have a column for each topic: the share, and the number of independent items that it is worth.
    """

    counts: pd.DataFrame
    shares: pd.DataFrame
    independent_items: pd.DataFrame

    @property
    def unsteady(self) -> list[str]:
        """The lists with few runs, which differ by more than chance: a chi-squared test at 5% over all shares."""
        few = self.counts.query(f"1 < runs < {ENOUGH_RUNS}")
        freedom = few[["runs"]].to_numpy() - 1
        inflation = few[["effective_n"]].to_numpy() / self.independent_items.loc[few.index].to_numpy()
        chances = chdtrc(freedom, freedom * inflation)
        return list(few.index[(chances * chances.size < 0.05).any(axis=1)])


def count_lists(entries: pd.DataFrame, item_topics: csr_array) -> Tally:
    """Pool each list's runs.

    An item that is listed w times weighs w in the shares, but is one piece of evidence. The list is then worth
    (Σw)² / Σw² independent items: Kish's effective size. A share p is worth p(1 − p) / v if that is less, where v is
    its variance with each run taken as one cluster.

    Args:
        entries: A `list`, a `run` and an `item` on each row, with no row twice.
        item_topics: For each item, how far it belongs to each topic, from 0 to 1.

    Returns:
        The tally of each list that has an entry.
    """
    by_run = entries.groupby(["list", "run"])
    run_sizes = by_run.size()
    run_totals = summed(item_topics[entries["item"].to_numpy()], by_run.ngroup().to_numpy()).toarray()
    totals = pd.DataFrame(run_totals, index=run_sizes.index)
    runs, n = run_sizes.groupby("list").size(), run_sizes.groupby("list").sum()
    shares = totals.groupby("list").sum().div(n, axis=0)

    weights = entries.groupby(["list", "item"]).size()
    effective_n = n**2 / (weights**2).groupby("list").sum()

    expected = shares.reindex(run_sizes.index, level="list").mul(run_sizes, axis=0)
    scatter = ((totals - expected) ** 2).groupby("list").sum()
    # One run, or a share of 0 or 1, shows nothing of how runs differ. Its NaN gives way to the effective size.
    variance = scatter.mul(runs / (runs - 1).where(runs > 1) / n**2, axis=0)
    by_runs = (shares * (1 - shares) / variance).fillna(np.inf).clip(lower=1)

    counts = {"runs": runs, "n": n, "different_items": weights.groupby("list").size(), "effective_n": effective_n}
    return Tally(pd.DataFrame(counts), shares, by_runs.clip(upper=effective_n, axis=0))
