"""What a kind of table must hold, and what reading one gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal

import pandas as pd

from aggviz.disk import FileKind
from aggviz.errors import InputError
from aggviz.tables.cells import Cells
from aggviz.tables.faults import row_noun
from aggviz.text import plural, quoted

MAX_ROWS = 1_000_000
MAX_BYTES = 200 * 2**20
MAX_DATA_COLUMNS = 200
TOO_LARGE = f"The table is over the limit of {MAX_BYTES // 2**20} MB, unpacked. Remove the columns that are not used."
TOO_LONG = f"The table is over the limit of {MAX_ROWS:,} rows. Split it into several files."
TOO_MANY_SAMPLES = (
    f"The table is over the limit of {MAX_ROWS:,} rows, counting each sample. Split it into several files."
)
TABLE_FILES = FileKind(
    "CSV, XLSX, JSON or Parquet",
    (
        ".csv",
        ".tsv",
        ".tab",
        ".txt",
        ".dat",
        ".xlsx",
        ".xlsm",
        ".json",
        ".jsonl",
        ".ndjson",
        ".parquet",
        ".pq",
        ".eval",
    ),
    MAX_BYTES,
    "Save it as plain XLSX or as CSV, or give a log as JSON Lines, JSON or Parquet, not compressed.",
)

Kind = Literal["label", "keyword", "number", "whole", "probability", "outcome"]


@dataclass(frozen=True)
class Column:
    """One column, by its lower-case name. `meaning` is a few words for someone who must match it to their own.

    A `label` becomes a categorical whose categories are in order of first appearance; a `keyword` is the same in
    lower case. All other kinds become floats: a `probability` lies in [0, 1], and an `outcome` is 0 or 1.

    An `optional` column may be absent or wholly empty, and is then left out of the result. With `gaps`, single cells
    may be empty: they become "" in a label and NaN otherwise. Without it, an empty cell is an error.

    `other_names` are words that headers use for the same thing. Such a column is not read, but it is pointed out.
    A record's list in a column that `takes_a_list` stays one cell, written as JSON.
    `if_no_number` is further advice for a cell that should hold a number, and does not.
    A `rounded` probability may be a bound such as `<1%`, and gets a second column, `leeway`: see `rounded.py`.
    """

    name: str
    kind: Kind
    meaning: str = ""
    optional: bool = False
    gaps: bool = False
    other_names: str = ""
    takes_a_list: bool = False
    if_no_number: str = ""
    rounded: bool = False

    @property
    def is_text(self) -> bool:
        return self.kind in ("label", "keyword")


# From each column's cells as they were found, the columns and cells to convert in their place, and any warnings.
Recast = Callable[[dict[Column, Cells]], tuple[dict[Column, Cells], list[str]]]


@dataclass(frozen=True)
class Schema:
    """A kind of table. Its first column groups the rows, as a question does its answers.

    Further columns are not read, unless `others` gives a kind for those that hold numbers. Even then, those with a
    header in `ignored` are not. With `label` as the kind, all further columns are kept as text.
    `recast` is for columns whose kind depends on what they hold.
    With `whole_replies`, the `estimate` of a harness's log is the reply itself, for a `recast` that finds answers.

    The `alternative` is tried on a table that lacks a required column.
    """

    columns: tuple[Column, ...]
    others: Kind | None = None
    ignored: tuple[str, ...] = ()
    recast: Recast | None = None
    whole_replies: bool = False
    alternative: "Schema | None" = None

    @property
    def forms(self) -> list["Schema"]:
        """The schemas to try, in order."""
        return [self, replace(self.alternative, ignored=self.ignored)] if self.alternative else [self]


@dataclass(frozen=True, eq=False)
class Table:
    """A table that was read. The index of `frame` holds each row's number, as a spreadsheet shows it.

    For records, the index holds the number of each one's line or item, and has that word as its name. The samples of
    one record share its number. `row_list` puts any part of an index into words.

    `others` holds the further columns of a schema that asks for them, under their own headers.
    `headers` lists every header in the file, and `sources` gives the one that each of the schema's columns came from.
    `preview` holds the first few rows under those headers, as text.
    """

    frame: pd.DataFrame
    others: pd.DataFrame
    warnings: tuple[str, ...]
    headers: tuple[str, ...]
    sources: dict[str, str]
    preview: pd.DataFrame


class TableError(InputError):
    """A fault in a table whose header was found.

    `headers`, `sources` and `preview` are as in `Table`, since another choice of columns may be the cure.
    """

    def __init__(self, cause: str, place: str, preview: pd.DataFrame, sources: dict[str, str]) -> None:
        super().__init__(cause, place)
        self.preview = preview
        self.headers = tuple(preview.columns)
        self.sources = sources

    def __reduce__(self) -> tuple[type[InputError], tuple[str, str]]:
        # A pool of processes pickles an error, and cannot rebuild one with other arguments.
        return InputError, (self.cause, self.place)


class MissingColumnsError(TableError):
    """Required columns were not found."""

    def __init__(self, missing: Sequence[str], preview: pd.DataFrame, sources: dict[str, str], place: str) -> None:
        headers = list(preview.columns)
        unused = {header.casefold(): header for header in headers if header not in sources.values()}
        cause = f"There is no column named {' or '.join(map(quoted, missing))}."
        if nearest := get_close_matches(missing[0].casefold(), unused, 1):
            cause += f" Is it {quoted(unused[nearest[0]])}?"
        shown = ", ".join(map(quoted, headers[:12])) + ("…" if headers[12:] else "")
        super().__init__(f"{cause} The header has {shown}.", place, preview, sources)


def row_list(rows: Sequence[int] | pd.Index) -> str:
    """`row 7`, `rows 7, 9` or `lines 7, 9, 12 and 40 more`. The samples of one record count once."""
    distinct = pd.Index(rows).unique()
    shown = ", ".join(str(row) for row in distinct[:3])
    more = f" and {len(distinct) - 3:,} more" if len(distinct) > 3 else ""
    return f"{plural(row_noun(distinct), len(distinct))} {shown}{more}"
