"""What a team is worth when its members share error. Apart from the tables, so that lessons need no pandas."""

import numpy as np

from aggviz.geometry.arrays import Floats


def effective_size(team_size: int, shared_fraction: Floats | float) -> Floats:
    """How many agents with unrelated errors would do as well as this team."""
    return team_size / (1 + (team_size - 1) * np.asarray(shared_fraction, dtype=np.float64))
