"""What repairing some quotes gives, in one form whatever the score and the solver."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import COHERENT_WITHIN


class Repairs(NamedTuple):
    """A row per quote. `points` are always coherent.

    `parts` are the questions' shares of the dual's value. `gain` is what the repair gains in the worst world. The two
    agree, except where the answers clash only under a condition that may have no chance: there the gain is 0.

    Where the work was `capped`, the best repair's value lies between `least` and the sum of the parts.
    """

    points: Floats
    parts: Floats
    gain: Floats
    least: Floats
    capped: Flags

    @classmethod
    def exact(cls, points: Floats, parts: Floats) -> "Repairs":
        value = parts.sum(axis=1)
        return cls(points, parts, value, value.copy(), np.zeros(len(points), dtype=bool))

    @classmethod
    def of_one(cls, point: Floats, parts: Floats, gain: float, least: float, *, capped: bool) -> "Repairs":
        return cls(point[None], parts[None], np.array([gain]), np.array([least]), np.array([capped]))

    def each(self, change: Callable[[NDArray[Any]], NDArray[Any]]) -> "Repairs":
        return Repairs(*map(change, self))

    def put(self, rows: Indices | Flags, others: "Repairs") -> None:
        for whole, part in zip(self, others, strict=True):
            whole[rows] = part

    @property
    def value(self) -> Floats:
        return np.asarray(self.parts.sum(axis=-1))

    @property
    def residual(self) -> Floats:
        """For repairs under the Brier score. Without conditional questions it is `‖q − p‖`."""
        return np.sqrt(self.value)

    @property
    def only_conditional(self) -> Flags:
        """Whether the answers clash, and yet nothing can be gained for sure."""
        return np.asarray((self.gain == 0) & (self.value > COHERENT_WITHIN**2) & ~self.capped)
