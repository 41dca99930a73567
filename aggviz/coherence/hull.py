"""Nearest points in the convex hull of a list of worlds."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import GAP_ROUNDING

BLOCK_CELLS = 1 << 20


class WorldMixture(NamedTuple):
    """A point as chances of affinely independent worlds, and the rounds that it took to find."""

    point: Floats
    support: NDArray[np.intp]
    chances: Floats
    rounds: int


def nearest_mixture(worlds: Floats, quote: Floats, start: WorldMixture | None = None) -> WorldMixture:
    """Minimise `‖q − p‖` over the hull of the worlds, by Wolfe's nearest-point method (1976).

    A point p is optimal exactly when `(w − p) · (q − p) ≤ 0` for every world w. Add the world that most violates that,
    then move to the nearest point of the flat through the chosen worlds, and drop each world whose chance runs out on
    the way.

    Args:
        worlds: A 0/1 row for each world.
        quote: The point q.
        start: The answer for a nearby quote, to start from.

    Returns:
        The point p, with chances of worlds whose mean it is.

    Raises:
        SolverError: If the search does not end.
    """
    if start is None:
        support, chances = (worlds @ (quote - 0.5)).argmax(axis=0, keepdims=True), np.ones(1)
    else:
        support, chances = start.support, start.chances
    slack = rounding_slack(quote)
    for rounds in range(1, 100 * (len(quote) + 10)):
        corners = worlds[support]
        target = flat_chances(corners, quote)
        if target.min() < 0:
            falling = np.flatnonzero(target < 0)
            shares = chances[falling] / (chances[falling] - target[falling])
            kept = np.arange(len(support)) != falling[shares.argmin()]
            support, chances = support[kept], np.maximum(chances + shares.min() * (target - chances), 0.0)[kept]
            continue
        point = target @ corners
        pulls = worlds @ (quote - point)
        best, held = pulls.argmax(), pulls[support]
        # The chosen worlds pull equally in exact arithmetic, so their spread measures the rounding.
        top = held.max()
        if pulls[best] - top <= slack + 4 * (top - held.min()):
            return WorldMixture(point, support, target, rounds)
        support, chances = np.concatenate([support, [best]]), np.concatenate([target, [0.0]])
    raise SolverError("The search for the nearest probabilities that fit did not end.")


def optimality_gaps(worlds: Floats, quotes: Floats, points: Floats) -> Floats:
    """Per row, the largest (w − p)·(q − p) over the worlds w. A point p of the hull is nearest to q when it is 0."""
    pulls = quotes - points
    return np.asarray(best_scores(worlds, pulls) - np.einsum("ij,ij->i", pulls, points))


def best_scores(worlds: Floats, directions: Floats) -> Floats:
    """Per row d, the largest w·d over the worlds w."""
    scores = np.empty(len(directions))
    block = max(1, BLOCK_CELLS // len(worlds))
    for start in range(0, len(directions), block):
        scores[start : start + block] = (worlds @ directions[start : start + block].T).max(axis=0)
    return scores


def rounding_slack(quotes: Floats) -> Floats:
    """How large an optimality gap rounding alone can cause."""
    return np.asarray(GAP_ROUNDING * (quotes.shape[-1] + np.abs(quotes).sum(axis=-1)))


def flat_chances(corners: Floats, quotes: Floats) -> Floats:
    """The weights, summing to 1, that give the nearest point of the flat through the corners."""
    chances = np.ones((*quotes.shape[:-1], len(corners)))
    if len(corners) > 1:
        edges = corners[1:] - corners[0]
        chances[..., 1:] = np.linalg.solve(edges @ edges.T, edges @ (quotes - corners[0]).T).T
        chances[..., 0] -= chances[..., 1:].sum(axis=-1)
    return chances
