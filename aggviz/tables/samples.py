"""Records with lists in them, spread out to one row for each sample."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.tables.cells import Cells, Mask
from aggviz.tables.faults import MOST_SHOWN, Faults
from aggviz.tables.fields import A_LIST, AN_OBJECT
from aggviz.tables.gathering import Gathering
from aggviz.tables.records import check_samples
from aggviz.tables.schema import MAX_ROWS, Column
from aggviz.text import counted

Lengths = NDArray[np.int32]
# A list here is that many samples.
_SAMPLED = ("estimate", "probability")
# These belong to the question, so a list here cannot give one for each of its samples.
_ONE_FOR_A_QUESTION = ("truth", "outcome")
_NESTED = {
    A_LIST: "The list holds further lists. Give one flat list.",
    AN_OBJECT: "The field holds an object. Choose one of its fields, by its dotted path.",
}


class _Listed:
    """A field's cells in one run, of which each record has `lengths`, from `starts`."""

    def __init__(self, texts: pd.Series, lengths: Lengths, header: str, position: int) -> None:
        self.cells = Cells(texts, header, position)
        self.lengths = lengths
        self.starts = _starts(lengths)

    @property
    def varied(self) -> Mask:
        """The records whose cells are not all the same."""
        codes = self.cells.codes
        return np.asarray(np.minimum.reduceat(codes, self.starts) != np.maximum.reduceat(codes, self.starts))

    def spread(self, samples: Lengths, rows: pd.Index) -> Cells:
        """A list as long as the samples gives each its own cell. Of any other, each gets the first."""
        picks = np.repeat(self.starts, samples)
        within = np.arange(len(rows)) - np.repeat(_starts(samples), samples)
        is_paired = np.repeat(self.lengths == samples, samples)
        return self.cells.picked(np.where(is_paired, picks + within, picks), rows)


def sample_cells(gathering: Gathering, known: Mapping[Column, int], noun: str, faults: Faults) -> dict[int, Cells]:
    """The cells of each column that was kept, by its position. A record's number stands on each of its rows."""
    fields = {}
    for position, header in enumerate(gathering.headers):
        if cells := gathering.fields.get(header):
            cells.fill_to(gathering.records)
            if position in known.values():
                check_samples(cells.count)
            if cells.count <= MAX_ROWS:
                fields[position] = _Listed(*cells.taken(), header, position)
    numbers = np.concatenate(gathering.numbers)
    roles = {column.name: fields[position] for column, position in known.items()}
    samples = next((roles[name].lengths for name in _SAMPLED if name in roles), np.ones(len(numbers), dtype=np.int32))
    for name in roles:
        _check_lists(name, roles, samples, numbers, faults)
    faults.raise_any()
    rows = pd.Index(np.repeat(numbers, samples), name=None if noun == "row" else noun)
    spread = {
        position: field.spread(samples, rows)
        for position, field in fields.items()
        if not (field.varied & (field.lengths != samples)).any()
    }
    for position in known.values():
        for mark, cause in _NESTED.items():
            spread[position].fault((spread[position].text == mark).to_numpy(), cause.format, faults)
    faults.raise_any()
    return spread


def _check_lists(
    name: str, roles: Mapping[str, _Listed], samples: Lengths, numbers: NDArray[np.int64], faults: Faults
) -> None:
    field = roles[name]
    fits = field.lengths == samples
    if name in _ONE_FOR_A_QUESTION and "question" in roles:
        fits &= roles["question"].lengths == samples
    wrong = np.flatnonzero(field.varied & ~fits)
    for at in wrong[:MOST_SHOWN]:
        if name in _ONE_FOR_A_QUESTION:
            cause = f"The list has {field.lengths[at]:,} items, but a question has one {name}. Keep one."
        elif roles.keys().isdisjoint(_SAMPLED):
            cause = f"The list has {field.lengths[at]:,} items. Give one value."
        else:
            found = f"The list has {field.lengths[at]:,} items, for {counted(int(samples[at]), 'sample')}."
            cause = f"{found} Give one value, or one for each sample."
        faults.add(int(numbers[at]), cause, field.cells.name)
    faults.add_more(len(wrong[MOST_SHOWN:]))


def _starts(lengths: Lengths) -> NDArray[np.int64]:
    return np.cumsum(lengths, dtype=np.int64) - lengths
