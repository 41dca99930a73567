"""Maximise `Σ w_j log z_j` over the hull of some points, accurately enough to name the face that holds the optimum.

With Σw = 1, that is the maximum of `Σ w_j log (Σ s_v p_v)_j − Σ s_v` over shares s ≥ 0. An active-set Newton method
finds it in 160-digit decimals, from which a rational answer is recovered exactly.
"""

from collections.abc import Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from operator import mul
from typing import NamedTuple

from aggviz.geometry.exact import Vector
from aggviz.geometry.tolerance import (
    NEWTON_DENOMINATOR,
    NEWTON_FLOAT_MARGIN,
    NEWTON_RIDGE,
    NEWTON_ROUGHLY_SETTLED,
    NEWTON_SETTLED,
    NEWTON_WORTH_ADDING,
)

_DIGITS = 160
MOST_NEWTON_STEPS = 1500


class LogOptimum(NamedTuple):
    """`shares` maps a point's index to its share. Unless `converged`, they are only where the search stopped."""

    shares: dict[int, Fraction]
    converged: bool


def best_shares(points: Sequence[Vector], weights: Vector) -> LogOptimum:
    """Maximise `Σ w_j log z_j` over `z = Σ s_v p_v`, with shares `s ≥ 0` that sum to 1.

    Args:
        points: The points p. Each coordinate must be positive at one of them at least.
        weights: The weights w, all positive.

    Returns:
        The positive shares, and whether the search settled within `MOST_NEWTON_STEPS`.
    """
    with localcontext(prec=_DIGITS):
        total = sum(weights)
        decimals = [[_decimal(z) for z in point] for point in points]
        found, converged = _climb(decimals, [_decimal(w / total) for w in weights])
    shares = {index: Fraction(share).limit_denominator(NEWTON_DENOMINATOR) for index, share in found.items()}
    total = sum(shares.values())
    return LogOptimum({index: share / total for index, share in shares.items() if share}, converged)


def _climb(points: list[list[Decimal]], weights: list[Decimal]) -> tuple[dict[int, Decimal], bool]:
    """The shares, and whether they settled within the limit on steps."""
    leaders = {max(range(len(points)), key=lambda index: points[index][j]) for j in range(len(weights))}
    shares = dict.fromkeys(sorted(leaders), 1 / Decimal(len(leaders)))
    rough_points = [list(map(float, point)) for point in points]
    for _ in range(MOST_NEWTON_STEPS):
        gain = _newton_step(points, weights, shares)
        if gain > NEWTON_ROUGHLY_SETTLED:
            continue
        prices = [w / z for w, z in zip(weights, _mix(points, shares), strict=True)]
        # No term is negative, so floats are accurate enough to rule out all but the leaders.
        rough_prices = [min(float(price), 1e200) for price in prices]
        rough = [sum(map(mul, rough_prices, point)) for point in rough_points]
        cutoff = max(rough) * (1 - NEWTON_FLOAT_MARGIN)
        slopes = {i: _dot(prices, points[i]) - 1 for i, worth in enumerate(rough) if worth >= cutoff or i in shares}
        best = max(slopes, key=slopes.__getitem__)
        unsettled = max(abs(slopes[index]) for index in shares)
        if best not in shares and slopes[best] > NEWTON_WORTH_ADDING + 100 * unsettled:
            shares[best] = Decimal(0)
        elif gain < NEWTON_SETTLED:
            return shares, True
    return shares, False


def _newton_step(points: list[list[Decimal]], weights: list[Decimal], shares: dict[int, Decimal]) -> Decimal:
    """Move the shares, drop one that reaches zero, and return the gain that a full step promised."""
    mix = _mix(points, shares)
    relative = [[p / z for p, z in zip(points[index], mix, strict=True)] for index in shares]
    weighted = [list(map(mul, weights, row)) for row in relative]
    slopes = [sum(row, Decimal(-1)) for row in weighted]
    curvature = [[_dot(row, other) for other in relative] for row in weighted]
    for index, row in enumerate(curvature):
        # Dependent points make it singular. The ridge turns that into a long step that drops one of them.
        row[index] += NEWTON_RIDGE * (1 + row[index])
    step = _solve(curvature, slopes)
    # A step that no more than halves any coordinate is sure to climb.
    steepest_fall = -min(_dot(step, column) for column in zip(*relative, strict=True))
    length = 1 / max(Decimal(1), 2 * steepest_fall)
    room = {index: share / -move for (index, share), move in zip(shares.items(), step, strict=True) if move < 0}
    length = min([length, *room.values()])
    for index, move in zip(list(shares), step, strict=True):
        shares[index] += length * move
        if room.get(index) == length:
            del shares[index]
    return _dot(slopes, step)


def _solve(matrix: list[list[Decimal]], right: list[Decimal]) -> list[Decimal]:
    """Gauss–Jordan elimination. A positive definite matrix needs no row swaps."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for index in range(len(rows)):
        unit = [entry / rows[index][index] for entry in rows[index]]
        rows = [[entry - row[index] * base for entry, base in zip(row, unit, strict=True)] for row in rows]
        rows[index] = unit
    return [row[-1] for row in rows]


def _mix(points: list[list[Decimal]], shares: dict[int, Decimal]) -> list[Decimal]:
    return [_dot(list(shares.values()), column) for column in zip(*(points[index] for index in shares), strict=True)]


def _dot(left: Sequence[Decimal], right: Sequence[Decimal]) -> Decimal:
    return sum(map(mul, left, right), Decimal(0))


def _decimal(value: Fraction) -> Decimal:
    return Decimal(value.numerator) / value.denominator
