"""One model's answers, sorted by question."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats

Average = Literal["mean", "median"]


@dataclass(frozen=True, eq=False)
class ByQuestion:
    """Errors sorted by question: `counts[j]` of them in a row belong to `questions[j]`.

    For votes, `errors` holds the codes of `votes.ballots`.
    """

    questions: NDArray[np.int64]
    counts: NDArray[np.int64]
    errors: Floats

    @classmethod
    def of(cls, frame: pd.DataFrame) -> "ByQuestion":
        question, error = frame["question"].to_numpy(), frame["error"].to_numpy()
        questions, counts = np.unique(question, return_counts=True)
        return cls(questions, counts, error[np.lexsort((error, question))])

    @cached_property
    def starts(self) -> NDArray[np.int64]:
        return np.cumsum(self.counts) - self.counts

    @property
    def middles(self) -> tuple[Floats, Floats]:
        """Each question's two middle errors, which are one and the same for an odd count."""
        return self.errors[self.starts + (self.counts - 1) // 2], self.errors[self.starts + self.counts // 2]

    @property
    def medians(self) -> Floats:
        lower, upper = self.middles
        return (lower + upper) / 2

    def mean(self, values: Floats) -> Floats:
        """For each question, the mean of values that line up with `errors`."""
        means: Floats = np.add.reduceat(values, self.starts) / self.counts
        return means

    def draw(self, which: NDArray[np.int64], shape: tuple[int, int], rng: np.random.Generator) -> Floats:
        """For each question at a position in `which`, its errors drawn with replacement, by team and member."""
        teams, members = shape
        # Over the teams, each member's draws are spread evenly through the answers, which steadies the mean.
        strata = rng.permuted(np.broadcast_to(np.arange(teams)[:, None], shape), axis=0)
        picks = (strata + rng.random((len(which), 1, members))) * (self.counts[which, None, None] / teams)
        drawn: Floats = self.errors[self.starts[which, None, None] + picks.astype(np.int64)]
        return drawn

    def only(self, questions: NDArray[np.int64]) -> "ByQuestion":
        kept = np.isin(self.questions, questions)
        return ByQuestion(self.questions[kept], self.counts[kept], self.errors[np.repeat(kept, self.counts)])

    def shuffled(self, rng: np.random.Generator) -> Floats:
        """`errors`, in a random order within each question."""
        return self.errors[np.argsort(np.repeat(self.starts, self.counts) + rng.random(len(self.errors)) / 2)]

    def sample(self, size: int, rng: np.random.Generator) -> Floats:
        """By question, `size` of its errors drawn without replacement. Each question must have that many."""
        drawn: Floats = self.shuffled(rng)[self.starts[:, None] + np.arange(size)]
        return drawn

    def thinned(self, size: int) -> "ByQuestion":
        errors = np.sort(self.sample(size, np.random.default_rng(0)))
        return ByQuestion(self.questions, np.full(len(errors), size), errors.ravel())
