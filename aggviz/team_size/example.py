"""A simulated table of estimates, with every optional column."""

from itertools import product

import numpy as np
import pandas as pd

from aggviz.tables.writer import write_csv

# Name, then the standard deviations of its own error per question and of its noise.
_MODELS = (("large model", 0.25, 0.25), ("medium model", 0.35, 0.35), ("small model", 0.45, 0.6))
# How far the second round pulls each member towards the team's mean.
_PULLS = {"debate": 0.85, "revise alone": 0.0}
_QUESTIONS, _TEAMS, _MEMBERS = 30, 2, 3


def simulated_estimates() -> bytes:
    """Three models that share some errors and shun extreme sizes. Debate makes members agree, and teaches nothing."""
    rng = np.random.default_rng(4)
    rows = []
    for question in range(1, _QUESTIONS + 1):
        truth = float(f"{10 ** rng.uniform(2, 8):.2g}")
        common = 0.1 + rng.normal(0, 0.35) - 0.15 * (np.log10(truth) - 5)
        for model, own, noise in _MODELS:
            centre = common + rng.normal(0, own)
            for (condition, pull), team in product(_PULLS.items(), range(1, _TEAMS + 1)):
                first = rng.normal(centre, noise, _MEMBERS)
                second = first + pull * (first.mean() - first) + rng.normal(0, 0.04, _MEMBERS)
                rows += [
                    (f"Q{question}", model, condition, f"{model[0].upper()}{team}", number, truth * 10**error, truth)
                    for number, errors in ((1, first), (2, second))
                    for error in errors
                ]
    frame = pd.DataFrame(rows, columns=["question", "model", "condition", "team", "round", "estimate", "truth"])
    return write_csv(frame.assign(estimate=np.ceil(frame["estimate"]).astype(int), truth=frame["truth"].astype(int)))
