"""What a team can reach: the sums and the intersections of elicitable outputs."""

from collections.abc import Generator, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from aggviz.elicitation.assessment import Assessment
from aggviz.elicitation.faces import elicitable_corners, elicitable_faces
from aggviz.elicitation.model import Model
from aggviz.geometry.cone import Cone, Face, vertices
from aggviz.geometry.exact import Numbers, Ray, Vector, at_budget, combine, dot, unit
from aggviz.geometry.simplex import maximise
from aggviz.text import number, short_repr, short_tuple

ConvexPiece = tuple[Vector, ...]


@dataclass(frozen=True)
class Reach:
    """Each rule's reach as convex pieces of the budget slice. Pieces may overlap, and may be points or segments.

    Both include what one agent reaches. An intersection may lie outside the cone.
    """

    addition: tuple[ConvexPiece, ...]
    intersection: tuple[ConvexPiece, ...]


@dataclass(frozen=True)
class Barrier:
    """Why no sum reaches a target: `wall · x ≤ 0` holds for every elicitable x, and fails at the target."""

    wall: Vector

    def __repr__(self) -> str:
        return short_repr("Barrier", f"{short_tuple(self.wall)} · x ≤ 0")


@dataclass(frozen=True)
class Overshoot:
    """Why no intersection reaches a target: an elicitable `y ≥ target` has at least `least` of this dimension.

    That is more than the target has. `least` is None when there is no such y at all.
    """

    dimension: int
    least: Fraction | None

    def __repr__(self) -> str:
        if self.least is None:
            return short_repr("Overshoot", "no elicitable output covers the goal")
        return short_repr("Overshoot", f"at least {number(self.least)} of dimension {self.dimension}")


class _Subcone(NamedTuple):
    """The part of the orthant where `walls · x ≤ 0`."""

    walls: tuple[Ray, ...]
    corners: Face


def summands(model: Model, target: Vector) -> list[Vector] | Barrier:
    """Write a target as a sum of elicitable outputs. It is one exactly when the elicitable corners span it.

    Args:
        model: The cone and the features.
        target: The output that is wanted.

    Returns:
        The outputs, no more of them than there are dimensions; or the wall that parts every such sum from the target.
    """
    rays = [corner.ray for corner in elicitable_corners(model)]
    # The sum that stays under the target and spends most either meets it, or prices a wall between them.
    optimum = maximise([sum(ray) for ray in rays], [[ray[i] for ray in rays] for i in range(len(target))], target)
    assert optimum is not None, "the empty sum is always allowed"
    if optimum.value < sum(target):
        return Barrier(tuple(1 - price for price in optimum.multipliers))
    parts: list[Vector] = []
    for amount, ray in zip(optimum.point, rays, strict=True):
        if amount:
            _join(model, parts, at_budget(ray, amount * sum(ray)))
    return sorted(parts, reverse=True)


def covers(model: Model, target: Vector) -> Generator[float, None, list[Vector] | Overshoot]:
    """Write a target t as an intersection of elicitable outputs.

    It is one exactly when, for each dimension i, some elicitable y has `y ≥ t` and `y_i = t_i`. That takes a program
    for each dimension and elicitable face.

    Args:
        model: The cone and the features.
        target: The output that is wanted.

    Yields:
        The share that is done, before each program.

    Returns:
        The outputs, no more of them than there are dimensions; or a dimension that every cover overshoots.
    """
    found: list[Vector] = []
    for dimension, wanted in enumerate(target):
        if any(output[dimension] == wanted for output in found):
            continue
        cover = yield from _tight_cover(model, target, dimension)
        if isinstance(cover, Overshoot):
            return cover
        found.append(cover)
    for cover in list(found):
        others = [other for other in found if other is not cover]
        if tuple(map(min, zip(*others, strict=True))) == target:
            found = others
    return sorted(found, reverse=True)


def _join(model: Model, parts: list[Vector], part: Vector) -> None:
    """Give the part to an agent who could produce it along with its own, or else to a new agent."""
    for index, other in enumerate(parts):
        both = combine([1, 1], [other, part])
        if Assessment(model, both).elicitable:
            parts[index] = both
            return
    parts.append(part)


def _tight_cover(model: Model, target: Vector, dimension: int) -> Generator[float, None, Vector | Overshoot]:
    """An elicitable `y ≥ target` that equals the target in one dimension."""
    amounts, faces = [], elicitable_faces(model)
    for done, face in enumerate(faces):
        yield (dimension + done / len(faces)) / len(target)
        rays = [corner.ray for corner in face]
        own = [ray[dimension] for ray in rays]
        rows: list[Numbers] = [[-ray[i] for ray in rays] for i in range(len(target))]
        bounds = [-wanted for wanted in target]
        if least := maximise(rows[dimension], rows, bounds):
            amounts.append(-least.value)
            if amounts[-1] == target[dimension]:
                cheapest = maximise([-sum(ray) for ray in rays], [*rows, own], [*bounds, target[dimension]])
                return combine((cheapest or least).point, rays)
    return Overshoot(dimension, min(amounts, default=None))


@lru_cache(maxsize=32)
def reach_regions(model: Model) -> Reach:
    """The targets that `summands` and `covers` reach, as regions.

    They are for drawing, so meant for two or three dimensions: the pieces multiply with each further one.
    """
    usable, size = elicitable_corners(model), model.cone.size
    if not usable:
        return Reach((), ())
    regions = [_subcone(size, ())]
    for dimension in range(size):
        options = _maximal(_subcone(size, _cap_walls(face, dimension)) for face in elicitable_faces(model))
        regions = _maximal(_subcone(size, (*old.walls, *new.walls)) for old in regions for new in options)
    return Reach((vertices(usable),), tuple(vertices(region.corners) for region in regions))


def _cap_walls(face: Face, dimension: int) -> list[Ray]:
    """The walls of the set of targets t with some y in the face such that `y ≥ t`, and `y = t` in this dimension.

    That set is the face less any amounts of the other dimensions. So its walls are the extreme rays of the dual cone:
    the `a` with `a · y ≤ 0` on the face, and no negative entry but this dimension's.
    """
    size = len(face[0].ray)

    def mirrored(entries: Ray) -> Ray:
        return tuple(-entry if i == dimension else entry for i, entry in enumerate(entries))

    dual = _subcone(size, [mirrored(corner.ray) for corner in face])
    walls = [mirrored(corner.ray) for corner in dual.corners]
    if not any(corner.ray[dimension] for corner in face):
        walls.append(unit(size, dimension))
    return [wall for wall in walls if max(wall) > 0]


def _subcone(size: int, walls: Sequence[Ray]) -> _Subcone:
    orthant = _orthant(size)
    return _Subcone(tuple(walls), orthant.narrow(orthant.corners, walls))


@lru_cache(maxsize=8)
def _orthant(size: int) -> Cone:
    return Cone(size, ())


def _maximal(regions: Iterable[_Subcone]) -> list[_Subcone]:
    """Without the empty regions, and those that lie inside another."""
    kept: list[_Subcone] = []
    for region in regions:
        if region.corners and not any(_within(region, other) for other in kept):
            kept = [*(other for other in kept if not _within(other, region)), region]
    return kept


def _within(inner: _Subcone, outer: _Subcone) -> bool:
    return all(dot(wall, corner.ray) <= 0 for wall in outer.walls for corner in inner.corners)
