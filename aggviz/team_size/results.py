"""Everything that a table of estimates says about team size."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from aggviz.tables.intervals import FEWEST_UNITS, Interval
from aggviz.tables.progress import Progress, no_progress
from aggviz.tables.schema import Table, row_list
from aggviz.team_size.answers import ByQuestion, read_answers
from aggviz.team_size.curves import SIZES, Average, Curve, team_curve, teams_per_question
from aggviz.team_size.mixtures import Mixture, mix_models
from aggviz.team_size.patterns import Compression, alignment, compression
from aggviz.team_size.rounds import Rounds, compare_rounds
from aggviz.team_size.variance import FEWEST_REPEATED, Split, split_variance
from aggviz.text import quoted, some_of

MOST_COMPARED = 20


@dataclass(frozen=True, eq=False)
class ModelResults:
    """One model's first-round answers."""

    name: str
    answers: ByQuestion
    split: Split
    curve: Curve
    compression: Compression | None

    @property
    def usual_answers(self) -> int:
        """The median number of answers to a question. A larger team is an extrapolation."""
        return int(np.median(self.answers.counts))


@dataclass(frozen=True, eq=False)
class TeamResults:
    """`compared` names the models in `alignments` and in `mixture`. `rounds` is None without recorded teams."""

    rule: Average
    dropped: int
    models: dict[str, ModelResults]
    compared: tuple[str, ...]
    alignments: dict[tuple[str, str], Interval | None]
    mixture: Mixture | None
    rounds: Rounds | None
    warnings: tuple[str, ...]


def analyse_estimates(table: Table, rule: Average = "mean", progress: Progress = no_progress) -> TeamResults:
    """Work out what a bigger team, a mixed team and further rounds can buy.

    Errors are log10(estimate / truth), as in Fortuna and Bertalanič (arXiv:2611.16315). The earliest round gives
    each model's variance split, team curve and compression, and the comparisons between models. Answers that name
    a team give the comparisons between rounds.

    Args:
        table: Estimates, read with `answers.SCHEMA`.
        rule: How a team averages its members' errors.
        progress: Told the share done, and what is being done.

    Returns:
        The results for each model and across models, with warnings about the data.

    Raises:
        InputError: If no row is usable, or there are too many models or rounds.
    """
    answers = read_answers(table)
    frame = answers.frame
    is_first = frame["round"] == frame["round"].min()
    in_team = frame["team"] != "" if "team" in frame else pd.Series(False, frame.index)
    first = frame[is_first]
    teams = teams_per_question(first.groupby(["model", "question"]).ngroups)
    groups = first.groupby("model")
    models: dict[str, ModelResults] = {}
    for name, rows in groups:
        progress(0.8 * len(models) / groups.ngroups, f"Drawing teams of {name}")
        models[str(name)] = _model(str(name), rows, rule, teams)
    progress(0.8, "Comparing models and rounds")
    widest = set(sorted(models, key=lambda name: -len(models[name].answers.questions))[:MOST_COMPARED])
    compared = {name: model.answers for name, model in models.items() if name in widest}
    rounds = compare_rounds(frame[in_team], rule) if in_team.any() else None

    warnings = [*answers.warnings, *_thin_data(list(models.values()))]
    if rounds:
        warnings += rounds.warnings
    unused = frame.index[~is_first & ~in_team]
    if len(unused):
        warnings.append(f"Later rounds are studied only for answers with a team. Not used: {row_list(unused)}.")
    named = table.frame.get("model", pd.Series()).unique()
    if absent := [name for name in named if name not in models]:
        warnings.append(f"No usable first-round answer, and so no team curve: {', '.join(map(quoted, absent[:5]))}.")
    if len(models) > MOST_COMPARED:
        warnings.append(f"Only the {MOST_COMPARED} models with the most questions are compared and mixed.")
    return TeamResults(
        rule=rule,
        dropped=answers.dropped,
        models=models,
        compared=tuple(compared),
        alignments={(a, b): alignment(compared[a], compared[b]) for a, b in combinations(compared, 2)},
        mixture=mix_models(compared, rule),
        rounds=rounds,
        warnings=tuple(warnings),
    )


def _model(name: str, rows: pd.DataFrame, rule: Average, teams: int) -> ModelResults:
    answers = ByQuestion.of(rows)
    log_truths = rows.groupby("question")["log_truth"].mean().to_numpy()
    curve = team_curve(answers, rule, teams)
    return ModelResults(name, answers, split_variance(answers), curve, compression(answers, log_truths))


def _thin_data(models: list[ModelResults]) -> list[str]:
    warnings = []
    fewest = min(int(model.answers.counts.min()) for model in models)
    most = max(int(model.answers.counts.max()) for model in models)
    if most == 1:
        warnings.append(
            "Each question has one answer a model, so shared error cannot be told from noise, "
            "and every team size is an extrapolation."
        )
    elif fewest < SIZES[-1]:
        counts = f"{fewest:,} to {most:,}" if most > fewest else f"{fewest:,}"
        warnings.append(
            f"A question has {counts} first-round answers from a model. A team larger than that reuses answers, "
            "so its error is an extrapolation, and tends to be too high."
        )
    few = [model for model in models if len(model.answers.questions) < FEWEST_UNITS]
    if few:
        warnings.append(
            f"There are fewer than {FEWEST_UNITS} questions{_for(few, models)}, which is too few for intervals."
        )
    unrepeated = [
        model for model in models if model not in few and 0 < (model.answers.counts > 1).sum() < FEWEST_REPEATED
    ]
    if unrepeated:
        warnings.append(
            f"Fewer than {FEWEST_REPEATED} questions have two answers or more{_for(unrepeated, models)}, which is too "
            "few for intervals on the variance split."
        )
    return warnings


def _for(some: list[ModelResults], models: list[ModelResults]) -> str:
    return f" for {some_of([quoted(model.name) for model in some])}" if len(some) < len(models) else ""
