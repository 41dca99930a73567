"""The parts of a sweep, each with a letter and a colour that its chart and its legend share."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase

from aggviz.report.charts import tint
from aggviz.whatif.sweep_readings import Reading
from aggviz.whatif.sweep_words import colour, detail, range_text, title
from aggviz.whatif.sweeps import Sweep

Cell = tuple[int, int]
_SHADES = (0.75, 0.45, 0.25, 0.6, 0.35, 0.9, 0.15, 0.52)


@dataclass(frozen=True)
class Region:
    letter: str
    fill: str
    title: str
    note: str
    # The scene that stands for it.
    sample: Reading
    # On a map: its cells, and the innermost cell of each of its separate patches, largest first.
    cells: frozenset[Cell] = frozenset()
    centres: tuple[Cell, ...] = ()


def regions(sweep: Sweep) -> list[Region]:
    if len(sweep.axes) == 2:
        return list(_of_map(sweep))
    return list(_of_line(sweep))


def grid(sweep: Sweep) -> dict[Cell, Reading]:
    """A map's readings by column and row. One that was stopped has only its first columns."""
    return {divmod(index, len(sweep.axes[1].values)): reading for index, reading in enumerate(sweep.readings)}


def _of_line(sweep: Sweep) -> Iterator[Region]:
    for letter, stretch in zip(_letters(), sweep.stretches, strict=False):
        note = range_text(sweep.axes[0], stretch)
        if stretch.sample.problem:
            note += f". {stretch.sample.problem}"
        yield Region(letter, tint(colour(stretch.verdict), 0.55), title(stretch.verdict), note, stretch.sample)


def _of_map(sweep: Sweep) -> Iterator[Region]:
    readings = grid(sweep)
    groups: dict[tuple[str, tuple[str, ...]], set[Cell]] = {}
    for cell, reading in readings.items():
        mechanisms = () if sweep.by else reading.mechanisms
        groups.setdefault((reading.verdict, mechanisms), set()).add(cell)
    # The chart marks the present scene, and writes “now” above it.
    column, row = (bisect_left(axis.values, axis.quantity.value) for axis in sweep.axes)
    marked = _around((column, row)) | _around((column, row + 2))
    first = sweep.by or "expanding"
    kinds = sorted(groups, key=lambda kind: (kind[0] != first, kind[0], -len(groups[kind])))
    for letter, kind in zip(_letters(), kinds, strict=False):
        cells, verdict = groups[kind], kind[0]
        patches = sorted(_patches(cells), key=len, reverse=True)
        centres = tuple(_innermost(patch - marked or patch) for patch in patches)
        sample = readings[centres[0]]
        same_verdict = [other for other in kinds if other[0] == verdict]
        shade = _SHADES[same_verdict.index(kind)]
        what = sample.problem if sweep.by else detail(sample)
        note = f"{len(cells):,} of {len(readings):,} scenes"
        if what:
            note = f"{what.removesuffix('.')}. {note}"
        yield Region(letter, tint(colour(verdict), shade), title(verdict), note, sample, frozenset(cells), centres)


def _letters() -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(ascii_uppercase, repeat=length))


def _around(cell: Cell) -> set[Cell]:
    return {(cell[0] + across, cell[1] + up) for across in (-1, 0, 1) for up in (-1, 0, 1)}


def _patches(cells: set[Cell]) -> Iterator[set[Cell]]:
    left = set(cells)
    while left:
        patch, edge = set[Cell](), {min(left)}
        while edge:
            patch |= edge
            left -= edge
            edge = {near for cell in edge for near in _around(cell)} & left
        yield patch


def _innermost(patch: set[Cell]) -> Cell:
    while inner := {cell for cell in patch if _around(cell) <= patch}:
        patch = inner
    return sorted(patch)[len(patch) // 2]
