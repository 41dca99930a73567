"""What a vote among more agents than were logged can gain.

A few answers do not tell a question that is right 60% of the time from a mix of easier and harder ones, and large
teams treat those differently. So no curve is assumed. A log is taken as a mixture of many types of question, and the
range runs over every mixture that fits the log: a profile likelihood, found by linear programs.

SciPy is imported where it is used, so that other tables, and refusals, do not wait for it.
"""

import math
from functools import cache, cached_property, lru_cache

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.tables.intervals import Interval
from aggviz.team_size.by_question import ByQuestion
from aggviz.team_size.votes.ballots import RIGHT, count_of, leading_wrong
from aggviz.team_size.votes.counting import LARGEST_TEAM, Counts, Rivals, ways_not_to_exceed, ways_to_pick, ways_to_win

# A type of question has one of these chances of a right answer, and one of the ways to be wrong below.
_CHANCES = np.linspace(0, 1, 41)
# Each lists the shares of the wrong answers that recur. The rest scatter, or else cast no vote.
_SHARES = (
    *((share,) for share in (1, 0.85, 0.7, 0.55, 0.4, 0.25, 0.1, 0)),
    *((share, 1 - share) for share in (0.85, 0.7, 0.5)),
    *((share, (1 - share) / 2, (1 - share) / 2) for share in (0.7, 0.5)),
    *((1 / rivals,) * rivals for rivals in (3, 4, 6, 10)),
    (0.35, 0.35),
    (0.2, 0.2),
)
_POOL = 6000
# Half the 95% point of χ² with one degree of freedom.
_LIKELIHOOD_DROP = 1.92
# The types only come near real questions, so the fit is never trusted as more than this many would deserve.
_MOST_TRUSTED = 2000
# Tangents to the logarithm, at these multiples of a cell's observed share.
_TANGENTS = np.exp(np.sinh(np.linspace(-5, 5, 25)) / 20)
_SMOOTHING_STEPS = 1000


class VotesBeyond:
    """The mixtures that fit a log in which every question has at least `logged` answers."""

    def __init__(self, ballots: ByQuestion, logged: int) -> None:
        size = min(logged, LARGEST_TEAM)
        sample = ballots.thinned(size)
        seen, counts = np.unique(_cell(count_of(RIGHT, sample), leading_wrong(sample), size), return_counts=True)
        cells, chances = _cell_chances(size)
        self._likelihoods = chances[np.searchsorted(cells, seen)]
        self._shares = counts / counts.sum()
        self._questions = min(int(counts.sum()), _MOST_TRUSTED)

    def estimate(self, smaller: int, larger: int) -> float:
        """The error at one size less that at the other, in a smooth mixture that fits."""
        return float(self._smooth_mixture @ (_type_errors(smaller) - _type_errors(larger)))

    def gain(self, smaller: int, larger: int) -> Interval:
        gains = _type_errors(smaller) - _type_errors(larger)
        estimate = self.estimate(smaller, larger)
        least_fit = self._best_fit - _LIKELIHOOD_DROP / self._questions
        low, high = (sign * self._least(sign * gains, 0 * self._shares, least_fit) for sign in (1, -1))
        return Interval(estimate, None if math.isnan(high - low) else (min(low, estimate), max(high, estimate)))

    @cached_property
    def _smooth_mixture(self) -> Floats:
        """Expectation and maximisation, from equal weights."""
        weights = np.full(self._likelihoods.shape[1], 1 / self._likelihoods.shape[1])
        for _ in range(_SMOOTHING_STEPS):
            weights *= (self._shares / (self._likelihoods @ weights)) @ self._likelihoods
        return weights

    @cached_property
    def _best_fit(self) -> float:
        return -self._least(np.zeros(self._likelihoods.shape[1]), -self._shares, -math.inf)

    def _least(self, by_type: Floats, by_cell: Floats, least_fit: float) -> float:
        """The least cost of a mixture that fits so well, or NaN if the solver fails.

        The unknowns are the types' weights, each cell's chance as a multiple of its share, and that multiple's
        logarithm. Weights cost `by_type`, and logarithms `by_cell`.
        """
        from scipy import sparse
        from scipy.optimize import Bounds, LinearConstraint, milp

        if math.isnan(least_fit):
            return math.nan
        cells, types = self._likelihoods.shape
        each, slopes = sparse.eye_array(cells), 1 / _TANGENTS[:, None]
        rows = sparse.block_array(
            [
                [sparse.coo_array(np.ones((1, types))), None, None],
                [sparse.coo_array(-self._likelihoods / self._shares[:, None]), each, None],
                [None, sparse.kron(each, -slopes), sparse.kron(each, np.ones_like(slopes))],
                [None, None, sparse.coo_array(-self._shares[None])],
            ],
            format="csr",
        )
        highest = np.concatenate([[1], np.zeros(cells), np.tile(np.log(_TANGENTS) - 1, cells), [-least_fit]])
        lowest = np.append(1, np.full(len(highest) - 1, -np.inf))
        solved = milp(
            np.concatenate([by_type, np.zeros(cells), by_cell]),
            constraints=LinearConstraint(rows, lowest, highest),  # type: ignore[arg-type]
            bounds=Bounds(np.append(np.zeros(types), np.full(2 * cells, -np.inf))),
            options={"presolve": False},
        )
        return solved.fun if solved.success and solved.fun is not None else math.nan


