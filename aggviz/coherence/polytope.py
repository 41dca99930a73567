"""A set of coherent quotes: a product of factors on separate questions, and of [0, 1] on the rest.

With conditional questions it is `curved`, and no true polytope.
"""

from dataclasses import dataclass

import numpy as np

from aggviz.coherence.closed_forms import into_cube
from aggviz.coherence.factor import Factor
from aggviz.coherence.hull import WorldMixture, nearest_mixture
from aggviz.coherence.repairs import Repairs
from aggviz.coherence.scored import scored_repairs
from aggviz.coherence.scores import Score, as_scored
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.world_sets import ListedWorlds, SearchedWorlds, WorldRows
from aggviz.errors import InputError
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import COHERENT_WITHIN
from aggviz.text import number, quoted, some_of


class HeldClash(InputError):
    """In the quote on `row`, the held answers to these `questions` do not fit among themselves."""

    def __init__(self, row: int, questions: Indices) -> None:
        super().__init__("The fixed answers clash among themselves. Free one of them.", "fixed")
        self.row, self.questions = row, questions

    def naming(self, names: list[str]) -> InputError:
        """The same error, for a caller that knows what the questions are called."""
        if len(names) == 1:
            return InputError(f"The fixed answer to {quoted(names[0])} breaks the relations. Free it.", "fixed")
        answers = some_of(list(map(quoted, names)))
        return InputError(f"The fixed answers to {answers} clash among themselves. Free one of them.", "fixed")


@dataclass(frozen=True, eq=False)
class Polytope:
    factors: tuple[Factor, ...]

    @property
    def curved(self) -> bool:
        return any(factor.curved for factor in self.factors)

    @property
    def searched(self) -> bool:
        """Whether some worlds are too many to list."""
        return any(isinstance(factor.worlds, SearchedWorlds) for factor in self.factors)

    def repairs(
        self, quotes: Floats, score: Score = "brier", held: Flags | None = None, cap: WorkCap | None = None
    ) -> Repairs:
        """The forecasts that gain most for sure, one factor at a time. Each is verified.

        Args:
            quotes: A row for each quote.
            score: The score. Under Brier with no conditional question, a repair is the nearest coherent point.
            held: The questions that keep their numbers.
            cap: The cap on a search among worlds that are not listed.

        Returns:
            The repairs.

        Raises:
            HeldClash: If no repair can keep the held numbers.
            SolverError: If a repair fails its check.
        """
        held = np.zeros(quotes.shape[1], dtype=bool) if held is None else held
        quotes, cap = as_scored(quotes, score, held), cap or WorkCap()
        free = np.ones(quotes.shape[1], dtype=bool)
        points, parts = into_cube(quotes), np.zeros_like(quotes)
        found = []
        for factor in self.factors:
            part = factor.questions
            if held[part].any():
                _refuse_clash(factor, quotes[:, part], held[part], cap)
            found.append(factor.repairs(quotes[:, part], score, held[part], cap))
            points[:, part], parts[:, part], free[part] = found[-1].points, found[-1].parts, False
        parts[:, free] = np.square(points[:, free] - quotes[:, free])
        outside = parts[:, free].sum(axis=1)
        gain = self.for_sure(np.array([each.gain for each in found]), outside, has_free=bool(free.any()))
        capped = np.any([np.zeros(len(quotes), dtype=bool), *(each.capped for each in found)], axis=0)
        return Repairs(points, parts, gain, sum((each.least for each in found), outside), capped)

    def for_sure(self, by_factor: Floats, outside: Floats | float, *, has_free: bool) -> Floats:
        """A gain in the worst joint world, from that in each factor and that on the questions in no relation.

        A factor that may be wholly void adds nothing, unless all may: then one is live.
        """
        always_live = [not factor.may_be_void for factor in self.factors]
        if has_free or any(always_live):
            return np.asarray(by_factor[np.array(always_live, dtype=bool)].sum(axis=0) + outside)
        return np.asarray(by_factor.min(axis=0))

    def proven_repairs(
        self, quotes: Floats, score: Score = "brier", held: Flags | None = None, cap: WorkCap | None = None
    ) -> Repairs:
        """For a caller that cannot show bounds: at the cap, InputError gives them."""
        found = self.repairs(quotes, score, held, cap)
        if found.capped.any():
            row = found.capped.argmax()
            what, low, high = "gain", found.least[row], found.value[row]
            if score == "brier":
                what, low, high = "residual", np.sqrt(low), np.sqrt(high)
            raise InputError(
                f"The search reached its cap on work. These are proven bounds: the {what} lies between {number(low)} "
                f"and {number(high)}. Link fewer questions, or audit them as a table, which searches for longer.",
                "relations",
            )
        return found

    def repair(self, quotes: Floats) -> Floats:
        """The Brier repair of each row."""
        return self.proven_repairs(quotes).points

    def effort(self, *, scored: bool = False) -> float:
        """Roughly the microseconds that each of many repairs takes."""
        return sum(factor.effort(scored=scored) for factor in self.factors)

    def rules_out(self, outcomes: Floats, live: Floats | None = None) -> Flags:
        """Whether each row of 0, 1 and NaN (not known) agrees with no world. `live` says the same of the conditions."""
        live = np.where(np.isnan(outcomes), np.nan, 1.0) if live is None else live
        ruled_out = np.zeros(len(outcomes), dtype=bool)
        for factor in self.factors:
            ruled_out |= factor.worlds.rules_out(WorldRows(outcomes[:, factor.questions], live[:, factor.questions]))
        return ruled_out


def _refuse_clash(factor: Factor, quotes: Floats, held: Flags, cap: WorkCap) -> None:
    nothing = np.zeros(held.sum(), dtype=bool)
    alone = scored_repairs(factor.worlds.among(held), quotes[:, held], "brier", nothing, cap)
    clashes = np.flatnonzero(alone.least > COHERENT_WITHIN**2)
    if len(clashes):
        parts = alone.parts[clashes[0]]
        raise HeldClash(int(clashes[0]), np.sort(factor.questions[held][parts > COHERENT_WITHIN * parts.max()]))


class Projector:
    """Projects a run of nearby points on a polytope, each search starting where the last one ended."""

    def __init__(self, polytope: Polytope) -> None:
        self._factors = polytope.factors
        self._last: dict[Factor, WorldMixture] = {}
        self.effort = 0.0
        """The work done so far, in units of one small array operation."""

    def __call__(self, point: Floats) -> Floats:
        nearest = into_cube(point)
        for factor in self._factors:
            part = point[factor.questions]
            if factor.closed_form:
                nearest[factor.questions] = factor.closed_form(part[None])[0]
                self.effort += 25
            else:
                assert isinstance(factor.worlds, ListedWorlds)
                worlds = factor.worlds.rows.yes
                found = self._last[factor] = nearest_mixture(worlds, part, self._last.get(factor))
                nearest[factor.questions] = found.point
                self.effort += found.rounds * (40 + worlds.size / 2000 + len(found.support) ** 2 / 50)
        return nearest
