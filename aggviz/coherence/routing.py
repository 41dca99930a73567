"""Random routing: each question of a clique goes to a member of a panel, chosen uniformly and independently."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from aggviz.coherence.relations import Relation
from aggviz.geometry.arrays import Floats

MOST_PER_CLIQUE = 4096
MOST_PER_TABLE = 2_000_000
# Where one repair takes more microseconds than this, a routing counts for more than one towards the table's limit.
_ORDINARY_EFFORT = 14
_FEWEST = 2
_FRECHET_NORMALS = np.array([[1, 0, -1], [0, 1, -1], [1, 1, -1]])


def routing_count(members: int, size: int) -> int:
    """How many routings there are, or just over the limit for a clique if there are more."""
    return min(int(members**size), MOST_PER_CLIQUE + 1)


def sample_size(cliques: Sequence[int], counts: Sequence[int], efforts: Sequence[float]) -> int:
    """The most routings that any one clique may use. Each kind of panel gives its cliques, routings and effort."""
    weights = np.array(cliques) * np.maximum(np.array(efforts) / _ORDINARY_EFFORT, 1)
    by_count = np.bincount(np.array(counts, dtype=int), weights, minlength=MOST_PER_CLIQUE + 2)
    # Allowing one more routing adds the weight of every clique that has that many.
    totals = by_count[::-1].cumsum()[::-1][1 : MOST_PER_CLIQUE + 1].cumsum()
    return max(_FEWEST, int(np.searchsorted(totals, MOST_PER_TABLE, side="right")))


def routings(cliques: int, members: int, size: int, most: int, rng: np.random.Generator) -> NDArray[np.intp]:
    """The member for each clique, routing and question: every routing if there are at most `most`, else a sample."""
    count = routing_count(members, size)
    if count > most:
        return rng.integers(members, size=(cliques, most, size), dtype=np.intp)
    every = np.arange(count)[:, None] // members ** np.arange(size) % members
    return np.broadcast_to(every, (cliques, count, size))


def rayleigh_prediction(relations: Sequence[Relation], panels: Floats) -> Floats:
    """Kotawala's prediction (arXiv:2605.30335) of the mean squared residual under random routing: `κ aᵀDa / ‖a‖²`.

    D holds the panel's variance on each question. For a negation or a partition, a is all ones and κ = 1. For a two-way
    conjunction or disjunction, κ = 1/2, and a is the normal of the Fréchet bound that gives the most.

    Args:
        relations: The relations that the cliques share.
        panels: Coherent quotes, by clique, member and question.

    Returns:
        A prediction for each clique. NaN under any other relations.
    """
    first, size = relations[0], panels.shape[2]
    if len(set(relations)) == 1 and len(first.questions) == size:
        variances = panels.var(axis=1)[:, first.questions]
        if first.kind in ("negation", "partition"):
            return np.asarray(variances.mean(axis=1))
        if first.kind in ("conjunction", "disjunction") and size == 3:
            squares = _FRECHET_NORMALS**2
            return np.asarray((variances @ squares.T / squares.sum(axis=1)).max(axis=1) / 2)
    return np.full(len(panels), np.nan)
