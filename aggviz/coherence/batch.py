"""Nearest points of one hull for many quotes at once."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from aggviz.coherence.hull import BLOCK_CELLS, flat_chances, nearest_mixture, optimality_gaps, rounding_slack
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import CHANCE_ROUNDING

_FEW = 4
_POOR_SWEEPS = 4
# A sweep is poor when it settles fewer than one in this many of the quotes left.
_POOR_ONE_IN = 50


def nearest_points(worlds: Floats, quotes: Floats) -> Floats:
    """Project many quotes on the hull of the worlds: `hull.nearest_mixture`, with the work shared between them.

    Args:
        worlds: A 0/1 row for each world.
        quotes: A row for each quote.

    Returns:
        The nearest point to each row.

    Raises:
        SolverError: If the search for some quote does not end.
    """
    nearest = np.empty_like(quotes)
    pending = np.arange(len(quotes))
    poor_sweeps = 0
    # A small polytope has few faces, so the worlds that explain one repair often explain many.
    while len(pending) > 20 * _FEW and poor_sweeps < _POOR_SWEEPS:
        corners = worlds[nearest_mixture(worlds, quotes[pending[0]]).support]
        chances = flat_chances(corners, quotes[pending])
        inside = np.flatnonzero(chances.min(axis=1) >= -CHANCE_ROUNDING)
        points, rows = chances[inside] @ corners, pending[inside]
        optimal = optimality_gaps(worlds, quotes[rows], points) <= rounding_slack(quotes[rows])
        nearest[rows[optimal]] = points[optimal]
        if optimal.sum() * _POOR_ONE_IN < len(pending):
            poor_sweeps += 1
        pending = np.delete(pending, inside[optimal])
    block = max(1, BLOCK_CELLS // (len(worlds) + (worlds.shape[1] + 1) ** 2))
    for start in range(0, len(pending), block):
        rows = pending[start : start + block]
        for row in _search_together(worlds, quotes, rows, nearest):
            nearest[row] = nearest_mixture(worlds, quotes[row]).point
    return nearest


def _search_together(worlds: Floats, quotes: Floats, rows: NDArray[np.intp], nearest: Floats) -> NDArray[np.intp]:
    """The rounds of `nearest_mixture`, in step for all the rows. Fills `nearest`, and returns the few rows left."""
    if len(rows) <= _FEW:
        return rows
    support = ((quotes[rows] - 0.5) @ worlds.T).argmax(axis=1)[:, None]
    chances, chosen = np.ones(support.shape), np.ones(support.shape, dtype=bool)
    for _ in range(10 * (worlds.shape[1] + 10)):
        if not len(rows):
            break
        if chosen.all(axis=1).any():
            support, chances, chosen = map(_widened, (support, chances, chosen))
        corners = worlds[support] * chosen[:, :, None]
        target = _padded_flat_chances(corners, chosen, quotes[rows])
        shares = np.divide(chances, chances - target, out=np.full_like(target, 2.0), where=target < 0)
        share = shares.min(axis=1)
        chances = np.maximum(chances + np.minimum(share, 1.0)[:, None] * (target - chances), 0.0)
        blocked, arrived = np.flatnonzero(share <= 1), np.flatnonzero(share > 1)
        dropped = blocked, shares[blocked].argmin(axis=1)
        chosen[dropped], chances[dropped] = False, 0.0

        points = (target[arrived, None, :] @ corners[arrived])[:, 0]
        away = quotes[rows[arrived]] - points
        pulls, level = away @ worlds.T, np.einsum("ij,ij->i", away, points)
        noise = (np.abs(np.take_along_axis(pulls, support[arrived], 1) - level[:, None]) * chosen[arrived]).max(axis=1)
        optimal = pulls.max(axis=1) - level <= rounding_slack(quotes[rows[arrived]]) + 8 * noise
        nearest[rows[arrived[optimal]]] = points[optimal]
        added = arrived, chosen[arrived].argmin(axis=1)
        support[added], chosen[added] = pulls.argmax(axis=1), True
        if optimal.any():
            left = np.ones(len(rows), dtype=bool)
            left[arrived[optimal]] = False
            rows, support, chances, chosen = rows[left], support[left], chances[left], chosen[left]
    return rows


def _widened(table: NDArray[Any]) -> NDArray[Any]:
    return np.concatenate([table, np.zeros((len(table), 1), dtype=table.dtype)], axis=1)


def _padded_flat_chances(corners: Floats, chosen: NDArray[np.bool_], quotes: Floats) -> Floats:
    """`flat_chances`, with other corners for each quote. A slot that is not chosen gets no chance."""
    lifted: Floats = np.concatenate([corners, chosen[:, :, None]], axis=2)
    gram = lifted @ lifted.transpose(0, 2, 1)
    slots = np.arange(chosen.shape[1])
    gram[:, slots, slots] += ~chosen
    solved = np.linalg.solve(gram, np.dstack([corners @ quotes[:, :, None], lifted[:, :, -1]]))
    free, shift = solved[:, :, 0], solved[:, :, 1]
    return np.asarray(free + shift * ((1 - free.sum(axis=1)) / shift.sum(axis=1))[:, None])
