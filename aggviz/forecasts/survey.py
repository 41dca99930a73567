"""A first look at each pattern of relations in a table: its worlds, its faults, and what it says of the outcomes."""

from dataclasses import dataclass

import numpy as np

from aggviz.coherence.system import System
from aggviz.coherence.world_sets import ListedWorlds
from aggviz.errors import InputError
from aggviz.forecasts.cliques import CliqueFaults, Cliques
from aggviz.forecasts.recorded_outcomes import judge_outcomes
from aggviz.geometry.arrays import Flags
from aggviz.tables.progress import Progress

# Worlds × questions kept in memory between the survey and the audit. Past it, worlds are listed twice.
_KEPT_CELLS = 1 << 25


@dataclass(frozen=True, eq=False)
class Survey:
    """`impossible` and `curved` are by clique, and `void` by question. `efforts` and `systems` are by logic."""

    impossible: Flags
    curved: Flags
    void: Flags
    efforts: list[float]
    systems: dict[int, System]


def survey(cliques: Cliques, progress: Progress, *, scored: bool) -> Survey:
    """`scored` says that the repairs will be no plain projections. One InputError names the faulty cliques."""
    impossible, curved = np.zeros((2, len(cliques.name)), dtype=bool)
    found = Survey(impossible, curved, np.zeros(len(cliques.questions.name), dtype=bool), [], {})
    cells, faults = 0, CliqueFaults(cliques.name)
    by_logic = np.split(np.argsort(cliques.logic, kind="stable"), np.bincount(cliques.logic).cumsum()[:-1])
    for logic, alike in enumerate(by_logic):
        if logic % 50 == 0:
            progress(logic / len(cliques.logics), "Listing the worlds")
        try:
            system = cliques.system(alike[0])
        except InputError as error:
            for clique in alike:
                faults.add(clique, cliques.row[clique], error.cause)
            continue
        questions = cliques.start[alike, None] + np.arange(system.size)
        impossible[alike], found.void[questions] = judge_outcomes(system, cliques.questions.outcome[questions])
        curved[alike] = system.curved
        listed = (factor.worlds for factor in system.polytope.factors)
        cells += sum(worlds.rows.yes.size for worlds in listed if isinstance(worlds, ListedWorlds))
        if cells <= _KEPT_CELLS:
            found.systems[logic] = system
        found.efforts.append(system.polytope.effort(scored=scored))
    faults.raise_any()
    return found
