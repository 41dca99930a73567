"""Repairs that are no plain projection: under the log score, with conditional or held questions, or by an oracle."""

from typing import NamedTuple

import numpy as np

from aggviz.coherence.explanation import Explanation, explain
from aggviz.coherence.interior_point import Solution, best_repairs
from aggviz.coherence.repairs import Repairs
from aggviz.coherence.scores import Score, divergences, gains
from aggviz.coherence.work_cap import WorkCap
from aggviz.coherence.world_sets import ListedWorlds, SearchedWorlds, WorldRows, WorldSet
from aggviz.errors import SolverError, only_in_the_app
from aggviz.geometry.arrays import Flags, Floats
from aggviz.geometry.tolerance import (
    COHERENT_WITHIN,
    DOUBTFUL_CHANCE,
    GAIN_VERIFIED,
    HELD_VERIFIED,
    NO_CHANCE,
    RARE_CONDITION,
)


def scored_repairs(worlds: WorldSet, quotes: Floats, score: Score, held: Flags, cap: WorkCap) -> Repairs:
    """For each row q, the forecast p that maximises `min_w L_w(q) − L_w(p)`, where L is the loss under the score.

    Each p is read from chances of the worlds, so it is coherent, and its gain in the worst world is checked against the
    dual's value. Questions whose condition has no chance are then repaired again, by themselves.

    Args:
        worlds: The worlds, with none in which every question is void.
        quotes: A row for each quote. Under the log score, only held numbers may be 0 or 1.
        score: The score.
        held: The questions that keep their numbers. Those must fit among themselves.
        cap: The cap on each quote's search, if the worlds are not listed.

    Returns:
        The repairs.

    Raises:
        SolverError: If a repair fails its check.
    """
    repairs = Repairs.exact(quotes.copy(), np.zeros_like(quotes))
    pending = np.ones(len(quotes), dtype=bool)
    solved = best_repairs(worlds.rows, quotes, score, held) if isinstance(worlds, ListedWorlds) else None
    if solved:
        misses = np.linalg.norm(solved.likelihood * (solved.points - quotes), axis=1)
        usual = (solved.error <= GAIN_VERIFIED) & (solved.likelihood.min(axis=1) > RARE_CONDITION)
        moved = usual & (solved.value > GAIN_VERIFIED) & ~_in_doubt(solved.chances)
        points = np.where(moved[:, None], _tidy(solved.points, quotes, score), quotes)
        repairs = Repairs.exact(points, solved.likelihood * divergences(quotes, points, score))
        pending = ~moved & ~(usual & (misses <= COHERENT_WITHIN / 100))
    for row in np.flatnonzero(pending)[:, None]:
        cap.start()
        problem = _Problem(worlds, quotes[row[0]], score, held, cap)
        repairs.put(row, problem.repair(solved.picked(row) if solved else None))
    return repairs


