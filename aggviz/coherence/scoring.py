"""Scoring quotes against outcomes. The last axis runs over a clique's questions."""

from collections.abc import Callable

import numpy as np

from aggviz.geometry.arrays import Flags, Floats

_SMALLEST_STAKE = 1e-9


def brier(quotes: Floats, outcomes: Floats, void: Flags) -> Floats:
    """The mean squared error over the questions, where a void one scores nothing."""
    errors = np.where(void, 0.0, quotes - outcomes) if void.any() else quotes - outcomes
    return np.asarray(np.einsum("...i,...i->...", errors, errors) / errors.shape[-1])


def proportional(quotes: Floats) -> Floats:
    """Stakes in proportion to the quotes, or evenly where they are all 0."""
    total = quotes.sum(axis=-1, keepdims=True)
    return np.asarray(np.divide(quotes, total, out=np.full_like(quotes, 1 / quotes.shape[-1]), where=total > 0))


def self_correcting(quotes: Floats) -> Floats:
    """Scales down quotes that sum to over 1, and otherwise spreads the shortfall evenly."""
    total = quotes.sum(axis=-1, keepdims=True)
    return np.asarray(quotes / np.maximum(total, 1) + np.maximum(1 - total, 0) / quotes.shape[-1])


def regret(bettor: Callable[[Floats], Floats], quotes: Floats, repaired: Floats, outcomes: Floats) -> Floats:
    """What a bettor loses by not repairing: the log of the stake on the winner with the repair, less that without.

    Args:
        bettor: Turns quotes into stakes that sum to 1.
        quotes: The quotes as given.
        repaired: Their repairs.
        outcomes: 1 for each question that came true, else 0.

    Returns:
        The regret in nats. NaN unless exactly one outcome is true.
    """
    on_winner = (np.einsum("...i,...i->...", bettor(each), outcomes) for each in (quotes, repaired))
    before, after = (np.maximum(stake, _SMALLEST_STAKE) for stake in on_winner)
    return np.where(outcomes.sum(axis=-1) == 1, np.log(after / before), np.nan)
