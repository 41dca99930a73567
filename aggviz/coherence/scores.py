"""The scores under which a forecast can be repaired, and what a repair gains under each."""

from typing import Literal, get_args

import numpy as np

from aggviz.errors import InputError
from aggviz.geometry.arrays import Flags, Floats

Score = Literal["brier", "log"]
SCORES: tuple[Score, ...] = get_args(Score)
SCORE_NAMES: dict[Score, str] = {"brier": "Brier", "log": "log"}
# The log score of a certainty that fails is infinite, so a certainty is read as this far from it.
LOG_MARGIN = 0.001
CERTAINTIES_READ = f"Under the log score, an exact 0 is read as {LOG_MARGIN} and an exact 1 as {1 - LOG_MARGIN}"
_SMALLEST = 1e-300


def checked_score(score: object) -> Score:
    for known in SCORES:
        if isinstance(score, str) and score.lower() == known:
            return known
    raise InputError("The score is “brier” or “log”.", "score")


def certainties(quotes: Floats, score: Score, held: Flags) -> Flags:
    """Which numbers the score cannot take as they are."""
    return np.asarray(((quotes == 0) | (quotes == 1)) & ~held & (score == "log"))


def as_scored(quotes: Floats, score: Score, held: Flags) -> Floats:
    if score == "brier":
        return quotes
    return np.where(certainties(quotes, score, held), quotes.clip(LOG_MARGIN, 1 - LOG_MARGIN), quotes)


def gains(quotes: Floats, points: Floats, score: Score) -> tuple[Floats, Floats]:
    """How much less each question loses at `points` than at `quotes`: if it comes true, and if it comes false."""
    if score == "brier":
        moves = points - quotes
        return moves * (2 - points - quotes), -moves * (points + quotes)
    return _log(points) - _log(quotes), _log(1 - points) - _log(1 - quotes)


def divergences(quotes: Floats, points: Floats, score: Score) -> Floats:
    """The mean of those gains, if `points` are the true chances."""
    if score == "brier":
        return np.square(points - quotes)
    if_yes, if_no = gains(quotes, points, score)
    return np.maximum(points * if_yes + (1 - points) * if_no, 0.0)


def _log(chances: Floats) -> Floats:
    return np.log(np.maximum(chances, _SMALLEST))
