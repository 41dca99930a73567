"""The cone `x ≥ 0, walls · x ≤ 0` and its corners, by the double description method (Motzkin and others, 1953)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache, reduce
from math import lcm
from operator import and_
from typing import NamedTuple

from aggviz.geometry.exact import Ray, Vector, at_budget, dot, lowest_terms, unit

_LARGEST_EXACT_MEAN = 10**60


class Corner(NamedTuple):
    """An extreme ray, which is a vertex of the budget slice. Bit i of `touching` is set when it touches
    entry i of the cone's `walls_and_floors`.
    """

    ray: Ray
    touching: int


Face = tuple[Corner, ...]


@dataclass(frozen=True)
class Cone:
    size: int
    walls: tuple[Ray, ...]

    @cached_property
    def walls_and_floors(self) -> tuple[Ray, ...]:
        """The walls, then the floor `−e_i` of each dimension."""
        return self.walls + tuple(unit(self.size, i, -1) for i in range(self.size))

    @cached_property
    def corners(self) -> Face:
        """Empty when the cone is the bare origin."""
        return _corners(self)

    def touching(self, point: Ray) -> frozenset[int]:
        return frozenset(index for index, wall in enumerate(self.walls_and_floors) if dot(wall, point) == 0)

    def smallest_face(self, corners: Iterable[Corner]) -> Face:
        shared = reduce(and_, (corner.touching for corner in corners))
        return tuple(corner for corner in self.corners if corner.touching & shared == shared)

    def narrow(self, face: Face, walls: Iterable[Ray], *, exactly: bool = False) -> Face:
        """The corners of the part of a face where `walls · x ≤ 0`, or `= 0` if `exactly`."""
        for index, wall in enumerate(walls, len(self.walls_and_floors)):
            face = _cut(face, wall, index, exactly=exactly)
        return face


def centre(face: Face) -> Vector:
    """The mean of a face's vertices on the budget slice."""
    totals = [sum(corner.ray) for corner in face]
    common = 1
    for total in totals:
        common = lcm(common, total)
        if common > _LARGEST_EXACT_MEAN:
            # The true mean of a thousand awkward vertices runs to 100,000 digits. Weights that agree with it to
            # 60 digits keep the point exactly inside the same face.
            common = max(totals) * _LARGEST_EXACT_MEAN
            break
    weights = [common // total for total in totals]
    return at_budget([dot(weights, column) for column in zip(*(corner.ray for corner in face), strict=True)])


def vertices(face: Face, budget: Fraction | int = 1) -> tuple[Vector, ...]:
    """A face's corners, each scaled so that its entries sum to `budget`."""
    return tuple(at_budget(corner.ray, budget) for corner in face)


@lru_cache(maxsize=64)
def _corners(cone: Cone) -> Face:
    """The double description method: start from the axes, and cut by one wall at a time.

    A cut keeps the corners on its allowed side, and adds one wherever an edge crosses it.
    """
    count, size = len(cone.walls), cone.size
    floors = (1 << size) - 1
    # Each axis touches every floor but its own. The floors' bits come after those of the walls.
    corners = tuple(Corner(unit(size, i), (floors ^ (1 << i)) << count) for i in range(size))
    for index, wall in enumerate(cone.walls):
        corners = _cut(corners, wall, index)
    return corners


def _cut(corners: Face, wall: Ray, index: int, *, exactly: bool = False) -> Face:
    bit = 1 << index
    heights = [dot(wall, corner.ray) for corner in corners]
    kept = [
        corner if height else Corner(corner.ray, corner.touching | bit)
        for corner, height in zip(corners, heights, strict=True)
        if height == 0 or (height < 0 and not exactly)
    ]
    for inner, outer in _crossing_edges(corners, heights):
        low, high = corners[inner], corners[outer]
        crossing = [heights[outer] * a - heights[inner] * b for a, b in zip(low.ray, high.ray, strict=True)]
        kept.append(Corner(lowest_terms(crossing), low.touching & high.touching | bit))
    return tuple(kept)


def _crossing_edges(corners: Face, heights: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Two corners share an edge exactly when no third touches all the walls that both touch."""
    inside = [(index, corners[index].touching) for index, height in enumerate(heights) if height < 0]
    outside = [(index, corners[index].touching) for index, height in enumerate(heights) if height > 0]
    if not inside or not outside:
        return
    fewest_shared = len(corners[0].ray) - 2
    on_wall: dict[int, int] = {}
    for index, corner in enumerate(corners):
        for wall in _bits(corner.touching):
            on_wall[wall] = on_wall.get(wall, 0) | 1 << index
    everyone = (1 << len(corners)) - 1
    for outer, walls in outside:
        for inner, own in inside:
            shared = own & walls
            if shared.bit_count() < fewest_shared:
                continue
            if reduce(and_, map(on_wall.__getitem__, _bits(shared)), everyone).bit_count() == 2:
                yield inner, outer


def _bits(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest
        mask ^= lowest
