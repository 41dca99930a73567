"""Patterns in the errors: compression towards middling sizes, and alignment between models."""

from dataclasses import dataclass

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST
from aggviz.tables.intervals import Interval, bootstrap
from aggviz.team_size.answers import ByQuestion

_WIDEST_LOG_TRUTH = 15


@dataclass(frozen=True, eq=False)
class Compression:
    """The line through each question's median error against log10 of its truth.

    `crossing` is the log truth at which the line is 0. It is None unless the slope is resolved.
    """

    log_truths: Floats
    median_errors: Floats
    slope: Interval
    intercept: float
    crossing: Interval | None


def compression(answers: ByQuestion, log_truths: Floats) -> Compression | None:
    """None without three questions, of at least two sizes."""
    kept = np.abs(log_truths) <= _WIDEST_LOG_TRUTH
    x, y = log_truths[kept], answers.medians[kept]
    if len(x) < 3:
        return None
    terms = _moments(x, y)
    slope = bootstrap(terms, _slope)
    if slope is None:
        return None

    def crossing(*sums: Floats) -> Floats:
        count, sum_x, sum_y = sums[:3]
        return (sum_x - sum_y / _slope(*sums)) / count

    intercept = float(y.mean() - slope.estimate * x.mean())
    return Compression(x, y, slope, intercept, bootstrap(terms, crossing) if slope.resolved else None)


def alignment(first: ByQuestion, second: ByQuestion) -> Interval | None:
    """The correlation of two models' mean errors. None unless they share three questions, and vary over them."""
    _, here, there = np.intersect1d(first.questions, second.questions, assume_unique=True, return_indices=True)
    if len(here) < 3:
        return None
    return bootstrap(_moments(first.mean(first.errors)[here], second.mean(second.errors)[there]), _correlation)


def _moments(x: Floats, y: Floats) -> list[Floats]:
    return [np.ones(len(x)), x, y, x * x, x * y, y * y]


def _slope(count: Floats, x: Floats, y: Floats, xx: Floats, xy: Floats, yy: Floats) -> Floats:
    return (xy - x * y / count) / _variation(count, x, xx)


def _correlation(count: Floats, x: Floats, y: Floats, xx: Floats, xy: Floats, yy: Floats) -> Floats:
    return np.clip((xy - x * y / count) / np.sqrt(_variation(count, x, xx) * _variation(count, y, yy)), -1, 1)


def _variation(count: Floats, total: Floats, squares: Floats) -> Floats:
    """The sum of squares about the mean, or NaN where only rounding is left of it."""
    variation = squares - total**2 / count
    return np.where(variation > DUST * (squares + count), variation, np.nan)
