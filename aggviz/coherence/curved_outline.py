"""Outlines of the coherent set of two or three questions, some of them conditional.

Giving a question a value is a linear condition on the chances of the worlds, so every point here is exact.
"""

from functools import lru_cache

import numpy as np

from aggviz.coherence.joint_worlds import lowest_worlds
from aggviz.coherence.system import System
from aggviz.coherence.world_sets import WorldRows
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST, DUST_PLACES, NEGLIGIBLE

_SLICES, _STEPS = 11, 13
# Sweeps stop this far short of their ends, where a condition often has no chance left.
_INSET = 1e-4


@lru_cache(maxsize=8)
def curved_outlines(system: System) -> Floats:
    """Points by slice, side (the lower and the upper edge), step along that edge, and question.

    With two questions there is one slice. With three, each slice holds a conditional question at one value.
    """
    nothing = np.zeros(system.size)
    table = lowest_worlds(system.polytope, nothing, nothing, 3**system.size)
    worlds = WorldRows(np.nan_to_num(table), 1.0 - np.isnan(table))
    conditionals_first = np.argsort(worlds.live.all(axis=0), kind="stable").tolist()
    *sliced, along, across = conditionals_first
    if not sliced:
        return _outline(worlds, nothing, along, across, 2 * _STEPS)[None]
    slices = []
    for value in _sweep(worlds, sliced[0], _SLICES):
        start = np.where(np.arange(system.size) == sliced[0], value, 0.0)
        slices.append(_outline(_cut(worlds, sliced[0], value), start, along, across, _STEPS))
    return np.array(slices)


def _outline(mixtures: WorldRows, start: Floats, along: int, across: int, steps: int) -> Floats:
    if np.ptp(_range(mixtures, along)) <= NEGLIGIBLE:
        along, across = across, along
    points = np.tile(start, (2, steps, 1))
    for step, value in enumerate(_sweep(mixtures, along, steps)):
        points[:, step, along] = value
        points[:, step, across] = _range(_cut(mixtures, along, value), across)
    return points


def _sweep(mixtures: WorldRows, question: int, count: int) -> Floats:
    low, high = _range(mixtures, question)
    return np.asarray(low + (high - low) * np.linspace(_INSET, 1 - _INSET, count))


def _range(mixtures: WorldRows, question: int) -> tuple[float, float]:
    """A ratio of two linear functions is least and greatest at corners."""
    live = mixtures.live[:, question] > DUST
    values = mixtures.yes[live, question] / mixtures.live[live, question]
    return (values.min(), values.max()) if len(values) else (0.0, 1.0)


def _cut(mixtures: WorldRows, question: int, value: float) -> WorldRows:
    """Mixtures whose hull holds all the chances that give the question this value."""
    table = np.hstack(mixtures)
    misses = mixtures.yes[:, question] - value * mixtures.live[:, question]
    over, under = misses > DUST, misses < -DUST
    shares = (misses[over, None] / (misses[over, None] - misses[under]))[:, :, None]
    crossings = (1 - shares) * table[over, None] + shares * table[under]
    kept = np.vstack([table[~over & ~under], crossings.reshape(-1, table.shape[1])])
    _, distinct = np.unique(kept.round(DUST_PLACES), axis=0, return_index=True)
    return WorldRows(*np.hsplit(kept[distinct], 2))
