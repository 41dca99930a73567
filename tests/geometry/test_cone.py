from itertools import combinations

import numpy as np

from aggviz.geometry.cone import Cone, vertices


def vertices_by_brute_force(size, walls):
    walls_and_floors = np.vstack([walls, -np.eye(size)])
    found = set()
    for chosen in combinations(walls_and_floors, size - 1):
        system = np.vstack([*chosen, np.ones(size)])
        if abs(np.linalg.det(system)) > 1e-9:
            point = np.linalg.solve(system, np.eye(size)[-1])
            if (walls_and_floors @ point <= 1e-9).all():
                found.add(tuple(point.round(7) + 0.0))
    return sorted(found)


def test_corners_are_the_vertices_once_each_even_when_degenerate():
    rng = np.random.default_rng(1)
    for _ in range(150):
        size = int(rng.integers(2, 6))
        walls = rng.integers(-2, 2, (rng.integers(1, 5), size))
        walls = np.vstack([walls, walls[:1] * rng.choice([-1, 2])])
        found = vertices(Cone(size, tuple(map(tuple, walls.tolist()))).corners)
        assert sorted(tuple(np.array(v, dtype=float).round(7)) for v in found) == vertices_by_brute_force(size, walls)
