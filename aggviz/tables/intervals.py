"""Seeded 95% bootstrap intervals, over whatever is independent: questions, or cliques.

mean_interval(changes)                                          # the mean of one number per unit
bootstrap([after, before], lambda a, b: a / b - 1)              # any function of sums over units
Resampling([after, before]).interval(…)                         # several such functions, resampled once
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST, DUST_PLACES
from aggviz.text import number, percent_text

RESAMPLES = 2000
# With fewer units, all of them fall on one side of the truth too often for any 95% interval.
FEWEST_UNITS = 5
_MOST_GROUPS = 1000


@dataclass(frozen=True)
class Interval:
    """An estimate, and the ends of its 95% interval. `ends` is None where there are too few units to say."""

    estimate: float
    ends: tuple[float, float] | None

    @property
    def resolved(self) -> bool:
        """Whether the interval leaves out zero."""
        return self.ends is not None and (self.ends[0] > DUST or self.ends[1] < -DUST)


class Resampling:
    """Sums of terms over the units, and over each resample of the units.

    Each term has one number per unit, and a unit with NaN in any term is passed over. Terms are resampled together,
    so comparisons are paired.
    """

    def __init__(self, terms: Sequence[ArrayLike]) -> None:
        table = np.array(terms, dtype=np.float64)
        table = table.compress(~np.isnan(table).any(axis=0), axis=1)
        self._units = table.shape[1]
        self._sums = table.sum(axis=1, keepdims=True)
        if self._units >= FEWEST_UNITS:
            groups = _pooled(table)
            self._resampled = groups @ _counts(groups.shape[1]).T

    def interval(self, statistic: Callable[..., Floats]) -> Interval | None:
        """The 95% percentile bootstrap: the 2.5% and 97.5% quantiles of the statistic over the resamples.

        Args:
            statistic: Gets one argument per term, an array of that term's sum in each resample.

        Returns:
            The estimate, with ends if there are enough units. None if the statistic is undefined, as in 0 / 0.
        """
        with np.errstate(all="ignore"):
            estimate = float(statistic(*self._sums)[0])
            if not self._units or not np.isfinite(estimate):
                return None
            if self._units < FEWEST_UNITS:
                return Interval(estimate, None)
            draws = statistic(*self._resampled)
        draws = draws[np.isfinite(draws)]
        if len(draws) < 0.95 * RESAMPLES:
            return Interval(estimate, None)
        low, high = np.quantile(draws, [0.025, 0.975])
        return Interval(estimate, (float(low), float(high)))


def bootstrap(terms: Sequence[ArrayLike], statistic: Callable[..., Floats]) -> Interval | None:
    return Resampling(terms).interval(statistic)


def mean_interval(values: ArrayLike) -> Interval | None:
    """The mean of one value per unit. NaN values are passed over; None if none is left."""
    numbers = np.asarray(values, dtype=np.float64)
    return bootstrap([numbers, np.ones(len(numbers))], np.divide)


def mean_intervals(rows: Iterable[Floats]) -> list[Interval]:
    """The mean of each row. The rows hold the same units, at least one, and no NaN."""
    terms = list(rows)
    resampling = Resampling([*terms, np.ones(len(terms[0]))])

    def mean(row: int) -> Interval:
        interval = resampling.interval(lambda *sums: sums[row] / sums[-1])
        assert interval is not None
        return interval

    return list(map(mean, range(len(terms))))


def _pooled(table: Floats) -> Floats:
    """Many units, summed in random groups. Resampling the groups spreads the sums as widely, at a fixed cost."""
    if table.shape[1] <= _MOST_GROUPS:
        return table
    group = _grouping(table.shape[1])
    return np.array([np.bincount(group, term) for term in table])


@lru_cache(maxsize=2)
def _grouping(units: int) -> NDArray[np.int64]:
    return np.random.default_rng(0).permutation(units) % _MOST_GROUPS


@lru_cache(maxsize=4)
def _counts(units: int) -> Floats:
    """How often each resample holds each unit."""
    drawn = np.random.default_rng(0).integers(units, size=(RESAMPLES, units))
    drawn += units * np.arange(RESAMPLES)[:, None]
    return np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(np.float64)


def interval_text(interval: Interval | None, *, percent: bool = False) -> str:
    """`0.77 (0.7 to 0.83)`, or the estimate alone where there is no interval, or a dash where there is neither."""
    if interval is None:
        return "–"

    def show(value: float) -> str:
        return percent_text(value) if percent else number(round(value, DUST_PLACES))

    ends = f" ({show(interval.ends[0])} to {show(interval.ends[1])})" if interval.ends else ""
    return show(interval.estimate) + ends
