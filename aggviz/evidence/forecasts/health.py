"""What is wrong with the data, to be said before any conclusion."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from aggviz.evidence.forecasts.cliques import Cliques, Flags
from aggviz.evidence.forecasts.figures import Figures
from aggviz.evidence.forecasts.panels import Seating
from aggviz.evidence.tables.layout import quoted, row_list

_FEWEST_TO_JUDGE = 5
_MOST_NAMED = 5


def health_warnings(frame: pd.DataFrame, cliques: Cliques, seating: Seating, figures: Figures) -> Iterator[str]:
    def some(flags: Flags) -> str:
        count, first = np.count_nonzero(flags), int(flags.argmax())
        which = f"{quoted(cliques.name[first])}, row {cliques.row[first]}"
        return f"1 clique ({which})" if count == 1 else f"{count:,} cliques (the first is {which})"

    if figures.impossible.any():
        yield (
            f"The recorded outcomes are impossible in {some(figures.impossible)}: the relations forbid them. "
            "Either the outcomes or the relations are wrong, and the repair is not sure to help there."
        )
    disputed = cliques.any_question(cliques.questions.disputed)
    if disputed.any():
        yield (
            f"The recorded outcomes conflict in {some(disputed)}: one question is both true and false, so its rows "
            "may not be about the same thing. No such clique is scored."
        )
    unknown = np.isnan(cliques.questions.outcome)
    partial = cliques.any_question(unknown) & cliques.any_question(~unknown) & ~disputed
    if partial.any():
        yield f"Only some outcomes are recorded in {some(partial)}. No such clique is scored."
    yield from _fence_sitters(frame)
    if len(blank := frame.index[frame["probability"].isna()]):
        yield f"The probability is missing on {row_list(blank)}. A missing answer is left out."
    if left_out := int(seating.left_out[seating.members > 0].sum()):
        yield (
            f"Answers are missing in {some((seating.left_out > 0) & (seating.members > 0))}. A forecaster who skipped "
            f"a question is left out of that clique's panel: {left_out:,} left out in all."
        )
    if not seating.members.all():
        yield (
            f"Answers are missing in {some(seating.members == 0)}, so that no forecaster answered every question, "
            "nor does each question have just one. Such a clique is left out of the figures."
        )
    if figures.sampled.any():
        yield (
            f"There are too many routings to try them all in {some(figures.sampled)}. The figures for each such "
            f"clique come from a seeded sample of {figures.sample_size:,} routings."
        )


def _fence_sitters(frame: pd.DataFrame) -> Iterator[str]:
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
