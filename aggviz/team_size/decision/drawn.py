"""The expected error of teams drawn without replacement from a question's answers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.team_size.by_question import Average, ByQuestion
from aggviz.team_size.kinds import AnswerKind
from aggviz.team_size.scores import score
from aggviz.team_size.votes import ballots

_MEMBERS_IN_ALL = 20_000_000
_MOST_DEALS = 1000
_BATCH = 1_000_000


@dataclass(frozen=True)
class Scoring:
    """How a team answers, and what its error is."""

    kind: AnswerKind
    rule: Average

    def errors(self, members: Floats) -> Floats:
        """From errors whose last axis is a team's members, each team's error."""
        if self.kind == "vote":
            return ballots.team_errors(members)
        together: Floats = members.mean(axis=-1) if self.rule == "mean" else np.median(members, axis=-1)
        return score(together) if self.kind == "log" else np.abs(together)


def deals_for(rows: int, sizes: int) -> int:
    """How often to deal each question's answers into teams. Many rows steady the mean by themselves."""
    return min(max(_MEMBERS_IN_ALL // (rows * sizes), 1), _MOST_DEALS)


def drawn_errors(answers: ByQuestion, scoring: Scoring, sizes: Sequence[int], deals: int) -> Floats:
    """By question and size: the mean error over all teams or, where those are too many, over seeded deals."""
    rng = np.random.default_rng(0)
    shuffled = answers.shuffled(rng)
    errors = np.empty((len(answers.counts), len(sizes)))
    for count in np.unique(answers.counts).tolist():
        alike = np.flatnonzero(answers.counts == count)
        orders = rng.permuted(np.tile(np.arange(count), (deals, 1)), axis=1)
        teams = [_teams(orders, size) for size in sizes]
        for some in np.array_split(alike, min(len(alike), math.ceil(len(alike) * orders.size / _BATCH))):
            pools = shuffled[answers.starts[some, None] + np.arange(count)]
            errors[some] = np.column_stack([scoring.errors(pools.take(each, axis=1)).mean(axis=1) for each in teams])
    return errors


def _teams(orders: NDArray[np.int64], size: int) -> NDArray[np.int64]:
    """By team, its members' positions: every possible team, if that is no more work than cutting up the orders."""
    count = orders.shape[1]
    if math.comb(count, size) * size <= orders.size:
        return np.array(list(combinations(range(count), size)))
    return orders[:, : count - count % size].reshape(-1, size)


def mixed_errors(members: Sequence[tuple[ByQuestion, int]], scoring: Scoring) -> Floats:
    """By question, the mean error of teams with so many answers from each model. All hold the same questions."""
    rng = np.random.default_rng(0)
    deals = min(max(_BATCH // sum(len(answers.errors) for answers, _ in members), 1), 100)
    teams = (np.hstack([answers.sample(size, rng) for answers, size in members]) for _ in range(deals))
    errors: Floats = np.mean([scoring.errors(team) for team in teams], axis=0)
    return errors
