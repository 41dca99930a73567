"""Signs that votes were not read as they were meant."""

import re

import numpy as np
import pandas as pd

from aggviz.errors import InputError
from aggviz.tables.schema import row_list
from aggviz.team_size.votes.ballots import NO_VOTE, RIGHT
from aggviz.text import quoted

_MOST_LOOKED_AT = 1000
_MANY = 0.2
# A point, a comma or a colon within a word is part of it, as in 2.5.
_PUNCTUATION = re.compile(r"""[.,:](?!\w)|[;!?()\[\]{}"'“”‘’*$`]""")


def vote_doubts(frame: pd.DataFrame, labels: pd.Index) -> list[str]:
    """`frame` and `labels` are those of `Answers`."""
    return [*_missing_votes(frame), *_buried_truths(frame, labels)]


def _missing_votes(frame: pd.DataFrame) -> list[str]:
    silent = frame.index[frame["error"] == NO_VOTE]
    if len(silent) == len(frame):
        raise InputError("Every answer is missing. Check which column holds the answers.")
    if silent.empty:
        return []
    return [
        f"Answers that are missing, or that the pattern does not match, cast no vote: {len(silent):,} of "
        f"{len(frame):,} ({row_list(silent)})."
    ]


def _buried_truths(frame: pd.DataFrame, labels: pd.Index) -> list[str]:
    wrong = frame.loc[frame["error"] > RIGHT, ["question", "error", "truth"]]
    # Sorted first, so that the order of the rows does not decide which are looked at.
    order = np.lexsort((wrong["error"], wrong["question"]))
    some = wrong.iloc[order[:: len(order) // _MOST_LOOKED_AT + 1]]
    pairs = zip(labels.take(some["error"].to_numpy(dtype=int)), some["truth"], strict=True)
    buried = [(answer, truth) for answer, truth in pairs if _spaced_words(truth) in _spaced_words(answer)]
    if not buried or len(buried) < _MANY * len(some):
        return []
    answer, truth = min(buried, key=lambda pair: len(pair[0]))
    return [
        f"About {len(buried) / len(some):.0%} of the wrong answers hold the truth in a longer text, as "
        f"{quoted(answer)} holds {quoted(truth)}. If such answers are right, give a pattern that picks them out."
    ]


def _spaced_words(text: str) -> str:
    return f" {' '.join(_PUNCTUATION.sub(' ', text).split())} "
