"""What the sections' charts share. Each stays small however many cliques there are."""

import numpy as np
from numpy.typing import NDArray

from aggviz.geometry.arrays import Floats
from aggviz.report.charts import Trace

MOST_POINTS = 1500


def line(name: str, x: NDArray[np.generic], y: Floats, colour: str, dash: str = "solid") -> Trace:
    look = {"color": colour, "width": 2.5, "dash": dash}
    return {"type": "scatter", "mode": "lines", "name": name, "x": x.tolist(), "y": y.tolist(), "line": look}


def marker(name: str, x: float, y: float, colour: str) -> Trace:
    look = {"color": colour, "size": 11, "symbol": "diamond"}
    return {
        "type": "scatter",
        "mode": "markers",
        "name": name,
        "x": [x],
        "y": [float(y)],
        "marker": look,
        "showlegend": False,
    }


def thinning_note(count: int, most: int) -> str:
    """For the end of a caption. Empty where all `count` points are drawn."""
    return " The marks are an even sample of the cliques." if count > most else ""


def thinned(values: Floats, most: int) -> NDArray[np.intp]:
    """Evenly spaced positions, with the last and that of the largest value."""
    if len(values) <= most:
        return np.arange(len(values))
    return np.union1d(np.linspace(0, len(values) - 1, most).astype(np.intp), [values.argmax()])
