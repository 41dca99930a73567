"""Seeded 95% intervals, over whatever is independent: questions, or cliques.

    mean_interval(changes)                                          # the mean of one number per unit
    bootstrap([after, before], lambda a, b: a / b - 1)              # any smooth function of sums over units
    Resampling([after, before]).interval(…)                         # several such functions of the same units

Leaving out each unit in turn gives its pull on the estimate, and the pulls give a standard error. Each end is as many
standard errors away as the larger of Student's t and a studentised bootstrap of the pulls, which allows for skew.
`benchmarks/coverage.py` measures how often the result covers the truth: run it after any change here.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST, DUST_PLACES
from aggviz.text import number, percent_text

Statistic = Callable[..., Floats]
Limits = tuple[float, float]

RESAMPLES = 2000
# Fewer units too often miss the tail that holds much of a skewed mean, and nothing in them shows that they did.
FEWEST_UNITS = 10
# When this many units all give one figure, at most a tenth of their kind would give another, with 95% confidence.
_FEWEST_UNANIMOUS = 30
_MOST_GROUPS = 500
_TAIL = 0.025
# A small sample understates its own skew. With this many units, each allowance for skew is doubled.
_SMALL_SAMPLE = 40
# Beside one far outlier, the bootstrap asks for thousands of standard errors, which no one could read.
_MOST_ERRORS = 15
_UNLIMITED = (-math.inf, math.inf)


@dataclass(frozen=True)
class Interval:
    """An estimate, and the ends of its 95% interval.

    `ends` is None where there are too few units, or too few that differ from the rest. The figure is `unanimous` if
    many units all give it: that settles its sign, though it says nothing of how far a rare exception would lie.
    """

    estimate: float
    ends: Limits | None
    unanimous: bool = False

    @property
    def resolved(self) -> bool:
        """Whether the figure is shown to differ from zero."""
        if self.ends is None:
            return self.unanimous and abs(self.estimate) > DUST
        return self.ends[0] > DUST or self.ends[1] < -DUST

    def mapped(self, function: Callable[[float], float]) -> "Interval":
        """The interval of a rising or falling function of the figure."""
        if self.ends is None:
            return Interval(function(self.estimate), None, self.unanimous)
        low, high = sorted(map(function, self.ends))
        return Interval(function(self.estimate), (low, high))

    def widened(self, other: "Interval | None") -> "Interval":
        """Run out to the other's far end, for a truth that may lie anywhere between the two figures."""
        if self.ends is None or other is None:
            return self
        low, high = other.ends or (other.estimate, other.estimate)
        ends = (*self.ends, high if other.estimate > self.estimate else low)
        return Interval(self.estimate, (min(ends), max(ends)))


class Margins(NamedTuple):
    """How far a 95% interval runs on each side of its estimate."""

    below: float
    above: float

    def around(self, estimate: float, within: Limits = _UNLIMITED) -> Interval:
        return Interval(estimate, (max(estimate - self.below, within[0]), min(estimate + self.above, within[1])))

    def stretched(self, estimate: float, strength: float) -> "Margins":
        """Further out from zero, for a figure whose standard error grows with it: a small one looks too well known."""
        if estimate < 0:
            return Margins(*reversed(Margins(self.above, self.below).stretched(-estimate, strength)))
        return Margins(self.below, self.above * (1 + strength * self.above / (estimate + self.below)))

    def for_squares(self, estimate: float, units: int) -> "Margins":
        """Stretched as far as a variance needs, or any other mean of squares."""
        return self.stretched(estimate, 1 + _SMALL_SAMPLE / units)


