"""The worlds of some linked questions: a list of them or, where they are too many, an integer program."""

from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

import numpy as np

from aggviz.coherence.hull import best_scores
from aggviz.coherence.inequalities import Inequalities, Inequality
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.worlds import Group
from aggviz.errors import only_in_the_app
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import DUST

if TYPE_CHECKING:
    from aggviz.coherence.integer_program import IntegerProgram


class WorldRows(NamedTuple):
    """By world and question: whether the question is `live`, and whether it is live and comes true."""

    yes: Floats
    live: Floats

    def misses(self, quote: Floats) -> Floats:
        """Outcome less quote, or 0 where void. Chances of the worlds explain the quote if these average to 0."""
        return self.yes - self.live * quote

    def picked(self, worlds: Indices | Flags) -> "WorldRows":
        return WorldRows(self.yes[worlds], self.live[worlds])

    @classmethod
    def joined(cls, parts: "list[WorldRows]") -> "WorldRows":
        return cls(np.vstack([part.yes for part in parts]), np.vstack([part.live for part in parts]))


class Lowest(NamedTuple):
    """The best world found, as one row, and its `cost`. No world costs less than `bound`."""

    world: WorldRows | None
    cost: float
    bound: float

    @property
    def is_proven(self) -> bool:
        return self.cost - self.bound <= DUST


class Oracle(Protocol):
    def __call__(self, if_yes: Floats, if_no: Floats, enough: float | None = None) -> Lowest:
        """Takes what each question costs if it comes true, and if false. A void one costs nothing.

        With a cost that is low `enough`, it may give up the proof, and even the search, sooner than the cap.
        """


@dataclass(frozen=True, eq=False)
class ListedWorlds:
    rows: WorldRows
    conditional: Flags

    def oracle(self, cap: WorkCap) -> Oracle:
        def lowest(if_yes: Floats, if_no: Floats, enough: float | None = None) -> Lowest:
            costs = self.rows.yes @ (if_yes - if_no) + self.rows.live @ if_no
            return Lowest(self.rows.picked(costs.argmin(axis=0, keepdims=True)), float(costs.min()), float(costs.min()))

        return lowest

    def among(self, questions: Flags) -> "ListedWorlds":
        """The worlds of just these questions, less any in which all are void."""
        if questions.all() and not self.conditional.any():
            return self
        table = np.unique(np.hstack([part[:, questions] for part in self.rows]), axis=0)
        yes, live = np.hsplit(table[table.any(axis=1)], 2)
        return ListedWorlds(WorldRows(yes, live), self.conditional[questions])

    def rules_out(self, known: WorldRows) -> Flags:
        """Whether each row of 0, 1 and NaN (not known) agrees with no world."""
        worlds, signs = self.rows.yes, _signs(known.yes)
        if self.conditional.any():
            worlds, signs = np.hstack(self.rows), np.hstack([signs, _signs(known.live)])
        return np.asarray(best_scores(worlds, signs) < (signs > 0).sum(axis=1))


@dataclass(frozen=True, eq=False)
class SearchedWorlds:
    """Each of the `questions` is live where the event in `conditions` holds, or always if that is itself."""

    group: Group
    questions: Indices
    conditions: Indices
    with_all_void: bool = True

    @property
    def conditional(self) -> Flags:
        return np.asarray(self.conditions != self.questions)

    @cached_property
    def variables(self) -> tuple[Indices, Indices]:
        """The program's variables for the questions, and for their conditions."""
        events = sorted(self.group.questions)
        return np.searchsorted(events, self.questions), np.searchsorted(events, self.conditions)

    @cached_property
    def program(self) -> "IntegerProgram":
        with only_in_the_app("Linking this many questions"):
            from aggviz.coherence.integer_program import IntegerProgram
        system = Inequalities(sorted(self.group.questions), self.group.relations.values())
        if self.conditional.all() and not self.with_all_void:
            system.rows.append(Inequality(dict.fromkeys(self.variables[1].tolist(), 1), 1, inf))
        return IntegerProgram(system.rows, system.width)

    def oracle(self, cap: WorkCap) -> Oracle:
        program, conditional, (outcomes, conditions) = self.program, self.conditional, self.variables
        from aggviz.coherence.integer_program import ProgramSolver

        solver = ProgramSolver(program)

        def lowest(if_yes: Floats, if_no: Floats, enough: float | None = None) -> Lowest:
            costs = np.zeros(program.matrix.shape[1])
            costs[outcomes] = if_yes - if_no
            costs[conditions[conditional]] = if_no[conditional]
            fixed = float(if_no[~conditional].sum())
            solution, bound = solver.minimise(costs, cap.seconds_left, None if enough is None else enough - fixed)
            if solution is None:
                return Lowest(None, inf, bound + fixed)
            world = WorldRows(solution[None, outcomes], np.where(conditional, solution[None, conditions], 1.0))
            return Lowest(world, float(costs @ solution) + fixed, bound + fixed)

        return lowest

    def among(self, questions: Flags) -> "SearchedWorlds":
        """The worlds of just these questions, less any in which all are void."""
        return SearchedWorlds(self.group, self.questions[questions], self.conditions[questions], with_all_void=False)

    def rules_out(self, known: WorldRows) -> Flags:
        """Whether each row of 0, 1 and NaN (not known) is proven to agree with no world."""
        ruled_out, cap = np.zeros(len(known.yes), dtype=bool), WorkCap()
        yes, live = _signs(known.yes), _signs(known.live) * self.conditional
        lowest = self.oracle(cap)
        for row in np.flatnonzero(yes.any(axis=1) | live.any(axis=1)):
            cap.start()
            agreement = -lowest(-yes[row] - live[row], -live[row]).bound
            ruled_out[row] = agreement < (yes[row] > 0).sum() + (live[row] > 0).sum() - 0.5
        return ruled_out


WorldSet: TypeAlias = ListedWorlds | SearchedWorlds


def _signs(known: Floats) -> Floats:
    """With these, a world scores one for each known 1 that it shares, and loses one for each known 0 that it denies."""
    return np.asarray(np.nan_to_num(2 * known - 1))
