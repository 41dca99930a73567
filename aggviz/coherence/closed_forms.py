"""Nearest points of the named relations' polytopes, in closed form. Each function takes a row per point."""

from collections.abc import Callable

import numpy as np

from aggviz.coherence.relations import Relation
from aggviz.errors import only_in_the_app
from aggviz.geometry.arrays import Floats

# A browser has no SciPy. The general method is as exact, and on a short ladder as quick.
_LONGEST_LADDER_WITHOUT_SCIPY = 24


def into_cube(points: Floats) -> Floats:
    return np.minimum(np.maximum(points, 0.0), 1.0)


def _running_totals(points: Floats) -> tuple[Floats, Floats]:
    """For each k, the sum of a row's k largest entries; and the values of k."""
    return np.sort(points, axis=1)[:, ::-1].cumsum(axis=1), np.arange(1.0, points.shape[1] + 1)


def _excess(points: Floats) -> Floats:
    """The amount to take off every entry so that the positive parts sum to 1."""
    totals, counts = _running_totals(points)
    totals -= 1
    totals /= counts
    return np.asarray(totals.max(axis=1, keepdims=True))


def _partition(points: Floats) -> Floats:
    """The polytope is x ≥ 0 with Σx = 1."""
    return np.maximum(points - _excess(points), 0.0)


def _exclusive(points: Floats) -> Floats:
    """The polytope is x ≥ 0 with Σx ≤ 1."""
    return np.maximum(points - np.maximum(_excess(points), 0.0), 0.0)


def _same(points: Floats) -> Floats:
    """The polytope is 0 ≤ a = b ≤ 1."""
    return into_cube((points + points[:, ::-1]) / 2)


def _implies(points: Floats) -> Floats:
    """The polytope is 0 ≤ a ≤ b ≤ 1."""
    return into_cube(points + np.maximum(points[:, :1] - points[:, 1:], 0.0) * (-0.5, 0.5))


def _disjunction(points: Floats) -> Floats:
    """The polytope is 0 ≤ each part ≤ whole ≤ min(1, sum of the parts)."""
    parts, whole = points[:, :-1], points[:, -1:]
    totals, counts = _running_totals(parts)
    # Leave out the bound by the sum: the whole is then pooled with the parts that exceed it.
    pooled = into_cube(np.maximum(whole, ((totals + whole) / (counts + 1)).max(axis=1, keepdims=True)))
    nearest = np.concatenate([np.minimum(np.maximum(parts, 0.0), pooled), pooled], axis=1)
    short = nearest[:, :-1].sum(axis=1) < pooled[:, 0]
    if short.any():
        # Where that breaks the bound, it is tight: the parts rise together until they meet the whole, or 1.
        meet = ((totals[short] - whole[short]) / (counts + 1)).max(axis=1, keepdims=True)
        raised = np.maximum(parts[short] - np.maximum(meet, _excess(parts[short])), 0.0)
        nearest[short] = np.column_stack([raised, raised.sum(axis=1)])
    return nearest


def _conjunction(points: Floats) -> Floats:
    """By De Morgan's law, this is the disjunction of the complements."""
    return 1 - _disjunction(1 - points)


def _ladder(points: Floats) -> Floats:
    """The polytope is 0 ≤ a ≤ b ≤ … ≤ 1: isotonic regression, clipped."""
    with only_in_the_app("A ladder this long"):
        from scipy.optimize import isotonic_regression
    return into_cube(np.array([isotonic_regression(point).x for point in points]))


def closed_form_of(relation: Relation) -> Callable[[Floats], Floats] | None:
    if relation.kind == "ladder" and len(relation.questions) <= _LONGEST_LADDER_WITHOUT_SCIPY:
        return None
    return _CLOSED_FORMS.get(relation.kind)


_CLOSED_FORMS: dict[str, Callable[[Floats], Floats]] = {
    "negation": _partition,
    "partition": _partition,
    "exclusive": _exclusive,
    "same": _same,
    "implies": _implies,
    "ladder": _ladder,
    "conjunction": _conjunction,
    "disjunction": _disjunction,
}
