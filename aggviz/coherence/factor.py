"""The coherent quotes of one connected group of questions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from aggviz.coherence.batch import nearest_points
from aggviz.coherence.closed_forms import closed_form_of, into_cube
from aggviz.coherence.hull import optimality_gaps
from aggviz.coherence.repairs import Repairs
from aggviz.coherence.scored import scored_repairs
from aggviz.coherence.scores import Score
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.world_sets import ListedWorlds, SearchedWorlds, WorldRows, WorldSet
from aggviz.coherence.worlds import Allowance, Group, list_worlds
from aggviz.errors import SolverError
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import COHERENT_WITHIN, DUST


@dataclass(frozen=True, eq=False)
class Factor:
    """`worlds` say only how the `questions` turn out, so worlds that differ in an unasked event alone are one."""

    questions: Indices
    worlds: WorldSet
    closed_form: Callable[[Floats], Floats] | None

    @classmethod
    def listed(cls, group: Group, size: int, allowance: Allowance) -> "Factor":
        """Raises TooLarge past the allowance, and Contradiction if there is no world."""
        questions, conditions, closed_form = _layout(group, size)
        conditional = conditions != questions
        events = (*questions.tolist(), *(event for event in group.questions if event >= size))
        found = list_worlds(group._replace(questions=events), allowance)
        yes = np.ascontiguousarray(found[:, : len(questions)], dtype=float)
        live = np.broadcast_to(1.0, yes.shape)
        if len(events) > len(questions):
            live = np.where(conditional, found[:, list(map(events.index, conditions.tolist()))], 1.0)
            yes, live = map(np.ascontiguousarray, np.hsplit(np.unique(np.hstack([yes, live]), axis=0), 2))
        return cls(questions, ListedWorlds(WorldRows(yes, live), conditional), closed_form)

    @classmethod
    def searched(cls, group: Group, size: int) -> "Factor":
        questions, conditions, closed_form = _layout(group, size)
        return cls(questions, SearchedWorlds(group, questions, conditions), closed_form)

    @cached_property
    def curved(self) -> bool:
        return bool(self.worlds.conditional.any())

    @property
    def can_project(self) -> bool:
        """Whether the Brier repair is a projection that needs no search."""
        return bool(self.closed_form) or (isinstance(self.worlds, ListedWorlds) and not self.curved)

    @cached_property
    def scored_worlds(self) -> WorldSet:
        """Less any in which every question is void."""
        return self.worlds.among(np.ones(len(self.questions), dtype=bool))

    @cached_property
    def may_be_void(self) -> bool:
        """Whether in some world every question is."""
        if not self.worlds.conditional.all():
            return False
        ones = np.ones(len(self.questions))
        return self.worlds.oracle(WorkCap())(ones, ones).bound < 0.5

    def repairs(self, quotes: Floats, score: Score, held: Flags, cap: WorkCap) -> Repairs:
        if not self.can_project:
            return self._scored(quotes, score, held, cap)
        points = self._projections(quotes)
        found = Repairs.exact(points, np.square(points - quotes))
        # What fits needs no repair under any score.
        if (score != "brier" or held.any()) and (moved := found.value > 0).any():
            found.put(moved, self._scored(quotes[moved], score, held, cap))
        return found

    def _scored(self, quotes: Floats, score: Score, held: Flags, cap: WorkCap) -> Repairs:
        if len(quotes) == 1:
            return scored_repairs(self.scored_worlds, quotes, score, held, cap)
        # Tables repeat their round numbers, and routings their answers.
        distinct, places = np.unique(quotes, axis=0, return_inverse=True)
        return scored_repairs(self.scored_worlds, distinct, score, held, cap).each(lambda part: part[places])

    def effort(self, *, scored: bool) -> float:
        """Roughly the microseconds that each of many repairs takes. `scored` ones are under the log score, or held."""
        size = len(self.questions)
        is_projection = not scored and not self.curved
        if isinstance(self.worlds, SearchedWorlds):
            return size / 20 if is_projection and self.closed_form else 20_000.0 * size
        count = len(self.worlds.rows.yes)
        if not is_projection:
            return 60 + count * size * (0.3 + size / 400)
        scan = count * (size + 20) / 15_000
        return float(size / 20 + scan if self.closed_form else min(size, count) * (0.5 + size**2 / 25 + 3 * scan))

    def _projections(self, quotes: Floats) -> Floats:
        """The nearest point to each row. Listed worlds check it against the optimality condition."""
        listed = self.worlds.rows.yes if isinstance(self.worlds, ListedWorlds) else None
        if self.closed_form:
            points = self.closed_form(quotes)
        else:
            assert listed is not None
            points = into_cube(nearest_points(listed, quotes))
        if listed is not None:
            gaps = optimality_gaps(listed, quotes, points)
            if gaps.max(initial=0) > COHERENT_WITHIN * np.abs(quotes).max(initial=1):
                raise SolverError("A repair failed the check that it is the nearest.")
        # A coherent quote stays exactly as it was.
        return np.where(np.abs(points - quotes).max(axis=1, keepdims=True) < DUST, quotes, points)


def has_closed_form(group: Group, size: int) -> bool:
    return _layout(group, size)[2] is not None


def _layout(group: Group, size: int) -> tuple[Indices, Indices, Callable[[Floats], Floats] | None]:
    """The questions that were asked; for each, the event of its condition or else itself; and any closed form."""
    first, *others = dict.fromkeys(group.relations.values())
    closed_form = None if others or max(group.questions) >= size else closed_form_of(first)
    questions = first.questions if closed_form else [question for question in group.questions if question < size]
    conditions = {rule.questions[0]: rule.questions[1] for rule in group.relations.values() if rule.kind == "given"}
    events = [conditions.get(question, question) for question in questions]
    return np.array(questions, dtype=np.intp), np.array(events, dtype=np.intp), closed_form
