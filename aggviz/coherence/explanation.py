"""The chances of worlds that come nearest to explaining a quote: Wolfe's method, with the worlds from an oracle.

`hull` does the same for a list of worlds and questions that are always live, where a round is cheap.
"""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from aggviz.coherence.corral import Corral
from aggviz.coherence.hull import rounding_slack
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.world_sets import Oracle, WorldRows
from aggviz.coherence.worlds import TooLarge
from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN

_ROUNDS_PER_QUESTION = 200
_FEWEST_STALLS = 10
_ANY_WORLD = 1e9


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

    def prices_against(miss: Floats) -> tuple[Floats, Floats, Floats]:
        moved = quote + leeway * np.sign(miss)
        return moved, miss * (1 - moved), -miss * moved

    moved, if_yes, if_no = prices_against(0.5 - quote)
    while (world := lowest(if_yes, if_no, _ANY_WORLD).world) is None:
        if cap.is_reached("the distance", 0, sqrt(len(quote))):
            raise TooLarge("The search reached its cap on work before it found a way for all relations to hold.")
    corral, slack = Corral(world, world.misses(moved)[0]), float(rounding_slack(quote))
    least, wanted, shortest, narrowest, stalls = 0.0, inf, inf, inf, 0

    def ended(miss: Floats, *, capped: bool) -> Explanation:
        return Explanation(WorldRows.joined(corral.worlds), corral.chances, miss, least, capped)

    for _ in range(_ROUNDS_PER_QUESTION * (len(quote) + 10)):
        miss = corral.settle()
        squared = float(miss @ miss)
        if squared <= (COHERENT_WITHIN / 10) ** 2:
            return ended(miss, capped=False)
        moved, if_yes, if_no = prices_against(miss)
        # The chosen points lie equally far along the miss in exact arithmetic, so their spread measures the rounding.
        noise = slack * min(1.0, 1e3 * sqrt(squared)) + 4 * float(np.ptp(corral.points @ miss))
        # Any world that helps as much as is wanted will do, which spares most proofs that it is the best.
        wanted = max(min(wanted, squared), 2 * noise)
        found = lowest(if_yes, if_no, squared - wanted)
        is_enough = found.cost <= squared - wanted
        if not is_enough:
            wanted = max(squared - found.cost, wanted / 8) / 2
        least = max(least, found.bound / sqrt(squared))
        if squared - found.bound <= noise or (yes_or_no and least > COHERENT_WITHIN):
            return ended(miss, capped=False)
        if cap.is_reached("the distance", least, sqrt(squared)):
            return ended(miss, capped=True)
        # In exact arithmetic, each round shortens the miss. Floats may show that only in the gap, and only in time.
        if squared < shortest or squared - found.bound < narrowest:
            shortest, narrowest, stalls = min(shortest, squared), min(narrowest, squared - found.bound), 0
        elif found.is_proven or is_enough:
            stalls += 1
        if found.world and squared - found.cost > noise:
            corral.add(found.world, found.world.misses(moved)[0])
        if stalls > _FEWEST_STALLS + len(quote):
            return ended(miss, capped=squared - found.bound > COHERENT_WITHIN)
    raise SolverError("The search for the nearest probabilities that fit did not end.")
