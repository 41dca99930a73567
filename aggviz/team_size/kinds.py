"""The three kinds of answer, and how a table's cells are read for each."""

from dataclasses import replace
from functools import lru_cache, partial
from typing import Literal, get_args

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.cells import Cells
from aggviz.tables.schema import Column, Schema, Table
from aggviz.team_size.extraction import picked_out
from aggviz.text import one_line, quoted

AnswerKind = Literal["log", "linear", "vote"]
KINDS: tuple[AnswerKind, ...] = get_args(AnswerKind)

_ESTIMATE = Column(
    "estimate",
    "number",
    "one answer, or a list of them",
    gaps=True,
    other_names="est guess prediction pred",
    if_no_number="For a whole reply, give a pattern that picks out the answer. For labels, choose the kind “vote”.",
)
_TRUTH = Column(
    "truth",
    "number",
    "the right answer, in the same unit",
    gaps=True,
    other_names="actual target gold",
    if_no_number="For labels, choose the kind “vote”.",
)
SCHEMA = Schema(
    (
        Column("question", "label", "what was asked"),
        _ESTIMATE,
        _TRUTH,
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
# What programs write for a missing value. “None” and “Na” may well be a question's right answer.
_NO_TRUTH = ("NA", "NaN", "nan", "null", "<NA>", "#N/A")
# Longer numbers differ in digits that a float does not hold.
_LONGEST_NUMBER = 1e15
_SHOWN_END = 80
_FEW_LABELS = 12
# A sum with a whole answer still draws a few wrong fractions, and a guess at a quantity is seldom exact.
_MOSTLY_WHOLE, _OFTEN_EXACT = 0.8, 0.2


# Equal arguments give an equal schema, by which the page knows that it need not read a file again.
@lru_cache(maxsize=256)
def answer_schema(kind: AnswerKind | None, pattern: str | None) -> Schema:
    """With no `kind`, the answers are votes unless the truths are numbers."""
    return replace(SCHEMA, recast=partial(_recast, kind, pattern), whole_replies=bool(pattern))


def kind_of(table: Table, asked: AnswerKind | None) -> AnswerKind:
    return asked or ("vote" if table.frame["truth"].dtype == "category" else "log")


def labels_doubt(frame: pd.DataFrame) -> list[str]:
    """For answers that were read as numbers: whether they look like labels, or like answers marked right or wrong."""
    pairs = frame[["estimate", "truth"]].dropna().to_numpy()
    if len(pairs) <= _FEW_LABELS or (pairs % 1 == 0).mean(axis=0).min() < _MOSTLY_WHOLE:
        return []
    # Ratings often agree on 0.
    estimates, truths = pairs[pairs[:, 1] != 0].T
    if (different := len(np.unique(pairs))) <= _FEW_LABELS:
        sign = f"take only {different} different values"
    elif np.sum(estimates == truths) > _OFTEN_EXACT * len(truths):
        sign = "often equal their truth exactly"
    else:
        return []
    return [
        f"The answers are whole numbers that {sign}, so they look like labels. They were averaged as numbers. "
        "If a near miss is simply wrong, choose the kind “vote”."
    ]


def _recast(
    kind: AnswerKind | None, pattern: str | None, found: dict[Column, Cells]
) -> tuple[dict[Column, Cells], list[str]]:
    estimates, truths = found[_ESTIMATE], found[_TRUTH]
    estimates, warnings = _extracted(pattern, estimates) if pattern else (estimates, [])
    if kind == "vote" or (kind is None and not truths.blank.all() and not truths.mostly(truths.readings.readable)):
        right = _as_votes(truths).mask(truths.text.isin(_NO_TRUTH), "")
        votes = _as_votes(estimates)
        if not pattern:
            votes = votes.mask(estimates.blank & ~votes.isin(right), "")
        rewritten = {_ESTIMATE: estimates.rewritten(votes.tolist()), _TRUTH: truths.rewritten(right.tolist())}
        as_labels = {
            replace(column, kind="label") if column in rewritten else column: rewritten.get(column, cells)
            for column, cells in found.items()
        }
        return as_labels, warnings
    return found | {_ESTIMATE: _numbers_among(estimates) if pattern else estimates}, warnings


def _extracted(pattern: str, replies: Cells) -> tuple[Cells, list[str]]:
    picked = picked_out(pattern, replies.text.tolist())
    if not any(picked):
        raise InputError(f"The pattern {quoted(pattern)} has no match in any answer. Check it, and the column.")
    missed = replies.text[np.array([not text for text in picked]) & ~replies.blank]
    if missed.empty:
        return replies.rewritten(picked), []
    # The answer is usually at the end. The least text is the same one in any order of the rows.
    example = one_line(missed.min())
    example = example if len(example) <= _SHOWN_END else f"…{example[-_SHOWN_END:]}"
    return replies.rewritten(picked), [f"Some replies, such as “{example}”, have no match for the pattern."]


def _numbers_among(picked: Cells) -> Cells:
    """A pattern for digits also takes the mark that ends the clause. Where it caught no number, there is no answer."""
    picked = picked.rewritten(picked.text.str.rstrip(".,").tolist())
    text, readings = picked.text, picked.readings
    # Replies cannot be saved again in a clearer form, so 1,200 has thousands unless some have a decimal comma.
    if not readings.certain_marks[","].any():
        text = text.str.replace(",", "")
    return picked.rewritten(text.where(readings.readable, "").tolist())


def _as_votes(cells: Cells) -> pd.Series:
    """Each distinct cell in the one spelling that all equal votes share."""
    readings = cells.readings
    numbers = np.where(np.isnan(readings.point), readings.comma, readings.point) + 0.0
    spellings = zip(cells.text.tolist(), numbers.tolist(), strict=True)
    votes = [
        repr(value).removesuffix(".0") if abs(value) < _LONGEST_NUMBER else text.casefold() for text, value in spellings
    ]
    return pd.Series(votes, dtype="str")
