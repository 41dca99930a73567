"""Charts of one audited quote, for any number of questions."""

from collections.abc import Sequence

import numpy as np

from aggviz.analysis.naming import step_name
from aggviz.coherence.audit import Audit
from aggviz.coherence.path import RepairPath
from aggviz.drawing.palette import BY_ADDITION, COHERENT, ELICITABLE, FEASIBLE, agent_colour
from aggviz.geometry.arrays import Floats
from aggviz.geometry.tolerance import ARRIVED, DUST_PLACES, SHORTEST_AXIS, SHOWN_PLACES
from aggviz.quote.words import quote_name, relation_names
from aggviz.report.charts import Figure, Trace, figure, guide_line, plotly_text, row_axis, tint
from aggviz.scene.scene import Scene
from aggviz.text import clipped, without_shared_start

MOST_LINES = 8
# A line takes its owner's colour, so dashes and a label at its end tell the questions apart.
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")


def lines_chart(scene: Scene, audit: Audit, path: RepairPath) -> Figure:
    """Each question's probability after each step, ending near the ring of its exact repair."""
    moves = np.abs(audit.repaired - audit.quote).round(DUST_PLACES)
    shown = np.sort(np.argsort(-moves, kind="stable")[:MOST_LINES])
    last = len(path.steps)
    relations = relation_names(scene)
    causes = [quote_name(audit), *(plotly_text(step_name(step, relations, scene.agent_names)) for step in path.steps)]
    questions = without_shared_start([scene.dimensions[index] for index in shown], 22)
    names = [plotly_text(clipped(question, 22)) for question in questions]
    owners = audit.system.owners
    traces: list[Trace] = [
        {
            "type": "scatter",
            "mode": "lines+markers" if last < 30 else "lines",
            "name": name,
            "y": path.points[:, index].tolist(),
            "text": causes,
            "line": {
                "color": agent_colour(owners[index]) if owners else FEASIBLE,
                "dash": _DASHES[rank % len(_DASHES)],
            },
            "marker": {"size": 5},
            "hovertemplate": "%{fullData.name}: %{y:.4f}<br>step %{x}: %{text}<extra></extra>",
        }
        for rank, (index, name) in enumerate(zip(shown, names, strict=True))
    ]
    ring = {"symbol": "circle-open", "size": 13, "color": COHERENT, "line": {"width": 2.5}}
    ends = audit.repaired[shown].tolist()
    traces.append(
        {"type": "scatter", "mode": "markers", "name": "repair", "x": [last] * len(ends), "y": ends, "marker": ring}
    )
    reached = np.vstack([path.points, (audit.path or path).points])[:, shown]
    bottom, span = float(reached.min()), max(float(np.ptp(reached)), SHORTEST_AXIS)
    line_ends = (path.points[-1, shown] - bottom) / span
    heights = bottom + span * np.array(_spread(line_ends.tolist()))
    labels = [
        {"x": 1, "xref": "paper", "xanchor": "left", "y": height, "text": name, "showarrow": False}
        for name, height in zip(names, heights.tolist(), strict=True)
    ]
    jumped = path.steps and path.steps[-1].kind == "jump"
    return figure(
        traces,
        x="Step",
        y="Probability",
        showlegend=False,
        annotations=labels,
        shapes=[guide_line(x=last - 1, label="jump")] if jumped else [],
        margin={"r": 14 + 7 * min(22, max(map(len, questions))), "t": 10},
        xaxis=_step_axis(last),
        yaxis={"range": [bottom - 0.07 * span, bottom + 1.07 * span]},
    )


def convergence_chart(audit: Audit, corrected: RepairPath, plain: RepairPath | None) -> Figure:
    runs = [("Boyle–Dykstra", corrected, COHERENT, "solid")]
    if plain:
        runs.append(("plain alternation", plain, BY_ADDITION, "dash"))
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers" if len(path.steps) < 30 else "lines",
            "name": name,
            "y": np.maximum(np.linalg.norm(path.points - audit.repaired, axis=1), ARRIVED).tolist(),
            "line": {"color": colour, "width": 2.5, "dash": dash},
        }
        for name, path, colour, dash in runs
    ]
    return figure(
        traces,
        x="Step",
        y="Distance to the exact repair",
        showlegend=bool(plain),
        xaxis=_step_axis(max(len(path.steps) for _, path, _, _ in runs)),
        yaxis={"type": "log", "exponentformat": "power", "dtick": 1},
    )


def worlds_chart(names: Sequence[str], values: Floats, title: str, floor: tuple[float, str] | None = None) -> Figure:
    """A bar per world. `floor` is a value that every bar reaches, and its label."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": values.tolist(),
        "text": [f"{value:.3g}" for value in values.round(SHOWN_PLACES)],
        "textposition": "outside",
        "cliponaxis": False,
        "hovertext": list(map(plotly_text, names)),
        "hoverinfo": "text",
        "marker": {"color": tint(ELICITABLE if floor else FEASIBLE, 0.75)},
    }
    shapes = []
    if floor:
        least, label = floor
        shapes.append(guide_line(x=least, label=f" {label} ", flipped=least > values.max() / 2))
    return figure(
        [bars],
        x=title,
        height=max(190, 100 + 28 * len(names)),
        margin={"t": 10, "r": 50},
        shapes=shapes,
        xaxis={"range": [1.3 * min(float(values.min()), 0.0), 1.12 * max(float(values.max()), 0.0)]},
        yaxis=row_axis([plotly_text(clipped(name, 44)) for name in names], headroom=1.3 if floor else 0.6),
    )


def _step_axis(last: int) -> dict[str, object]:
    axis: dict[str, object] = {"range": [-0.03 * max(last, 1), 1.04 * max(last, 1)], "zeroline": False}
    if last < 10:
        axis["dtick"] = 1
    return axis


def _spread(heights: list[float], gap: float = 0.07) -> list[float]:
    """Heights from 0 to 1 for labels, at least `gap` apart."""
    order = sorted(range(len(heights)), key=heights.__getitem__)
    below = -gap
    for rank, index in enumerate(order):
        labels_above = len(order) - 1 - rank
        heights[index] = min(max(heights[index], below + gap), 1 - gap * labels_above)
        below = heights[index]
    return heights
