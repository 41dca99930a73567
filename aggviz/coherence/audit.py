"""Questions, relations and owners as one system, and the audit of a quote against it."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from aggviz.coherence.closed_forms import into_cube
from aggviz.coherence.dutch_book import best_stakes, sure_profit
from aggviz.coherence.path import PathStep, RepairPath, alternation_path, dykstra_path
from aggviz.coherence.polytope import Factor, Polytope, Projector
from aggviz.coherence.relations import Relation
from aggviz.coherence.worlds import MAX_WORK, Allowance, Group, TooLarge, connected_groups, search_worlds
from aggviz.coherence.worlds import Contradiction as Contradiction
from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import COHERENT_WITHIN, NEGLIGIBLE
from aggviz.text import counted, number, short_repr

MAX_AMOUNT = 1000


@dataclass(frozen=True, eq=False)
class System:
    """`polytope` holds the coherent quotes, and `components` the local polytope of each owner that has relations.

    `counterexample` is a 0/1 quote that every component accepts and that is no world, if there is one.
    """

    size: int
    relations: tuple[Relation, ...]
    owners: tuple[int, ...] | None
    polytope: Polytope
    components: dict[int, Polytope]
    counterexample: Floats | None

    @property
    def product(self) -> bool | None:
        """Whether local coherence guarantees global coherence. None without owners."""
        return None if self.owners is None else self.counterexample is None

    def worlds(self) -> Floats:
        """Every joint world as a 0/1 row. It tries all 2^size rows, so it is for drawing small systems."""
        corners = np.array(list(product((0.0, 1.0), repeat=self.size)))
        return corners[~self.polytope.rules_out(corners)]

    def owner_of(self, relation: Relation) -> int | None:
        """The component that sees the whole relation, or None for a coupling relation."""
        return _sole_owner(relation, self.owners)

    @cached_property
    def relation_polytopes(self) -> dict[int, Polytope]:
        """Each relation's own polytope, by index. A formula with too many worlds of its own is left out."""
        allowance = Allowance(MAX_WORK // 4)
        polytopes = {}
        for index, relation in enumerate(self.relations):
            try:
                factor = Factor.of(Group(relation.questions, {index: relation}), allowance, need_worlds=False)
            except TooLarge:
                allowance = Allowance(allowance.work)
            else:
                polytopes[index] = Polytope((factor,))
        return polytopes

    @cached_property
    def cycle(self) -> list[tuple[PathStep, Polytope]]:
        """The sets that a path visits, in order."""
        sets = [(PathStep("component", owner), polytope) for owner, polytope in self.components.items()]
        sets += [
            (PathStep("relation", index), polytope)
            for index, polytope in self.relation_polytopes.items()
            if self.owner_of(self.relations[index]) is None
        ]
        return sets or [(PathStep("cube"), Polytope(()))]

    def audit(self, point: ArrayLike) -> "Audit":
        assembled = np.array(point, dtype=float)
        if not np.abs(assembled).max() <= MAX_AMOUNT:
            raise InputError(
                f"Relations read the amounts as probabilities, and one is above the limit of {MAX_AMOUNT:,}. "
                "Lower the budgets or outputs, or remove the relations.",
                "relations",
            )
        return Audit(self, assembled)


@dataclass(frozen=True, eq=False)
class Audit:
    """What is wrong with the `assembled` probabilities. Each finding is computed when it is first asked for."""

    system: System
    assembled: Floats

    def __repr__(self) -> str:
        finding = "coherent" if self.coherent else f"not coherent, residual {number(self.residual)}"
        return short_repr("Audit", f"{counted(self.system.size, 'question')}, {finding}")

    @cached_property
    def quote(self) -> Floats:
        """The probabilities once each component has repaired its own."""
        if self.system.owners is None:
            return self.assembled
        local = Polytope(tuple(factor for polytope in self.system.components.values() for factor in polytope.factors))
        return np.asarray(local.repair(self.assembled[None])[0])

    @property
    def locally_repaired(self) -> bool:
        """Whether the quote, from which every figure is measured, differs from what was assembled."""
        return bool(np.abs(self.quote - self.assembled).max() > NEGLIGIBLE)

    @cached_property
    def repaired(self) -> Floats:
        """The coherent point p that is nearest to the quote q."""
        return np.asarray(self.system.polytope.repair(self.quote[None])[0])

    @cached_property
    def residual(self) -> float:
        """`‖q − p‖`. In every world, the repair lowers the summed squared error by at least its square."""
        return float(np.linalg.norm(self.quote - self.repaired))

    @property
    def coherent(self) -> bool:
        return self.residual <= COHERENT_WITHIN

    @cached_property
    def stakes(self) -> Floats:
        """Unit contracts to sell on each question at the quoted price; a negative stake buys."""
        return best_stakes(self.system.polytope, self.quote, self.repaired)

    @cached_property
    def exposure(self) -> float:
        """What those stakes earn in the worst world, which no stakes between −1 and 1 can beat."""
        return sure_profit(self.system.polytope, self.quote, self.stakes)

    @cached_property
    def path(self) -> RepairPath:
        return dykstra_path(self.quote, self.repaired, self.system.cycle)

    @cached_property
    def alternation(self) -> RepairPath:
        return alternation_path(self.quote, self.system.cycle)

    @cached_property
    def blame(self) -> "Blame":
        inside = into_cube(self.quote)
        distances = {
            index: float(np.linalg.norm(inside - Projector(polytope)(inside)))
            for index, polytope in self.system.relation_polytopes.items()
        }
        broken = sorted(
            (index for index in distances if distances[index] > COHERENT_WITHIN), key=lambda i: -distances[i]
        )
        nearest = self.repaired if np.array_equal(inside, self.quote) else self.system.polytope.repair(inside[None])[0]
        together = [
            tuple(group.relations)
            for group in connected_groups(dict(enumerate(self.system.relations)))
            if np.linalg.norm((inside - nearest)[list(group.questions)]) > COHERENT_WITHIN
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


@lru_cache(maxsize=32)
def build_system(size: int, relations: tuple[Relation, ...], owners: tuple[int, ...] | None) -> System:
    """List the worlds that the relations allow, and decide whether local coherence is enough.

    It is enough exactly when the joint worlds are the whole product of the owners' own (Kotawala, arXiv:2605.30335).

    Args:
        size: The number of questions.
        relations: What must hold between them.
        owners: For each question, the agent that answers it. None if questions have no owners.

    Returns:
        The system, against which any number of quotes can be audited.

    Raises:
        Contradiction: If no world is left.
        TooLarge: Past the limits on worlds and work.
    """
    allowance = Allowance()
    groups = connected_groups(dict(enumerate(relations)))
    polytope = Polytope(tuple(Factor.of(group, allowance, need_worlds=True) for group in groups))
    if owners is None:
        return System(size, relations, None, polytope, {}, None)
    allowance = Allowance(allowance.work + MAX_WORK // 2)
    components = _components(relations, owners, allowance)
    return System(size, relations, owners, polytope, components, _counterexample(groups, polytope, owners, allowance))


def _sole_owner(relation: Relation, owners: tuple[int, ...] | None) -> int | None:
    involved = {owners[question] for question in relation.questions} if owners else set()
    return involved.pop() if len(involved) == 1 else None


def _components(relations: tuple[Relation, ...], owners: tuple[int, ...], allowance: Allowance) -> dict[int, Polytope]:
    local = {index: relation for index, relation in enumerate(relations) if _sole_owner(relation, owners) is not None}
    factors: dict[int, list[Factor]] = {}
    for group in connected_groups(local):
        owner = owners[group.questions[0]]
        try:
            factors.setdefault(owner, []).append(Factor.of(group, allowance, need_worlds=False))
        except TooLarge as error:
            raise TooLarge(f"Agent {owner + 1} repairs its own questions first. {error.cause}", "relations") from None
    return {owner: Polytope(tuple(factors[owner])) for owner in sorted(factors)}


def _counterexample(
    groups: list[Group], polytope: Polytope, owners: tuple[int, ...], allowance: Allowance
) -> Floats | None:
    """Search the worlds of the local relations for one that a coupling relation forbids."""
    for group in groups:
        coupling = [relation for relation in group.relations.values() if _sole_owner(relation, owners) is None]
        local = [relation for relation in group.relations.values() if _sole_owner(relation, owners) is not None]
        if not coupling:
            continue
        for batch in search_worlds(group.questions, local, allowance):
            for relation in coupling:
                broken = batch[~relation.holds(batch)]
                if len(broken):
                    example = np.zeros(len(owners))
                    for factor in polytope.factors:
                        example[factor.questions] = factor.worlds[0]
                    example[list(group.questions)] = broken[broken.sum(axis=1).argmin(), group.questions]
                    return example
    return None
