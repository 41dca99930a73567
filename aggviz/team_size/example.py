"""Simulated tables: one of estimates, with every optional column, and one of votes."""

from itertools import product

import numpy as np
import pandas as pd

from aggviz.tables.writer import write_csv

# Name, then the standard deviations of its own error per question and of its noise.
_MODELS = (("large model", 0.25, 0.25), ("medium model", 0.35, 0.35), ("small model", 0.45, 0.6))
# How far the second round pulls each member towards the team's mean.
_PULLS = {"debate": 0.85, "revise alone": 0.0}
_QUESTIONS, _TEAMS, _MEMBERS = 30, 2, 3
# How much the right choice stands out to each model, in log odds.
_VOTERS = {"large model": 2.6, "small model": 1.4}
_VOTED_QUESTIONS, _VOTES = 120, 20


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


def simulated_votes() -> bytes:
    """Two models on questions with four choices. Some questions mislead both, and there a larger team does worse."""
    rng = np.random.default_rng(4)
    rows = []
    for question in range(1, _VOTED_QUESTIONS + 1):
        choices, appeal = rng.permutation(list("ABCD")), rng.normal(0, 1.1, 4)
        for model, skill in _VOTERS.items():
            odds = np.exp(appeal + rng.normal(0, 0.5, 4) + [skill, 0, 0, 0])
            rows += [
                (f"Q{question}", model, vote, choices[0]) for vote in rng.choice(choices, _VOTES, p=odds / odds.sum())
            ]
    return write_csv(pd.DataFrame(rows, columns=["question", "model", "estimate", "truth"]))
