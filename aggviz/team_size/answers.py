"""A table of estimates, as errors in powers of ten."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import SAME_LOG_TRUTH
from aggviz.tables.intervals import FEWEST_UNITS, Interval, Resampling, bootstrap
from aggviz.tables.schema import Column, Schema, Table, row_list
from aggviz.text import quoted

SCHEMA = Schema(
    (
        Column("question", "label", "what was asked"),
        Column("estimate", "number", "one answer, above 0", gaps=True, other_names="est guess prediction pred"),
        Column("truth", "number", "the right answer, in the same unit", gaps=True, other_names="actual target gold"),
        Column("model", "label", "who answered", optional=True, other_names="llm engine system provider vendor"),
        Column(
            "round",
            "whole",
            "1 before any discussion, then 2, 3 and so on",
            optional=True,
            other_names="iteration iter turn stage phase step wave pass cycle revision",
        ),
        Column(
            "team",
            "label",
            "which answers to a question were given together",
            optional=True,
            gaps=True,
            other_names="group panel crew committee ensemble",
        ),
        Column(
            "condition",
            "label",
            "how the team worked, such as debate or alone",
            optional=True,
            other_names="treatment arm protocol method mode setting setup strategy variant network",
        ),
    )
)
# No error counts for more than this many powers of ten.
CAP = 5.0
MAX_MODELS = 200
# The model, or the condition, in a table without that column.
EVERYONE = "all"


@dataclass(frozen=True, eq=False)
class Answers:
    """The usable rows: `question` (a code), `model`, `round`, `condition`, `log_truth`, `error`, and perhaps `team`."""

    frame: pd.DataFrame
    dropped: int
    warnings: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class ByQuestion:
    """Errors sorted by question: `counts[j]` of them in a row belong to `questions[j]`."""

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


def score(errors: Floats) -> Floats:
    """min(|error|, 5) for each error. The mean of these is MAE@5."""
    scores: Floats = np.minimum(np.abs(errors), CAP)
    return scores


def score_interval(scores: Floats) -> Interval:
    """The mean of one score for each question, of which there is at least one."""
    mean = float(np.clip(scores.mean(), 0, CAP))
    reach = Resampling([scores, np.ones(len(scores))]).reach(np.divide)
    if reach is None:
        return Interval(mean, None)
    return reach.stretched(mean, FEWEST_UNITS / len(scores)).around(mean, (0, CAP))


def score_change(after: Floats, before: Floats) -> Interval | None:
    """after / before − 1 for the mean scores, paired by question. None if there was no error before."""
    return bootstrap([after, before], relative_change, within=(-1, np.inf))


def relative_change(after: Floats, before: Floats) -> Floats:
    return after / before - 1


def read_answers(table: Table) -> Answers:
    """Each row's error, log10(estimate / truth). A row without two positive numbers is dropped, with a warning."""
    rows, dropped_warnings = _usable(table.frame)
    everyone = pd.Categorical.from_codes(np.zeros(len(rows), dtype=int), pd.Index([EVERYONE]))
    log_truth = np.log10(rows["truth"])
    frame = pd.DataFrame(
        {
            "question": rows["question"].cat.codes.astype(np.int64),
            "model": rows.get("model", everyone),
            "round": rows["round"].astype(np.int64) if "round" in rows else 1,
            "condition": rows.get("condition", everyone),
            "log_truth": log_truth,
            # A difference of logarithms, since the ratio could overflow.
            "error": np.log10(rows["estimate"]) - log_truth,
        }
    )
    if "team" in rows:
        frame["team"] = rows["team"]
    models = frame["model"].nunique()
    if models > MAX_MODELS:
        raise InputError(f"There are {models:,} models, which is over the limit of {MAX_MODELS}. Split the table.")
    warnings = [*table.warnings, *dropped_warnings, *_doubts(rows, frame)]
    return Answers(frame, len(table.frame) - len(rows), tuple(warnings))


def _usable(rows: pd.DataFrame) -> tuple[pd.DataFrame, list[str]]:
    total, causes = len(rows), []
    for name in ("estimate", "truth"):
        for fault, found in (("is missing or infinite", pd.isna), ("is 0 or negative", lambda value: value <= 0)):
            unusable = found(rows[name])
            if unusable.any():
                causes.append(f"{unusable.sum():,} where the {name} {fault} ({row_list(rows.index[unusable])})")
                rows = rows[~unusable]
    if rows.empty:
        raise InputError(f"No row can be used: {'; '.join(causes)}. Errors are ratios, so both must be above 0.")
    if not causes:
        return rows, []
    return rows, [f"Dropped {total - len(rows):,} of {total:,} rows: {'; '.join(causes)}."]


def _doubts(rows: pd.DataFrame, frame: pd.DataFrame) -> list[str]:
    warnings = []
    first_truth = frame.groupby("question")["log_truth"].transform("first")
    differing = frame.index[(frame["log_truth"] - first_truth).abs() > SAME_LOG_TRUTH]
    if len(differing):
        warnings.append(
            f"The question {quoted(rows['question'][differing[0]])} has more than one truth. Each answer is scored "
            f"against its own row's, but check that one name does not cover two questions ({row_list(differing)})."
        )
    wild = frame.index[frame["error"].abs() > CAP]
    if len(wild):
        warnings.append(
            f"An answer is off by more than a factor of 100,000 in {row_list(wild)}. Scores stop at that factor, "
            "but such an answer still drags a team's mean. The median resists it."
        )
    return warnings
