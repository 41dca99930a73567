"""What all the agents share: a feasible cone, and the features that a prompt can name."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from aggviz.geometry.cone import Cone, Face
from aggviz.geometry.exact import Numbers, Ray, Vector, dot, ray, whole
from aggviz.geometry.simplex import maximise


class Cheapest(NamedTuple):
    """The least costly feasible output that meets feature targets, and what a unit of each target costs there."""

    cost: Fraction
    output: Vector
    prices: Vector


@dataclass(frozen=True)
class Model:
    cone: Cone
    features: tuple[Vector, ...]

    @cached_property
    def live(self) -> tuple[int, ...]:
        """The features that some feasible output moves."""
        rays = [corner.ray for corner in self.cone.corners]
        return tuple(j for j, (row, _) in enumerate(self._whole_features) if any(dot(row, r) for r in rays))

    def features_of(self, output: Numbers) -> Vector:
        amounts, scale = whole(output)
        return tuple(Fraction(dot(row, amounts), scale * row_scale) for row, row_scale in self._whole_features)

    @cached_property
    def corner_features(self) -> tuple[Vector, ...]:
        """The features of each vertex of the budget slice."""
        return tuple(
            tuple(Fraction(dot(row, corner.ray), sum(corner.ray) * scale) for row, scale in self._whole_features)
            for corner in self.cone.corners
        )

    def best_face(self, weights: Numbers, within: Fraction | int = 0, among: Face = ()) -> Face:
        """Maximise the linear reward `weights · αx` over the vertices of the budget slice.

        Args:
            weights: A weight for each feature.
            within: The share of the best reward by which a corner may miss, and still count.
            among: The corners to compare. By default, all.

        Returns:
            The corners that tie for best.
        """
        corners = among or self.cone.corners
        scaled = ray([Fraction(w, scale) for w, (_, scale) in zip(weights, self._whole_features, strict=True)])
        worth = [dot(scaled, column) for column in zip(*(row for row, _ in self._whole_features), strict=True)]
        scores = [(dot(worth, corner.ray), sum(corner.ray)) for corner in corners]
        top, per = scores[0]
        for score, cost in scores:
            if score * per > top * cost:
                top, per = score, cost
        top, per = top * (within.denominator - within.numerator), per * within.denominator
        return tuple(c for c, (score, cost) in zip(corners, scores, strict=True) if score * per >= top * cost)

    def cheapest(self, targets: Numbers) -> Cheapest:
        """Solve `min Σy` over `y ≥ 0` with `Cy ≤ 0` and `αy ≥ targets`, through its dual.

        Args:
            targets: An amount for each feature. Those of dead features are passed over.

        Returns:
            The least cost, a y that attains it, and the multipliers of `αy ≥ targets`.
        """
        scales = {j: self._whole_features[j][1] for j in self.live}
        gains = [targets[j] * scale for j, scale in scales.items()] + [0] * len(self.cone.walls)
        optimum = maximise(gains, self._dual_rows, [1] * self.cone.size)
        assert optimum is not None, "zero prices are always allowed"
        prices = [Fraction(0)] * len(self.features)
        for (j, scale), price in zip(scales.items(), optimum.point, strict=False):
            prices[j] = price * scale
        return Cheapest(optimum.value, optimum.multipliers, tuple(prices))

    @cached_property
    def _whole_features(self) -> list[tuple[Ray, int]]:
        return [whole(row) for row in self.features]

    @cached_property
    def _dual_rows(self) -> list[list[int]]:
        return [
            [self._whole_features[j][0][i] for j in self.live] + [-row[i] for row in self.cone.walls]
            for i in range(self.cone.size)
        ]
