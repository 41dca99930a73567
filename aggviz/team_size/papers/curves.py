"""Error against team size, from teams drawn out of the recorded answers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST
from aggviz.tables.intervals import Interval
from aggviz.team_size.answers import ByQuestion, score, score_change, score_interval
from aggviz.team_size.papers.variance import REFERENCE_TEAM

Average = Literal["mean", "median"]

SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 70, 100)
_TEAMS_IN_ALL = 200_000
_MOST_TEAMS_A_QUESTION = 4000
_BATCH = 500_000


@dataclass(frozen=True)
class Curve:
    """Scores by team size, and gains as shares of one agent's score.

    `floor` and `possible_gain` belong to an endless team. `enough` is the smallest size that gets 90% of that gain:
    None if there is no gain, or no listed size gets it.
    """

    team: dict[int, Interval]
    unbiased: dict[int, Interval]
    floor: Interval
    possible_gain: Interval | None
    gain_of_reference_team: Interval | None
    unbiased_gain: Interval | None
    enough: int | None


def teams_per_question(questions: int) -> int:
    """How many teams to draw. The mean over questions is what must be steady, so many questions need few each."""
    return min(max(_TEAMS_IN_ALL // questions, 1), _MOST_TEAMS_A_QUESTION)


def batches(questions: int, answers_each: int) -> Iterator[NDArray[np.int64]]:
    """Positions of questions, few enough at a time that their drawn answers take little memory."""
    step = max(1, _BATCH // answers_each)
    return (np.arange(start, min(start + step, questions)) for start in range(0, questions, step))


def mean_score(members: Floats, rule: Average) -> Floats:
    """From errors by question, team and member: each question's mean score over its teams."""
    team_errors = members.mean(axis=2) if rule == "mean" else np.median(members, axis=2)
    scores: Floats = score(team_errors).mean(axis=1)
    return scores


def fresh_score(single: Floats, drawn: Floats, counts: NDArray[np.int64], size: float, rule: Average) -> Floats:
    """For each question, the best that a team of fresh answers can be expected to score.

    A drawn team reuses the recorded answers, so it keeps more noise than a fresh one. A score is convex in the noise's
    standard deviation, so the line from one agent's score through the drawn team's passes under the fresh team's.

    Args:
        single: One agent's score on each question.
        drawn: The drawn teams' score.
        counts: How many answers each question has.
        size: The size of the team, which may be infinite.
        rule: How a team averages its members' errors.
    """
    # With an even count, a drawn median lands on either middle answer, which is no better than one answer fewer.
    recorded = _noise_kept(counts if rule == "mean" else counts - 1 + counts % 2, rule)
    fresh = _noise_kept(size, rule)
    drawn_cut, fresh_cut = 1 - np.sqrt(recorded + (1 - recorded) * fresh), 1 - np.sqrt(fresh)
    # Where the answers are too few to average, all of the error may be noise.
    slope = np.divide(single - drawn, drawn_cut, out=single.copy(), where=drawn_cut > DUST)
    scores: Floats = single - slope * fresh_cut
    return scores


def _noise_kept(members: NDArray[np.int64] | float, rule: Average) -> Floats:
    """The share of one answer's variance that is left in the average. For a median, it is that of normal errors."""
    return np.asarray(1 / members if rule == "mean" else math.pi / (2 * members + math.pi - 2))


def team_curve(answers: ByQuestion, rule: Average, teams: int) -> Curve:
    """Estimate one model's score at each team size, from seeded draws of its answers.

    A team of N is N answers to one question, drawn with replacement, and scores min(|their average error|, 5).
    Scores are averaged over a question's teams, then over questions. The unbiased curve flips each drawn error's
    sign at random. The method is that of Fortuna and Bertalanič (arXiv:2611.16315).

    Args:
        answers: The model's first-round errors.
        rule: How a team averages its members' errors.
        teams: How many teams to draw for each question.

    Returns:
        Both curves over `SIZES`, their floor and their gains. The 95% intervals over questions also take in
        `fresh_score`, so that they hold for agents that are asked anew. The unbiased curve is a yardstick made from
        these very answers, and has none.
    """
    rng = np.random.default_rng(0)
    single = answers.mean(score(answers.errors))
    team, unbiased = np.empty((2, len(SIZES), len(single)))
    team[0] = unbiased[0] = single
    for which in batches(len(single), teams * SIZES[-1]):
        members = answers.draw(which, (teams, SIZES[-1]), rng)
        signs = 2 * rng.integers(2, size=members.shape, dtype=np.int8) - 1
        flipped = members * signs
        for row, size in enumerate(SIZES[1:], 1):
            team[row, which] = mean_score(members[..., :size], rule)
            unbiased[row, which] = mean_score(flipped[..., :size], rule)
    floor = score(answers.mean(answers.errors)) if rule == "mean" else _endless_median_score(answers)

    def error(drawn: Floats, size: float) -> Interval:
        return score_interval(drawn).widened(score_interval(fresh_score(single, drawn, answers.counts, size, rule)))

    def drawn_gain(scores: Floats) -> Interval | None:
        change = score_change(scores, single)
        return change.mapped(lambda share: 0 - share) if change else None

    def gain(drawn: Floats, size: float) -> Interval | None:
        found = drawn_gain(drawn)
        fresh = drawn_gain(fresh_score(single, drawn, answers.counts, size, rule))
        return found.widened(fresh) if found else None

    possible = single.mean() - floor.mean()
    reached = (size for size, row in zip(SIZES, team, strict=True) if single.mean() - row.mean() >= 0.9 * possible)
    reference = SIZES.index(REFERENCE_TEAM)
    unbiased_gain = drawn_gain(unbiased[reference])
    return Curve(
        team=dict(zip(SIZES, map(error, team, SIZES), strict=True)),
        unbiased={size: Interval(float(row.mean()), None) for size, row in zip(SIZES, unbiased, strict=True)},
        floor=error(floor, math.inf),
        possible_gain=gain(floor, math.inf),
        gain_of_reference_team=gain(team[reference], REFERENCE_TEAM),
        unbiased_gain=Interval(unbiased_gain.estimate, None) if unbiased_gain else None,
        enough=next(reached, None) if possible > DUST else None,
    )


def _endless_median_score(answers: ByQuestion) -> Floats:
    """A huge team's median lands on one of the two middle answers, each half of the time, and not between them."""
    lower, upper = answers.middles
    return (score(lower) + score(upper)) / 2
