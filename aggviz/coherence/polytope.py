"""A set of coherent quotes: a product of small polytopes on separate questions, and of [0, 1] on the rest."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aggviz.coherence.batch import nearest_points
from aggviz.coherence.closed_forms import CLOSED_FORMS, into_cube
from aggviz.coherence.hull import WorldMixture, best_scores, nearest_mixture, optimality_gaps
from aggviz.coherence.worlds import Allowance, Group, list_worlds
from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, DUST


@dataclass(frozen=True, eq=False)
class Factor:
    """The polytope of one connected group. Where a closed form gives nearest points, `worlds` may be left empty."""

    questions: NDArray[np.intp]
    worlds: Floats
    closed_form: Callable[[Floats], Floats] | None

    @classmethod
    def of(cls, group: Group, allowance: Allowance, *, need_worlds: bool) -> "Factor":
        first, *others = dict.fromkeys(group.relations.values())
        closed_form = None if others else CLOSED_FORMS.get(first.kind)
        questions = first.questions if closed_form else group.questions
        if closed_form and not need_worlds:
            return cls(np.array(questions), np.empty((0, len(questions))), closed_form)
        worlds = list_worlds(group._replace(questions=questions), allowance)
        return cls(np.array(questions), np.ascontiguousarray(worlds, dtype=float), closed_form)

    def repair(self, quotes: Floats) -> Floats:
        """The nearest point to each row, checked against the optimality condition."""
        points = self.closed_form(quotes) if self.closed_form else into_cube(nearest_points(self.worlds, quotes))
        if len(self.worlds):
            gaps = optimality_gaps(self.worlds, quotes, points)
            if gaps.max(initial=0) > COHERENT_WITHIN * np.abs(quotes).max(initial=1):
                raise SolverError("A repair failed the check that it is the nearest.")
        # A coherent quote stays exactly as it was.
        return np.where(np.abs(points - quotes).max(axis=1, keepdims=True) < DUST, quotes, points)

    @property
    def effort(self) -> float:
        count, size = self.worlds.shape
        scan = count * (size + 20) / 15_000
        return float(size / 20 + scan if self.closed_form else min(size, count) * (0.5 + size**2 / 25 + 3 * scan))


@dataclass(frozen=True, eq=False)
class Polytope:
    factors: tuple[Factor, ...]

    def repair(self, quotes: Floats) -> Floats:
        """The Euclidean projection on the polytope, one factor at a time.

        Args:
            quotes: A row for each quote.

        Returns:
            The nearest point p to each row q. Where worlds are listed, `(w − p) · (q − p) ≤ 0` is checked for each.

        Raises:
            SolverError: If a point fails that check.
        """
        points = into_cube(quotes)
        for factor in self.factors:
            points[:, factor.questions] = factor.repair(quotes[:, factor.questions])
        return points

    @property
    def effort(self) -> float:
        """Roughly the microseconds that each of many repairs takes."""
        return sum(factor.effort for factor in self.factors)

    def rules_out(self, outcomes: Floats) -> NDArray[np.bool_]:
        """Whether each row of 0, 1 and NaN (not known) agrees with no world."""
        signs = np.nan_to_num(2 * outcomes - 1)
        ruled_out = np.zeros(len(signs), dtype=bool)
        for factor in self.factors:
            part = signs[:, factor.questions]
            # A world scores one for each known 1 that it shares, and loses one for each known 0 that it denies.
            ruled_out |= best_scores(factor.worlds, part) < (part > 0).sum(axis=1)
        return ruled_out


class Projector:
    """Projects a run of nearby points on a polytope, each search starting where the last one ended."""

    def __init__(self, polytope: Polytope) -> None:
        self._factors = polytope.factors
        self._last: dict[Factor, WorldMixture] = {}
        self.effort = 0.0
        """The work done so far, in units of one small array operation."""

    def __call__(self, point: Floats) -> Floats:
        nearest = into_cube(point)
        for factor in self._factors:
            part = point[factor.questions]
            if factor.closed_form:
                nearest[factor.questions] = factor.closed_form(part[None])[0]
                self.effort += 25
            else:
                found = self._last[factor] = nearest_mixture(factor.worlds, part, self._last.get(factor))
                nearest[factor.questions] = found.point
                self.effort += found.rounds * (40 + factor.worlds.size / 2000 + len(found.support) ** 2 / 50)
        return nearest
