"""Patterns in the errors: compression towards middling sizes, and alignment between models."""

import math
from dataclasses import dataclass

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST
from aggviz.tables.intervals import Interval, Margins, Resampling
from aggviz.team_size.answers import ByQuestion

WIDEST_LOG_TRUTH = 15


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
    """Fit how a model's error depends on the size of the truth.

    Least squares for median error = intercept + slope × log10(truth), a point per question, after Fortuna and
    Bertalanič (arXiv:2611.16315). A negative slope means that estimates are pulled towards a middling size.

    Args:
        answers: The model's first-round errors.
        log_truths: log10 of each question's truth, in the order of `answers.questions`. Any beyond ±15 is left out.

    Returns:
        The line and its points, or None without three questions, of at least two sizes.
    """
    kept = np.abs(log_truths) <= WIDEST_LOG_TRUTH
    x, y = log_truths[kept], answers.medians[kept]
    if len(x) < 3:
        return None
    resampling = Resampling(_moments(x, y))
    slope = resampling.interval(_slope)
    if slope is None:
        return None
    intercept = float(y.mean() - slope.estimate * x.mean())
    return Compression(x, y, slope, intercept, _crossing(resampling, slope, intercept) if slope.resolved else None)


def _crossing(resampling: Resampling, slope: Interval, intercept: float) -> Interval:
    """Where the line is 0. Its ends bound Fieller's: the line's uncertain height there, over the flattest slope."""
    crossing = -intercept / slope.estimate

    def height(*sums: Floats) -> Floats:
        count, sum_x, sum_y = sums[:3]
        return sum_y / count + _slope(*sums) * (crossing - sum_x / count)

    reach = resampling.reach(height)
    if reach is None or slope.ends is None:
        return Interval(crossing, None)
    distance = max(reach) / min(map(abs, slope.ends))
    return Margins(distance, distance).around(crossing)


def alignment(first: ByQuestion, second: ByQuestion) -> Interval | None:
    """Measure how far two models make the same mistakes.

    Pearson's r = Sxy / √(Sxx·Syy), where x and y are the models' mean errors on each question that both answered,
    and S sums products about the means.

    Args:
        first: One model's first-round errors.
        second: The other's.

    Returns:
        r with its 95% interval over questions, or None unless they share three questions, and vary over them.
    """
    _, here, there = np.intersect1d(first.questions, second.questions, assume_unique=True, return_indices=True)
    if len(here) < 3:
        return None
    resampling = Resampling(_moments(first.mean(first.errors)[here], second.mean(second.errors)[there]))
    correlation = resampling.estimate(_correlation)
    if correlation is None or 1 - abs(correlation) < DUST:
        return resampling.interval(_correlation)
    # On Fisher's scale, the error is about as large for any r.
    reach = resampling.reach(lambda *sums: np.arctanh(_correlation(*sums)))
    return reach.around(math.atanh(correlation)).mapped(math.tanh) if reach else Interval(correlation, None)


def _moments(x: Floats, y: Floats) -> list[Floats]:
    """Per question, the terms whose sums `_slope` and `_correlation` take."""
    return [np.ones(len(x)), x, y, x * x, x * y, y * y]


def _slope(count: Floats, x: Floats, y: Floats, xx: Floats, xy: Floats, yy: Floats) -> Floats:
    return (xy - x * y / count) / _variation(count, x, xx)


def _correlation(count: Floats, x: Floats, y: Floats, xx: Floats, xy: Floats, yy: Floats) -> Floats:
    return np.clip((xy - x * y / count) / np.sqrt(_variation(count, x, xx) * _variation(count, y, yy)), -1, 1)


def _variation(count: Floats, total: Floats, squares: Floats) -> Floats:
    """The sum of squares about the mean, or NaN where only rounding is left of it."""
    variation = squares - total**2 / count
    return np.where(variation > DUST * (squares + count), variation, np.nan)