class _Problem(NamedTuple):
    """One quote, for the cases that need care."""

    worlds: WorldSet
    quote: Floats
    score: Score
    held: Flags
    cap: WorkCap

    def repair(self, solved: Solution | None) -> Repairs:
        worlds, quote, score, held, cap = self
        is_projection = score == "brier" and not worlds.conditional.any() and not held.any()
        only_asking = not is_projection and isinstance(worlds, SearchedWorlds)
        nearest = explain(worlds.oracle(cap), quote, cap, yes_or_no=only_asking)
        if nearest.fits:
            again = self._again(nearest.chances @ nearest.worlds.live <= RARE_CONDITION)
            return again._replace(gain=np.zeros(1))
        if is_projection:
            return self._projection(nearest)
        if isinstance(worlds, SearchedWorlds):
            return self._search(worlds, nearest)
        assert solved is not None
        if held.any() and solved.error[0] > self._tolerance:
            worlds = self._left_open(worlds)
            solved = self._solve(worlds.rows)
        return self._polished(worlds, solved, nearest)

    def _left_open(self, worlds: ListedWorlds) -> ListedWorlds:
        """Held answers on the very edge of fitting rule some worlds out, which can stall the interior-point method."""
        with only_in_the_app("Keeping these answers fixed"):
            from aggviz.coherence.conic import worlds_left_open
        still_open = worlds_left_open(worlds.rows.misses(self.quote)[:, self.held])
        return ListedWorlds(worlds.rows.picked(still_open), worlds.conditional) if still_open.any() else worlds

    def _again(self, rare: Flags) -> Repairs:
        """The quote, with the questions whose conditions may have no chance repaired by themselves."""
        worlds, quote, score, held, cap = self
        points, parts = quote.copy(), np.zeros_like(quote)
        if not rare.any():
            return Repairs.exact(points[None], parts[None])
        alone = scored_repairs(worlds.among(rare), quote[None, rare], score, held[rare], cap)
        points[rare], parts[rare] = alone.points[0], alone.parts[0]
        return alone._replace(points=points[None], parts=parts[None])

    def _projection(self, nearest: Explanation) -> Repairs:
        point = (nearest.chances @ nearest.worlds.yes).clip(0, 1)
        parts = np.square(point - self.quote)
        if not nearest.capped:
            return Repairs.exact(point[None], parts[None])
        return self._bounded(point, parts, nearest.least**2)

    def _bounded(self, point: Floats, parts: Floats, least: float) -> Repairs:
        """At the cap. The relaxation's repair may not fit, but what it gains for sure is a lower bound all the same."""
        gain = self._sure_gain(point)
        if isinstance(self.worlds, SearchedWorlds) and (guess := self._relaxed(self.worlds)) is not None:
            least = max(least, self._sure_gain(guess))
        return Repairs.of_one(point, parts, gain, min(max(least, gain), parts.sum()), capped=True)

    def _polished(self, worlds: ListedWorlds, solved: Solution, nearest: Explanation) -> Repairs:
        """Where a world is just on the edge of mattering, solving again without it gives the last digits."""
        attempts = [solved]
        if _in_doubt(solved.chances)[0] or solved.error[0] > GAIN_VERIFIED:
            likely = worlds.rows.picked(solved.chances[0] > DOUBTFUL_CHANCE * solved.chances.max())
            attempts[:0] = [self._solve(rows) for rows in (likely, nearest.worlds)]
        lowest = worlds.oracle(self.cap)
        for attempt in attempts:
            if attempt.error[0] <= self._tolerance:
                floor = max(lowest(each.if_yes[0], each.if_no[0]).bound for each in (attempt, solved))
                is_best = self._reaches(floor, attempt)
                if is_best and (found := self._finished(attempt, nearest, must=attempt is solved)):
                    return found
        raise SolverError("A repair failed the check that it gains the most.")

    def _search(self, worlds: SearchedWorlds, nearest: Explanation) -> Repairs:
        """Column generation: solve over some worlds, and add the one in which that repair gains least."""
        lowest, least = worlds.oracle(self.cap), nearest.least**2
        pool = WorldRows.joined([nearest.worlds, *self._promising_worlds(worlds)])
        solved = self._solve(pool)
        while True:
            value = float(solved.value[0])
            worst = lowest(solved.if_yes[0], solved.if_no[0], min((least + value) / 2, value - 2 * self._tolerance))
            least = max(least, worst.bound)
            if solved.error[0] <= self._tolerance and self._reaches(worst.bound, solved):
                found = self._finished(solved, nearest, must=True)
                assert found is not None
                return found
            is_new = worst.world is not None and not (np.hstack(pool) == np.hstack(worst.world)).all(axis=1).any()
            if self.cap.is_reached("the gain", least, value) or (worst.is_proven and not is_new):
                break
            if worst.world and is_new:
                pool = WorldRows.joined([pool, worst.world])
                solved = self._solve(pool)
        point = solved.points[0]
        if self.held.any() and solved.error[0] > self._tolerance:
            raise SolverError("The search ended before it found a repair that keeps the fixed answers.")
        parts = solved.likelihood[0] * divergences(self.quote, point, self.score)
        return self._bounded(point, parts, least)

    def _promising_worlds(self, worlds: SearchedWorlds) -> list[WorldRows]:
        """Those that explain what is held, and the relaxation's repair, which is often the true one."""
        lowest, found = worlds.oracle(self.cap), []
        if self.held.any():
            found.append(explain(lowest, self.quote.clip(0, 1), self.cap, leeway=np.where(self.held, 0.0, 1.0)).worlds)
        if (guess := self._relaxed(worlds)) is not None:
            found.append(explain(lowest, guess, self.cap).worlds)
        return found

    def _relaxed(self, worlds: SearchedWorlds) -> Floats | None:
        with only_in_the_app("Linking this many questions"):
            from aggviz.coherence.conic import relaxed_repair
        return relaxed_repair(worlds, self.quote, self.score, self.held)

    def _solve(self, rows: WorldRows) -> Solution:
        return best_repairs(rows, self.quote[None], self.score, self.held)

    def _finished(self, solved: Solution, nearest: Explanation, *, must: bool) -> Repairs | None:
        """A question that is never live has many repairs. Prefer its repair by itself, if the gain still holds."""
        point, never = _tidy(solved.points[0], self.quote, self.score), solved.likelihood[0] <= NO_CHANCE
        parts = solved.likelihood[0] * divergences(self.quote, point, self.score)
        preferred = np.where(never, self._again(never).points[0], point)
        if self.held.any() or self._reaches(self._sure_gain(preferred), solved):
            point = preferred
        elif not must:
            return None
        if self.score == "brier" and not self.held.any():
            # A gain too small for the barrier to resolve lies between two bounds from the nearest explanation.
            most = np.square(nearest.miss) / np.maximum(nearest.chances @ nearest.worlds.live, NO_CHANCE)
            if most.sum() <= GAIN_VERIFIED and not nearest.least**2 <= parts.sum() <= most.sum():
                parts = most
        return Repairs.exact(point[None], parts[None])

    @property
    def _tolerance(self) -> float:
        return HELD_VERIFIED if self.held.any() else GAIN_VERIFIED

    def _reaches(self, gain: float, solved: Solution) -> bool:
        return bool(solved.value[0] - gain <= self._tolerance * max(solved.value[0], 1))

    def _sure_gain(self, point: Floats) -> float:
        return self.worlds.oracle(self.cap)(*gains(self.quote, point, self.score)).bound


def _in_doubt(chances: Floats) -> Flags:
    return np.asarray(((chances > NO_CHANCE) & (chances < DOUBTFUL_CHANCE)).any(axis=1))


def _tidy(points: Floats, quotes: Floats, score: Score) -> Floats:
    """Without the dust of the barrier. Under the log score, even a tiny chance matters."""
    if score == "log":
        return np.where(np.abs(points - quotes) <= NO_CHANCE / 10 * np.minimum(quotes, 1 - quotes), quotes, points)
    points = np.where(np.abs(points - points.round()) <= NO_CHANCE / 10, points.round(), points)
    return np.where(np.abs(points - quotes) <= NO_CHANCE / 10, quotes, points)