def _cell(right: Counts, leading: Counts, answers: int) -> Counts:
    """A place in the triangle. With many answers, neighbouring places share a cell."""
    lead = np.clip(np.round((right - leading) / max(1, math.sqrt(answers) / 2)), -8, 8)
    cells: Counts = (10 * lead + np.round(5 * (right + leading) / answers)).astype(np.int64)
    return cells


def _right_counts(answers: int) -> Floats:
    """For each of `_CHANCES`, the binomial distribution. Importing `scipy.stats` would take longer than most logs."""
    from scipy.special import comb

    right, chance = np.arange(answers + 1), _CHANCES[:, None]
    return np.asarray(comb(answers, right) * chance**right * (1 - chance) ** (answers - right))


@cache
def _ways_to_be_wrong() -> Rivals:
    pools = []
    for shares in _SHARES:
        recurring = [round(share * _POOL) for share in shares if share]
        rest = _POOL - sum(recurring)
        pools.append((recurring + [1] * rest, 0))
        if rest:
            pools.append((recurring, rest))
    votes = np.unique([count for counts, _ in pools for count in counts])
    having = np.array([[counts.count(count) for count in votes] for counts, _ in pools])
    return Rivals(votes, having, np.array([silent for _, silent in pools]))


@lru_cache(maxsize=8)
def _cell_chances(answers: int) -> tuple[Counts, Floats]:
    """The cells, and by cell and type, the chance that a question with so many answers falls there."""
    rivals, counts = _ways_to_be_wrong(), np.arange(answers + 1)
    at_most = np.array([ways_not_to_exceed(rivals, votes, answers) for votes in range(answers + 1)])
    exactly = np.diff(at_most / ways_to_pick(rivals.total, answers), axis=0, prepend=0).clip(0)
    cells = np.unique(_cell(counts[:, None], counts[None], answers))
    chances = np.zeros((len(cells), len(_CHANCES), len(rivals.silent)))
    for right, by_chance in enumerate(_right_counts(answers).T):
        others = answers - right
        places = np.searchsorted(cells, _cell(np.array(right), counts[: others + 1], answers))
        np.add.at(chances, places, by_chance[:, None] * exactly[: others + 1, None, :, others])
    return cells, chances.reshape(len(cells), -1)


@lru_cache(maxsize=256)
def _type_errors(size: int) -> Floats:
    """By type, the chance that a team is wrong."""
    from scipy.special import ndtr, ndtri

    if size > LARGEST_TEAM:
        # By here a lead is close to normal, and grows against its spread as the root of the size.
        errors: Floats = ndtr(ndtri(_type_errors(LARGEST_TEAM)) * math.sqrt(size / LARGEST_TEAM))
        return errors
    rivals = _ways_to_be_wrong()
    all_ways = ways_to_pick(rivals.total, size)
    rights = range(1, size + 1)
    wins = [ways_to_win(rivals, right, size - right)[:, -1] / all_ways[:, size - right] for right in rights]
    return np.ravel(np.clip(1 - _right_counts(size)[:, 1:] @ np.array(wins), 0, 1))
