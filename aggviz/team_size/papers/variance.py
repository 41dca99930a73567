"""Splitting error into bias, shared error and noise, by one-way random-effects analysis of variance.

error = μ + (one offset per question, variance A) + (noise, variance B)
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import NO_VARIANCE
from aggviz.tables.intervals import Interval, Resampling
from aggviz.team_size.answers import CAP, ByQuestion
from aggviz.team_size.effective_size import effective_size

REFERENCE_TEAM = 30
# Under skewed errors, a variance from fewer questions than this has no upper end that is both safe and of use.
FEWEST_REPEATED = 20


class Parts(NamedTuple):
    """μ, A, B and n₀. Here A may be below 0, since intervals need estimates that vary smoothly."""

    bias: Floats
    shared: Floats
    noise: Floats
    typical_count: Floats

    @property
    def floor(self) -> Floats:
        return self.bias**2 + self.shared


@dataclass(frozen=True)
class Split:
    """μ, A, B, ρ, the effective size of a team of 30, the floor μ² + A, and the most that a team can cut the root
    mean square error by. Each is None where the data cannot tell it."""

    bias: Interval | None
    shared: Interval | None
    noise: Interval | None
    shared_fraction: Interval | None
    effective_size: Interval | None
    floor: Interval | None
    possible_gain: Interval | None


def split_variance(answers: ByQuestion) -> Split:
    """Estimate how much of one model's error a team could average out.

    Errors are clipped to ±5, and `parts_from` estimates μ, A and B. The shared fraction is ρ = A / (A + B), after
    Fortuna and Bertalanič (arXiv:2611.16315). The possible gain is 1 − √((μ² + A) / (μ² + A + B)).

    Args:
        answers: The model's first-round errors.

    Returns:
        The parts and what follows from them, each with its 95% interval over questions.
    """
    terms = variance_terms(answers)
    resampling = Resampling(terms)
    bias = resampling.interval(lambda *sums: parts_from(*sums).bias, within=(-CAP, CAP))
    noise = _variance(terms, lambda parts: parts.noise)
    shared = shared_variance(terms)
    if bias is None or noise is None or shared is None:
        return Split(bias, None, noise, None, None, None, None)

    def share_beside_noise(part: Callable[[Parts], Floats], estimate: float) -> Interval | None:
        """part / (part + B). The interval is for log(part / B + 1 / n₀), which for A is the F ratio's logarithm."""

        def log_ratio(*sums: Floats) -> Floats:
            parts = parts_from(*sums)
            return np.log(part(parts) / parts.noise + 1 / parts.typical_count)

        if estimate + noise.estimate == 0:
            return None
        share = estimate / (estimate + noise.estimate)
        # Either of the two variances may have missed its tail.
        reach = resampling.reach(log_ratio, comparisons=2) if noise.ends else None
        offset = resampling.estimate(lambda *sums: 1 / parts_from(*sums).typical_count)
        if reach is None or offset is None or noise.estimate == 0:
            return Interval(share, None)
        ratio = estimate / noise.estimate + offset
        with np.errstate(over="ignore"):
            odds = np.maximum(ratio * np.exp([-reach.below, reach.above]) - offset, 0)
        low, high = 1 - 1 / (1 + odds)
        return Interval(share, (float(low), float(high)))

    floor = bias.estimate**2 + shared.estimate
    fraction = share_beside_noise(lambda parts: parts.shared, shared.estimate)
    kept = share_beside_noise(lambda parts: parts.floor, floor)
    return Split(
        bias=bias,
        shared=shared,
        noise=noise,
        shared_fraction=fraction,
        effective_size=fraction.mapped(lambda rho: float(effective_size(REFERENCE_TEAM, rho))) if fraction else None,
        floor=_around_variance(floor, terms, lambda parts: parts.floor),
        possible_gain=kept.mapped(lambda share: 1 - math.sqrt(share)) if kept else None,
    )


def shared_variance(terms: Sequence[Floats]) -> Interval | None:
    """A, from `variance_terms`."""
    return _variance(terms, lambda parts: parts.shared)


def shared_variance_change(before: Sequence[Floats], after: Sequence[Floats]) -> Interval | None:
    """The change in A, from the `variance_terms` of the same questions in two rounds."""
    first, later = shared_variance(before), shared_variance(after)
    if first is None or later is None:
        return None

    def change(*sums: Floats) -> Floats:
        return parts_from(*sums[len(before) :]).shared - parts_from(*sums[: len(before)]).shared

    estimate = later.estimate - first.estimate
    reach = Resampling([*before, *after]).reach(change, comparisons=2) if first.ends and later.ends else None
    return reach.for_squares(estimate, len(before[0])).around(estimate) if reach else Interval(estimate, None)


def _variance(terms: Sequence[Floats], part: Callable[[Parts], Floats]) -> Interval | None:
    resampling = Resampling(terms)
    estimate = resampling.estimate(lambda *sums: part(parts_from(*sums)))
    if estimate is None:
        return None
    return _around_variance(estimate if estimate >= NO_VARIANCE else 0.0, terms, part)


def _around_variance(estimate: float, terms: Sequence[Floats], part: Callable[[Parts], Floats]) -> Interval:
    # Only the questions with two answers tell noise from shared error.
    repeated = int(np.count_nonzero(terms[1] > 1))
    reach = Resampling(terms).reach(lambda *sums: part(parts_from(*sums))) if repeated >= FEWEST_REPEATED else None
    if reach is None:
        return Interval(estimate, None)
    return reach.for_squares(estimate, repeated).around(estimate, (0, math.inf))


def variance_terms(answers: ByQuestion) -> list[Floats]:
    """Per question, the terms whose sums `parts_from` takes."""
    errors = np.clip(answers.errors, -CAP, CAP)
    counts, means = answers.counts.astype(np.float64), answers.mean(errors)
    within = counts * answers.mean((errors - np.repeat(means, answers.counts)) ** 2)
    centred = means - errors.mean()
    return [np.ones(len(counts)), counts, counts**2, means, counts * centred, counts * centred**2, within]


def parts_from(*sums: Floats) -> Parts:
    """Estimate μ, A and B from n answers to J questions, of which question j has n_j.

    μ is the mean of the questions' means. B is the mean square within questions, and MSB the one between them.
    A = (MSB − B) / n₀, where n₀ = (n − Σn_j² / n) / (J − 1) allows for unequal counts.

    Args:
        sums: The sum over questions of each of `variance_terms`, with an entry for each set of questions.

    Returns:
        The parts in each set. B is NaN unless some question has two answers, and A also needs two questions.
    """
    questions, answers, squared_counts, means, total, squares, within = sums
    noise = np.where(answers > questions, within / (answers - questions), np.nan)
    between = np.where(questions > 1, (squares - total**2 / answers) / (questions - 1), np.nan)
    typical_count = (answers - squared_counts / answers) / (questions - 1)
    return Parts(means / questions, (between - noise) / typical_count, noise, typical_count)
