"""A table of estimates, as errors in powers of ten."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import SAME_LOG_TRUTH
from aggviz.tables.intervals import FEWEST_UNITS, Interval, Resampling, bootstrap
from aggviz.tables.schema import Column, Schema, Table, row_list
from aggviz.team_size.losses import MOST_LOST, Loss, fault_list, faults_of, loss_for_verdict, serious_loss
from aggviz.text import counted, number, quoted, some_of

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
_MOST_NAMED = 3


@dataclass(frozen=True, eq=False)
class Answers:
    """The usable rows: `question` (a code), `model`, `round`, `condition`, `log_truth`, `error`, and perhaps `team`.

    `loss` is set if the table lost too many rows for a verdict, and `model_losses` names each model that did.
    """

    frame: pd.DataFrame
    dropped: int
    loss: Loss | None
    model_losses: dict[str, Loss]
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
    everyone = pd.Categorical.from_codes(np.zeros(len(table.frame), dtype=int), pd.Index([EVERYONE]))
    defaults: dict[str, Any] = {"model": everyone, "round": 1, "condition": everyone}
    every_row = table.frame.assign(**{name: value for name, value in defaults.items() if name not in table.frame})
    faults = faults_of(every_row)
    rows = every_row[faults.isna()]
    if rows.empty:
        raise InputError(f"No row can be used: {fault_list(faults)}. Errors are ratios, so both must be above 0.")
    log_truth = np.log10(rows["truth"])
    frame = pd.DataFrame(
        {
            "question": rows["question"].cat.codes.astype(np.int64),
            "model": rows["model"],
            "round": rows["round"].astype(np.int64),
            "condition": rows["condition"],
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
    warnings, dropped = list(table.warnings), len(every_row) - len(rows)
    if dropped:
        warnings.append(f"Dropped {dropped:,} of {len(every_row):,} rows: {fault_list(faults)}.")
        warnings += _thinned_rounds(every_row, faults)
    warnings += [*_conflicting_truths(rows, frame), *_wild_answers(frame)]
    return Answers(frame, dropped, *_losses(every_row, faults), tuple(warnings))


def _losses(rows: pd.DataFrame, faults: pd.Series) -> tuple[Loss | None, dict[str, Loss]]:
    """The table's loss, and each model's. A question that the first round lacks is lost to the verdict too."""
    first = int(rows["round"].min())
    is_first = rows["round"] == first
    late = f"the question has no answer in the first round, which is round {first}"
    asked_late = ~is_first.groupby(rows["question"]).transform("any")
    ledger = pd.DataFrame({"fault": faults.cat.add_categories(late).mask(faults.isna() & asked_late, late)})
    ledger = ledger.assign(is_first=is_first, model=rows["model"])
    if ledger["fault"].isna().all():
        return None, {}
    answering = ledger[ledger["model"].isin(rows["model"][faults.isna()].unique())]
    losses = {str(name): loss for name, own in answering.groupby("model") if (loss := loss_for_verdict(own))}
    return loss_for_verdict(ledger), losses


def _thinned_rounds(rows: pd.DataFrame, faults: pd.Series) -> list[str]:
    """A loss that is small in all can still fall on one side of a comparison."""
    if "team" not in rows or serious_loss(faults, "rows"):
        return []
    shares = faults.notna().groupby([rows["condition"], rows["round"]]).mean()
    thinned = [
        f"round {at:.0f}" + ("" if condition == EVERYONE else f" of {quoted(condition)}")
        for condition, at in shares.index[shares > MOST_LOST]
    ]
    if not thinned:
        return []
    return [f"Over {MOST_LOST:.0%} of the rows were dropped in {some_of(thinned)}, so comparisons there may mislead."]


def _conflicting_truths(rows: pd.DataFrame, frame: pd.DataFrame) -> list[str]:
    first_truth = frame.groupby("question")["log_truth"].transform("first")
    differing = rows[(frame["log_truth"] - first_truth).abs() > SAME_LOG_TRUTH]
    if differing.empty:
        return []
    conflicts = differing.drop_duplicates("question")
    cases = []
    for row, question, truth in conflicts[["question", "truth"]].head(_MOST_NAMED).itertuples():
        first = rows["truth"][rows["question"] == question].head(1)
        both = f"{number(first.iloc[0], 9)} in row {first.index[0]}, and {number(truth, 9)} in row {row}"
        cases.append(f"{quoted(question)} has {both}")
    return [
        f"There is more than one truth for {counted(len(conflicts), 'question')}: {'; '.join(cases)}"
        f"{'; and so on' if len(conflicts) > _MOST_NAMED else ''}. Each answer is scored against its own row's truth. "
        "Check that one name does not cover two questions."
    ]


def _wild_answers(frame: pd.DataFrame) -> list[str]:
    wild = frame.index[frame["error"].abs() > CAP]
    if wild.empty:
        return []
    return [
        f"The estimate is off by more than a factor of 100,000 in {row_list(wild)}. Scores stop at that factor, "
        "but such an answer still drags a team's mean. The median resists it."
    ]
