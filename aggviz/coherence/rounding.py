"""Whether rounding alone can explain why a quote does not fit."""

import numpy as np

from aggviz.coherence.explanation import explain
from aggviz.coherence.factor import Factor
from aggviz.coherence.hull import best_scores
from aggviz.coherence.polytope import Polytope
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.world_sets import ListedWorlds, WorldSet
from aggviz.geometry.arrays import Flags, Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, RARE_CONDITION


def fit_up_to_rounding(polytope: Polytope, quotes: Floats, repaired: Floats, leeway: Floats, cap: WorkCap) -> Flags:
    """For each run of quotes, whether every one has a coherent quote within `leeway` of each of its numbers.

    Args:
        polytope: The coherent quotes.
        quotes: By run, quote and question.
        repaired: Their Brier repairs, which settle most cases.
        leeway: Half of each number's last digit.
        cap: The cap on a search. A quote that reaches it is not said to fit.

    Returns:
        A flag for each run.
    """
    fits, leeway = np.ones(len(quotes), dtype=bool), leeway + COHERENT_WITHIN
    open_cases = []
    for factor in polytope.factors:
        given, moves, free = (each[:, :, factor.questions] for each in (quotes, repaired - quotes, leeway))
        far = (np.abs(moves) > free).any(axis=2)
        runs, _ = np.nonzero(far)
        fits[runs[_is_proven_out(factor, given[far], moves[far], free[far])]] = False
        open_cases.append((factor, runs, given[far], free[far]))
    for factor, runs, given, free in open_cases:
        known: dict[bytes, bool] = {}
        for case in np.flatnonzero(fits[runs]):
            key = given[case].tobytes() + free[case].tobytes()
            if fits[runs[case]] and key not in known:
                cap.start()
                known[key] = _fits(factor.scored_worlds, given[case], free[case], cap)
            fits[runs[case]] = fits[runs[case]] and known[key]
    return fits


def _is_proven_out(factor: Factor, quotes: Floats, moves: Floats, leeway: Floats) -> Flags:
    """Whether betting along the repair's moves wins in every world, even at the least kind prices within the leeway."""
    prices = quotes + leeway * np.sign(moves)
    margin = COHERENT_WITHIN * np.abs(moves).sum(axis=1)
    if isinstance(worlds := factor.scored_worlds, ListedWorlds) and factor.curved:
        return np.asarray(-best_scores(np.hstack(worlds.rows), np.hstack([-moves, moves * prices])) > margin)
    if factor.curved or not factor.can_project:
        return np.zeros(len(quotes), dtype=bool)
    # Along the move to the nearest point, no world lies short of that point.
    return np.asarray((moves * (quotes + moves - prices)).sum(axis=1) > margin)


def _fits(worlds: WorldSet, quote: Floats, leeway: Floats, cap: WorkCap) -> bool:
    found = explain(worlds.oracle(cap), quote, cap, leeway=leeway, yes_or_no=True)
    rare = found.chances @ found.worlds.live <= RARE_CONDITION
    return found.fits and (not rare.any() or _fits(worlds.among(rare), quote[rare], leeway[rare], cap))
