"""The figures of a block of like cliques, under each of their routings."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from aggviz.coherence.polytope import HeldClash
from aggviz.coherence.repairs import Repairs
from aggviz.coherence.rounding import fit_up_to_rounding
from aggviz.coherence.routing import rayleigh_prediction, routings
from aggviz.coherence.scores import Score
from aggviz.coherence.scoring import brier, proportional, regret, self_correcting
from aggviz.coherence.system import System
from aggviz.coherence.work_cap import WorkCap
from aggviz.errors import InputError
from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.cliques import Cliques
from aggviz.forecasts.membership import Batch
from aggviz.forecasts.survey import Survey
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import COHERENT_WITHIN
from aggviz.text import quoted

COLUMNS = (
    # Means over the routings, under the Brier score with nothing held. At the cap on work, `residual` is an upper
    # bound, and `least_residual` a lower one. `incoherent` counts only what is proven. `rounding_move` adds up how far
    # the answers as given must move, where rounding can explain that.
    *("residual", "least_residual", "squared", "incoherent", "only_conditional", "predicted", "rounding_move"),
    # Means over the routings, for the chosen repair. `move` is its largest change to an answer as given.
    *("gain", "least_gain", "most_gain", "move", "brier_change", "regret_proportional", "regret_self_correcting"),
    # 1 or 0: whether each of those two reached the cap, and whether rounding can explain every routing as given.
    *("capped", "gain_capped", "within_rounding"),
    # The residual of the worst routing tried, of one seeded routing, and of that without the members' own repairs.
    *("worst", "drawn", "drawn_as_given"),
    # The share of a panel's members whose own answers do not fit, and not even up to rounding; their worst residual.
    *("own_incoherent", "own_beyond_rounding", "own_residual"),
    # The fewest behind any forecast.
    "samples",
)


class _Routed(NamedTuple):
    """The repairs of the members' own answers, of mixes of those (the `quotes`), and of the mixes as given."""

    own: Repairs
    quotes: Floats
    mixed: Repairs
    as_given: Repairs