class Resampling:
    """Sums of terms over the units, and over all units but one.

    Each term has one number per unit, and a unit with NaN in any term is passed over. Terms are left out together,
    so comparisons are paired. A statistic gets one argument per term, an array of such sums, and must be smooth.
    """

    def __init__(self, terms: Sequence[ArrayLike]) -> None:
        table = np.array(terms, dtype=np.float64)
        table = table.compress(~np.isnan(table).any(axis=0), axis=1)
        self._units = table.shape[1]
        self._sums = table.sum(axis=1, keepdims=True)
        self._all_but_one = self._sums - _pooled(table)

    def estimate(self, statistic: Statistic) -> float | None:
        """None if the statistic is undefined, as in 0 / 0."""
        with np.errstate(all="ignore"):
            value = float(statistic(*self._sums)[0])
        return value if self._units and math.isfinite(value) else None

    def reach(self, statistic: Statistic, comparisons: int = 1) -> Margins | None:
        """None if the units cannot tell. With several `comparisons`, all their intervals hold at once."""
        # Imported here, so that a table's refusal does not wait for SciPy.
        from scipy.special import stdtrit

        pulls = self._pulls(statistic)
        if pulls is None or not pulls.any():
            return None
        groups, tail = len(pulls), _TAIL / comparisons
        student = float(stdtrit(_degrees_of_freedom(pulls), 1 - tail))
        low, high = _studentised_quantiles(pulls, tail * self._units / (self._units + _SMALL_SAMPLE))
        if not math.isfinite(high - low):
            return None
        error = math.sqrt(pulls @ pulls * (groups - 1) / groups)
        # Samples that fall short of the truth are what the upper end must make up for, so the sides swap.
        below, above = (error * max(student, min(errors, _MOST_ERRORS)) for errors in (high, -low))
        return Margins(below, above)

    def interval(self, statistic: Statistic, within: Limits = _UNLIMITED) -> Interval | None:
        """The estimate and its ends, all kept `within` what is possible. None if the statistic is undefined."""
        estimate = self.estimate(statistic)
        if estimate is None:
            return None
        estimate = min(max(estimate, within[0]), within[1])
        if reach := self.reach(statistic):
            return reach.around(estimate, within)
        pulls = self._pulls(statistic)
        return Interval(estimate, None, self._units >= _FEWEST_UNANIMOUS and pulls is not None and not pulls.any())

    def _pulls(self, statistic: Statistic) -> Floats | None:
        """How much each unit raises the estimate: all zero if only rounding sets them apart."""
        if self._units < FEWEST_UNITS:
            return None
        with np.errstate(all="ignore"):
            without = statistic(*self._all_but_one)
        if not np.isfinite(without).all():
            return None
        if np.ptp(without) <= DUST * max(1, np.abs(without).max()):
            return np.zeros(len(without))
        # Sorted, so that the order of the units does not change which of them a resample holds.
        return np.sort(without.mean() - without)


def bootstrap(terms: Sequence[ArrayLike], statistic: Statistic, within: Limits = _UNLIMITED) -> Interval | None:
    return Resampling(terms).interval(statistic, within)


def mean_interval(values: ArrayLike) -> Interval | None:
    """The mean of one value per unit. NaN values are passed over; None if none is left.

    Values of one sign, such as the Brier changes from repairs, are taken to spread as squares do.
    """
    numbers = np.asarray(values, dtype=np.float64)
    numbers = numbers[~np.isnan(numbers)]
    mean = bootstrap([numbers, np.ones(len(numbers))], np.divide)
    if mean is None or mean.ends is None or (numbers.min() < -DUST and numbers.max() > DUST):
        return mean
    reach = Margins(mean.estimate - mean.ends[0], mean.ends[1] - mean.estimate).for_squares(mean.estimate, len(numbers))
    return reach.around(mean.estimate, (0, math.inf) if mean.estimate > 0 else (-math.inf, 0))


def _degrees_of_freedom(pulls: Floats) -> float:
    """Satterthwaite's: a standard error that rests on a few large pulls is known no better than from a few units."""
    squares = pulls**2
    return min(len(pulls) - 1, 2 * float(squares.sum() ** 2 / (squares @ squares)))


def _studentised_quantiles(pulls: Floats, tail: float) -> Limits:
    """Over the resamples, the ends of their mean in their own standard errors: infinite if many have no spread."""
    units = len(pulls)
    means, squares = np.array([pulls, pulls**2]) @ _shares(units)
    variances = squares - means**2
    spread = variances > DUST * squares
    studentised = np.copysign(np.inf, means)
    studentised[spread] = means[spread] / np.sqrt(variances[spread] / (units - 1))
    studentised.sort()
    beyond = int(tail * RESAMPLES)
    return float(studentised[beyond]), float(studentised[-1 - beyond])


def _pooled(table: Floats) -> Floats:
    """Many units, summed in random groups. The groups spread the sums as widely, at a fixed cost."""
    if table.shape[1] <= _MOST_GROUPS:
        return table
    group = _grouping(table.shape[1])
    return np.array([np.bincount(group, term) for term in table])


@lru_cache(maxsize=2)
def _grouping(units: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).permutation(units) % _MOST_GROUPS


@lru_cache(maxsize=4)
def _shares(units: int) -> Floats:
    """By unit and resample, the share of the resample that the unit makes up."""
    half = np.random.default_rng(0).integers(units, size=(units, RESAMPLES // 2))
    # With each resample's mirror image, a − b gets the same interval as b − a.
    drawn = np.hstack([half, units - 1 - half])
    cells = drawn * RESAMPLES + np.arange(RESAMPLES)
    return np.bincount(cells.ravel(), minlength=cells.size).reshape(cells.shape) / units


def intervals_note(units: str) -> str:
    """For under a table: what its brackets hold, and why a figure may have none."""
    return (
        f"Brackets hold 95% intervals over {units}. There is none with fewer than {FEWEST_UNITS} {units}, or where "
        "too few differ from the rest."
    )


def interval_text(interval: Interval | None, *, percent: bool = False) -> str:
    """`0.77 (0.7 to 0.83)`, or the estimate alone where there is no interval, or a dash where there is neither."""
    if interval is None:
        return "–"

    def show(value: float) -> str:
        return percent_text(value) if percent else number(round(value, DUST_PLACES))

    ends = f" ({show(interval.ends[0])} to {show(interval.ends[1])})" if interval.ends else ""
    return show(interval.estimate) + ends
