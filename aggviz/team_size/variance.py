"""Splitting error into bias, shared error and noise, by one-way random-effects analysis of variance.

error = μ + (one offset per question, variance A) + (noise, variance B)
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import NO_VARIANCE
from aggviz.tables.intervals import Interval, Resampling
from aggviz.team_size.answers import CAP, ByQuestion
from aggviz.team_size.effective_size import effective_size

REFERENCE_TEAM = 30


class Parts(NamedTuple):
    bias: Floats
    shared: Floats
    noise: Floats

    @property
    def shared_fraction(self) -> Floats:
        return self.shared / (self.shared + self.noise)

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
    resampling = Resampling(variance_terms(answers))

    def interval(statistic: Callable[[Parts], Floats]) -> Interval | None:
        return resampling.interval(lambda *sums: statistic(parts_from(*sums)))

    return Split(
        bias=interval(lambda parts: parts.bias),
        shared=interval(lambda parts: parts.shared),
        noise=interval(lambda parts: parts.noise),
        shared_fraction=interval(lambda parts: parts.shared_fraction),
        effective_size=interval(lambda parts: effective_size(REFERENCE_TEAM, parts.shared_fraction)),
        floor=interval(lambda parts: parts.floor),
        possible_gain=interval(lambda parts: 1 - np.sqrt(parts.floor / (parts.floor + parts.noise))),
    )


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
    A = (MSB − B) / n₀, or 0 if that is negative. n₀ = (n − Σn_j² / n) / (J − 1) allows for unequal counts.

    Args:
        sums: The sum over questions of each of `variance_terms`, with an entry for each resample.

    Returns:
        The parts in each resample. B is NaN unless some question has two answers, and A also needs two questions.
    """
    questions, answers, squared_counts, means, total, squares, within = sums
    noise = np.where(answers > questions, within / (answers - questions), np.nan)
    between = np.where(questions > 1, (squares - total**2 / answers) / (questions - 1), np.nan)
    typical_count = (answers - squared_counts / answers) / (questions - 1)
    shared = (between - noise) / typical_count
    return Parts(
        bias=means / questions,
        shared=np.where(shared < NO_VARIANCE, 0.0, shared),
        noise=np.where(noise < NO_VARIANCE, 0.0, noise),
    )
