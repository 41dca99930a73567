"""The columns of a table of raw lists, and how it is told from a table of shares."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from aggviz.measured.lists.spelling import one_spelling
from aggviz.measured.lists.topic_cells import as_json_lists
from aggviz.measured.measurements import SCHEMA, schema_without
from aggviz.tables.cells import Cells
from aggviz.tables.loading import Columns
from aggviz.tables.schema import Column, Schema, Table

RUN = Column(
    "run",
    "label",
    "which repeat of the experiment it came from",
    optional=True,
    gaps=True,
    other_names="attempt epoch iteration rep repeat repetition replicate round runs sample seed trial",
)
TOPICS = Column(
    "topics",
    "label",
    "its topics, as in “a; b”. Without it, each further column of yes and no is a topic",
    optional=True,
    gaps=True,
    other_names="categories category labels subject subjects tag tags topic",
    takes_a_list=True,
)
_COLUMNS = (
    Column("list", "label", "for raw lists, with a row per item: the list that holds the item"),
    Column("item", "label", "its title or ID, by which it is matched across lists", gaps=True),
    TOPICS,
    Column("role", "keyword", "whether the list is from an agent or from a single prompt", optional=True),
    RUN,
)


def _in_one_spelling(found: dict[Column, Cells]) -> tuple[dict[Column, Cells], list[str]]:
    return {column: _respelled(column, cells) for column, cells in found.items()}, []


def _respelled(column: Column, cells: Cells) -> Cells:
    if column == TOPICS:
        return as_json_lists(cells)
    spelling = one_spelling(cells.text)
    return cells.rewritten([spelling[text] for text in cells.text])


LISTS = Schema(_COLUMNS, others="label", recast=_in_one_spelling)
# Shares come first, so that their dimensions may have any name.
SHARES_OR_LISTS = replace(SCHEMA, alternative=LISTS)


def schema_for(columns: Columns | None, ignored: Iterable[str]) -> Schema:
    """Both forms, unless `columns` names a role that only one of them has."""
    shares = schema_without(ignored)
    named = {str(role).strip().lower() for role in columns} if isinstance(columns, Mapping) else set()
    of_shares, of_lists = ({column.name for column in form.columns} for form in (SCHEMA, LISTS))
    if named & (of_lists - of_shares):
        return replace(LISTS, ignored=shares.ignored)
    if named & (of_shares - of_lists):
        return shares
    return replace(shares, alternative=LISTS)


def holds_lists(table: Table) -> bool:
    return "list" in table.sources
