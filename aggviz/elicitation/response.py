"""An agent's best response to a reward."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Literal

from aggviz.elicitation.model import Model
from aggviz.geometry.cone import Face, centre, vertices
from aggviz.geometry.exact import Ray, Vector, combine, dot, ray
from aggviz.geometry.log_optimum import best_shares
from aggviz.geometry.tolerance import BALANCED_GAP, CLOSE

Reward = Literal["linear", "balanced", "weakest"]


@dataclass(frozen=True)
class Response:
    """All the outputs that tie for best. An agent with nothing to gain has none, and outputs 0."""

    face: Face
    budget: Fraction
    size: int
    near_tie: bool = False
    irrational: bool = False
    # False if the search for a balanced optimum met its limit on steps.
    converged: bool = True

    @cached_property
    def output(self) -> Vector:
        return tuple(self.budget * share for share in centre(self.face)) if self.face else (Fraction(0),) * self.size

    @cached_property
    def tied(self) -> tuple[Vector, ...]:
        return vertices(self.face, self.budget)


def best_response(model: Model, reward: Reward, weights: Vector, budget: Fraction) -> Response:
    """Maximise a reward of the features `z = αx`, over `x ≥ 0` with `Cx ≤ 0` and `Σx ≤ budget`.

    Args:
        model: The cone and the features.
        reward: `linear` is `w · z`, `balanced` is `Σ w_j log z_j`, and `weakest` is `min z_j / w_j`.
        weights: The weights w. Those of dead features count as 0, and a feature of weight 0 plays no part.
        budget: The most that the output may cost.

    Returns:
        Every output that ties for best. The agent's own is the mean of their vertices.
    """
    size = model.cone.size
    weights = tuple(weight if j in model.live else Fraction(0) for j, weight in enumerate(weights))
    if not any(weights) or not budget:
        return Response((), budget, size)
    if reward == "balanced":
        return _balanced(model, weights, budget)
    if reward == "linear":
        near = model.best_face(weights, CLOSE)
        face = model.best_face(weights, among=near)
        return Response(face, budget, size, near_tie=near != face)
    cost, _, prices = model.cheapest(weights)
    targets = {j: weight / cost for j, weight in enumerate(weights) if weight}
    near = model.best_face(prices, CLOSE)
    face = model.best_face(prices, among=near)
    return Response(model.cone.narrow(face, _shortfalls(model, targets)), budget, size, near_tie=near != face)


# The slowest reward, and a sweep or a drag mostly leaves an agent as it was.
@lru_cache(maxsize=128)
def _balanced(model: Model, weights: Vector, budget: Fraction) -> Response:
    used = [j for j, weight in enumerate(weights) if weight]
    points = [tuple(features[j] for j in used) for features in model.corner_features]
    shares, converged = best_shares(points, tuple(weights[j] for j in used))
    targets = dict(zip(used, combine(list(shares.values()), [points[index] for index in shares]), strict=True))
    prices = [weight / targets[j] if targets.get(j) else Fraction(0) for j, weight in enumerate(weights)]
    near = model.best_face(prices, CLOSE)
    level = model.best_face(prices, BALANCED_GAP, near)
    best = model.cone.corners.index(model.best_face(prices, among=level)[0])
    gap = abs(Fraction(dot(prices, model.corner_features[best])) / sum(weights) - 1)
    face = model.cone.smallest_face([*level, *(model.cone.corners[index] for index in shares)])
    tied = model.cone.narrow(face, _shortfalls(model, targets), exactly=True)
    unsure = gap > BALANCED_GAP or not all(targets.values()) or near != level
    return Response(tied, budget, model.cone.size, near_tie=unsure, irrational=gap > 0, converged=converged)


def _shortfalls(model: Model, targets: dict[int, Fraction]) -> Iterator[Ray]:
    """Walls whose product with an output on the slice is how far a feature falls short of its target."""
    return (ray([target - entry for entry in model.features[j]]) for j, target in targets.items())
