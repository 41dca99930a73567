"""How often each 95% interval covers the truth, on simulated tables.

A family turns a random generator, a shape of error and a number of units into named intervals. The truth is the same
figure on one very large table, except for teams that the product draws: theirs is the score of teams of fresh answers.
`python -m benchmarks.coverage` prints every figure at every size.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import click
import numpy as np
import pandas as pd

from aggviz.tables.intervals import FEWEST_UNITS, mean_interval
from aggviz.team_size.answers import ByQuestion, score
from aggviz.team_size.papers.curves import team_curve
from aggviz.team_size.papers.mixtures import mix_models
from aggviz.team_size.papers.patterns import alignment, compression
from aggviz.team_size.papers.rounds import compare_rounds
from aggviz.team_size.papers.variance import FEWEST_REPEATED, split_variance

SIZES = (3, 5, FEWEST_UNITS, FEWEST_REPEATED, 30, 100)
BIAS, SHARED, NOISE = 0.2, 0.36, 0.16
# A share of fewer intervals than this is mostly luck.
FEWEST_SHOWN = 100


# Each has mean 0 and variance 1.
SHAPES = {
    "normal": lambda rng, size: rng.normal(size=size),
    "heavy tails": lambda rng, size: rng.standard_t(3, size) / np.sqrt(3),
    "skewed": lambda rng, size: rng.exponential(size=size) - 1,
    "very skewed": lambda rng, size: (rng.lognormal(size=size) / np.exp(0.5) - 1) / np.sqrt(np.expm1(1)),
}


def answers(rng, shape, centres):
    """Two to fourteen noisy answers round each question's centre."""
    counts = rng.integers(2, 15, len(centres))
    question = np.repeat(np.arange(len(centres)), counts)
    errors = centres[question] + NOISE**0.5 * shape(rng, len(question))
    return ByQuestion(np.arange(len(centres)), counts, errors[np.lexsort((errors, question))])


def centres(rng, shape, questions):
    return BIAS + SHARED**0.5 * shape(rng, questions)


def alike_centres(rng, shape, questions, count):
    """Equally good models, which have half of their shared variance in common."""
    return BIAS + (SHARED / 2) ** 0.5 * (shape(rng, questions) + shape(rng, (count, questions)))


def alike_models(rng, shape, questions, count):
    return [answers(rng, shape, each) for each in alike_centres(rng, shape, questions, count)]


def split(rng, shape, questions):
    return vars(split_variance(answers(rng, shape, centres(rng, shape, questions))))


