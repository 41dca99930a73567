"""Auditing every clique, a block of like cliques at a time."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from aggviz.coherence.gate import Gate
from aggviz.coherence.routing import routing_count, sample_size
from aggviz.coherence.work_cap import WorkCap
from aggviz.errors import InputError
from aggviz.forecasts.auditor import Auditor
from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.cliques import Cliques
from aggviz.forecasts.membership import Batch, Membership
from aggviz.forecasts.survey import survey
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.tables.progress import Progress
from aggviz.text import quoted

_BLOCK_CELLS = 1 << 19
_BLOCK_EFFORT = 1_000_000


@dataclass(frozen=True, eq=False)
class AuditResults:
    """`cliques` has a row per clique, with the columns that `auditor` describes, and NaN for what a clique lacks.

    Per question: `worst` and `drawn` index the forecast that those routings use, or are −1; `drawn_repair` is the
    repair of the drawn one as given; `pooled` is the one answer that all members' repairs make.

    Per forecast: `repaired` is the chosen repair of the quote that it is part of, and `nearest` the plain one.
    `blame` is its part of the squared residual of the answers as given, and `own_blame` that of a panel member's own
    answers, where rounding cannot explain it.

    The `gate` judges every routing as given, since those are the numbers that it lets through.
    """

    cliques: pd.DataFrame
    impossible: Flags
    curved: Flags
    sampled: Flags
    sample_size: int
    void: Flags
    worst: Indices
    drawn: Indices
    drawn_repair: Floats
    pooled: Floats
    repaired: Floats
    nearest: Floats
    blame: Floats
    own_blame: Floats
    gate: Gate

    @property
    def capped(self) -> Flags:
        """Per clique, whether the search for its residual or for its repair reached the cap."""
        return np.asarray((self.cliques["capped"] == 1) | (self.cliques["gain_capped"] == 1))


def audit_all(
    cliques: Cliques,
    membership: Membership,
    choices: RepairChoices,
    progress: Progress,
    on_search: Callable[[str], object],
) -> AuditResults:
    """Repair and score every clique that has members.

    A routed clique is one quote. In a panel, each member's answers are repaired first; every way to hand the M
    questions to the k members then makes a quote, and results are means over those k^M, or over a seeded sample
    (Kotawala, arXiv:2605.30335).

    Args:
        cliques: The gathered table.
        membership: Who takes part in each clique, and the batches to audit.
        choices: The score, and the questions to hold.
        progress: Told the share done, and what is being done.
        on_search: Also told, every few seconds, how a long search is getting on.

    Returns:
        The results per clique, per question and per forecast, and the gate over all quotes.
    """
    held = _held_questions(cliques, choices)
    found = survey(cliques, progress, scored=not choices.is_plain)
    panels = [batch for batch in membership.batches if not batch.routed]
    most_routings = sample_size(
        [len(batch.cliques) for batch in panels],
        [routing_count(*batch.forecasts.shape[1:]) for batch in panels],
        [found.efforts[cliques.logic[batch.cliques[0]]] for batch in panels],
    )
    done, total, current = 0, np.count_nonzero(membership.members), 0

    def report(state: str) -> None:
        news = f"Searching {quoted(cliques.name[current])}: {state}"
        progress(done / total, news)
        on_search(news)

    auditor = Auditor(cliques, found, choices, most_routings, WorkCap(report=report))
    sampled = np.zeros(len(cliques.name), dtype=bool)
    for batch in membership.batches:
        logic = cliques.logic[batch.cliques[0]]
        system = found.systems.get(logic) or cliques.system(batch.cliques[0])
        count = routing_count(*batch.forecasts.shape[1:])
        sampled[batch.cliques] = count > most_routings
        quotes_per_block = int(min(_BLOCK_CELLS / system.size, _BLOCK_EFFORT / max(found.efforts[logic], 1e-3)))
        step = 1 if system.polytope.searched else 1 + quotes_per_block // min(count, most_routings)
        for block, block_held in _blocks(cliques, batch, held, step):
            # At most one report for each per cent, since there may be a block for every clique.
            if 100 * done // total < 100 * (done + len(block.cliques)) // total:
                progress(done / total, f"Repairing clique {done + 1:,} of {total:,}")
            current = block.cliques[0]
            auditor.add(system, block, block_held)
            done += len(block.cliques)
    return AuditResults(
        cliques=pd.DataFrame(auditor.columns),
        impossible=found.impossible,
        curved=found.curved,
        sampled=sampled,
        sample_size=most_routings,
        void=found.void,
        worst=auditor.worst,
        drawn=auditor.drawn,
        drawn_repair=auditor.drawn_repair,
        pooled=auditor.pooled,
        repaired=auditor.repaired,
        nearest=auditor.nearest,
        blame=auditor.blame,
        own_blame=auditor.own_blame,
        gate=Gate(*map(np.concatenate, zip(*auditor.for_gate, strict=True))),
    )


def _held_questions(cliques: Cliques, choices: RepairChoices) -> Flags:
    held = np.zeros(len(cliques.questions.name), dtype=bool)
    for name in choices.fixed:
        if not (named := cliques.questions.name == name).any():
            raise InputError(f"No question is called {quoted(name)}. Write its whole name, as in the table.", "fixed")
        held |= named
    return held


def _blocks(cliques: Cliques, batch: Batch, held: Flags, step: int) -> Iterator[tuple[Batch, Flags]]:
    """Up to `step` cliques that hold the same questions, and those questions."""
    by_clique = held[cliques.start[batch.cliques, None] + np.arange(batch.forecasts.shape[2])]
    for pattern in np.unique(by_clique, axis=0) if by_clique.any() else by_clique[:1]:
        alike = np.flatnonzero((by_clique == pattern).all(axis=1))
        for start in range(0, len(alike), step):
            rows = alike[start : start + step]
            yield Batch(batch.cliques[rows], batch.forecasts[rows], batch.routed), pattern
