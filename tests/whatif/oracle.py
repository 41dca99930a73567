"""Reach by brute force, in floating point: every set of walls is tried, and SciPy solves the programs."""

from itertools import combinations

import numpy as np
from scipy.optimize import linprog

TOLERANCE = 1e-8


def random_scene(rng, size):
    """Small whole numbers, so that ties, flat cones and dead features are common."""

    def rows(count, low, high, length=size):
        drawn = rng.integers(low, high + 1, (count, length))
        return [row if any(row) else [1] * length for row in drawn.tolist()]

    features = rows(rng.integers(1, 4), 0, 3)
    return {
        "version": 1,
        "dimensions": [f"x{i}" for i in range(size)],
        "constraints": rows(rng.integers(0, 4), -3, 1),
        "features": features,
        "agents": [{"weights": weights} for weights in rows(2, 0, 2, len(features))],
        "aggregation": {"rule": str(rng.choice(["intersection", "addition"]))},
    }


def specialists_scene(rng, size):
    """Each feature has a dimension of its own, and the rest are shared. Here a team is often needed."""
    count = int(rng.integers(2, size))
    shared = rng.integers(1, 4, (count, size - count))
    walls = np.hstack([rng.integers(-2, 0, (2, count)), rng.integers(0, 3, (2, size - count))])
    return random_scene(rng, size) | {
        "constraints": walls[: rng.integers(0, 3)].tolist(),
        "features": np.hstack([np.diag(rng.integers(1, 5, count)), shared]).tolist(),
        "agents": [{"weights": [1] * count}],
    }


def in_cone(rays, target):
    if not len(rays):
        return not np.any(target)
    return linprog(np.zeros(len(rays)), A_eq=np.array(rays, dtype=float).T, b_eq=target).status == 0


class Oracle:
    def __init__(self, scene):
        self.features = np.array(scene["features"], dtype=float)
        self.size = self.features.shape[1]
        self.walls = np.array(scene["constraints"], dtype=float).reshape(-1, self.size)
        self.faces = self._elicitable_faces()

    def elicitable(self, output):
        output = np.array(output, dtype=float)
        if (self.walls @ output > TOLERANCE).any():
            return False
        if not (self.features @ self.corners.T > TOLERANCE).any():
            return True
        bounds = [*np.zeros(len(self.walls)), *-self.features @ output]
        return linprog(np.ones(self.size), np.vstack([self.walls, -self.features]), bounds).fun > output.sum() - 1e-7

    def by_addition(self, goal):
        return in_cone([corner for face in self.faces for corner in face], goal)

    def by_intersection(self, goal):
        def covers(face, i):
            return linprog(np.zeros(len(face)), -face.T, -np.array(goal), face.T[[i]], [goal[i]]).status == 0

        return not any(goal) or all(any(covers(face, i) for face in self.faces) for i in range(self.size))

    def distance(self, goal):
        """The least L1 distance of an elicitable output, with a variable above and one below each difference."""
        unit = np.eye(self.size)
        programs = (
            linprog([0] * len(face) + [1] * 2 * self.size, A_eq=np.hstack([face.T, unit, -unit]), b_eq=goal)
            for face in self.faces
        )
        return min([sum(goal), *(program.fun for program in programs)])

    def _elicitable_faces(self):
        walls_and_floors = np.vstack([self.walls, -np.eye(self.size)])
        corners = {}
        for chosen in combinations(walls_and_floors, self.size - 1):
            system = np.vstack([*chosen, np.ones(self.size)])
            if abs(np.linalg.det(system)) > TOLERANCE:
                corner = np.linalg.solve(system, np.eye(self.size)[-1])
                if (walls_and_floors @ corner <= TOLERANCE).all():
                    corners[tuple(corner.round(7))] = corner
        self.corners = np.array(list(corners.values())).reshape(-1, self.size)
        on_wall = np.abs(walls_and_floors @ self.corners.T) < TOLERANCE
        indices = range(len(walls_and_floors))
        subsets = (list(chosen) for count in range(self.size) for chosen in combinations(indices, count))
        faces = {frozenset(np.flatnonzero(on_wall[chosen].all(axis=0))) for chosen in subsets} - {frozenset()}
        found = {face for face in faces if self.elicitable(self.corners[sorted(face)].mean(axis=0))}
        return [self.corners[sorted(face)] for face in found if not any(face < other for other in found)]
