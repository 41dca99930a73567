"""What is wrong with the data, and what limits its repairs."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from aggviz.coherence.scores import CERTAINTIES_READ, certainties
from aggviz.forecasts.choices import RepairChoices
from aggviz.forecasts.cliques import Cliques
from aggviz.forecasts.membership import Membership
from aggviz.forecasts.results import AuditResults
from aggviz.tables.schema import row_list
from aggviz.text import number, quoted, some_of

_FEWEST_TO_JUDGE = 5
_MOST_NAMED = 5


def health_warnings(
    frame: pd.DataFrame, cliques: Cliques, membership: Membership, results: AuditResults
) -> Iterator[str]:
    if results.impossible.any():
        yield (
            f"The recorded outcomes are impossible in {cliques.named(results.impossible)}: the relations forbid them. "
            "Either the outcomes or the relations are wrong, and the repair is not sure to help there."
        )
    disputed = cliques.any_question(cliques.questions.disputed)
    if disputed.any():
        yield (
            f"The recorded outcomes conflict in {cliques.named(disputed)}: a question is both true and false, so its "
            f"rows may not be about the same thing. See {cliques.questions_named(cliques.questions.disputed)}. "
            "No such clique is scored."
        )
    unknown = np.isnan(cliques.questions.outcome)
    recorded = cliques.any_question(~unknown)
    unknown &= ~results.void
    partial = cliques.any_question(unknown) & recorded & ~disputed
    if partial.any():
        lacking = cliques.questions_named(unknown & partial[cliques.questions.clique])
        yield (
            f"Only some outcomes are recorded in {cliques.named(partial)}: there is none for {lacking}. "
            "No such clique is scored."
        )
    yield from _fence_sitters(frame)
    blank = frame.index[frame["probability"].isna()]
    if len(blank):
        yield f"The probability is missing on {row_list(blank)}. A missing answer is left out."
    short_handed = (membership.left_out > 0) & (membership.members > 0)
    if short_handed.any():
        yield (
            f"Answers are missing in {cliques.named(short_handed)}. A forecaster who skipped a question is left out "
            f"of that clique's panel: {_skippers(cliques, results, int(short_handed.argmax()))}, with "
            f"{membership.left_out[short_handed].sum():,} left out in all."
        )
    if not membership.members.all():
        yield (
            f"Answers are missing in {cliques.named(membership.members == 0)}, so that no forecaster answered every "
            "question, nor does each question have just one. Such a clique is left out of the figures, and of the "
            "pooled and gated tables."
        )
    if results.sampled.any():
        yield (
            f"There are too many routings to try them all in {cliques.named(results.sampled)}. The figures for each "
            f"such clique come from a seeded sample of {results.sample_size:,} routings."
        )


def repair_warnings(cliques: Cliques, results: AuditResults, choices: RepairChoices) -> Iterator[str]:
    """What a reader must know about the repairs themselves."""
    figures, forecasts = results.cliques, cliques.forecasts
    if (capped := results.capped).any():
        first = figures.iloc[capped.argmax()]
        what, low, high = "residual", first["least_residual"], first["residual"]
        if not first["capped"]:
            what, low, high = "gain", first["least_gain"], first["most_gain"]
        yield (
            f"The search reached its cap on work in {cliques.named(capped)}, so there are only proven bounds: in the "
            f"first, the {what} lies between {number(low)} and {number(high)}. Means, charts and the gate use the "
            "upper bound. Such a repair fits together, but may score worse than what was given."
        )
    if (conditional := (figures["only_conditional"] > 0).to_numpy()).any():
        yield (
            f"Answers clash only under a condition that may have no chance in {cliques.named(conditional)}. They were "
            "audited again by themselves, which gives the residual. Their repair gains only if the condition holds."
        )
    if choices.fixed:
        yield (
            f"The answers to {some_of(list(map(quoted, choices.fixed)))} are fixed, so the gain is no longer sure: "
            "a repair may score worse in some worlds."
        )
    held = np.isin(cliques.questions.name, choices.fixed)[forecasts.question] if choices.fixed else np.bool_(False)
    if (certain := certainties(forecasts.mean, choices.score, np.asarray(held)) & ~np.isnan(results.repaired)).any():
        where = np.isin(np.arange(len(cliques.name)), cliques.questions.clique[forecasts.question[certain]])
        most = number(100 * figures["move"][where].max(), 2)
        yield (
            f"{CERTAINTIES_READ}, even where the answers fit: see {cliques.named(where)}. There the repair moves an "
            f"answer by up to {most} percentage points."
        )


def _skippers(cliques: Cliques, results: AuditResults, clique: int) -> str:
    """The forecasters who are left out of one clique's panel."""
    forecasts = cliques.forecasts
    unused = (cliques.questions.clique[forecasts.question] == clique) & np.isnan(results.repaired)
    names = forecasts.forecasters[np.unique(forecasts.forecaster[unused])]
    return f"{some_of(list(map(quoted, names)))} in {quoted(cliques.name[clique])}"


def _fence_sitters(frame: pd.DataFrame) -> Iterator[str]:
    """A warning about forecasters who mostly answer exactly 0.5, if there are any."""
    answered = frame[frame["probability"].notna()]
    halves = (answered["probability"] == 0.5).groupby(answered["forecaster"], observed=True)
    shares = halves.mean()[halves.size() >= _FEWEST_TO_JUDGE]
    shares = shares[shares > 0.5].sort_values(ascending=False, kind="stable")
    if len(shares):
        named = ", ".join(f"{quoted(str(name))} ({share:.0%})" for name, share in shares.iloc[:_MOST_NAMED].items())
        more = f" and {len(shares) - _MOST_NAMED:,} more" if len(shares) > _MOST_NAMED else ""
        yield (
            f"Most samples are exactly 0.5 for {named}{more}. That is often a default for a failed answer, "
            "and it can pass for coherence."
        )
