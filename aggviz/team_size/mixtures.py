"""A team of different models, against teams of copies."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from aggviz.tables.intervals import Interval, bootstrap, mean_intervals
from aggviz.team_size.answers import ByQuestion
from aggviz.team_size.curves import Average, batches, mean_score, teams_per_question


@dataclass(frozen=True)
class Mixture:
    """One answer from each model, against each model's own team of that size, on the questions that all answered.

    The changes are shares of the others' score, so a negative one favours the mixture.
    """

    questions: int
    mixed: Interval
    own: dict[str, Interval]
    against_mean: Interval | None
    against_best: Interval | None


def mix_models(members: Mapping[str, ByQuestion], rule: Average) -> Mixture | None:
    """Compare a team of one answer from each of k models with each model's own team of k.

    Teams are drawn and scored as in `team_curve`. Each change is mixed / own − 1, where own is the mean, or the
    lowest, of the models' own scores. Fortuna and Bertalanič (arXiv:2611.16315) make both comparisons.

    Args:
        members: Each model's first-round errors, by its name.
        rule: How a team averages its members' errors.

    Returns:
        The scores and the changes, or None for fewer than two models, or if no question was put to all.
    """
    models, size = list(members.values()), len(members)
    if size < 2:
        return None
    common = models[0].questions
    for model in models[1:]:
        common = np.intersect1d(common, model.questions, assume_unique=True)
    if not len(common):
        return None
    rng = np.random.default_rng(0)
    teams = teams_per_question(len(common) * size)
    mixed, own = np.empty(len(common)), np.empty((size, len(common)))
    for which in batches(len(common), teams * size * size):
        drawn = [model.draw(np.searchsorted(model.questions, common[which]), (teams, size), rng) for model in models]
        own[:, which] = [mean_score(answers, rule) for answers in drawn]
        # The same answers dealt across models, so that the luck of the draw cancels in the comparison.
        mixed[which] = mean_score(np.stack([answers.reshape(len(which), -1) for answers in drawn], axis=2), rule)
    return Mixture(
        questions=len(common),
        mixed=mean_intervals([mixed])[0],
        own=dict(zip(members, mean_intervals(own), strict=True)),
        against_mean=bootstrap([mixed, own.mean(axis=0)], lambda together, apart: together / apart - 1),
        # Each resample picks its own best model, since which one is best is uncertain too.
        against_best=bootstrap([mixed, *own], lambda together, *apart: together / np.min(apart, axis=0) - 1),
    )
