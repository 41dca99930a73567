"""Which forecasters and which questions carry the residual."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from aggviz.forecasts.cliques import Labels
from aggviz.geometry.arrays import Floats, Indices
from aggviz.geometry.tolerance import COHERENT_WITHIN, NEGLIGIBLE_PLACES

_MOST_NAMED = 10


class Carrier(NamedTuple):
    """Its `share` of the table's summed squared residual, and how many `forecasts` that lies on."""

    name: str
    share: float
    forecasts: int


def carriers(names: Labels, name_of_forecast: Indices, blame: Floats) -> list[Carrier]:
    """Those that carry most, largest first. Things of the same name count as one. Empty if everything fits."""
    if blame.sum() <= COHERENT_WITHIN**2:
        return []
    codes, distinct = pd.factorize(names)
    shares = np.bincount(codes[name_of_forecast], blame) / blame.sum()
    counts, ranked = np.bincount(codes[name_of_forecast]), shares.round(NEGLIGIBLE_PLACES)
    largest = np.argsort(-ranked, kind="stable")[:_MOST_NAMED]
    return [Carrier(str(distinct[at]), float(shares[at]), int(counts[at])) for at in largest if ranked[at]]
