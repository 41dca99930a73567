"""Recorded teams, by condition and round. Every comparison is paired by question."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.geometry.tolerance import DUST, DUST_PLACES
from aggviz.tables.intervals import Interval, Resampling, bootstrap, mean_interval
from aggviz.tables.schema import row_list
from aggviz.team_size.answers import CAP, ByQuestion, score_change, score_interval
from aggviz.team_size.papers.curves import Average
from aggviz.team_size.papers.variance import shared_variance, shared_variance_change, variance_terms
from aggviz.text import quoted, some_of

MAX_RECORDED_ROUNDS = 500
MOST_COMPARED = 12
_TEAM = ["question", "team"]


@dataclass(frozen=True, eq=False)
class RecordedRound:
    """One round under one condition. `by_question` holds the teams' mean score, then the terms of the variance."""

    condition: str
    round: int
    team_error: Interval
    shared: Interval | None
    spread: Interval
    teammates: Interval | None
    teammates_by_chance: Interval | None
    by_question: pd.DataFrame


@dataclass(frozen=True)
class Change:
    """From a condition's first round to a later one: the score's change as a share, and the change in A."""

    first: RecordedRound
    later: RecordedRound
    team_error: Interval | None
    shared: Interval | None


@dataclass(frozen=True)
class Contrast:
    """One condition minus another, in the last round that both have: in score, and in its change since the start."""

    one: str
    other: str
    round: int
    team_error: Interval | None
    change: Interval | None


@dataclass(frozen=True)
class Rounds:
    """`stages` holds every recorded round, condition by condition."""

    stages: tuple[RecordedRound, ...]
    changes: tuple[Change, ...]
    contrasts: tuple[Contrast, ...]
    warnings: tuple[str, ...]


def compare_rounds(frame: pd.DataFrame, rule: Average) -> Rounds:
    """Score the recorded teams in each round of each condition, and compare the rounds and the conditions.

    A round has a team error (MAE@5 of the teams' average errors), a shared variance A (see `split_variance`) and a
    spread (the median over teams of their interquartile range). A change in team error is later / first − 1. Every
    other comparison is a difference. The measures are those of Fortuna and Bertalanič (arXiv:2611.16315).

    Args:
        frame: The rows of `Answers.frame` that belong to a team.
        rule: How a team averages its members' errors.

    Returns:
        Each round, its change since its condition's first, and a contrast for each pair of conditions.

    Raises:
        InputError: If there are too many pairs of condition and round.
    """
    groups = frame.groupby(["condition", "round"])
    if groups.ngroups > MAX_RECORDED_ROUNDS:
        raise InputError(
            f"There are {groups.ngroups:,} pairs of condition and round, over the limit of {MAX_RECORDED_ROUNDS}."
        )
    conditions: dict[str, dict[int, RecordedRound]] = {}
    for _, rows in groups:
        recorded = _recorded_round(rows, rule)
        conditions.setdefault(recorded.condition, {})[recorded.round] = recorded
    changes = []
    for by_round in conditions.values():
        first, *rest = by_round.values()
        changes += [_change(first, later) for later in rest]
    pairs = list(combinations(list(conditions)[:MOST_COMPARED], 2))
    stages = tuple(recorded for by_round in conditions.values() for recorded in by_round.values())
    warnings = _doubts_about_teams(frame)
    if len(conditions) > MOST_COMPARED:
        warnings.append(f"Only the first {MOST_COMPARED} conditions are compared with one another.")
    if apart := [(one, other) for one, other in pairs if not conditions[one].keys() & conditions[other].keys()]:
        names = some_of([f"{quoted(one)} with {quoted(other)}" for one, other in apart])
        warnings.append(f"Conditions with no round in common are not compared: {names}.")
    if len({stage.by_question.index.to_numpy().tobytes() for stage in stages}) > 1:
        warnings.append(
            "The rounds and conditions do not all hold the same questions. Each is scored on its own questions, and "
            "two are compared only on those that they share."
        )
    return Rounds(
        stages=stages,
        changes=tuple(changes),
        contrasts=tuple(
            _contrast(conditions[one], conditions[other]) for one, other in pairs if (one, other) not in apart
        ),
        warnings=tuple(warnings),
    )


