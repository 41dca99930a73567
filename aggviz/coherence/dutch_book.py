"""The best sure profit against a quote. Selling `s` contracts at the prices `q` earns s·(q − w) in world w."""

import numpy as np

from aggviz.coherence.polytope import Polytope
from aggviz.coherence.stakes_program import solve_stakes
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST, UNSTAKED_EXCESS, UNSTAKED_RESIDUAL


def best_stakes(polytope: Polytope, quote: Floats, repaired: Floats) -> Floats:
    """Maximise `min_w s · (q − w)` over stakes with `|s_i| ≤ 1`. That is q's L1 distance from the polytope.

    Args:
        polytope: The coherent quotes, with their worlds listed.
        quote: The prices q.
        repaired: The nearest coherent point, whose direction from q is the first guess.

    Returns:
        The contracts to sell on each question. Groups that are coherent get none. Other stakes may earn as much.

    Raises:
        SolverError: If the search for them fails.
    """
    excess = quote - repaired
    stakes = np.sign(excess)
    for factor in polytope.factors:
        part = factor.questions
        stakes[part] = _group_stakes(factor.worlds, quote[part], excess[part])
    return stakes + 0.0


def sure_profit(polytope: Polytope, quote: Floats, stakes: Floats) -> float:
    """What the stakes s earn in the worst world, `min_w s · (q − w)`, or 0 if they can lose."""
    payouts = np.maximum(stakes, 0.0)
    for factor in polytope.factors:
        payouts[factor.questions] = 0.0
    worst = payouts.sum() + sum((factor.worlds @ stakes[factor.questions]).max() for factor in polytope.factors)
    return max(float(stakes @ quote - worst), 0.0)


def _group_stakes(worlds: Floats, quote: Floats, excess: Floats) -> Floats:
    if np.linalg.norm(excess) <= UNSTAKED_RESIDUAL:
        return np.zeros_like(quote)
    # No profit exceeds the L1 distance to the repair. Betting on its signs often earns just that.
    signs = np.where(np.abs(excess) > UNSTAKED_EXCESS, np.sign(excess), 0.0)
    if signs @ quote - (worlds @ signs).max() >= np.abs(excess).sum() - DUST:
        return np.asarray(signs)
    return solve_stakes(worlds, quote)
