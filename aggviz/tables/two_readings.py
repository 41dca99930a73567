"""Cells such as 1.234 and 1,234, whose mark may set off decimals or thousands.

Each column is settled by a vote of what the table shows. A tie is refused, and a choice that is opposed, or that rests
on little, gets a warning.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.tables.cells import Cells, Mask
from aggviz.tables.faults import Faults
from aggviz.tables.sizes import nearer_reading
from aggviz.text import counted, listed

_MARKS = {".": "point", ",": "comma"}
_CURE = "Save the numbers without thousands separators, or with one more decimal place."


@dataclass(frozen=True)
class Surroundings:
    """What a column is judged by.

    `numeric` holds every column of numbers that is read, and `same_unit` those whose sizes can be compared with this
    one's, itself included. `groups` numbers each row's question.
    """

    separator: str
    numeric: list[Cells]
    same_unit: list[Cells]
    groups: NDArray[np.int32]


@dataclass(frozen=True)
class _Vote:
    """Above 0 for decimals, and below 0 for thousands."""

    weight: int
    reason: str


def settle(cells: Cells, is_whole: bool, around: Surroundings, faults: Faults) -> tuple[Floats, list[str]]:
    """Each distinct cell's value, and the warnings."""
    readings = cells.readings
    values, warnings = readings.smaller.copy(), []
    for mark in _MARKS:
        doubtful = readings.doubtful & cells.text.str.contains(mark, regex=False).to_numpy(dtype=bool)
        if not doubtful.any():
            continue
        signs = _notation_votes(cells, doubtful, mark, around)
        if is_whole:
            must_be_thousands = (values[doubtful] % 1 > 0).any()
            signs.append(_Vote(-5 if must_be_thousands else -2, "the column holds whole numbers"))
        habits = _habit_votes(cells, doubtful, mark, around.separator)
        # Size can confirm or oppose, but alone it would turn a wild answer into a good one.
        sizes = _size_votes(cells, doubtful, around) if signs or habits else []
        signs += sizes
        total = sum(vote.weight for vote in signs + habits)
        # To make a number a thousand times its neighbours takes more than a bare majority.
        if total == 0 or (total == -1 and any(vote.weight > 0 for vote in sizes)):
            cells.fault(doubtful, partial(_undecided, votes=signs + habits), faults)
            continue
        if total < 0:
            values[doubtful] = readings.larger[doubtful]
        opposed = [vote.reason for vote in signs if vote.weight * total < 0]
        is_plain_decimal = total > 0 and mark == "."
        if opposed or (abs(total) == 1 and not is_plain_decimal):
            warnings.append(_chosen(cells, doubtful, values, total > 0, opposed))
    return values, warnings


def _notation_votes(cells: Cells, doubtful: Mask, mark: str, around: Surroundings) -> list[_Vote]:
    """The decimal marks of cells that have one reading: in this column or, if it has none, in the others."""
    own = _shown_marks([cells])
    shown = own or _shown_marks(around.numeric)
    votes = []
    for shown_mark, (count, example) in shown.items():
        rivals = cells.count(doubtful) + sum(other for other, _ in shown.values()) - count
        # A habit of the column weighs more than a stray cell.
        weight = 2 if own and count > rivals else 1
        reason = f"{example} is written with a decimal {_MARKS[shown_mark]}"
        votes.append(_Vote(weight if shown_mark == mark else -weight, reason))
    return votes


def _shown_marks(columns: list[Cells]) -> dict[str, tuple[int, str]]:
    """For each decimal mark that a cell leaves no doubt about: how many do, and one of them."""
    shown = {}
    for cells in columns:
        for mark, certain in cells.readings.certain_marks.items():
            if mark not in shown and certain.any():
                shown[mark] = cells.count(certain), cells.cited(certain)
    return shown


def _habit_votes(cells: Cells, doubtful: Mask, mark: str, separator: str) -> list[_Vote]:
    """What such files usually mean. Semicolons are used where commas are decimal, but by others too."""
    point = 1 if mark == "." else -1
    votes = []
    if separator == "," or (separator != ";" and mark == "."):
        votes.append(_Vote(point, "such a file usually has decimal points"))
    if mark == "," and cells.matching("[-+−]?[$£¥].*")[doubtful].all():
        votes.append(_Vote(-1, "its currency is written with a decimal point"))
    return votes


def _size_votes(cells: Cells, doubtful: Mask, around: Surroundings) -> list[_Vote]:
    readings = cells.readings
    small, large = (np.where(doubtful, each, np.nan)[cells.codes] for each in (readings.smaller, readings.larger))
    known = [column.readings.certain[column.codes] for column in around.same_unit]
    weight = nearer_reading(small, large, known, around.groups)
    if not weight and not _shown_marks([cells]):
        has_peers = np.isin(around.groups, around.groups[~np.isnan(known).all(axis=0)])
        alone = np.where(has_peers, np.nan, small)
        weight = nearer_reading(alone, alone * 1000, [readings.certain[cells.codes]], np.zeros_like(around.groups))
    if not weight:
        return []
    return [_Vote(weight, f"the numbers round it are of the {'smaller' if weight > 0 else 'larger'} size")]


def _undecided(cell: str, votes: list[_Vote]) -> str:
    cause = f"{cell} could have decimals or grouped thousands"
    if votes:
        decimals = listed(vote.reason for vote in votes if vote.weight > 0)
        thousands = listed(vote.reason for vote in votes if vote.weight < 0)
        cause += f": {decimals}, but {thousands}"
    return f"{cause}. {_CURE}"


def _chosen(cells: Cells, doubtful: Mask, values: Floats, as_decimals: bool, opposed: list[str]) -> str:
    value = values[cells.codes[np.argmax(doubtful[cells.codes])]]
    choice = f"In the {cells.name}, {cells.cited(doubtful)} was read as {value:.12g}"
    choice += ", not as thousands" if as_decimals else ", not as decimals"
    if opposed:
        choice += f", although {listed(opposed)}"
    more = cells.count(doubtful) - 1
    likewise = f" The same goes for {counted(more, 'other cell')}." if more else ""
    return f"{choice}.{likewise} {_CURE}"
