"""The papers' figures for a table of estimates."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd

from aggviz.tables.intervals import FEWEST_UNITS, Interval
from aggviz.tables.progress import Progress
from aggviz.tables.schema import row_list
from aggviz.team_size.answers import Answers, for_some
from aggviz.team_size.by_question import Average, ByQuestion
from aggviz.team_size.losses import Loss
from aggviz.team_size.papers.curves import SIZES, Curve, team_curve, teams_per_question
from aggviz.team_size.papers.mixtures import Mixture, mix_models
from aggviz.team_size.papers.patterns import WIDEST_LOG_TRUTH, Compression, alignment, compression
from aggviz.team_size.papers.rounds import Rounds, compare_rounds
from aggviz.team_size.papers.variance import FEWEST_REPEATED, Split, split_variance

MOST_COMPARED = 20


@dataclass(frozen=True, eq=False)
class ModelResults:
    """One model's first-round answers. With a `loss`, too many of its rows are missing for a verdict."""

    name: str
    answers: ByQuestion
    split: Split
    curve: Curve
    compression: Compression | None
    loss: Loss | None

    @property
    def usual_answers(self) -> int:
        """The median number of answers to a question. A larger team is an extrapolation."""
        return int(np.median(self.answers.counts))


@dataclass(frozen=True, eq=False)
class PaperResults:
    """`compared` names the models in `alignments` and in `mixture`. `rounds` is None without recorded teams.

    With a `loss`, too many rows are missing for any verdict. The `warnings` concern these figures alone.
    """

    rule: Average
    loss: Loss | None
    models: dict[str, ModelResults]
    compared: tuple[str, ...]
    alignments: dict[tuple[str, str], Interval | None]
    mixture: Mixture | None
    rounds: Rounds | None
    warnings: tuple[str, ...]


def diagnose(answers: Answers, pools: Mapping[str, ByQuestion], rule: Average, progress: Progress) -> PaperResults:
    """Work out what a bigger team, a mixed team and further rounds can buy.

    Errors are log10(estimate / truth), as in Fortuna and Bertalanič (arXiv:2611.16315). The earliest round gives
    each model's variance split, team curve and compression, and the comparisons between models. Answers that name
    a team give the comparisons between rounds.

    Args:
        answers: Answers of the kind `log`.
        pools: Each model's first-round answers.
        rule: How a team averages its members' errors.
        progress: Told the share done, and what is being done.

    Returns:
        The results for each model and across models, with warnings about the data.

    Raises:
        InputError: If there are too many rounds.
    """
    frame, is_first = answers.frame.assign(log_truth=np.log10(answers.frame["truth"])), answers.is_first
    in_team = frame["team"] != "" if "team" in frame else pd.Series(False, frame.index)
    first = frame[is_first]
    teams = teams_per_question(sum(len(pool.questions) for pool in pools.values()))
    groups = first.groupby("model")
    models: dict[str, ModelResults] = {}
    for done, (name, rows) in enumerate(groups):
        progress(0.8 * done / groups.ngroups, f"Drawing teams of {name}")
        model = str(name)
        models[model] = _model(model, pools[model], rows, rule, teams, answers.model_losses.get(model))
    progress(0.8, "Comparing models and rounds")
    widest = set(sorted(models, key=lambda name: (-len(models[name].answers.questions), name))[:MOST_COMPARED])
    compared = {name: model.answers for name, model in models.items() if name in widest}
    rounds = compare_rounds(frame[in_team], rule) if in_team.any() else None

    warnings = [*_readings(frame, is_first, in_team), *_thin_data(list(models.values()))]
    if rounds:
        warnings += rounds.warnings
    if len(models) > MOST_COMPARED:
        warnings.append(f"Only the {MOST_COMPARED} models with the most questions are compared and mixed.")
    return PaperResults(
        rule=rule,
        loss=answers.loss,
        models=models,
        compared=tuple(compared),
        alignments={(a, b): alignment(compared[a], compared[b]) for a, b in combinations(compared, 2)},
        mixture=mix_models(compared, rule),
        rounds=rounds,
        warnings=tuple(warnings),
    )


def _model(
    name: str, answers: ByQuestion, rows: pd.DataFrame, rule: Average, teams: int, loss: Loss | None
) -> ModelResults:
    log_truths = rows.groupby("question")["log_truth"].mean().to_numpy()
    curve = team_curve(answers, rule, teams)
    return ModelResults(name, answers, split_variance(answers), curve, compression(answers, log_truths), loss)


def _readings(frame: pd.DataFrame, is_first: pd.Series, in_team: pd.Series) -> list[str]:
    """Which usable rows some figure leaves out, and which reading was taken where there are two."""
    warnings, first = [], frame[is_first]
    if len(unused := frame.index[~is_first & ~in_team]):
        warnings.append(f"Later rounds are studied only for answers with a team. Not used: {row_list(unused)}.")
    if in_team.any() and len(teamless := frame.index[is_first & ~in_team]):
        warnings.append(
            f"The team is blank in {row_list(teamless)}. Such first-round answers count towards team size, and are "
            "left out of the rounds and conditions."
        )
    if len(extreme := first.index[first["log_truth"].abs() > WIDEST_LOG_TRUTH]):
        warnings.append(
            f"Compression leaves out truths over 1e{WIDEST_LOG_TRUTH} or under 1e−{WIDEST_LOG_TRUTH} "
            f"({row_list(extreme)})."
        )
    return warnings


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
            f"A question has {counts} first-round answers from a model. In the papers' curves, "
            "a larger team reuses answers, so its error is an extrapolation, and tends to be too high."
        )
    unrepeated = [
        model.name
        for model in models
        if len(model.answers.questions) >= FEWEST_UNITS and 0 < (model.answers.counts > 1).sum() < FEWEST_REPEATED
    ]
    if unrepeated:
        warnings.append(
            f"Fewer than {FEWEST_REPEATED} questions have two answers or more{for_some(unrepeated, len(models))}, "
            "which is too few for intervals on the variance split."
        )
    return warnings
