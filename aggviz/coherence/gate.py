"""A gate on the residual. Above its threshold, a quote is flagged, repaired or withheld."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, DUST

Action = Literal["monitor", "repair", "abstain"]


def is_flagged(residuals: Floats, threshold: float) -> NDArray[np.bool_]:
    return residuals > threshold + COHERENT_WITHIN


@dataclass(frozen=True)
class GateEffect:
    """What a gate does at one threshold. `flagged` counts cliques, a panel by its share of routings.

    `harm_caught` is the flagged quotes' share of all the Brier score that repairing would remove.
    `brier` is the mean score of what each action lets out. Without outcomes, or anything to divide by, these are None.
    """

    flagged: float
    share: float
    harm_caught: float | None
    brier: dict[Action, float | None]


class Gate:
    """Running totals over weighted quotes, largest residual first. A quote with no score has NaN for it."""

    def __init__(self, residuals: Floats, weights: Floats, quoted_brier: Floats, repaired_brier: Floats) -> None:
        order = np.argsort(-residuals)
        scored = np.where(np.isnan(quoted_brier), 0.0, weights)
        terms = weights, scored, scored * quoted_brier, scored * (quoted_brier - repaired_brier)
        self._negated = -residuals[order]
        self._totals = np.zeros((len(order) + 1, len(terms)))
        for column, term in enumerate(terms):
            np.cumsum(np.nan_to_num(term[order]), out=self._totals[1:, column])
        self.largest = float(residuals.max())

    def at(self, threshold: float) -> GateEffect:
        above = self._totals[np.searchsorted(self._negated, -threshold - COHERENT_WITHIN)]
        flagged, flagged_scored, flagged_loss, caught = above.tolist()
        cliques, scored, loss, harm = self._totals[-1].tolist()
        return GateEffect(
            flagged,
            flagged / cliques,
            _ratio(caught, harm),
            {
                "monitor": _ratio(loss, scored),
                "repair": _ratio(loss - caught, scored),
                "abstain": _ratio(loss - flagged_loss, scored - flagged_scored),
            },
        )


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole > DUST else None
