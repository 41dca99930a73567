"""The audit of one quote against a system of relations."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from aggviz.coherence.closed_forms import into_cube
from aggviz.coherence.dutch_book import best_stakes, sure_profit
from aggviz.coherence.path import RepairPath, alternation_path, dykstra_path
from aggviz.coherence.polytope import Polytope
from aggviz.coherence.repairs import Repairs
from aggviz.coherence.scores import Score
from aggviz.coherence.system import System
from aggviz.coherence.work_cap import SCENE_SECONDS, WorkCap
from aggviz.coherence.worlds import connected_groups
from aggviz.errors import InputError
from aggviz.geometry.arrays import Flags, Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, NEGLIGIBLE
from aggviz.text import counted, number, short_repr

MAX_AMOUNT = 1000


def audit_quote(system: System, point: ArrayLike, held: frozenset[int] = frozenset()) -> "Audit":
    assembled = np.array(point, dtype=float)
    if not np.abs(assembled).max() <= MAX_AMOUNT:
        raise InputError(
            f"Relations read the amounts as probabilities, and one is above the limit of {MAX_AMOUNT:,}. "
            "Lower the budgets or outputs, or remove the relations.",
            "relations",
        )
    return Audit(system, assembled, held)


@dataclass(frozen=True, eq=False)
class Audit:
    """What is wrong with the `assembled` probabilities. Each finding is computed when it is first asked for.

    Every repair keeps the answers that are `held`. The residual and the bets take no notice of that.
    """

    system: System
    assembled: Floats
    held: frozenset[int]

    def __repr__(self) -> str:
        finding = "coherent" if self.coherent else f"not coherent, residual {number(self.residual)}"
        return short_repr("Audit", f"{counted(self.system.size, 'question')}, {finding}")

    @cached_property
    def held_flags(self) -> Flags:
        return np.array([question in self.held for question in range(self.system.size)])

    @cached_property
    def quote(self) -> Floats:
        """The probabilities once each component has repaired its own."""
        if self.system.owners is None:
            return self.assembled
        local = Polytope(tuple(factor for polytope in self.system.components.values() for factor in polytope.factors))
        return np.asarray(local.proven_repairs(self.assembled[None], held=self.held_flags).points[0])

    @property
    def locally_repaired(self) -> bool:
        """Whether the quote, from which every figure is measured, differs from what was assembled."""
        return bool(np.abs(self.quote - self.assembled).max() > NEGLIGIBLE)

    def repairs(self, score: Score, *, holding: bool = False) -> Repairs:
        """The repair under a score, as one row."""
        key = score, holding and bool(self.held)
        if key not in self._repairs:
            if score == "log" and self.quote.max() > 1 + NEGLIGIBLE:
                raise InputError("The log score has no value for an amount above 1.")
            quote = into_cube(self.quote) if score == "log" else self.quote
            held = self.held_flags if holding else None
            self._repairs[key] = self.system.polytope.proven_repairs(quote[None], score, held, WorkCap(SCENE_SECONDS))
        return self._repairs[key]

    @cached_property
    def _repairs(self) -> dict[tuple[Score, bool], Repairs]:
        return {}

    @cached_property
    def repaired(self) -> Floats:
        """The Brier repair p. If it `is_projection`, that is the coherent point nearest to the quote q."""
        return np.asarray(self.repairs("brier", holding=True).points[0])

    @property
    def is_projection(self) -> bool:
        return not self.system.curved and not self.held

    @cached_property
    def residual(self) -> float:
        """The root of what the repair gains in summed squared error. Without conditional questions, `‖q − p‖`."""
        return float(self.repairs("brier").residual[0])

    @property
    def coherent(self) -> bool:
        return self.residual <= COHERENT_WITHIN

    @cached_property
    def stakes(self) -> Floats:
        """Unit contracts to sell on each question at the quoted price; a negative stake buys."""
        return best_stakes(self.system.polytope, self.quote, self.repairs("brier").points[0])

    @cached_property
    def exposure(self) -> float:
        """What those stakes earn in the worst world, which no stakes between −1 and 1 can beat."""
        return sure_profit(self.system.polytope, self.quote, self.stakes)

    @cached_property
    def path(self) -> RepairPath | None:
        """The method finds only a projection."""
        return dykstra_path(self.quote, self.repaired, self.system.cycle) if self.is_projection else None

    @cached_property
    def alternation(self) -> RepairPath:
        return alternation_path(self.quote, self.system.cycle)

    @cached_property
    def blame(self) -> "Blame":
        inside = into_cube(self.quote)
        distances = {
            index: float(polytope.repairs(inside[None]).residual[0])
            for index, polytope in self.system.relation_polytopes.items()
        }
        broken = sorted(
            (index for index in distances if distances[index] > COHERENT_WITHIN), key=lambda i: -distances[i]
        )
        nearest = self.repairs("brier").points[0]
        if not np.array_equal(inside, self.quote):
            nearest = self.system.polytope.repair(inside[None])[0]
        together = [
            tuple(group.relations)
            for group in connected_groups(dict(enumerate(self.system.relations)))
            if np.linalg.norm((inside - nearest)[[i for i in group.questions if i < len(inside)]]) > COHERENT_WITHIN
            and group.relations.keys().isdisjoint(broken)
        ]
        outside = np.flatnonzero(np.abs(inside - self.quote) > COHERENT_WITHIN)
        return Blame({index: distances[index] for index in broken}, together, outside.tolist())


@dataclass(frozen=True)
class Blame:
    """Why a quote is incoherent.

    `broken` maps each relation that fails by itself to the residual that it alone causes, largest first.
    `together` lists the linked groups of relations that fail only jointly, and `outside` the questions beyond [0, 1].
    """

    broken: dict[int, float]
    together: list[tuple[int, ...]]
    outside: list[int]
