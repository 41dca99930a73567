"""The points that Wolfe's method keeps, and the nearest point of their hull to the origin."""

import numpy as np

from aggviz.coherence.world_sets import WorldRows
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST

_CHANGES_BETWEEN_INVERSIONS = 300
# A point this near the flat through the others would leave few digits in an updated inverse.
_THIN = 1e-4


class Corral:
    """Affinely independent points, each from a world, and their chances.

    They may be a thousand, so their pseudo-inverse is updated in place (Greville), and only now and then found afresh.
    Each point is lifted by a leading 1, which turns affine mixes into linear ones.
    """

    def __init__(self, world: WorldRows, point: Floats) -> None:
        self.worlds, self.chances = [world], np.ones(1)
        self._room = np.zeros((2, len(point) + 1, len(point) + 1))
        self._lifted[0] = np.append(1.0, point)
        self._changes = 0
        self._invert()

    @property
    def points(self) -> Floats:
        return self._lifted[:, 1:]

    def add(self, world: WorldRows, point: Floats) -> None:
        """Unless the point lies on the flat through the others, as far as floats can tell."""
        lifted = np.append(1.0, point)
        shares = self._shares(lifted)
        beyond = lifted - shares @ self._lifted
        if np.linalg.norm(beyond) <= DUST or len(self.worlds) == len(lifted):
            return
        self.worlds.append(world)
        self.chances = np.append(self.chances, 0.0)
        self._lifted[-1], self._inverse[-1] = lifted, 0.0
        self._update(np.append(shares, -1.0), beyond / (beyond @ beyond))

    def settle(self) -> Floats:
        """Move to the flat's nearest point to the origin, and drop each point whose chance runs out on the way."""
        origin = np.eye(1, self._lifted.shape[1])[0]
        while True:
            target = self._shares(origin)
            target /= target.sum()
            falling = np.flatnonzero(target < 0)
            if not len(falling):
                self.chances = target
                return np.asarray(target @ self.points)
            steps = self.chances[falling] / (self.chances[falling] - target[falling])
            self.chances = np.maximum(self.chances + steps.min() * (target - self.chances), 0.0)
            self._drop(falling[steps.argmin()])

    @property
    def _lifted(self) -> Floats:
        return self._room[0, : len(self.worlds)]

    @property
    def _inverse(self) -> Floats:
        return self._room[1, : len(self.worlds)]

    def _shares(self, lifted: Floats) -> Floats:
        """The least-squares mix of the points. A second pass takes out the rounding that the inverse has gathered."""
        shares = self._inverse @ lifted
        slopes = self._lifted @ (lifted - shares @ self._lifted)
        return np.asarray(shares + self._inverse @ (slopes @ self._inverse)) if self._changes else shares

    def _drop(self, place: int) -> None:
        """The last point takes its place."""
        row, last = self._inverse[place].copy(), len(self.worlds) - 1
        self._room[:, place], self.worlds[place] = self._room[:, last], self.worlds[last]
        self.chances[place] = self.chances[last]
        self.worlds, self.chances = self.worlds[:last], self.chances[:last]
        self._update(self._inverse @ row / (row @ row), row)

    def _update(self, shares: Floats, row: Floats) -> None:
        inverse = self._inverse
        inverse -= np.outer(shares, row)
        self._changes += 1
        if self._changes >= _CHANGES_BETWEEN_INVERSIONS or np.vdot(inverse, inverse) + row @ row > len(row) / _THIN**2:
            self._invert()

    def _invert(self) -> None:
        across, triangle = np.linalg.qr(self._lifted.T)
        self._inverse[:] = np.linalg.solve(triangle, across.T)
        self._changes = 0
