"""Questions, relations and owners as one system, against which any number of quotes can be audited."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import product

import numpy as np

from aggviz.coherence.factor import Factor, has_closed_form
from aggviz.coherence.path import PathStep
from aggviz.coherence.polytope import Polytope
from aggviz.coherence.relations import Relation
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.worlds import (
    MAX_WORK,
    Allowance,
    Group,
    TooLarge,
    connected_groups,
    contradiction,
    search_worlds,
)
from aggviz.errors import InputError
from aggviz.geometry.arrays import Flags, Floats

# Once one group has used up the work, each later one still gets this much before an integer program takes over.
_WORK_AFTER_A_FAILURE = MAX_WORK // 50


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

    @cached_property
    def conditionals(self) -> list[int]:
        """The conditional questions, in the order of their relations."""
        return list(dict.fromkeys(rule.questions[0] for rule in self.relations if rule.kind == "given"))

    @property
    def curved(self) -> bool:
        """Whether some question is conditional. The coherent quotes are then no polytope, and need not be convex."""
        return bool(self.conditionals)

    @property
    def product(self) -> bool | None:
        """Whether local coherence guarantees global coherence. None without owners, or with conditional questions."""
        return None if self.owners is None or self.curved else self.counterexample is None

    def worlds(self) -> Floats:
        """Every 0/1 quote that some world bears out. It tries all 2^size rows, so it is for drawing small systems."""
        corners = np.array(list(product((0.0, 1.0), repeat=self.size)))
        if self.curved:
            return np.asarray(corners[self.polytope.repairs(corners).value == 0])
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
            if min(relation.questions) >= self.size:
                continue
            try:
                factor = _projectable(Group(relation.questions, {index: relation}), self.size, allowance)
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


@lru_cache(maxsize=32)
def build_system(size: int, relations: tuple[Relation, ...], owners: tuple[int, ...] | None) -> System:
    """Find the worlds that the relations allow, and decide whether local coherence is enough.

    It is enough exactly when the joint worlds are the whole product of the owners' own (Kotawala, arXiv:2605.30335).

    Args:
        size: The number of questions.
        relations: What must hold between them.
        owners: For each question, the agent that answers it. None if questions have no owners.

    Returns:
        The system. Worlds are listed within the limits, and past them are left to an integer program.

    Raises:
        Contradiction: If no world is left.
        InputError: If a condition can never hold, or the owners' own worlds are past the limits.
    """
    allowance = Allowance()
    groups = connected_groups(dict(enumerate(relations)))
    factors = [_factor(group, size, allowance) for group in groups]
    for group, factor in zip(groups, factors, strict=True):
        _refuse_impossible_conditions(group, factor)
    polytope = Polytope(tuple(factor for factor in factors if len(factor.questions)))
    if owners is None:
        return System(size, relations, None, polytope, {}, None)
    allowance = Allowance(allowance.work + MAX_WORK // 2)
    components = _components(relations, owners, allowance)
    example = None if polytope.curved else _counterexample(groups, factors, owners, allowance)
    return System(size, relations, owners, polytope, components, example)


def _factor(group: Group, size: int, allowance: Allowance) -> Factor:
    cells = allowance.cells
    try:
        return Factor.listed(group, size, allowance)
    except TooLarge:
        allowance.cells, allowance.work = cells, max(allowance.work, _WORK_AFTER_A_FAILURE)
    factor = Factor.searched(group, size)
    nothing = np.zeros(len(factor.questions))
    if factor.worlds.oracle(WorkCap())(nothing, nothing).bound == np.inf:
        raise contradiction(group.relations)
    return factor


def _refuse_impossible_conditions(group: Group, factor: Factor) -> None:
    for index, relation in group.relations.items():
        if relation.kind == "given":
            reward = np.where(factor.questions == relation.questions[0], -1.0, 0.0)
            if factor.worlds.oracle(WorkCap())(reward, reward).bound > -0.5:
                cause = f"The condition in relation {index + 1} can never hold, so its question has no answer."
                raise InputError(f"{cause} Change the condition, or the relations that rule it out.", "relations")


def _projectable(group: Group, size: int, allowance: Allowance) -> Factor:
    """A closed form needs no worlds."""
    return Factor.searched(group, size) if has_closed_form(group, size) else Factor.listed(group, size, allowance)


def _sole_owner(relation: Relation, owners: tuple[int, ...] | None) -> int | None:
    """Nobody owns an unasked event or a condition."""
    if not owners or max(relation.questions) >= len(owners):
        return None
    involved = {owners[question] for question in relation.questions}
    return involved.pop() if len(involved) == 1 else None


def _components(relations: tuple[Relation, ...], owners: tuple[int, ...], allowance: Allowance) -> dict[int, Polytope]:
    local = {index: relation for index, relation in enumerate(relations) if _sole_owner(relation, owners) is not None}
    factors: dict[int, list[Factor]] = {}
    for group in connected_groups(local):
        owner = owners[group.questions[0]]
        try:
            factors.setdefault(owner, []).append(_projectable(group, len(owners), allowance))
        except TooLarge as error:
            raise TooLarge(f"Agent {owner + 1} repairs its own questions first. {error.cause}", "relations") from None
    return {owner: Polytope(tuple(factors[owner])) for owner in sorted(factors)}


def _counterexample(
    groups: list[Group], factors: list[Factor], owners: tuple[int, ...], allowance: Allowance
) -> Floats | None:
    """Search the worlds of the local relations for one that the coupling relations forbid."""
    size = len(owners)
    for group, factor in zip(groups, factors, strict=True):
        coupling = [relation for relation in group.relations.values() if _sole_owner(relation, owners) is None]
        local = [relation for relation in group.relations.values() if _sole_owner(relation, owners) is not None]
        questions = tuple(question for question in group.questions if question < size)
        if not coupling or not questions:
            continue
        for batch in search_worlds(questions, local, allowance):
            if questions == group.questions:
                failures: Iterable[Flags] = (~relation.holds(batch) for relation in coupling)
            else:
                failures = [Polytope((factor,)).rules_out(batch.astype(float))]
            for broken in (batch[failed] for failed in failures if failed.any()):
                example = _some_world(factors, size)
                example[list(questions)] = broken[broken.sum(axis=1).argmin(), questions]
                return example
    return None


def _some_world(factors: list[Factor], size: int) -> Floats:
    world = np.zeros(size)
    for factor in factors:
        nothing = np.zeros(len(factor.questions))
        if found := factor.worlds.oracle(WorkCap())(nothing, nothing).world:
            world[factor.questions] = found.yes[0]
    return world
