"""The topics that each row gives: from its cell of topics, or else from a column of yes and no for each."""

import json
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, hstack

from aggviz.errors import InputError
from aggviz.measured.lists.columns import RUN, TOPICS
from aggviz.measured.measurements import setting_warnings
from aggviz.tables.cells import Cells, Mask
from aggviz.tables.faults import Faults
from aggviz.tables.header import header_key
from aggviz.tables.schema import MAX_DATA_COLUMNS, Table
from aggviz.tables.unused import is_named_like
from aggviz.text import quoted, some_of

_TICKS = "x|✓|✔"


@dataclass(frozen=True, eq=False)
class Marks:
    """`given` has a row for each of the table's, with 1 for each of its `topics`. `labelled`: it is not left blank."""

    topics: list[str]
    given: csr_array
    labelled: Mask
    warnings: list[str]


def read_marks(table: Table) -> Marks:
    return _from_cells(table) if "topics" in table.frame else _from_columns(table)


def _from_cells(table: Table) -> Marks:
    column = table.frame["topics"]
    cells = [json.loads(text or "[]") for text in column.cat.categories]
    topics = sorted(set(chain.from_iterable(cells)), key=header_key)
    place = f"column {quoted(table.sources['topics'])}"
    if not topics:
        raise InputError("No item has a topic. Write each item's topics, as in a; b.", place)
    if len(topics) > MAX_DATA_COLUMNS:
        raise InputError(f"There are {len(topics):,} topics, over the limit of {MAX_DATA_COLUMNS}. Merge some.", place)
    axes = {topic: axis for axis, topic in enumerate(topics)}
    rows = [row for row, names in enumerate(cells) for _ in names]
    columns = [axes[name] for names in cells for name in names]
    by_cell = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(cells), len(topics)))
    warnings = _unread(table, list(table.others.columns), "since the topics have a column of their own")
    keys = set(map(header_key, topics))
    if joined := [quoted(name) for name in topics if "," in name and keys & set(map(header_key, name.split(",")))]:
        warnings.append(f"Read as one topic each: {some_of(joined)}. If they are several, separate them with “;”.")
    return Marks(topics, by_cell[column.cat.codes.to_numpy()], (column != "").to_numpy(), warnings)


def _from_columns(table: Table) -> Marks:
    faults = Faults()
    ticks: dict[str, csr_array] = {}
    labelled = np.zeros(len(table.frame), dtype=bool)
    for position, header in enumerate(table.others.columns):
        cells = Cells(table.others[header].astype("str"), header, position)
        yes = (cells.outcomes == 1) | cells.matching(_TICKS)
        answered = yes | (cells.outcomes == 0)
        if cells.mostly(answered):
            cause = "is neither yes nor no. Write 1, 0, yes or no. If the column is no topic, leave it out."
            cells.fault(~answered & ~cells.blank, f"{{}} {cause}".format, faults)
            ticks[header] = csr_array(yes[cells.codes, None], dtype=float)
            labelled |= answered[cells.codes]
    faults.raise_any()
    others = [header for header in table.others.columns if header not in ticks]
    if not ticks:
        cause = "There are no topics. Add a column “topics”, with cells such as a; b, or a column of 1 and 0 for each."
        raise InputError(" ".join([cause, *_topic_hints(table, others)]))
    warnings = [*_unread(table, others, "for lack of yes and no"), *setting_warnings(ticks)]
    return Marks(list(ticks), hstack(list(ticks.values()), format="csr"), labelled, warnings)


def _unread(table: Table, headers: list[str], reason: str) -> list[str]:
    if not headers:
        return []
    if "run" not in table.frame:
        _refuse_unmatched_runs(table, headers)
    return [" ".join([f"Not read, {reason}: {some_of(list(map(quoted, headers)))}.", *_topic_hints(table, headers)])]


def _refuse_unmatched_runs(table: Table, headers: list[str]) -> None:
    """Runs that were read as one would have a larger intersection than any of them has."""
    for header in headers:
        was_declined = header_key(header) == RUN.name
        if not was_declined and is_named_like(header, RUN) and table.others[header].nunique() > 1:
            raise InputError(f"If {quoted(header)} tells the runs apart, match it to “run”. If not, leave it out.")


def _topic_hints(table: Table, headers: list[str]) -> list[str]:
    likely = [header for header in headers if "topics" not in table.frame and is_named_like(header, TOPICS)]
    return [f"If {quoted(header)} holds the topics, match it to “topics”." for header in likely]
