"""The exact chance that a team's most common answer is right, by counting teams.

The ways to pick s of some answers are the coefficient of xˢ in a polynomial, and polynomials multiply as pools of
answers are joined. A rival that may get at most j votes has its polynomial cut off after xʲ.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats

Counts = NDArray[np.int64]

LARGEST_TEAM = 100
# Each pick is scaled by this, so that the ways to pick 100 of 100, and 100 of a million, both fit a float.
_SCALE = 2.0**-5


@dataclass(frozen=True, eq=False)
class Rivals:
    """The answers that are not right, a row for each question.

    `having[row, i]` different wrong answers were each given `votes[i]` times. `silent` answers cast no vote.
    """

    votes: Counts
    having: Counts
    silent: Counts

    @property
    def total(self) -> Counts:
        total: Counts = self.having @ self.votes + self.silent
        return total

    def of(self, rows: NDArray[np.bool_]) -> "Rivals":
        having = self.having[rows]
        present = having.any(axis=0)
        return Rivals(self.votes[present], having[:, present], self.silent[rows])


def ways_to_pick(pools: Counts, most: int) -> Floats:
    """By pool, the scaled number of ways to pick 0, 1, …, `most` of its answers."""
    picked = np.arange(most)
    sizes, which = np.unique(pools, return_inverse=True)
    steps = np.maximum(sizes[:, None] - picked, 0) / (picked + 1) * _SCALE
    return np.hstack([np.ones((len(sizes), 1)), np.cumprod(steps, axis=1)])[which]


def chance_right(right: Counts, rivals: Rivals, largest: int) -> Floats:
    """By question, for teams of 1 to `largest` drawn without replacement. Each question has that many answers."""
    right_ways = ways_to_pick(right, largest)
    wins = np.zeros_like(right_ways)
    for votes in range(1, min(largest, right.max()) + 1):
        rows = right >= votes
        wins[rows, votes:] += right_ways[rows, votes, None] * ways_to_win(rivals.of(rows), votes, largest - votes)
    chances: Floats = np.minimum(wins / ways_to_pick(right + rivals.total, largest), 1)[:, 1:]
    return chances


def ways_to_win(rivals: Rivals, votes: int, most: int) -> Floats:
    """By row, the ways to pick 0 to `most` other answers that `votes` right ones beat. A tie counts for its share."""
    most_ties = min(most // votes, rivals.having[:, rivals.votes >= votes].sum(axis=1).max())
    # A tie with T rivals is worth 1 / (T + 1), the integral of tᵀ from 0 to 1, for which Gauss's rule is exact.
    nodes, weights = np.polynomial.legendre.leggauss(most_ties // 2 + 1)
    ways: Floats = np.tensordot(weights / 2, _ways_within(rivals, votes, most, (nodes + 1) / 2), 1)
    return ways


def ways_not_to_exceed(rivals: Rivals, votes: int, most: int) -> Floats:
    """By row, the ways to pick 0 to `most` other answers so that no rival has more than `votes`."""
    ways: Floats = _ways_within(rivals, votes, most, np.ones(1))[0]
    return ways


def _ways_within(rivals: Rivals, limit: int, most: int, tie_weights: Floats) -> Floats:
    """By tie weight, row and number picked. Each rival that reaches the limit multiplies a way by the weight."""
    can_reach = (rivals.votes >= limit) & (limit <= most)
    harmless = rivals.silent + rivals.having[:, ~can_reach] @ rivals.votes[~can_reach]
    ways = np.tile(ways_to_pick(harmless, most), (len(tie_weights), 1, 1))
    # In the matrix that multiplies a polynomial by another, each entry is the coefficient for its rise in power.
    rise = np.arange(most + 1) - np.arange(most + 1)[:, None]
    for having, picks in zip(rivals.having.T[can_reach], ways_to_pick(rivals.votes[can_reach], limit), strict=True):
        # A fall in power is a negative index, which lands among the zeros at the end.
        rival = np.zeros((len(tie_weights), 2 * most + 1))
        rival[:, : limit + 1] = picks
        rival[:, limit] *= tie_weights
        for rows, product in _by_squaring(having, rival.take(rise, axis=1)):
            ways[:, rows] = ways.take(rows, axis=1) @ product
    return ways


def _by_squaring(powers: Counts, matrix: Floats) -> Iterator[tuple[Counts, Floats]]:
    """Rows and matrices, such that each row gets `matrix` to its own power in all."""
    for bit in range(int(powers.max()).bit_length()):
        if bit:
            matrix = matrix @ matrix
        yield np.flatnonzero(powers >> bit & 1), matrix
