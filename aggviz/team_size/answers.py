"""A table's usable rows, each with its error."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.geometry.tolerance import SAME_TRUTH
from aggviz.tables.schema import Table, row_list
from aggviz.team_size.kinds import AnswerKind, labels_doubt
from aggviz.team_size.losses import MOST_LOST, Loss, fault_list, faults_of, loss_for_verdict, serious_loss
from aggviz.team_size.scores import CAP
from aggviz.team_size.votes.ballots import NO_VOTE, RIGHT
from aggviz.team_size.votes.doubts import vote_doubts
from aggviz.text import counted, number, quoted, some_of

MAX_MODELS = 200
# The model, or the condition, in a table without that column.
EVERYONE = "all"
_MOST_NAMED = 3
_SIGNED = "Ratios need numbers above 0. If 0 and below are ordinary here, choose the kind “linear”."


@dataclass(frozen=True, eq=False)
class Answers:
    """The usable rows: `question` (a code), `model`, `round`, `condition`, `truth`, `error`, and perhaps `team`.

    `questions` names the codes, as `labels` does those of wrong votes. Both are sorted, so that the order of the rows
    changes nothing. `loss` is set if the table lost too many rows for a verdict, and `model_losses` names each model
    that did. `absent` names the models with no usable first answer.
    """

    kind: AnswerKind
    frame: pd.DataFrame
    questions: pd.Index
    labels: pd.Index
    dropped: int
    loss: Loss | None
    model_losses: dict[str, Loss]
    absent: tuple[str, ...]
    warnings: tuple[str, ...]

    @property
    def is_first(self) -> pd.Series:
        return self.frame["round"].eq(self.frame["round"].min())


def read_answers(table: Table, kind: AnswerKind) -> Answers:
    """Each row's error. A row that has none is dropped, with a warning."""
    everyone = pd.Categorical.from_codes(np.zeros(len(table.frame), dtype=int), pd.Index([EVERYONE]))
    defaults: dict[str, Any] = {"model": everyone, "round": 1, "condition": everyone}
    every_row = table.frame.assign(**{name: value for name, value in defaults.items() if name not in table.frame})
    faults = faults_of(every_row, kind)
    has_signs = kind == "log" and bool((every_row[["estimate", "truth"]] <= 0).any(axis=None))
    rows = every_row[faults.isna()]
    if rows.empty:
        raise InputError(f"No row can be used: {fault_list(faults)}." + (f" {_SIGNED}" if has_signs else ""))
    question, questions = _sorted_codes(rows["question"])
    errors, labels = _errors(rows, kind)
    frame = rows.drop(columns="estimate").assign(question=question, error=errors).astype({"round": np.int64})
    if (models := frame["model"].nunique()) > MAX_MODELS:
        raise InputError(f"There are {models:,} models, which is over the limit of {MAX_MODELS}. Split the table.")
    warnings, dropped = list(table.warnings), len(every_row) - len(rows)
    warnings += vote_doubts(frame, labels) if kind == "vote" else labels_doubt(every_row)
    if dropped:
        cure = f" {_SIGNED}" if has_signs else ""
        warnings.append(f"Dropped {dropped:,} of {len(every_row):,} rows: {fault_list(faults)}.{cure}")
        warnings += _thinned_rounds(every_row, faults)
    warnings += _conflicting_truths(rows)
    if kind == "log":
        warnings += _wild_answers(frame)
    answering = set(frame["model"][frame["round"] == frame["round"].min()].unique())
    absent = tuple(name for name in every_row["model"].unique() if name not in answering)
    return Answers(kind, frame, questions, labels, dropped, *_losses(every_row, faults), absent, tuple(warnings))


def for_some(names: list[str], models: int) -> str:
    """` for “a” and “b”`, or nothing if these are all the models."""
    return f" for {some_of(list(map(quoted, names)))}" if len(names) < models else ""


def about(model: str, sentence: str) -> str:
    return sentence if model == EVERYONE else f"For {model}, {sentence[0].lower()}{sentence[1:]}"


def _sorted_codes(column: pd.Series) -> tuple[NDArray[np.int64], pd.Index]:
    names = column.cat.categories.sort_values()
    return names.get_indexer(column.cat.categories)[column.cat.codes].astype(np.int64), names


def _errors(rows: pd.DataFrame, kind: AnswerKind) -> tuple[NDArray[np.float64], pd.Index]:
    """Each row's error and, for votes, the answer that each code above 0 stands for."""
    estimates, truths = rows["estimate"], rows["truth"]
    if kind == "linear":
        return (estimates - truths).to_numpy(), pd.Index([])
    if kind == "log":
        # A difference of logarithms, since the ratio could overflow.
        return np.log10(estimates.to_numpy()) - np.log10(truths.to_numpy()), pd.Index([])
    codes, labels = _sorted_codes(estimates)
    is_right = codes == labels.get_indexer(truths.cat.categories)[truths.cat.codes]
    errors = np.select([(estimates == "").to_numpy(), is_right], [NO_VOTE, RIGHT], codes + 1)
    return errors.astype(np.float64), labels.insert(0, "")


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


def _conflicting_truths(rows: pd.DataFrame) -> list[str]:
    truths = rows["truth"]
    are_labels = truths.dtype == "category"
    values = truths.cat.codes if are_labels else truths
    first_value = values.groupby(rows["question"]).transform("first")
    differing = rows[~np.isclose(values, first_value, rtol=0 if are_labels else SAME_TRUTH, atol=0)]
    if differing.empty:
        return []

    def shown(truth: Any) -> str:
        return quoted(truth) if are_labels else number(truth, 9)

    conflicts = differing.drop_duplicates("question")
    cases = []
    for at, (question, truth) in enumerate(conflicts[["question", "truth"]].head(_MOST_NAMED).to_numpy()):
        first = truths[rows["question"] == question].head(1)
        here, there = row_list(first.index), row_list(conflicts.index[[at]])
        cases.append(f"{quoted(question)} has {shown(first.iloc[0])} in {here}, and {shown(truth)} in {there}")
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
