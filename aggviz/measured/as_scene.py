"""Measured outputs as a scene, in which to try constraints and features that would explain them."""

from collections.abc import Sequence

import numpy as np

from aggviz.errors import InputError
from aggviz.measured.measurements import Measurements
from aggviz.scene.limits import MOST_FEATURES
from aggviz.scene.scene import Scene

# A scene with features holds as many dimensions and agents as it does features.
MOST = MOST_FEATURES


def as_scene(data: Measurements, zero: float, axes: Sequence[int]) -> Scene:
    """Pin the first `MOST` agents and place the aggregate, over `axes`. A share of `zero` or less becomes 0.

    The scene assumes nothing: it has no constraint, and one feature for each dimension.
    """
    if not len(data.agents):
        raise InputError("A scene needs an agent. Add a row with the role agent.")
    if not 2 <= len(axes) <= MOST:
        raise InputError(f"A scene needs from 2 to {MOST} dimensions.")
    names = [data.dimensions[axis] for axis in axes]

    def output(row: int) -> list[float]:
        shares = data.shares[row, axes]
        return [float(share) for share in np.where(shares > zero, shares, 0)]

    return Scene.from_dict(
        {
            "version": 1,
            "title": "Measured outputs",
            "note": f"Measured shares, with those of {zero:.1%} or less set to zero. So far a prompt can name every "
            "dimension, and nothing is forbidden. Merge features or draw a constraint to explain the gap.",
            "dimensions": names,
            "features": np.eye(len(axes), dtype=int).tolist(),
            "feature_names": names,
            "agents": [{"name": data.labels[row], "output": output(row)} for row in data.agents[:MOST].tolist()],
            "aggregation": {"rule": "point", "point": output(data.aggregate)},
        }
    )
