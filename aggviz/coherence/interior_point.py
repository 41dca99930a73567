"""The repair that gains most for sure over listed worlds, for many quotes at once. It needs only NumPy.

With a stake x on each question, the gain in world w is `G_w = yes_w · x − live_w · c(x)`, and the repair is `c′(x)`:

    Brier: c = qx + x²/4        log: c = log(1 − q + q eˣ)        a question that is held: c = qx

Mehrotra's primal-dual method maximises the least G_w. Its multipliers are the chances π of the worlds.
"""

from typing import NamedTuple

import numpy as np

from aggviz.coherence.scores import Score, divergences, gains
from aggviz.coherence.world_sets import WorldRows
from aggviz.geometry.arrays import Flags, Floats, Indices
from aggviz.geometry.tolerance import GAIN_VERIFIED, LAST_BARRIER, NO_CHANCE

_MOST_STEPS = 120
_STEPS_BETWEEN_LOOKS = 20
_TO_THE_BOUNDARY = 0.995
_RIDGE = 1e-15
_BLOCK_CELLS = 1 << 18


class Solution(NamedTuple):
    """A row per quote. `chances` of the worlds explain `points`, so no forecast gains more for sure than `value`.

    `likelihood` is the chance that each question is live. `if_yes` and `if_no` are each question's gains, whose sum
    in the worst world is a lower bound on `value`. `error` is how far short that falls.
    """

    points: Floats
    chances: Floats
    likelihood: Floats
    if_yes: Floats
    if_no: Floats
    value: Floats
    error: Floats

    def picked(self, rows: Indices | Flags) -> "Solution":
        return Solution(*(part[rows] for part in self))


