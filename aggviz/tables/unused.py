"""Columns that were not read, but perhaps should have been."""

import re
from collections.abc import Collection, Mapping
from difflib import SequenceMatcher

import numpy as np
import pandas as pd

from aggviz.tables.cells import Cells
from aggviz.tables.header import header_key
from aggviz.tables.schema import Column
from aggviz.text import quoted

# A column with more different cells than this holds no rounds and no outcomes.
FEW_CELLS = 30
_MOST_ROUNDS = 20
_ALIKE = 0.8
# Small whole numbers under these headers count repeats or members, or grade something.
_NOT_ROUNDS = re.compile(
    "agent|annotator|answer|attempt|confidence|count|difficulty|draw|epoch|id|idx|index|item|member|n|no|number|"
    "participant|person|rank|rater|rating|rep|repeat|repetition|replicate|row|run|sample|score|seed|subject|"
    "temperature|trial|worker"
)


def is_named_like(header: str, column: Column, used_header: str = "") -> bool:
    """Whether a header resembles a role's name, or the header that was used for it, or else one of its other names."""
    words = _words(header)
    # Beside a model or a round that was read, a “system” or a “step” is most likely something else.
    if not (used_header and column.optional) and set(words) & set(column.other_names.split()):
        return True
    for name in map(_words, {column.name, used_header or column.name}):
        if name and set(name) <= set(words):
            return True
        if name and SequenceMatcher(None, "".join(name), "".join(words)[:100]).ratio() >= _ALIKE:
            return True
    return False


def is_index(cells: Cells) -> bool:
    """Whether a column only numbers the rows, as pandas' index does."""
    is_unnamed = re.fullmatch(r"|#|id|idx|index|no\.?|row|level_\d+|unnamed: [\d.]+", header_key(cells.header))
    if not cells.matching(r"\d+(?:\.0)?").all():
        return False
    if is_unnamed and (cells.header or cells.position == 0):
        return True
    numbers = cells.readings.certain[cells.codes]
    return len(numbers) > 2 and numbers[0] <= 1 and bool((np.diff(numbers) == 1).all())


def unused_warnings(
    unused: Collection[Cells], read: Mapping[Column, Cells], empty_roles: Collection[Column]
) -> list[str]:
    warnings = (_warning(cells, read, empty_roles) for cells in unused if not cells.blank.all() and not is_index(cells))
    return [warning for warning in warnings if warning]


def _warning(cells: Cells, read: Mapping[Column, Cells], empty_roles: Collection[Column]) -> str:
    ignored = f"The {cells.name} was ignored"
    if not cells.header:
        return f"{ignored}, since it has no header. It holds {cells.cited(~cells.blank)}."
    for column, used in read.items():
        was_passed_over = header_key(cells.header) == column.name
        if not was_passed_over and is_named_like(cells.header, column, used.header) and _differs(cells, used, column):
            return f"{ignored}, and {quoted(used.header)} was read. Check that the right one was."
    by_name = [column for column in empty_roles if is_named_like(cells.header, column) and _matters(cells, column)]
    by_content = [column for column in empty_roles if _holds_only(cells, column)]
    if roles := by_name + by_content:
        return f"{ignored}. Name it {quoted(roles[0].name)} if that is what it holds."
    return ""


def _differs(cells: Cells, used: Cells, column: Column) -> bool:
    """Whether reading this column in place of the used one could change anything but names."""
    if column.is_text:
        return not np.array_equal(pd.factorize(cells.codes)[0], pd.factorize(used.codes)[0])
    values, used_values = cells.outcomes[cells.codes], used.outcomes[used.codes]
    return not np.isnan(values).all() and not np.array_equal(values, used_values, equal_nan=True)


def _matters(cells: Cells, column: Column) -> bool:
    """One model, or one round, on every row is the same as none."""
    if column.kind == "outcome":
        return not cells.matching(r"\d{4}-\d\d-\d\d.*|").all()
    return len(cells.text) > 1


def _holds_only(cells: Cells, column: Column) -> bool:
    """Whether the cells are just what the role would hold, whatever their header."""
    if column.kind == "outcome":
        return set(np.unique(cells.outcomes[~cells.blank]).tolist()) == {0, 1}
    if column.kind != "whole" or any(map(_NOT_ROUNDS.fullmatch, _words(cells.header))):
        return False
    numbers = np.unique(cells.readings.certain)
    return 1 < len(numbers) <= _MOST_ROUNDS and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _words(header: str) -> list[str]:
    """`modelName_2` gives `model` and `name`."""
    return re.findall(r"[^\W\d_]+", header_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)))
