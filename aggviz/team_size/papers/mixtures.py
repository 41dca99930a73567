"""A team of different models, against teams of copies."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from aggviz.geometry.arrays import Floats
from aggviz.tables.intervals import Interval, Resampling
from aggviz.team_size.answers import ByQuestion, relative_change, score, score_change, score_interval
from aggviz.team_size.papers.curves import Average, batches, fresh_score, mean_score, teams_per_question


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
    lowest, of the models' own scores. Fortuna and Bertalanič (arXiv:2611.16315) make both comparisons. Only the own
    teams reuse answers, which flatters the mixture, so the intervals also take in their `fresh_score`.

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
    places = [np.searchsorted(model.questions, common) for model in models]
    mixed, own = np.empty(len(common)), np.empty((size, len(common)))
    for which in batches(len(common), teams * size * size):
        drawn = [model.draw(place[which], (teams, size), rng) for model, place in zip(models, places, strict=True)]
        own[:, which] = [mean_score(answers, rule) for answers in drawn]
        # The same answers dealt across models, so that the luck of the draw cancels in the comparison.
        mixed[which] = mean_score(np.stack([answers.reshape(len(which), -1) for answers in drawn], axis=2), rule)
    fresh = np.array(
        [
            fresh_score(model.mean(score(model.errors))[place], scores, model.counts[place], size, rule)
            for model, place, scores in zip(models, places, own, strict=True)
        ]
    )
    against_mean, against_best = score_change(mixed, own.mean(axis=0)), _against_best(mixed, own)
    return Mixture(
        questions=len(common),
        mixed=score_interval(mixed),
        own={name: score_interval(own[at]).widened(score_interval(fresh[at])) for at, name in enumerate(members)},
        against_mean=against_mean.widened(score_change(mixed, fresh.mean(axis=0))) if against_mean else None,
        against_best=against_best.widened(_against_best(mixed, fresh)) if against_best else None,
    )


def _against_best(mixed: Floats, own: Floats) -> Interval | None:
    """The largest of the changes against each model, with ends that allow for not knowing which model is best."""
    best = score_change(mixed, own[own.mean(axis=1).argmin()])
    if best is None or best.ends is None:
        return best
    lows, highs = [], []
    for scores in own:
        paired = Resampling([mixed, scores])
        change = float(relative_change(mixed.sum(), scores.sum()))
        alone, among_all = paired.reach(relative_change), paired.reach(relative_change, comparisons=len(own))
        # One lucky model would raise the lower end, so there the models share the risk. The upper end needs only
        # the truly best model's to hold.
        lows.append(change - among_all.below if among_all else -1)
        highs.append(change + alone.above if alone else change)
    return Interval(best.estimate, (max(-1, *lows), max(highs)))
