"""What averaging more numbers than were logged can gain.

The error falls as a + b / kᵞ, where γ is ½ for pure noise. The more of the error is shared, the larger γ is, and the
more it goes on growing with the team. So the range runs from the logged curve's own γ to a steeper one.
`benchmarks/extrapolation.py` measures how often it covers the truth: run it after any change here.
"""

from collections.abc import Callable
from functools import partial

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST
from aggviz.tables.intervals import Interval, Resampling
from aggviz.team_size.decision.drawn import Scoring

# Under ½, as wild outliers give, the gain comes later than with normal noise.
_POWERS = np.linspace(0.25, 4, 376)
_LIKELY_POWERS = np.maximum(_POWERS, 1.3 * _POWERS - 0.15)
_STEEP_POWERS = np.maximum(_POWERS + 0.1, 3 * _POWERS - 1)


class NumbersBeyond:
    """Carries on two measured gains: from a quarter of the logged answers to half, and from there to all."""

    def __init__(self, errors_at: Callable[[int], Floats], logged: int, scoring: Scoring) -> None:
        self._rule = scoring.rule
        self._quarter, self._half, self._logged = max(1, logged // 4), (logged + 1) // 2, logged
        quarter, half, whole = map(errors_at, (self._quarter, self._half, logged))
        self._questions = len(whole)
        # In shares of the error, so that the data's unit does not decide what counts as rounding.
        self._unit = float(whole.mean()) or 1.0
        self._gains = Resampling([(quarter - half) / self._unit, (half - whole) / self._unit, np.ones(len(whole))])

    def estimate(self, smaller: int, larger: int) -> float:
        return self._unit * (self._gains.estimate(partial(self._carried_on, smaller, larger, _LIKELY_POWERS)) or 0)

    def gain(self, smaller: int, larger: int) -> Interval:
        estimate, ends = self.estimate(smaller, larger), []
        # A median's curve is uneven, so its γ is less to be trusted.
        for powers in (_POWERS if self._rule == "mean" else 0.7 * _POWERS, _STEEP_POWERS):
            carried_on = partial(self._carried_on, smaller, larger, powers)
            gain, reach = self._gains.estimate(carried_on), self._gains.reach(carried_on)
            if gain is not None and reach:
                below, above = reach.for_squares(gain, self._questions)
                ends += [self._unit * (gain - below), self._unit * (gain + above)]
        return Interval(estimate, (min(ends), max(ends)) if ends else None)

    def _carried_on(
        self, smaller: int, larger: int, powers: Floats, earlier: Floats, last: Floats, count: Floats
    ) -> Floats:
        """The mean gain between two sizes, from sums over questions. Each of `powers` stands for one of `_POWERS`."""
        bends = self._multiples(self._quarter, self._half, _POWERS)
        multiple = np.interp(earlier / np.maximum(last, DUST), bends, self._multiples(smaller, larger, powers))
        gain: Floats = multiple * last / count
        return gain

    def _multiples(self, smaller: int, larger: int, powers: Floats) -> Floats:
        """For each γ, the gain between two sizes as a multiple of the last measured one."""
        sizes = np.array([smaller, larger, self._half, self._logged])
        # A median of an even count is about as steady as that of one more.
        kept = (sizes if self._rule == "mean" else (sizes | 1) + np.pi / 2 - 1)[:, None] ** -powers
        multiples: Floats = (kept[0] - kept[1]) / (kept[2] - kept[3])
        return multiples
