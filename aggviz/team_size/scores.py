"""MAE@5, the papers' score for an error in powers of ten."""

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.tables.intervals import FEWEST_UNITS, Interval, Resampling, bootstrap

# No error counts for more than this many powers of ten.
CAP = 5.0


def score(errors: Floats) -> Floats:
    """min(|error|, 5) for each error. The mean of these is MAE@5."""
    scores: Floats = np.minimum(np.abs(errors), CAP)
    return scores


def score_interval(scores: Floats) -> Interval:
    """The mean of one score for each question, of which there is at least one."""
    mean = float(np.clip(scores.mean(), 0, CAP))
    reach = Resampling([scores, np.ones(len(scores))]).reach(np.divide)
    if reach is None:
        return Interval(mean, None)
    return reach.stretched(mean, FEWEST_UNITS / len(scores)).around(mean, (0, CAP))


def score_change(after: Floats, before: Floats) -> Interval | None:
    """after / before − 1 for the mean scores, paired by question. None if there was no error before."""
    return bootstrap([after, before], relative_change, within=(-1, np.inf))


def relative_change(after: Floats, before: Floats) -> Floats:
    return after / before - 1
