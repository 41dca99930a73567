"""What a team is worth when its members share error. Apart from the tables, so that lessons need no pandas."""

import numpy as np

from aggviz.geometry.arrays import Floats


def effective_size(team_size: int, shared_fraction: Floats | float) -> Floats:
    """How many agents with unrelated errors would do as well as this team.

    N / (1 + (N − 1)ρ), as in Fortuna and Bertalanič (arXiv:2611.16315). It never exceeds 1/ρ.

    Args:
        team_size: N, the number of members.
        shared_fraction: ρ, from 0 to 1, or an array of such values.

    Returns:
        A size from 1 to N for each ρ.
    """
    return team_size / (1 + (team_size - 1) * np.asarray(shared_fraction, dtype=np.float64))
