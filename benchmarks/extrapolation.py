"""How often the range for 5 → 20 agents covers the true gain when only 5 answers are logged, and how wide it is.

The populations are simulated. If `AGGVIZ_DATA` names a folder that holds `votes-llm.jsonl`, that real log is added.
"""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.tables.loading import load_table
from aggviz.team_size.by_question import ByQuestion
from aggviz.team_size.decision.drawn import Scoring, deals_for
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.kinds import answer_schema
from aggviz.team_size.results import analyse_answers

# From a generator and a shape, errors by question and answer.
Population = Callable[[np.random.Generator, tuple[int, int]], Floats]

NOW, THEN, QUESTIONS, TRIALS = 5, 20, 200, 200
VOTE, MEAN, MEDIAN = Scoring("vote", "mean"), Scoring("linear", "mean"), Scoring("linear", "median")


def votes(shares: Callable[[np.random.Generator, int], Floats]) -> Population:
    """`shares` gives each question's chance of each answer, with the right one first."""

    def draw(rng: np.random.Generator, shape: tuple[int, int]) -> Floats:
        edges = shares(rng, shape[0]).cumsum(axis=1)[:, None, :-1]
        codes: Floats = (rng.random((*shape, 1)) > edges).sum(axis=2).astype(float)
        return codes

    return draw


def two_types(share: float, one: list[float], other: list[float]) -> Population:
    return votes(lambda rng, count: np.where(rng.random((count, 1)) < share, one, other))


def numbers(bias: float, shared: float, freedom: float = 1000) -> Population:
    """The noise is Student's t with so many degrees of `freedom`, and a scale of 1."""
    return lambda rng, shape: rng.normal(bias, shared, (shape[0], 1)) + rng.standard_t(freedom, shape)


POPULATIONS: dict[str, tuple[Scoring, Population]] = {
    "Votes: two answers, always 60% right": (VOTE, two_types(1, [0.6, 0.4], [0, 1])),
    "Votes: 85% right or 40% right, so the curve turns up": (VOTE, two_types(0.6, [0.85, 0.15], [0.4, 0.6])),
    "Votes: certain, or 65% right": (VOTE, two_types(0.7, [1, 0], [0.65, 0.35])),
    "Votes: 30% right, among ten rivals": (VOTE, votes(lambda _, count: np.tile([0.3] + [0.07] * 10, (count, 1)))),
    "Votes: four answers, of any difficulty": (VOTE, votes(lambda rng, count: rng.dirichlet([2, 1, 1, 1], count))),
    "Votes: mostly sure, right or wrong": (VOTE, votes(lambda rng, count: rng.dirichlet([0.5, 0.1, 0.05], count))),
    "Mean: noise alone": (MEAN, numbers(0, 0)),
    "Mean: a fifth of the variance shared": (MEAN, numbers(0, 0.5)),
    "Mean: four fifths shared": (MEAN, numbers(0, 2)),
    "Mean: one bias throughout": (MEAN, numbers(0.5, 0)),
    "Mean: heavy tails": (MEAN, numbers(0, 1, 2.5)),
    "Median: noise alone": (MEDIAN, numbers(0, 0)),
    "Median: heavy tails": (MEDIAN, numbers(0, 1, 2.5)),
}


def team_of(errors: Floats, scoring: Scoring) -> ModelTeams:
    questions, answers = errors.shape
    pool = ByQuestion(np.arange(questions), np.full(questions, answers), np.sort(errors).ravel())
    return ModelTeams("", pool, scoring, deals_for(errors.size, answers), None)


def real_team(folder: Path) -> ModelTeams:
    columns = {"estimate": "generated_answer", "truth": "answer"}
    table = load_table(folder / "votes-llm.jsonl", answer_schema("vote", r"answer is\W*([A-Za-z]+)"), columns)
    return analyse_answers(table).teams["all"]


def trials(whole: ModelTeams, sample: Callable[[], Floats]) -> dict[str, float]:
    truth = whole.error(NOW) - whole.error(THEN)
    gains = [team_of(sample(), whole.scoring).gain(NOW, THEN) for _ in range(TRIALS)]
    low, high = np.array([gain.ends for gain in gains if gain and gain.ends]).T
    covered = np.sum((low <= truth) & (truth <= high)) / TRIALS
    return {"error": whole.error(NOW), "gain": truth, "covered": covered, "width": float(np.median(high - low))}


def measure() -> dict[str, dict[str, float]]:
    """By population: the `error` at 5, the true `gain`, the share of ranges that `covered` it, and their `width`."""
    rng, found = np.random.default_rng(0), {}
    for name, (scoring, draw) in POPULATIONS.items():
        found[name] = trials(team_of(draw(rng, (100_000, THEN)), scoring), partial(draw, rng, (QUESTIONS, NOW)))
    if folder := os.environ.get("AGGVIZ_DATA"):
        real = real_team(Path(folder))
        found["Real votes"] = trials(real, partial(real.answers.sample, NOW, rng))
    return found
