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
    """Kotawala's e-process (arXiv:2605.30335), averaged over a grid of bets λ.

    `log E_t(λ) = Σ_{s ≤ t} λ (ε_s² − M_s / 4K_s) − λ² M_s / 2K_s`. If the true quotes are coherent and all samples are
    independent, E ever reaches `1 / level` with a chance of at most `level`.

    Args:
        residuals: Each clique's residual ε, in order of time.
        sizes: Its number of questions, M.
        samples: The fewest samples behind any of its forecasts, K.

    Returns:
        The evidence after each clique.
    """
    squared = np.square(residuals, dtype=float)
    allowance = np.divide(sizes, samples) / 4
    surplus, spread = np.cumsum(squared - allowance), np.cumsum(2 * allowance)
    mixed = np.logaddexp.reduce([bet * surplus - bet**2 * spread for bet in _BETS]) - np.log(len(_BETS))
    return Monitor(squared, allowance, mixed)
