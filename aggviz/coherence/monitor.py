"""An e-process that watches a stream of residuals for more incoherence than sampling noise explains."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from aggviz.geometry.arrays import Floats

LEVEL = 0.05
_BETS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10)


@dataclass(frozen=True, eq=False)
class Monitor:
    """Per clique: its squared residual, the part of that which noise may explain, and the log evidence so far."""

    squared: Floats
    allowance: Floats
    log_evidence: Floats

    def first_alarm(self, level: float = LEVEL) -> int | None:
        """The first clique at which the evidence reaches 1 / level."""
        alarms = np.flatnonzero(self.log_evidence >= -np.log(level))
        return int(alarms[0]) if len(alarms) else None


def watch(residuals: ArrayLike, sizes: ArrayLike, samples: ArrayLike) -> Monitor:
    """Clique t has `sizes[t]` questions, and at least `samples[t]` samples behind each forecast."""
    squared = np.square(residuals, dtype=float)
    allowance = np.divide(sizes, samples) / 4
    surplus, spread = np.cumsum(squared - allowance), np.cumsum(2 * allowance)
    mixed = np.logaddexp.reduce([bet * surplus - bet**2 * spread for bet in _BETS]) - np.log(len(_BETS))
    return Monitor(squared, allowance, mixed)
