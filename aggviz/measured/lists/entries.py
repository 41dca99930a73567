"""A table's rows as entries: each item once in each list and run, and one set of topics for each item."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from aggviz.measured.lists.topics import read_marks
from aggviz.tables.cells import NO_VALUE, Mask
from aggviz.tables.faults import MOST_SHOWN, Faults
from aggviz.tables.schema import Table
from aggviz.text import counted, quoted, some_of


@dataclass(frozen=True, eq=False)
class Entries:
    """`frame` has a `list`, a `run` and an `item`, which is its row in `item_topics`.

    `item_topics` holds the share of an item's labelled entries that give it each of the `topics`.
    `held` has each `list` and `run` in the table, even where the list came back empty.
    """

    frame: pd.DataFrame
    held: pd.DataFrame
    topics: list[str]
    item_topics: csr_array
    warnings: list[str]


def read_entries(table: Table) -> Entries:
    marks = read_marks(table)
    rows = table.frame.reindex(columns=["list", "run", "item"], fill_value="").astype("str")
    has_topics = marks.given.sum(axis=1) > 0
    # Two lists that both say “none” have no item in common. With topics, such a word is a title.
    rows.loc[rows["item"].str.fullmatch(f"(?:{NO_VALUE})", case=False) & ~has_topics, "item"] = ""
    rows.loc[rows["run"].str.fullmatch(f"(?:{NO_VALUE})", case=False), "run"] = ""
    _check(rows, has_topics)
    filled = np.flatnonzero(rows["item"] != "")
    # Everything is numbered in sorted order, so that the order of rows cannot change even a sum's last digit.
    grouped = rows.iloc[filled].groupby(["list", "run", "item"])
    entry_of_row = grouped.ngroup().to_numpy()
    frame = grouped.size().rename("rows").reset_index()
    item_of_entry, items = pd.factorize(frame["item"], sort=True)
    given = (summed(marks.given[filled], entry_of_row) > 0).astype(float)
    labelled = np.bincount(entry_of_row, marks.labelled[filled]) > 0
    labellings = np.bincount(item_of_entry, labelled)
    item_topics = summed(given, item_of_entry)
    item_topics.data /= np.repeat(labellings, np.diff(item_topics.indptr))
    disputed = (item_topics.ceil() - item_topics).sum(axis=1) > 0
    doubts = (
        ("Repeated within a list, and counted once, with the topics of all its rows", frame["item"][frame["rows"] > 1]),
        ("Given different topics in different lists or runs, and counted by their average everywhere", items[disputed]),
        ("Left without topics, and counted in n but under no topic", items[labellings == 0]),
    )
    warnings = [f"{doubt}: {_some_items(names)}." for doubt, names in doubts if len(names)]
    return Entries(
        frame[["list", "run"]].assign(item=item_of_entry),
        rows[["list", "run"]].drop_duplicates(),
        marks.topics,
        item_topics,
        marks.warnings + warnings,
    )


def summed(matrix: csr_array, groups: NDArray[np.integer]) -> csr_array:
    """A row for each group, numbered from 0: the sum of the matrix's rows that belong to it."""
    count = len(groups)
    membership = csr_array((np.ones(count), (groups, np.arange(count))), shape=(groups.max(initial=-1) + 1, count))
    sums: csr_array = membership @ matrix
    return sums


def _check(rows: pd.DataFrame, has_topics: Mask) -> None:
    no_item, no_run = rows["item"] == "", rows["run"] == ""
    lacks_item = no_item & has_topics
    lacks_run = no_run & rows["list"].isin(rows["list"][~no_run].unique())
    faults = Faults()
    for wrong, cause in (
        (lacks_item, "There are topics but no item. Write its title or ID."),
        (lacks_run, "The run is missing, though other rows of this list have one. Fill it in."),
    ):
        found = rows.index[wrong]
        for row in found[:MOST_SHOWN]:
            faults.add(row, cause)
        faults.add_more(len(found[MOST_SHOWN:]))
    faults.raise_any()


def _some_items(names: "pd.Series[str] | pd.Index") -> str:
    distinct = sorted(set(names))
    return f"{counted(len(distinct), 'item')} ({some_of(list(map(quoted, distinct)), 3)})"