def curves(rng, shape, questions, rule="mean"):
    # The product draws more teams, which takes longer and aims at the same figures.
    curve = team_curve(answers(rng, shape, centres(rng, shape, questions)), rule, max(600 // questions, 1))
    errors = {f"team of {size}": curve.team[size] for size in (1, 2, 5, 30)}
    rest = ("floor", "possible_gain", "gain_of_reference_team")
    return errors | {name: getattr(curve, name) for name in rest}


def fresh_curves(rng, shape, questions, rule="mean"):
    average, centre = getattr(np, rule), centres(rng, shape, questions)
    noise = NOISE**0.5 * shape(rng, (questions, 30))
    errors = {size: score(centre + average(noise[:, :size], axis=1)).mean() for size in (1, 2, 5, 30)}
    floor = score(centre + average(noise)).mean()
    gains = {"possible_gain": 1 - floor / errors[1], "gain_of_reference_team": 1 - errors[30] / errors[1]}
    return {f"team of {size}": error for size, error in errors.items()} | {"floor": floor} | gains


def patterns(rng, shape, questions):
    log_truths = rng.uniform(0, 10, questions)
    line = compression(answers(rng, shape, centres(rng, shape, questions) - 0.2 * (log_truths - 5)), log_truths)
    correlation = alignment(*alike_models(rng, shape, questions, 2))
    return {"slope": line.slope, "crossing": line.crossing, "alignment": correlation}


def mixtures(rng, shape, questions):
    mixture = mix_models(dict(enumerate(alike_models(rng, shape, questions, 3))), "mean")
    return {name: getattr(mixture, name) for name in ("mixed", "against_mean", "against_best")} | {
        "own": mixture.own[0]
    }


def fresh_mixtures(rng, shape, questions):
    errors = alike_centres(rng, shape, questions, 3) + NOISE**0.5 * shape(rng, (3, 3, questions))
    own, mixed = score(errors.mean(axis=0)).mean(), score(errors.mean(axis=1)).mean()
    return {"own": own, "against_mean": mixed / own - 1, "against_best": mixed / own - 1}


def rounds(rng, shape, questions):
    """Two teams of four under each condition. Debaters move halfway to their team's mean, and a tenth to the truth."""
    size, centre, frames = (questions, 2, 4), centres(rng, shape, questions)[:, None, None], []
    question, team, _ = np.indices(size).reshape(3, -1)
    for condition, pull, kept in (("debate", 0.5, 0.9), ("alone", 0, 1)):
        first = centre + NOISE**0.5 * shape(rng, size)
        second = kept * (first + pull * (first.mean(axis=2, keepdims=True) - first)) + 0.1 * shape(rng, size)
        for number, errors in enumerate((first, second), 1):
            columns = {"question": question, "team": team, "error": errors.ravel()}
            frames.append(pd.DataFrame(columns | {"model": 0, "condition": condition, "round": number}))
    found = compare_rounds(pd.concat(frames, ignore_index=True), "mean")
    stage, change, contrast = found.stages[-1], found.changes[-1], found.contrasts[0]
    return {name: getattr(stage, name) for name in ("team_error", "shared", "spread", "teammates")} | {
        "change in error": change.team_error,
        "change in A": change.shared,
        "contrast": contrast.team_error,
        "contrast of changes": contrast.change,
    }


def forecasts(rng, shape, cliques):
    """Two forecasts that should add up to 1 and are each off by noise. In the sparse table, most cliques fit."""
    chance = rng.uniform(0.1, 0.9, cliques)
    quoted = np.clip([chance, 1 - chance] + 0.1 * shape(rng, (2, cliques)), 0.01, 0.99)
    repaired = quoted + (1 - quoted.sum(axis=0)) / 2
    happened = rng.random(cliques) < chance
    outcomes = np.array([happened, ~happened])
    brier_change = ((repaired - outcomes) ** 2 - (quoted - outcomes) ** 2).mean(axis=0)
    misfit = rng.random(cliques) < 0.2
    return {"Brier change": mean_interval(brier_change), "sparse Brier change": mean_interval(brier_change * misfit)}


class Family(NamedTuple):
    intervals: Callable
    tables: int
    units_for_truth: int
    fresh_truths: Callable | None = None


FAMILIES = {
    "μ, A, B, ρ, effective size, their floor and gain": Family(split, 1000, 1_000_000),
    "Team curve, its floor and gains": Family(curves, 300, 100_000, fresh_curves),
    "The same with `--median`": Family(
        partial(curves, rule="median"), 300, 100_000, partial(fresh_curves, rule="median")
    ),
    "Slope, crossing and alignment": Family(patterns, 500, 300_000),
    "Mixtures": Family(mixtures, 200, 200_000, fresh_mixtures),
    "Rounds and conditions": Family(rounds, 200, 50_000),
    "Brier change": Family(forecasts, 1000, 2_000_000),
}


def coverage(family, shape, sizes):
    """By figure and size: the share that covered the truth, among the tables that showed an interval."""
    rng, shape = np.random.default_rng(0), SHAPES[shape]
    truths = {figure: found.estimate for figure, found in family.intervals(rng, shape, family.units_for_truth).items()}
    if family.fresh_truths:
        truths |= family.fresh_truths(rng, shape, family.units_for_truth)
    covered = defaultdict(list)
    for size in sizes:
        # No table this small should show an interval, and a few are enough to find out.
        for _ in range(family.tables if size >= FEWEST_UNITS else 20):
            for figure, interval in family.intervals(rng, shape, size).items():
                if interval and interval.ends:
                    covered[figure, size].append(interval.ends[0] <= truths[figure] <= interval.ends[1])
    return {
        cell: np.mean(hits) for cell, hits in covered.items() if len(hits) >= FEWEST_SHOWN or cell[1] < FEWEST_UNITS
    }


def measure():
    """By family's title and shape: what `coverage` gives."""
    return {title: {shape: coverage(family, shape, SIZES) for shape in SHAPES} for title, family in FAMILIES.items()}


@click.command()
def main():
    click.echo(f"| Figure | Errors | {' | '.join(map(str, SIZES))} |\n|---|---|{'---|' * len(SIZES)}")
    for title, family in FAMILIES.items():
        click.echo(f"| **{title}** |")
        for shape in SHAPES:
            shares = coverage(family, shape, SIZES)
            for figure in dict.fromkeys(figure for figure, _ in shares):
                cells = (f"{shares[figure, size]:.1%}" if (figure, size) in shares else "–" for size in SIZES)
                click.echo(f"| {figure} | {shape} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
