"""Auditing every clique, under each of its routings."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from aggviz.coherence.audit import System
from aggviz.coherence.gate import Gate
from aggviz.coherence.routing import rayleigh_prediction, routing_count, routings, sample_size
from aggviz.coherence.scoring import brier, proportional, regret, self_correcting
from aggviz.coherence.worlds import Contradiction, TooLarge
from aggviz.forecasts.cliques import CliqueFaults, Cliques
from aggviz.forecasts.membership import Batch, Membership
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import COHERENT_WITHIN
from aggviz.tables.progress import Progress

_MEANS = ("residual", "squared", "incoherent", "brier_change", "regret_proportional", "regret_self_correcting")
_BLOCK_CELLS = 1 << 19
_BLOCK_EFFORT = 1_000_000
# Worlds × questions kept in memory between the survey and the audit. Past it, worlds are listed twice.
_KEPT_CELLS = 1 << 25


@dataclass(frozen=True, eq=False)
class AuditResults:
    """`cliques` has a row per clique, with NaN for what it lacks. Its columns are means over the routings, and:

    `predicted`; `worst`, the largest residual of any routing tried; `drawn`, the residual of one seeded routing;
    `samples`, the fewest behind any of its forecasts; `own_incoherent`, the share of a panel's members whose own
    answers needed a repair; `drawn_as_given`, the residual of the seeded routing without that repair.

    Per question, `worst` and `drawn` index the forecast that those routings use, or are −1, and `drawn_repair` is
    the repair of the drawn one as given. Per forecast, `repaired` is the repair of the quote that it is part of.

    The `gate` judges every routing as given, since those are the numbers that it lets through.
    """

    cliques: pd.DataFrame
    impossible: Flags
    sampled: Flags
    sample_size: int
    worst: Indices
    drawn: Indices
    drawn_repair: Floats
    repaired: Floats
    gate: Gate


def audit_all(cliques: Cliques, membership: Membership, progress: Progress) -> AuditResults:
    """Repair and score every clique that has members.

    A quote q has the residual ‖q − p‖, where p is the nearest coherent forecast (Kotawala, arXiv:2605.30335).
    A routed clique is one quote. In a panel, each member's answers are repaired first; every way to hand the M
    questions to the k members then makes a quote, and results are means over those k^M, or over a seeded sample.

    Args:
        cliques: The gathered table.
        membership: Who takes part in each clique, and the batches to audit.
        progress: Told the share done, and what is being done.

    Returns:
        The results per clique, per question and per forecast, and the gate over all quotes.
    """
    impossible, efforts, kept = _survey(cliques, progress)
    panels = [batch for batch in membership.batches if not batch.routed]
    most_routings = sample_size(
        [len(batch.cliques) for batch in panels],
        [routing_count(*batch.forecasts.shape[1:]) for batch in panels],
        [efforts[cliques.logic[batch.cliques[0]]] for batch in panels],
    )
    auditor = _Auditor(cliques, impossible, most_routings)
    sampled = np.zeros(len(cliques.name), dtype=bool)
    done, total = 0, np.count_nonzero(membership.members)
    for batch in membership.batches:
        system = kept.get(cliques.logic[batch.cliques[0]]) or cliques.system(batch.cliques[0])
        count = routing_count(*batch.forecasts.shape[1:])
        sampled[batch.cliques] = count > most_routings
        quotes_per_block = int(min(_BLOCK_CELLS / system.size, _BLOCK_EFFORT / system.polytope.effort))
        step = 1 + quotes_per_block // min(count, most_routings)
        for start in range(0, len(batch.cliques), step):
            block = Batch(batch.cliques[start : start + step], batch.forecasts[start : start + step], batch.routed)
            before, done = done, done + len(block.cliques)
            # At most one report for each per cent, since there may be a block for every clique.
            if 100 * before // total < 100 * done // total:
                progress(before / total, f"Repairing clique {before + 1:,} of {total:,}")
            auditor.add(system, block)
    return AuditResults(
        cliques=pd.DataFrame(auditor.columns),
        impossible=impossible,
        sampled=sampled,
        sample_size=most_routings,
        worst=auditor.worst,
        drawn=auditor.drawn,
        drawn_repair=auditor.drawn_repair,
        repaired=auditor.repaired,
        gate=Gate(*map(np.concatenate, zip(*auditor.for_gate, strict=True))),
    )


def _survey(cliques: Cliques, progress: Progress) -> tuple[Flags, list[float], dict[int, System]]:
    """Whether the relations forbid each clique's outcomes; and by logic, the effort of a repair and the system."""
    impossible = np.zeros(len(cliques.name), dtype=bool)
    efforts: list[float] = []
    kept: dict[int, System] = {}
    cells, faults = 0, CliqueFaults(cliques.name)
    by_logic = np.split(np.argsort(cliques.logic, kind="stable"), np.bincount(cliques.logic).cumsum()[:-1])
    for logic, alike in enumerate(by_logic):
        if logic % 50 == 0:
            progress(logic / len(cliques.logics), "Listing the worlds")
        try:
            system = cliques.system(alike[0])
        except (Contradiction, TooLarge) as error:
            for clique in alike:
                faults.add(clique, cliques.row[clique], error.cause)
            # Each such refusal takes about a second to find.
            if isinstance(error, TooLarge):
                break
            continue
        outcomes = cliques.questions.outcome[cliques.start[alike, None] + np.arange(system.size)]
        impossible[alike] = system.polytope.rules_out(outcomes)
        cells += sum(factor.worlds.size for factor in system.polytope.factors)
        if cells <= _KEPT_CELLS:
            kept[logic] = system
        efforts.append(system.polytope.effort)
    faults.raise_any()
    return impossible, efforts, kept


