"""Geometry on the page. Floats are enough here: nothing that is drawn decides anything."""

from collections.abc import Sequence
from math import hypot
from typing import NamedTuple, TypeVar

from aggviz.geometry.tolerance import IN_LINE

_Item = TypeVar("_Item")


class Spot(NamedTuple):
    """A place on a sheet, with y downwards. On the 3D board, `world` lets the browser turn it with the camera."""

    x: float
    y: float
    world: tuple[float, float, float] | None = None

    def moved(self, step: "Spot", times: float = 1) -> "Spot":
        return Spot(self.x + times * step.x, self.y + times * step.y)

    def to(self, other: "Spot") -> "Spot":
        """The step from here to there."""
        return Spot(other.x - self.x, other.y - self.y)

    def towards(self, other: "Spot", share: float) -> "Spot":
        """The place that share of the way from here to there."""
        x, y = self.x + share * (other.x - self.x), self.y + share * (other.y - self.y)
        if self.world is None or other.world is None:
            return Spot(x, y)
        a, b, c = (start + share * (end - start) for start, end in zip(self.world, other.world, strict=True))
        return Spot(x, y, (a, b, c))

    def distance(self, other: "Spot") -> float:
        return hypot(self.x - other.x, self.y - other.y)

    def unit(self) -> "Spot":
        length = hypot(self.x, self.y) or 1
        return Spot(self.x / length, self.y / length)

    def turned(self) -> "Spot":
        """This step after a quarter turn, clockwise on the page."""
        return Spot(-self.y, self.x)

    def dot(self, other: "Spot") -> float:
        return self.x * other.x + self.y * other.y

    def cross(self, other: "Spot") -> float:
        return self.x * other.y - self.y * other.x


def middle(spots: Sequence[Spot]) -> Spot:
    mean = spots[0]
    for count, spot in enumerate(spots[1:], 2):
        mean = mean.towards(spot, 1 / count)
    return mean


def share_along(start: Spot, end: Spot, spot: Spot) -> float:
    """Where the foot of the perpendicular from `spot` lies: 0 at `start`, 1 at `end`."""
    step = start.to(end)
    return start.to(spot).dot(step) / (step.dot(step) or 1)


def sides_of(corners: Sequence[_Item]) -> list[tuple[_Item, _Item]]:
    """Each corner of a polygon with the next, and the last with the first."""
    return list(zip(corners, [*corners[1:], *corners[:1]], strict=True))


def hull_order(spots: Sequence[Spot]) -> list[int]:
    """Indices of the convex hull's corners, in order round it, by Andrew's monotone chain."""
    distinct = {(round(spot.x, 4), round(spot.y, 4)): index for index, spot in enumerate(spots)}
    ordered = [distinct[place] for place in sorted(distinct)]

    def chain(indices: Sequence[int]) -> list[int]:
        kept: list[int] = []
        for index in indices:
            while len(kept) > 1:
                base = spots[kept[-2]]
                if base.to(spots[kept[-1]]).cross(base.to(spots[index])) > IN_LINE:
                    break
                kept.pop()
            kept.append(index)
        return kept[:-1]

    if len(ordered) < 2:
        return ordered
    return chain(ordered) + chain(ordered[::-1])


def hull(spots: Sequence[Spot]) -> list[Spot]:
    return [spots[index] for index in hull_order(spots)]