class Auditor:
    """Fills in the arrays of `AuditResults`."""

    def __init__(
        self, cliques: Cliques, survey: Survey, choices: RepairChoices, most_routings: int, cap: WorkCap
    ) -> None:
        self._cliques, self._survey, self._choices, self._most, self._cap = cliques, survey, choices, most_routings, cap
        self._rng = np.random.default_rng(0)
        self.columns = {name: np.full(len(cliques.name), np.nan) for name in COLUMNS}
        self.worst, self.drawn = np.full((2, len(cliques.questions.name)), -1)
        self.drawn_repair, self.pooled = np.full((2, len(cliques.questions.name)), np.nan)
        self.repaired, self.nearest = np.full((2, len(cliques.forecasts.mean)), np.nan)
        self.blame, self.own_blame = np.zeros((2, len(cliques.forecasts.mean)))
        self.for_gate: list[tuple[Floats, ...]] = []

    def add(self, system: System, block: Batch, held: Flags) -> None:
        count, members, size = block.forecasts.shape
        answers = self._cliques.forecasts.mean[block.forecasts]
        routes = None if block.routed else routings(count, members, size, self._most, self._rng)
        used = block.forecasts if routes is None else np.take_along_axis(block.forecasts, routes, axis=1)
        repair = partial(self._repairs, system, block, "brier", None)
        plain = chosen = _route(repair, answers, routes)
        if self._choices.score != "brier" or held.any():
            chosen = _route(partial(self._repairs, system, block, self._choices.score, held), answers, routes)
        self.nearest[block.forecasts], self.repaired[block.forecasts] = plain.own.points, chosen.own.points
        # A repair that was cut short moves answers that need not move.
        proven_parts = plain.as_given.parts * ~plain.as_given.capped[:, :, None]
        np.add.at(self.blame, used.ravel(), proven_parts.ravel() / used.shape[1])

        questions = self._cliques.start[block.cliques, None] + np.arange(size)
        pooled = chosen.own.points.mean(axis=1, keepdims=True)
        # With conditional questions, a mean of forecasts that fit need not fit.
        self.pooled[questions] = (repair(pooled).points if system.curved and members > 1 else pooled)[:, 0]
        self._add_residuals(system, block, plain)
        self._add_rounding(system, block, used, plain)
        self._add_repairs(block, used, questions, plain, chosen)
        self._add_single_routings(block, used, questions, plain, chosen)

    def _repairs(self, system: System, block: Batch, score: Score, held: Flags | None, quotes: Floats) -> Repairs:
        """For quotes by clique and routing."""
        try:
            found = system.polytope.repairs(quotes.reshape(-1, system.size), score, held, self._cap)
        except HeldClash as clash:
            clique = block.cliques[clash.row // quotes.shape[1]]
            names = self._cliques.questions.name[self._cliques.start[clique] + clash.questions].tolist()
            place = f"row {self._cliques.row[clique]}, clique {quoted(self._cliques.name[clique])}"
            raise InputError(clash.naming(names).cause, place) from None
        return found.each(lambda part: part.reshape(*quotes.shape[:2], *part.shape[1:]))

    def _set_means(self, block: Batch, **by_routing: Floats | Flags) -> None:
        for name, values in by_routing.items():
            self.columns[name][block.cliques] = values.sum(axis=1) / values.shape[1]

    def _add_residuals(self, system: System, block: Batch, plain: _Routed) -> None:
        mixed, least = plain.mixed, np.sqrt(plain.mixed.least)
        self._set_means(block, residual=mixed.residual, least_residual=least, squared=mixed.value)
        self._set_means(block, incoherent=least > COHERENT_WITHIN, only_conditional=mixed.only_conditional)
        self.columns["capped"][block.cliques] = mixed.capped.any(axis=1) | plain.own.capped.any(axis=1)
        self.columns["samples"][block.cliques] = self._cliques.forecasts.samples[block.forecasts].min(axis=(1, 2))
        if not block.routed:
            self.columns["predicted"][block.cliques] = rayleigh_prediction(system.relations, plain.own.points)
            self._set_means(block, own_incoherent=plain.own.least > COHERENT_WITHIN**2)
            self.columns["own_residual"][block.cliques] = np.sqrt(plain.own.least.max(axis=1))

    def _add_rounding(self, system: System, block: Batch, used: Indices, plain: _Routed) -> None:
        forecasts = self._cliques.forecasts

        def fit(runs: Indices, repaired: Floats) -> Flags:
            quotes, leeway = forecasts.mean[runs], forecasts.leeway[runs]
            return fit_up_to_rounding(system.polytope, quotes, repaired.reshape(runs.shape), leeway, self._cap)

        within, repaired = np.ones(len(used), dtype=bool), plain.as_given.points
        if not block.routed:
            own_fit = fit(block.forecasts.reshape(-1, 1, system.size), plain.own.points).reshape(len(used), -1)
            beyond = ~own_fit & (plain.own.least > 0)
            self._set_means(block, own_beyond_rounding=beyond)
            self.own_blame[block.forecasts] = plain.own.parts * beyond[:, :, None]
            # A member's own answers are one routing, which a sample may miss. Where they fail, the rest can be skipped.
            within &= own_fit.all(axis=1)
        within[within] = fit(used[within], repaired[within])
        self.columns["within_rounding"][block.cliques] = within
        moves = np.abs(repaired[within] - forecasts.mean[used[within]]).sum(axis=2)
        self.columns["rounding_move"][block.cliques[within]] = moves.mean(axis=1)

    def _add_repairs(self, block: Batch, used: Indices, questions: Indices, plain: _Routed, chosen: _Routed) -> None:
        given, quotes, mixed = self._cliques.forecasts.mean[used], chosen.quotes, chosen.mixed
        self._set_means(
            block, gain=np.where(mixed.capped, np.nan, mixed.gain), least_gain=mixed.least, most_gain=mixed.value
        )
        self._set_means(block, move=np.abs(chosen.as_given.points - given).max(axis=2))
        self.columns["gain_capped"][block.cliques] = mixed.capped.any(axis=1) | chosen.own.capped.any(axis=1)

        outcomes, void = self._cliques.questions.outcome[questions][:, None], self._survey.void[questions][:, None]
        # Outcomes that the relations forbid void every guarantee, so adding NaN hides them from bettors and gate.
        hidden = np.where(self._survey.impossible[block.cliques], np.nan, 0.0)[:, None]
        self._set_means(block, brier_change=brier(mixed.points, outcomes, void) - brier(quotes, outcomes, void))
        if not self._survey.curved[block.cliques[0]]:
            for name, bettor in (("regret_proportional", proportional), ("regret_self_correcting", self_correcting)):
                self._set_means(block, **{name: regret(bettor, quotes, mixed.points, outcomes) + hidden})
        residuals = plain.as_given.residual.ravel()
        before, after = brier(given, outcomes, void) + hidden, brier(plain.as_given.points, outcomes, void)
        self.for_gate.append((residuals, np.full(len(residuals), 1 / used.shape[1]), before.ravel(), after.ravel()))

    def _add_single_routings(
        self, block: Batch, used: Indices, questions: Indices, plain: _Routed, chosen: _Routed
    ) -> None:
        rows, each, residuals = block.cliques, np.arange(len(used)), plain.mixed.residual
        worst, drawn = residuals.argmax(axis=1), self._rng.integers(used.shape[1], size=len(used))
        self.columns["worst"][rows] = residuals[each, worst]
        # A lower bound can raise no false alarm.
        self.columns["drawn"][rows] = np.sqrt(plain.mixed.least[each, drawn])
        self.columns["drawn_as_given"][rows] = plain.as_given.residual[each, drawn]
        self.worst[questions], self.drawn[questions] = used[each, worst], used[each, drawn]
        self.drawn_repair[questions] = chosen.as_given.points[each, drawn]


def _route(repair: Callable[[Floats], Repairs], answers: Floats, routes: Indices | None) -> _Routed:
    own = repair(answers)
    if routes is None:
        return _Routed(own, answers, own, own)
    quotes = np.take_along_axis(own.points, routes, axis=1)
    mixed = as_given = repair(quotes)
    if (differ := (own.points != answers).any(axis=(1, 2))).any():
        as_given = mixed.each(np.copy)
        as_given.put(differ, repair(np.take_along_axis(answers, routes, axis=1)[differ]))
    return _Routed(own, quotes, mixed, as_given)