class _Auditor:
    """Fills in the results, a block of like cliques at a time."""

    def __init__(self, cliques: Cliques, impossible: Flags, most_routings: int) -> None:
        self._cliques, self._impossible, self._most = cliques, impossible, most_routings
        self._rng = np.random.default_rng(0)
        names = (*_MEANS, "predicted", "worst", "drawn", "drawn_as_given", "samples", "own_incoherent")
        self.columns = {name: np.full(len(cliques.name), np.nan) for name in names}
        self.worst, self.drawn = np.full((2, len(cliques.questions.name)), -1)
        self.drawn_repair = np.full(len(cliques.questions.name), np.nan)
        self.repaired = np.full(len(cliques.forecasts.mean), np.nan)
        self.for_gate: list[tuple[Floats, ...]] = []

    def add(self, system: System, block: Batch) -> None:
        def repair(quotes: Floats) -> Floats:
            return system.polytope.repair(quotes.reshape(-1, system.size)).reshape(quotes.shape)

        count, members, size = block.forecasts.shape
        rows, each = block.cliques, np.arange(count)
        answers = self._cliques.forecasts.mean[block.forecasts]
        own = repair(answers)
        self.repaired[block.forecasts] = own
        if block.routed:
            used, quotes, repaired = block.forecasts, answers, own
            given, given_repair = answers, own
        else:
            used = np.take_along_axis(block.forecasts, routings(count, members, size, self._most, self._rng), axis=1)
            quotes = self.repaired[used]
            repaired = repair(quotes)
            self.columns["predicted"][rows] = rayleigh_prediction(system.relations, own)
            own_incoherent = np.linalg.norm(answers - own, axis=2) > COHERENT_WITHIN
            self.columns["own_incoherent"][rows] = own_incoherent.mean(axis=1)
            given, given_repair = self._cliques.forecasts.mean[used], repaired.copy()
            if (differ := own_incoherent.any(axis=1)).any():
                given_repair[differ] = repair(given[differ])
        residuals = np.linalg.norm(quotes - repaired, axis=2)

        questions = self._cliques.start[rows, None] + np.arange(size)
        outcomes = self._cliques.questions.outcome[questions][:, None, :]
        before, after = brier(quotes, outcomes), brier(repaired, outcomes)
        # Outcomes that the relations forbid void every guarantee, so adding NaN hides them from bettors and gate.
        void = np.where(self._impossible[rows], np.nan, 0.0)[:, None]
        regrets = (regret(bettor, quotes, repaired, outcomes) + void for bettor in (proportional, self_correcting))
        per_routing = (residuals, residuals**2, residuals > COHERENT_WITHIN, after - before, *regrets)
        for name, values in zip(_MEANS, per_routing, strict=True):
            self.columns[name][rows] = values.mean(axis=1)
        weights = np.full(residuals.size, 1 / residuals.shape[1])
        given_residuals = np.linalg.norm(given - given_repair, axis=2)
        scores = brier(given, outcomes) + void, brier(given_repair, outcomes)
        self.for_gate.append((given_residuals.ravel(), weights, *(score.ravel() for score in scores)))

        worst = residuals.argmax(axis=1)
        self.columns["worst"][rows] = residuals[each, worst]
        self.worst[questions] = used[each, worst]
        drawn = self._rng.integers(residuals.shape[1], size=count)
        self.columns["drawn"][rows] = residuals[each, drawn]
        self.columns["drawn_as_given"][rows] = given_residuals[each, drawn]
        self.drawn[questions] = used[each, drawn]
        self.drawn_repair[questions] = given_repair[each, drawn]
        self.columns["samples"][rows] = self._cliques.forecasts.samples[block.forecasts].min(axis=(1, 2))
