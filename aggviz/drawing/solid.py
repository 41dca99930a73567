"""The faces of a small solid with whole-number corners. It may be flat, a segment or a point."""

from functools import lru_cache
from itertools import combinations
from math import hypot

import numpy as np

from aggviz.drawing.plane import Spot, hull_order

Point = tuple[float, ...]
_LIGHT = (0.3, -0.5, 0.8)


@lru_cache(maxsize=64)
def faces(corners: tuple[Point, ...]) -> dict[Point, list[Point]]:
    """The corners of each face, in order round it, by its outward normal. A flat solid has two, and a segment none."""
    points = np.array(corners)
    found: dict[Point, list[Point]] = {}
    for a, b, c in combinations(points, 3):
        across = np.cross(b - a, c - a)
        if not across.any():
            continue
        for normal in (across, -across):
            heights = (points - a) @ normal
            if heights.max() <= 0:
                on_face = points[heights == 0]
                flat = np.delete(on_face, np.abs(normal).argmax(), axis=1)
                order = hull_order([Spot(*point) for point in flat.tolist()])
                outward = tuple((normal / np.abs(normal).max()).tolist())
                found[outward] = [tuple(on_face[i].tolist()) for i in order]
    return found


@lru_cache(maxsize=64)
def shade(normal: Point) -> float:
    """From 0 for a face that looks at the light to 1 for one that looks away. The light turns with the solid."""
    return (1 - float(np.dot(normal, _LIGHT)) / (hypot(*normal) * hypot(*_LIGHT))) / 2
