"""One model's expected error at any team size, and the gain between two sizes."""

import math
from functools import cached_property

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import DUST
from aggviz.tables.intervals import FEWEST_UNITS, Interval
from aggviz.team_size.by_question import ByQuestion
from aggviz.team_size.decision.beyond import NumbersBeyond
from aggviz.team_size.decision.drawn import Scoring, drawn_errors
from aggviz.team_size.decision.paired import paired_gain
from aggviz.team_size.losses import Loss
from aggviz.team_size.scores import CAP
from aggviz.team_size.votes.ballots import exact_errors
from aggviz.team_size.votes.beyond import VotesBeyond
from aggviz.team_size.votes.counting import LARGEST_TEAM

# With fewer answers a question, nothing shows how the curve bends.
FEWEST_TO_EXTRAPOLATE = 4


def logged_size(answers: ByQuestion) -> int:
    """n*: the most answers that at least 90% of the questions have."""
    return int(np.sort(answers.counts)[len(answers.counts) // 10])


class ModelTeams:
    """Teams of one model's first-round answers, on the questions that have at least `logged` of them.

    With a `loss`, too many of the model's rows are missing for a verdict.
    """

    def __init__(self, name: str, answers: ByQuestion, scoring: Scoring, deals: int, loss: Loss | None) -> None:
        self.name, self.scoring, self.loss = name, scoring, loss
        self.logged = logged_size(answers)
        self.answers = answers.only(answers.questions[answers.counts >= self.logged])
        self.left_out = answers.questions[answers.counts < self.logged]
        self.sizes = range(1, min(self.logged, LARGEST_TEAM) + 1)
        self._deals = deals
        self._gains_beyond: dict[tuple[int, int], Interval] = {}
        if scoring.kind == "vote":
            errors = exact_errors(self.answers, self.sizes[-1])
        else:
            errors = drawn_errors(self.answers, scoring, self.sizes, deals)
        self._errors = dict(zip(self.sizes, errors.T, strict=True))

    def errors_at(self, size: int) -> Floats:
        """Each question's expected error, for a size up to `logged`."""
        if size not in self._errors:
            self._errors[size] = drawn_errors(self.answers, self.scoring, [size], self._deals)[:, 0]
        errors: Floats = self._errors[size]
        return errors

    def reaches(self, size: int) -> bool:
        """Whether the error at this size is measured, or can be extrapolated."""
        can_extrapolate = self.logged >= FEWEST_TO_EXTRAPOLATE and len(self.answers.questions) >= FEWEST_UNITS
        return size <= self.logged or can_extrapolate

    def error(self, size: int) -> float:
        """The expected error at a size that the team `reaches`."""
        measured = float(self.errors_at(min(size, self.logged)).mean())
        if size <= self.logged:
            return measured
        highest = 1 if self.scoring.kind == "vote" else math.inf
        return min(max(measured - self._beyond.estimate(self.logged, size), 0), highest)

    def gain(self, now: int, then: int) -> Interval | None:
        """The error at `now` less that at `then`, paired by question. None if either size is out of reach."""
        if not self.reaches(max(now, then)):
            return None
        if now == then:
            return Interval(0.0, (0.0, 0.0))
        if now > then:
            reverse = self.gain(then, now)
            return reverse and reverse.mapped(lambda gain: 0 - gain)
        estimate = self.error(now) - self.error(then)
        parts = [self._gain_beyond(max(now, self.logged), then)] if then > self.logged else []
        if now < self.logged:
            parts.append(paired_gain(self.errors_at(now), self.errors_at(min(then, self.logged)), self.scoring.kind))
        ends = [part.ends for part in parts if part.ends]
        if len(ends) < len(parts):
            return Interval(estimate if abs(estimate) > DUST * self.error(now) else 0.0, None)
        # The ends add, which holds however the measured part and the rest depend on each other.
        low, high = np.sum(ends, axis=0).tolist()
        if self._is_convex:
            low = max(low, 0.0)
        return Interval(estimate, (min(low, estimate), max(high, estimate)))

    @cached_property
    def _is_convex(self) -> bool:
        """A larger mean is never worse, unless the cap on the score comes into play."""
        if self.scoring.kind == "log":
            return self.scoring.rule == "mean" and bool(np.abs(self.answers.errors).max() <= CAP)
        return self.scoring == Scoring("linear", "mean")

    def _gain_beyond(self, smaller: int, larger: int) -> Interval:
        if (smaller, larger) not in self._gains_beyond:
            self._gains_beyond[smaller, larger] = self._beyond.gain(smaller, larger)
        return self._gains_beyond[smaller, larger]

    @cached_property
    def _beyond(self) -> VotesBeyond | NumbersBeyond:
        if self.scoring.kind == "vote":
            return VotesBeyond(self.answers, self.logged)
        return NumbersBeyond(self.errors_at, self.logged, self.scoring)
