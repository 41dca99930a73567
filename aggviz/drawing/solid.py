"""The faces and edges of a small solid with whole-number corners. It may be flat, a segment or a point."""

from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from aggviz.drawing.plane import Spot, hull_order, sides_of

Point = tuple[float, ...]


class Solid(NamedTuple):
    faces: list[list[Point]]
    # Each edge with the outward normals of the faces that meet there.
    edges: dict[tuple[Point, Point], list[Point]]


@lru_cache(maxsize=64)
def solid(corners: tuple[Point, ...]) -> Solid:
    points = np.array(corners)
    # The corners of each face, in order round it, by its outward normal.
    faces: dict[Point, list[Point]] = {}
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
                faces[outward] = [tuple(on_face[i].tolist()) for i in order]
    if not faces:
        return Solid([], {(corners[0], corners[-1]): []})
    edges: dict[tuple[Point, Point], list[Point]] = {}
    for outward, face in faces.items():
        for start, end in sides_of(face):
            edges.setdefault((min(start, end), max(start, end)), []).append(outward)
    return Solid(list(faces.values()), edges)
