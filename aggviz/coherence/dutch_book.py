"""The best sure profit against a quote. Selling `s` contracts at the prices `q` earns s·(q − w) in world w."""

import numpy as np

from aggviz.coherence.polytope import Polytope
from aggviz.errors import SolverError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import (
    DUST,
    DUST_PLACES,
    STAKES_FEASIBILITY,
    UNSTAKED_EXCESS,
    UNSTAKED_RESIDUAL,
)


def best_stakes(polytope: Polytope, quote: Floats, repaired: Floats) -> Floats:
    """Maximise `min_w s · (q − w)` over stakes with `|s_i| ≤ 1`. That is q's L1 distance from the polytope.

    Args:
        polytope: The coherent quotes, with their worlds listed.
        quote: The prices q.
        repaired: The nearest coherent point, whose direction from q is the first guess.

    Returns:
        The contracts to sell on each question. Groups that are coherent get none. Other stakes may earn as much.

    Raises:
        SolverError: If HiGHS ends without an optimum.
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
    return _solve_stakes(worlds, quote, excess)


def _solve_stakes(worlds: Floats, quote: Floats, guess: Floats) -> Floats:
    """Maximise s·q − payout, with s·w ≤ payout in each world. Worlds join the LP only once they threaten it."""
    # Imported on use, since most quotes need no solver, and the canvas must load without this one.
    import highspy

    size = len(quote)
    solver = highspy.Highs()
    for option, value in [
        ("output_flag", False),
        ("presolve", "off"),
        ("primal_feasibility_tolerance", STAKES_FEASIBILITY),
        ("dual_feasibility_tolerance", STAKES_FEASIBILITY),
    ]:
        solver.setOptionValue(option, value)
    bounds = np.append(np.ones(size), size)
    solver.addVars(size + 1, -bounds, bounds)
    solver.changeColsCost(size + 1, np.arange(size + 1), np.append(-quote, 1.0))
    waiting = np.ones(len(worlds), dtype=bool)
    stakes, payout = guess, -np.inf
    while True:
        payouts = worlds @ stakes
        threats = np.flatnonzero(waiting & (payouts > payout + STAKES_FEASIBILITY))
        if not len(threats):
            return np.round(stakes, DUST_PLACES).clip(-1, 1)
        threats = threats[np.argsort(-payouts[threats])[: 2 * size + 8]]
        waiting[threats] = False
        count = len(threats)
        block = np.column_stack([worlds[threats], -np.ones(count)])
        rows, columns = np.nonzero(block)
        starts = np.searchsorted(rows, np.arange(count))
        solver.addRows(
            count, np.full(count, -highspy.kHighsInf), np.zeros(count), len(rows), starts, columns, block[rows, columns]
        )
        solver.run()
        status = solver.getModelStatus()
        if status != highspy.HighsModelStatus.kOptimal:
            raise SolverError(f"The search for the best bets ended with “{solver.modelStatusToString(status)}”.")
        solution = np.array(solver.getSolution().col_value)
        stakes, payout = solution[:-1], solution[-1]
