"""The chances of worlds that come nearest to explaining a quote: Wolfe's method, with the worlds from an oracle.

`hull` does the same for a list of worlds and questions that are always live, where a round is cheap.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from aggviz.coherence.hull import rounding_slack
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.world_sets import Oracle, WorldRows
from aggviz.coherence.worlds import TooLarge
from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, DUST

_ROUNDS_PER_QUESTION = 200
_CHANGES_BETWEEN_INVERSIONS = 200
# A point this near the flat through the others would leave few digits in an updated inverse.
_THIN = 1e-4


class Explanation(NamedTuple):
    """`miss` is the mean of the worlds' misses. No chances make it shorter than `least`."""

    worlds: WorldRows
    chances: Floats
    miss: Floats
    least: float
    capped: bool

    @property
    def fits(self) -> bool:
        return bool(np.linalg.norm(self.miss) <= COHERENT_WITHIN)


def explain(
    lowest: Oracle, quote: Floats, cap: WorkCap, *, leeway: Floats | float = 0.0, yes_or_no: bool = False
) -> Explanation:
    """Minimise `‖Σ π_w live_w × (outcome_w − q)‖` over chances π. It is 0 exactly when π explains the quote q.

    Args:
        lowest: Finds the worlds.
        quote: The quote q.
        cap: Ends the search early, with what it has proven so far.
        leeway: How far each number of the quote may be moved for free.
        yes_or_no: Whether to stop once it is proven that no chances explain it.

    Returns:
        The chances. Without conditional questions, `q + miss` is the nearest coherent point.

    Raises:
        TooLarge: If the cap is reached before any world is found.
        SolverError: If the search does not end.
    """

    def furthest_against(miss: Floats) -> tuple[WorldRows | None, Floats, float]:
        moved = quote + leeway * np.sign(miss)
        world, bound = lowest(miss * (1 - moved), -miss * moved)
        return world, world.misses(moved)[0] if world else miss, bound

    world, point, _ = furthest_against(0.5 - quote)
    if world is None:
        raise TooLarge("The search reached its cap on work before it found a way for all relations to hold.")
    corral, least, slack = _Corral(world, point), 0.0, float(rounding_slack(quote))
    for _ in range(_ROUNDS_PER_QUESTION * (len(quote) + 10)):
        miss = corral.settle()
        squared = float(miss @ miss)
        if squared <= DUST**2:
            return corral.explanation(miss, 0.0, capped=False)
        world, point, bound = furthest_against(miss)
        least = max(least, bound / sqrt(squared))
        # The chosen points lie equally far along the miss in exact arithmetic, so their spread measures the rounding.
        noise = slack * min(1.0, 1e3 * sqrt(squared)) + 4 * float(np.ptp(corral.points @ miss))
        if squared - bound <= noise or (yes_or_no and least > COHERENT_WITHIN):
            return corral.explanation(miss, least, capped=False)
        if cap.is_reached("the distance", least, sqrt(squared)) or world is None:
            return corral.explanation(miss, least, capped=True)
        if not corral.add(world, point):
            return corral.explanation(miss, least, capped=squared - bound > COHERENT_WITHIN)
    raise SolverError("The search for the nearest probabilities that fit did not end.")


class _Corral:
    """Affinely independent points with chances. They may be a thousand, so their inverse is updated (Greville)."""

    def __init__(self, world: WorldRows, point: Floats) -> None:
        self._worlds, self._chances = [world], np.ones(1)
        self._lifted = np.append(1.0, point)[None]
        self._invert()

    @property
    def points(self) -> Floats:
        return self._lifted[:, 1:]

    def add(self, world: WorldRows, point: Floats) -> bool:
        """False if the point lies on the flat through the others, as far as floats can tell."""
        lifted = np.append(1.0, point)
        shares = self._shares(lifted)
        beyond = lifted - shares @ self._lifted
        if np.linalg.norm(beyond) <= DUST:
            return False
        row = beyond / (beyond @ beyond)
        self._worlds.append(world)
        self._chances, self._lifted = np.append(self._chances, 0.0), np.vstack([self._lifted, lifted])
        self._update(np.vstack([self._inverse - np.outer(shares, row), row]), row)
        return True

    def settle(self) -> Floats:
        """Move to the flat's nearest point to the origin, and drop each point whose chance runs out on the way."""
        origin = np.eye(1, self._lifted.shape[1])[0]
        while True:
            target = self._shares(origin)
            target /= target.sum()
            falling = np.flatnonzero(target < 0)
            if not len(falling):
                self._chances = target
                return np.asarray(target @ self.points)
            steps = self._chances[falling] / (self._chances[falling] - target[falling])
            self._chances = np.maximum(self._chances + steps.min() * (target - self._chances), 0.0)
            self._drop(falling[steps.argmin()])

    def explanation(self, miss: Floats, least: float, *, capped: bool) -> Explanation:
        return Explanation(WorldRows.joined(self._worlds), self._chances, miss, least, capped)

    def _shares(self, lifted: Floats) -> Floats:
        """The least-squares mix of the points. A second pass takes out the rounding that the inverse has gathered."""
        shares = self._inverse @ lifted
        slopes = self._lifted @ (lifted - shares @ self._lifted)
        return np.asarray(shares + self._inverse @ (slopes @ self._inverse)) if self._changes else shares

    def _drop(self, place: int) -> None:
        row, others = self._inverse[place], np.delete(self._inverse, place, axis=0)
        del self._worlds[place]
        self._chances, self._lifted = np.delete(self._chances, place), np.delete(self._lifted, place, axis=0)
        self._update(others - np.outer(others @ row, row / (row @ row)), row)

    def _update(self, inverse: Floats, row: Floats) -> None:
        self._inverse = inverse
        self._changes += 1
        if self._changes >= _CHANGES_BETWEEN_INVERSIONS or max(np.abs(row).max(), np.abs(inverse).max()) > 1 / _THIN:
            self._invert()

    def _invert(self) -> None:
        across, triangle = np.linalg.qr(self._lifted.T)
        self._inverse = np.linalg.solve(triangle, across.T)
        self._changes = 0
