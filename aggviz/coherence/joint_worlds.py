"""Joint worlds worth showing. A system can have far too many to list, so these work group by group."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from aggviz.coherence.hull import nearest_mixture
from aggviz.coherence.polytope import Polytope
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST, DUST_PLACES, RANKED_PLACES


def world_count(polytope: Polytope, size: int) -> int:
    return prod(len(worlds) for _, worlds in _parts(polytope, size))


def highest_worlds(polytope: Polytope, direction: Floats, count: int) -> Floats:
    """The `count` worlds w with the largest w·direction, largest first."""

    def best(worlds: Floats, along: Floats) -> Floats:
        return worlds[np.argsort(-(worlds @ along).round(RANKED_PLACES), kind="stable")[:count]]

    joint = np.zeros((1, len(direction)))
    for questions, worlds in _parts(polytope, len(direction)):
        choices = best(worlds, direction[questions])
        extended = np.repeat(joint, len(choices), axis=0)
        extended[:, questions] = np.tile(choices, (len(joint), 1))
        joint = best(extended, direction)
    return joint


def explaining_worlds(polytope: Polytope, point: Floats) -> tuple[Floats, Floats]:
    """At most size + 1 worlds, and chances whose mean world is the coherent `point`. The likeliest comes first.

    Each group's chances divide [0, 1] into stretches; a joint world is a stretch on which no group changes.
    """
    parts = _parts(polytope, len(point))
    mixtures = [nearest_mixture(worlds, point[questions]) for questions, worlds in parts]
    ends = [mixture.chances.cumsum()[:-1] for mixture in mixtures]
    cuts = np.sort(np.concatenate([[0.0, 1.0], *ends]))
    chances = np.diff(cuts)
    kept = np.argsort(-chances.round(DUST_PLACES), kind="stable")[: np.count_nonzero(chances > DUST)]
    middles = cuts[kept] + chances[kept] / 2
    joint = np.zeros((len(kept), len(point)))
    for (questions, worlds), mixture, end in zip(parts, mixtures, ends, strict=True):
        joint[:, questions] = worlds[mixture.support[np.searchsorted(end, middles)]]
    return joint, chances[kept]


def _parts(polytope: Polytope, size: int) -> list[tuple[NDArray[np.intp], Floats]]:
    """The questions and worlds of each group, where a question in no relation is a group by itself."""
    parts = [(factor.questions, factor.worlds) for factor in polytope.factors]
    free = set(range(size)).difference(*(factor.questions.tolist() for factor in polytope.factors))
    return parts + [(np.array([question]), np.array([[0.0], [1.0]])) for question in sorted(free)]