def _doubts_about_teams(frame: pd.DataFrame) -> list[str]:
    warnings = []
    if frame["model"].nunique() > 1 and frame.groupby(["condition", *_TEAM])["model"].nunique().max() > 1:
        warnings.append(
            "Some teams hold several models, and are read as mixed teams. "
            "If each model had teams of its own, give those teams different names."
        )
    alone = frame.index[frame.groupby(["condition", "round", *_TEAM])["error"].transform("size") == 1]
    if len(alone):
        warnings.append(f"A team with a single usable answer counts as a team with no spread ({row_list(alone)}).")
    return warnings


def _recorded_round(rows: pd.DataFrame, rule: Average) -> RecordedRound:
    teams = rows.groupby(_TEAM)["error"]
    by_question = teams.agg(rule).abs().clip(upper=CAP).groupby("question").mean()
    terms = variance_terms(ByQuestion.of(rows))
    teammates, by_chance = _teammates(rows)
    return RecordedRound(
        condition=rows["condition"].iloc[0],
        round=int(rows["round"].iloc[0]),
        team_error=score_interval(by_question.to_numpy()),
        shared=shared_variance(terms),
        spread=_median_interval(teams.quantile(0.75) - teams.quantile(0.25)),
        teammates=teammates,
        teammates_by_chance=by_chance,
        by_question=pd.DataFrame(np.column_stack([by_question, *terms]), index=by_question.index),
    )


def _median_interval(ranges: pd.Series) -> Interval:
    """Woodruff's interval: find one for the share of teams under the median, and turn its ends back into quantiles."""
    median = float(ranges.median())
    under = (ranges <= median).groupby("question")
    reach = Resampling([under.sum(), under.size()]).reach(np.divide)
    if reach is None:
        return Interval(median, None)
    low = float(np.quantile(ranges, max(0.5 - max(reach), 0), method="lower"))
    high = float(np.quantile(ranges, min(0.5 + max(reach), 1), method="higher"))
    return Interval(median, (low, high) if high - low > DUST else None)


def _teammates(rows: pd.DataFrame) -> tuple[Interval | None, Interval | None]:
    """The correlation over all pairs of teammates, of errors less their model's mean for the question.

    Taking out a mean pushes it below zero, so the second value is what members who answer alone would give.
    """
    # With one team on a question, that mean is the team's own, and forces the correlation below zero.
    rows = rows[rows.groupby(["question", "model"])["team"].transform("nunique") > 1]
    answers = rows.groupby(["question", "model"])["error"]
    residual = (rows["error"] - answers.transform("mean")).round(DUST_PLACES)
    alike = rows.groupby([*_TEAM, "model"])["error"].transform("size")
    chance = -(residual**2) * (alike - 1) / (answers.transform("size") - 1)
    teams = rows[_TEAM].assign(total=residual, squares=residual**2, chance=chance, size=1).groupby(_TEAM).sum()
    # The square of a team's total, less its members' own squares, leaves the products of each with each other.
    products = (teams["total"] ** 2 - teams["squares"]).groupby("question").sum()
    chance = teams["chance"].groupby("question").sum()
    squares = ((teams["size"] - 1) * teams["squares"]).groupby("question").sum()
    by_chance = Resampling([chance, squares]).estimate(np.divide)
    return bootstrap([products, squares], np.divide, (-1, 1)), None if by_chance is None else Interval(by_chance, None)


def _change(first: RecordedRound, later: RecordedRound) -> Change:
    first_rows, later_rows = first.by_question.align(later.by_question, join="inner")
    error_before, *terms_before = first_rows.to_numpy().T
    error_after, *terms_after = later_rows.to_numpy().T
    return Change(
        first, later, score_change(error_after, error_before), shared_variance_change(terms_before, terms_after)
    )


def _contrast(one: dict[int, RecordedRound], other: dict[int, RecordedRound]) -> Contrast:
    common = one.keys() & other.keys()
    first, last = min(common), max(common)
    start, end = (one[at].by_question[0] - other[at].by_question[0] for at in (first, last))
    change = mean_interval(end - start) if last > first else None
    return Contrast(one[last].condition, other[last].condition, last, mean_interval(end), change)
