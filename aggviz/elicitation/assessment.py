"""One output, assessed: its support and binding set, and whether any reward elicits it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from aggviz.elicitation.model import Cheapest, Model
from aggviz.geometry.denoising import nearly_touches
from aggviz.geometry.exact import Ray, Vector, dot, ray, with_largest_one
from aggviz.geometry.tolerance import CLOSE
from aggviz.text import number, short_repr, short_tuple


@dataclass(frozen=True)
class Assessment:
    """What is known of one `output` x, under a model with walls `Cx ≤ 0` and features α."""

    model: Model
    output: Vector

    def __repr__(self) -> str:
        if self.efficiency is None:
            finding = "not feasible"
        elif self.elicitable:
            finding = "elicitable"
        else:
            finding = f"not elicitable, efficiency {number(self.efficiency)}"
        return short_repr("Assessment", f"output {short_tuple(self.output)}, {finding}")

    @cached_property
    def support(self) -> tuple[int, ...]:
        """The dimensions in use: the i with `x_i > 0`."""
        return tuple(i for i, amount in enumerate(self.output) if amount)

    @cached_property
    def binding(self) -> tuple[int, ...]:
        """The walls that it touches: the l with `C_l · x = 0`."""
        return tuple(wall for wall, height in enumerate(self._heights) if height == 0)

    @cached_property
    def violated(self) -> tuple[int, ...]:
        """The walls that it crosses: the l with `C_l · x > 0`."""
        return tuple(wall for wall, height in enumerate(self._heights) if height > 0)

    @cached_property
    def touching(self) -> frozenset[int]:
        """Indices into the cone's `walls_and_floors`: the binding walls, and a floor for each unused dimension."""
        return self.model.cone.touching(self._ray)

    @property
    def feasible(self) -> bool:
        return not self.violated

    @cached_property
    def efficiency(self) -> Fraction | None:
        """The share of this output's cost that matches it on every feature. None if it is infeasible.

        It is `min {Σy : y ≥ 0, Cy ≤ 0, αy ≥ αx} / Σx`, and 1 for the empty output.
        """
        if not self.feasible:
            return None
        return Fraction(1) if self._trivial else self._cheapest.cost / sum(self.output)

    @property
    def elicitable(self) -> bool:
        """Whether some reward and budget make it a best answer, which is so exactly at efficiency 1."""
        return self.efficiency == 1

    @property
    def reward(self) -> Vector | None:
        """If elicitable: weights of a linear reward that this output maximises at its own cost."""
        if not self.elicitable:
            return None
        return (Fraction(1),) * len(self.model.features) if self._trivial else with_largest_one(self._cheapest.prices)

    @property
    def cheaper(self) -> Vector | None:
        """If only feasible: an output that costs less, and is at least as good on every feature."""
        return self._cheapest.output if self.feasible and not self.elicitable else None

    @cached_property
    def close_call(self) -> bool:
        """Whether it misses a wall, a zero or full efficiency by a margin that rounding could explain."""
        walls = zip(self.model.cone.walls, self._heights, strict=True)
        total = sum(self._ray)
        return (
            any(height != 0 and nearly_touches(wall, self._ray) for wall, height in walls)
            or any(0 < amount * CLOSE.denominator < total for amount in self._ray)
            or (self.efficiency is not None and 1 - CLOSE <= self.efficiency < 1)
        )

    @property
    def _trivial(self) -> bool:
        return not self.support or not self.model.live

    @cached_property
    def _ray(self) -> Ray:
        return ray(self.output)

    @cached_property
    def _heights(self) -> list[int]:
        return [dot(wall, self._ray) for wall in self.model.cone.walls]

    @cached_property
    def _cheapest(self) -> Cheapest:
        return self.model.cheapest(self.model.features_of(self.output))
