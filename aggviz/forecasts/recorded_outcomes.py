"""Recorded outcomes, read in the light of the relations: which questions are void, and which outcomes impossible."""

import numpy as np

from aggviz.coherence.system import System
from aggviz.geometry.arrays import Flags, Floats


def judge_outcomes(system: System, outcomes: Floats) -> tuple[Flags, Flags]:
    """A conditional question is void where the other outcomes rule its condition out, whatever is recorded for it.

    Args:
        system: The relations that the cliques share.
        outcomes: By clique and question: 1, 0, or NaN if not known.

    Returns:
        For each clique, whether its outcomes fit no world; and for each of its questions, whether it is void.
    """
    polytope, void = system.polytope, np.zeros(outcomes.shape, dtype=bool)
    conditionals = system.conditionals
    if not conditionals:
        return polytope.rules_out(outcomes), void
    known = outcomes.copy()
    known[:, conditionals] = np.nan
    impossible = polytope.rules_out(known)

    def cannot_be_live(question: int) -> Flags:
        live = np.where(np.isnan(known), np.nan, 1.0)
        live[:, question] = 1.0
        return polytope.rules_out(known, live) & ~impossible

    # One condition may hang on the outcome of another conditional question, earlier or later.
    for question in conditionals:
        void[:, question] = cannot_be_live(question)
        known[:, question] = np.where(void[:, question], np.nan, outcomes[:, question])
        impossible |= polytope.rules_out(known)
    for question in conditionals:
        void[:, question] |= np.isnan(known[:, question]) & cannot_be_live(question)
    return impossible, void
