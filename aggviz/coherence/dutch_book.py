"""The best sure profit against a quote. Selling `s` contracts at the prices `q` earns s·(q − w) in world w.

A ticket on a void question is refunded: there w is the price itself.
"""

import numpy as np

from aggviz.coherence.factor import Factor
from aggviz.coherence.polytope import Polytope
from aggviz.coherence.stakes_program import solve_stakes
from aggviz.coherence.work_cap import SCENE_SECONDS, WorkCap
from aggviz.coherence.world_sets import ListedWorlds, WorldSet
from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, DUST, UNSTAKED_EXCESS, UNSTAKED_RESIDUAL


def best_stakes(polytope: Polytope, quote: Floats, repaired: Floats) -> Floats:
    """Maximise `min_w s · (q − w)` over stakes with `|s_i| ≤ 1`. That is q's L1 distance from the polytope.

    Args:
        polytope: The coherent quotes.
        quote: The prices q.
        repaired: The repair, whose direction from q is the first guess.

    Returns:
        The contracts to sell on each question. Groups that are coherent get none. Other stakes may earn as much.
        Where answers clash only under a condition, the stakes never lose, and win if it holds.

    Raises:
        InputError: If the search for them fails, or reaches its cap.
    """
    excess = quote - repaired
    stakes = np.sign(excess)
    for factor in polytope.factors:
        part = factor.questions
        stakes[part] = _group_stakes(factor, quote[part], excess[part])
    return stakes + 0.0


def sure_profit(polytope: Polytope, quote: Floats, stakes: Floats) -> float:
    """What the stakes s earn in the worst world, `min_w s · (q − w)`, or 0 if they can lose."""
    free = np.ones(len(quote), dtype=bool)
    profits = []
    for factor in polytope.factors:
        free[factor.questions] = False
        profits.append(_worst_profit(factor.scored_worlds, quote[factor.questions], stakes[factor.questions]))
    outside = float(stakes[free] @ quote[free] - np.maximum(stakes[free], 0.0).sum())
    return max(float(polytope.for_sure(np.array(profits), outside, has_free=bool(free.any()))), 0.0)


def _worst_profit(worlds: WorldSet, quote: Floats, stakes: Floats) -> float:
    return worlds.oracle(WorkCap(SCENE_SECONDS))(stakes * (quote - 1), stakes * quote).bound


def _group_stakes(factor: Factor, quote: Floats, excess: Floats) -> Floats:
    if np.linalg.norm(excess) <= UNSTAKED_RESIDUAL:
        return np.zeros_like(quote)
    # No profit exceeds the L1 distance to the repair. Betting on its signs often earns just that.
    worlds, moved = factor.scored_worlds, np.abs(excess) > UNSTAKED_EXCESS
    signs = np.where(moved, np.sign(excess), 0.0)
    if _worst_profit(worlds, quote, signs) >= np.abs(excess).sum() - DUST:
        return np.asarray(signs)
    stakes = _solved(worlds, quote)
    if factor.curved and _worst_profit(worlds, quote, stakes) <= COHERENT_WITHIN:
        stakes = np.zeros_like(quote)
        stakes[moved] = _solved(worlds.among(moved), quote[moved])
    return stakes


def _solved(worlds: WorldSet, quote: Floats) -> Floats:
    if isinstance(worlds, ListedWorlds):
        payouts = np.where(worlds.rows.live, worlds.rows.yes, quote)
        return solve_stakes(lambda _: payouts, quote)
    cap = WorkCap(SCENE_SECONDS)
    lowest = worlds.oracle(cap)

    def costliest(stakes: Floats) -> Floats:
        world = lowest(stakes * (quote - 1), stakes * quote).world
        if world is None or not cap.seconds_left:
            cause = (
                "The search for the best bets reached its cap on work. Link fewer questions, or audit them as a table."
            )
            raise InputError(cause, "relations")
        return np.where(world.live, world.yes, quote)

    return solve_stakes(costliest, quote)