def best_repairs(worlds: WorldRows, quotes: Floats, score: Score, held: Flags) -> Solution:
    """Maximise `min_w L_w(q) − L_w(p)` for each row q. The caller must look at `error`."""
    block = max(1, _BLOCK_CELLS // worlds.yes.size)
    worlds = WorldRows(worlds.yes, np.ascontiguousarray(worlds.live))
    blocks = [_solve(worlds, quotes[start : start + block], score, held) for start in range(0, len(quotes), block)]
    return blocks[0] if len(blocks) == 1 else Solution(*map(np.concatenate, zip(*blocks, strict=True)))


def _solve(worlds: WorldRows, quotes: Floats, score: Score, held: Flags) -> Solution:
    iterates = _Iterates(worlds, quotes, score, held)
    best: Solution | None = None
    rows = np.arange(len(quotes))
    # At the last barrier, each world adds that much to the error.
    good_enough = min(2 * LAST_BARRIER * len(worlds.yes), GAIN_VERIFIED / 2)
    for count in range(1, _MOST_STEPS + 1):
        if iterates.step() > 10 * good_enough and count % _STEPS_BETWEEN_LOOKS:
            continue
        found = iterates.solution()
        if best is None:
            best, better = found, np.ones(len(rows), dtype=bool)
        else:
            better = found.error < best.error[rows]
            for kept, part in zip(best, found, strict=True):
                kept[rows[better]] = part[better]
        # Past the digits that floats have, further steps only stir the rounding.
        at_rest = ~better & (best.error[rows] <= GAIN_VERIFIED / 100)
        unfinished = (found.error > good_enough) & ~at_rest
        if not unfinished.any():
            break
        rows = rows[unfinished]
        iterates.keep(unfinished)
    assert best is not None
    return best


class _Iterates:
    """Stakes x, their sure gain t, and for each world its chance π and its slack `G_w − t`."""

    def __init__(self, worlds: WorldRows, quotes: Floats, score: Score, held: Flags) -> None:
        self._worlds, self._quotes, self._score, self._held = worlds, quotes, score, held
        self._barrier = min(LAST_BARRIER, GAIN_VERIFIED / (4 * len(worlds.yes)))
        even = (worlds.yes.sum(axis=0) + 0.05) / (worlds.live.sum(axis=0) + 0.1)
        stakes = 2 * (even - quotes) if score == "brier" else _logit(even) - _logit(np.where(held, 0.5, quotes))
        self._stakes = np.where(held, 0.0, stakes)
        world_gains = self._world_gains(self._curve()[0])
        self._sure = world_gains.min(axis=1, keepdims=True) - np.ptp(world_gains, axis=1, keepdims=True) - 0.1
        self._slacks = world_gains - self._sure
        self._chances = np.full_like(self._slacks, 1 / len(worlds.yes))

    def keep(self, rows: Flags) -> None:
        self._quotes, self._stakes, self._sure = self._quotes[rows], self._stakes[rows], self._sure[rows]
        self._slacks, self._chances = self._slacks[rows], self._chances[rows]

    def step(self) -> float:
        """Returns the least duality gap among the rows."""
        (yes, live), chances, slacks = self._worlds, self._chances, self._slacks
        cost, points, curvature = self._curve()
        size = yes.shape[1]
        slopes = np.full((*chances.shape, size + 1), -1.0)
        slopes[:, :, :size] = yes - live * points[:, None, :]
        shortfall = self._world_gains(cost) - self._sure - slacks
        across = slopes.transpose(0, 2, 1)
        newton = across @ (slopes * (chances / slacks)[:, :, None])
        diagonal = np.einsum("ijj->ij", newton)
        diagonal[:, :size] += curvature * (chances @ live)
        diagonal += _RIDGE * (diagonal + LAST_BARRIER)

        def towards(products: Floats | float) -> tuple[Floats, Floats, Floats, Floats]:
            pull = across @ ((products - chances * shortfall) / slacks)[:, :, None]
            pull[:, size] += 1
            move = np.linalg.solve(newton, pull)
            slack_move = (slopes @ move)[:, :, 0] + shortfall
            chance_move = (products - chances * slack_move) / slacks - chances
            fastest_fall = np.maximum(-slack_move / slacks, -chance_move / chances).max(axis=1, keepdims=True)
            return move[:, :, 0], slack_move, chance_move, 1 / np.maximum(fastest_fall / _TO_THE_BOUNDARY, 1.0)

        gap = (chances * slacks).sum(axis=1, keepdims=True)
        _, slack_move, chance_move, length = towards(0.0)
        hoped = ((chances + length * chance_move) * (slacks + length * slack_move)).sum(axis=1, keepdims=True)
        target = (hoped / gap) ** 3 * gap / len(yes)
        corrected = np.where(target > self._barrier, target - length * chance_move * slack_move, self._barrier)
        move, slack_move, chance_move, length = towards(corrected)
        if self._score == "log":
            # Far from a half the score is nearly linear in the stake, so Newton's step overshoots.
            reach = 2 + np.abs(_logit(points.clip(1e-300, 1 - 1e-16))) / 2
            excess = (np.abs(move[:, :size]) * ~self._held / reach).max(axis=1, keepdims=True)
            length = np.minimum(length, 1 / np.maximum(excess, 1.0))
        self._stakes = self._stakes + length * move[:, :size]
        self._sure = self._sure + length * move[:, size:]
        self._slacks, self._chances = slacks + length * slack_move, chances + length * chance_move
        return float((self._chances * self._slacks).sum(axis=1).min())

    def solution(self) -> Solution:
        """The points are read from the chances, so they are coherent however rough the search has been."""
        (yes, live), quotes, held = self._worlds, self._quotes, self._held
        chances = self._chances / self._chances.sum(axis=1, keepdims=True)
        true, likelihood = chances @ yes, chances @ live
        unexplained = (np.abs(true - quotes * likelihood) * held).max(axis=1)
        points = np.divide(true, likelihood, out=quotes.copy(), where=(likelihood > 0) & ~held)
        points = np.where(held, quotes, points.clip(0, 1))
        value = (likelihood * divergences(quotes, points, self._score)).sum(axis=1)
        if held.any():
            # No forecast gains the value for sure. The stakes do, with their bets on the held questions.
            if_no = -self._curve()[0]
            if_yes = self._stakes + if_no
        else:
            if_yes, if_no = gains(quotes, points, self._score)
        sure = (if_yes @ yes.T + if_no @ (live - yes).T).min(axis=1)
        error = np.maximum(
            np.abs(value - sure) / np.maximum(value, 1), np.where(unexplained > NO_CHANCE, 1.0, unexplained)
        )
        return Solution(points, chances, likelihood, if_yes, if_no, value, np.fmin(error, np.inf))

    def _curve(self) -> tuple[Floats, Floats, Floats]:
        """c(x), and its first two derivatives."""
        quotes, stakes, held = self._quotes, self._stakes, self._held
        if self._score == "brier":
            cost, points, curvature = stakes * (quotes + stakes / 4), quotes + stakes / 2, np.full_like(quotes, 0.5)
        else:
            inside = np.where(held, 0.5, quotes)
            log_yes, log_no = np.log(inside) + stakes, np.log1p(-inside)
            cost = np.logaddexp(log_yes, log_no)
            points, curvature = np.exp(log_yes - cost), np.exp(log_yes + log_no - 2 * cost)
        if held.any():
            return np.where(held, quotes * stakes, cost), np.where(held, quotes, points), curvature * ~held
        return cost, points, curvature

    def _world_gains(self, cost: Floats) -> Floats:
        return np.asarray(self._stakes @ self._worlds.yes.T - cost @ self._worlds.live.T)


def _logit(chances: Floats) -> Floats:
    return np.asarray(np.log(chances) - np.log1p(-chances))
