"""Joint worlds worth showing. A system can have far too many to list, so these work group by group.

A world is a row of 1, 0 and, for a void question, NaN.
"""

from math import prod

import numpy as np

from aggviz.coherence.explanation import explain
from aggviz.coherence.polytope import Polytope
from aggviz.coherence.work_cap import SCENE_SECONDS, WorkCap
from aggviz.coherence.world_sets import ListedWorlds, WorldRows, WorldSet
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import DUST, DUST_PLACES, RANKED_PLACES

_FREE = ListedWorlds(WorldRows(np.array([[0.0], [1.0]]), np.ones((2, 1))), np.zeros(1, dtype=bool))


def world_count(polytope: Polytope, size: int) -> int | None:
    """Less any in which every question is void. None if they are too many to list."""
    parts = [worlds.rows for _, worlds in _parts(polytope, size) if isinstance(worlds, ListedWorlds)]
    all_void = all(not rows.live.any(axis=1).all() for rows in parts)
    return None if polytope.searched else prod(len(rows.yes) for rows in parts) - int(all_void)


def totals(worlds: Floats, if_yes: Floats, if_no: Floats) -> Floats:
    """For each world, the sum over its live questions."""
    return np.asarray((worlds == 1) @ if_yes + (worlds == 0) @ if_no)


def lowest_worlds(polytope: Polytope, if_yes: Floats, if_no: Floats, count: int) -> Floats:
    """The `count` worlds with the least totals, least first. Of worlds that are too many to list, just the first."""

    def best(worlds: Floats, among: Indices | Flags) -> Floats:
        order = np.argsort(totals(worlds, if_yes[among], if_no[among]).round(RANKED_PLACES), kind="stable")
        # One more, in case the first is wholly void.
        return worlds[order[: count + 1]]

    everything = np.ones(len(if_yes), dtype=bool)
    joint = np.full((1, len(if_yes)), np.nan)
    for questions, worlds in _parts(polytope, len(if_yes)):
        if isinstance(worlds, ListedWorlds):
            rows = [worlds.rows]
        else:
            searches = (each.oracle(WorkCap(SCENE_SECONDS)) for each in (worlds, worlds.among(everything[questions])))
            rows = list(filter(None, (lowest(if_yes[questions], if_no[questions]).world for lowest in searches)))
        choices = best(_with_voids(WorldRows.joined(rows)), questions)
        extended = np.repeat(joint, len(choices), axis=0)
        extended[:, questions] = np.tile(choices, (len(joint), 1))
        joint = best(extended, everything)
    return np.asarray(joint[~np.isnan(joint).all(axis=1)][: 1 if polytope.searched else count])


def explaining_worlds(polytope: Polytope, point: Floats) -> tuple[Floats, Floats]:
    """At most size + 1 worlds, and chances that explain the coherent `point`. The likeliest comes first.

    Each group's chances divide [0, 1] into stretches; a joint world is a stretch on which no group changes.
    """
    parts, cap = _parts(polytope, len(point)), WorkCap(SCENE_SECONDS)
    mixtures = [
        explain(worlds.among(np.ones(len(questions), dtype=bool)).oracle(cap), point[questions], cap)
        for questions, worlds in parts
    ]
    ends = [mixture.chances.cumsum()[:-1] for mixture in mixtures]
    cuts = np.sort(np.concatenate([[0.0, 1.0], *ends]))
    chances = np.diff(cuts)
    kept = np.argsort(-chances.round(DUST_PLACES), kind="stable")[: np.count_nonzero(chances > DUST)]
    middles = cuts[kept] + chances[kept] / 2
    joint = np.zeros((len(kept), len(point)))
    for (questions, _), mixture, end in zip(parts, mixtures, ends, strict=True):
        joint[:, questions] = _with_voids(mixture.worlds)[np.searchsorted(end, middles)]
    return joint, chances[kept]


def _with_voids(rows: WorldRows) -> Floats:
    return np.where(rows.live, rows.yes, np.nan)


def _parts(polytope: Polytope, size: int) -> list[tuple[Indices, WorldSet]]:
    """The questions and worlds of each group, where a question in no relation is a group by itself."""
    parts = [(factor.questions, factor.worlds) for factor in polytope.factors]
    free = set(range(size)).difference(*(factor.questions.tolist() for factor in polytope.factors))
    return parts + [(np.array([question]), _FREE) for question in sorted(free)]
