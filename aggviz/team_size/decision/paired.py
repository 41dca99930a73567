"""The mean of one difference in error for each question, with its interval."""

import math

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST
from aggviz.tables.intervals import FEWEST_UNITS, Interval, Resampling
from aggviz.team_size.kinds import AnswerKind


def paired_gain(before: Floats, after: Floats, kind: AnswerKind, comparisons: int = 1) -> Interval:
    """The mean of `before − after`. With several `comparisons`, all their intervals hold at once."""
    # In shares of the error, so that the data's unit does not decide what counts as rounding.
    unit = 1.0 if kind != "linear" else float(max(before.mean(), after.mean())) or 1.0
    gains = (before - after) / unit
    gains[np.abs(gains) < DUST] = 0
    mean, questions = float(gains.mean()), len(gains)
    if reach := Resampling([gains, np.ones(questions)]).reach(np.divide, comparisons):
        # A few questions hold most of a number's gain, and a sample that lacks them looks too well known.
        reach = reach if kind == "vote" else reach.for_squares(mean, questions)
        return reach.around(mean).mapped(lambda share: share * unit)
    if kind == "vote" and questions >= FEWEST_UNITS:
        # Few questions differ. A vote's error is at most 1, so the rule of three bounds those that were not seen.
        margin = 2 * float(gains.std()) / math.sqrt(questions) + 3 / questions
        return Interval(mean, (max(mean - margin, -1), min(mean + margin, 1)))
    return Interval(mean * unit, None)


def is_gain(gain: Interval) -> bool:
    return gain.ends is not None and gain.ends[0] > 0
