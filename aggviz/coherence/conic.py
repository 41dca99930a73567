"""The programs that are left to cvxpy. It is slow to import, so this module is imported on use."""

import warnings

import cvxpy as cp
import numpy as np

from aggviz.coherence.scores import Score
from aggviz.coherence.world_sets import SearchedWorlds
from aggviz.geometry.arrays import Flags, Floats
from aggviz.geometry.tolerance import RARE_CONDITION


def worlds_left_open(misses: Floats) -> Flags:
    """The worlds that can have a chance, if the mean of their `misses` on the held questions must be 0."""
    weights, used = cp.Variable(len(misses), nonneg=True), cp.Variable(len(misses))
    cp.Problem(cp.Maximize(cp.sum(used)), [misses.T @ weights == 0, used <= weights, used <= 1]).solve(cp.HIGHS)
    return np.asarray(used.value > 0.5)


def relaxed_repair(worlds: SearchedWorlds, quote: Floats, score: Score, held: Flags) -> Floats | None:
    """Minimise a repair's dual over the relations' linear relaxation.

    With chances y that a question is live and true, and b that it is live, that is
    `Σ (y − qb)² / b` for Brier, and a relative entropy for log.

    Returns:
        The forecast y / b, or None if the solver fails. It is only a guess: no chances of real worlds need explain it.
    """
    program, free = worlds.program, np.flatnonzero(~held)
    x = cp.Variable(program.matrix.shape[1])
    outcomes, conditions = worlds.variables
    yes = x[outcomes]
    live = cp.multiply(worlds.conditional, x[conditions]) + ~worlds.conditional
    expected = cp.multiply(quote, live)
    below, above, equal = np.isfinite(program.low), np.isfinite(program.high), program.low == program.high
    limits = [x >= 0, x <= 1]
    for rows, side, sign in ((below & ~equal, program.low, -1), (above & ~equal, program.high, 1)):
        if rows.any():
            limits.append(sign * (program.matrix[rows] @ x - side[rows]) <= 0)
    if equal.any():
        limits.append(program.matrix[equal] @ x == program.low[equal])
    if held.any():
        limits.append(yes[held] == expected[held])
    if score == "log":
        loss = cp.sum((cp.rel_entr(yes, expected) + cp.rel_entr(live - yes, live - expected))[free])
    else:
        # t ≥ (y − qb)² / b, as a rotated cone.
        bounds = cp.Variable(len(quote))
        limits.append(cp.SOC(bounds + live, cp.vstack([2 * (yes - expected), bounds - live]), axis=0))
        loss = cp.sum(bounds)
    try:
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            cp.Problem(cp.Minimize(loss), limits).solve(cp.CLARABEL, tol_gap_abs=1e-10, tol_gap_rel=1e-10)
    except cp.SolverError:
        return None
    if x.value is None:
        return None
    return np.asarray(np.divide(yes.value, live.value, out=quote.copy(), where=live.value > RARE_CONDITION).clip(0, 1))
