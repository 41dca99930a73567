"""Measured outputs as points in their interval boxes, and as bars."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Any

import numpy as np

from aggviz.drawing.palette import AGENTS, ALERT, ELICITABLE, MUTED, agent_colour
from aggviz.geometry.arrays import Floats
from aggviz.measured.measurements import Measurements
from aggviz.measured.words import gap_text
from aggviz.report.charts import CLEAR, Trace, figure, hatching, plotly_text, row_axis, tint
from aggviz.report.findings import Chart
from aggviz.text import clipped

MOST_PROMPTS = 300
# The aggregate is drawn in ink on every page. A figure cannot know the theme, so this ink has a pale edge.
_INK, _INK_EDGE, _INK_BOX = "#2B3544", {"color": "#E8ECF2", "width": 1.5}, "#6B7686"
_MOST_AGENTS = len(AGENTS)
_LONGEST_LABEL = 34
# Outlines, as runs of corners: 0 is the low end of an interval and 1 the high end.
_SQUARE: list[list[tuple[int, ...]]] = [[(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]]
# A cube's edges join the corners that differ in one coordinate.
_CUBE = [[a, b] for a, b in combinations(product((0, 1), repeat=3), 2) if np.abs(np.subtract(a, b)).sum() == 1]


@dataclass(frozen=True)
class _Series:
    """Rows that are drawn alike."""

    name: str
    rows: Sequence[int]
    colour: str
    symbol: str
    size: int
    badge: str = ""
    pattern: str = ""


def telling_axes(data: Measurements, count: int) -> list[int]:
    """The dimensions in which the aggregate differs most from the closest prompt, in file order."""
    rival = data.agents[0] if data.closest is None else data.closest
    difference = np.abs(data.shares[data.aggregate] - data.shares[rival])
    # By the distance between the intervals, and on a tie by that between the shares.
    ranked = np.lexsort((-difference, -np.abs(data.separation(rival))))
    return sorted(ranked[:count].tolist())


def space_chart(data: Measurements, axes: Sequence[int]) -> Chart:
    """`axes` are two or three dimensions."""
    all_series = _main_series(data)
    others = data.prompts[1:MOST_PROMPTS]
    if len(others):
        all_series.insert(0, _Series("Other prompts", others.tolist(), MUTED, "square", 7))
    # Numbers and the star go on top, so that they show where outputs coincide.
    layered = sorted(all_series, key=lambda series: series.symbol in ("circle", "star"))
    traces = [
        *(_boxes(data, series, axes) for series in all_series),
        *_gap(data, axes),
        *(_points(data, series, axes) for series in layered),
    ]
    titles = [data.dimensions[axis] for axis in axes]
    drawn = [row for series in all_series for row in series.rows]
    tops = data.high[drawn][:, axes].max(axis=0)
    shares = [_share_axis(top) for top in tops.tolist()]
    labels = _pointers(data, axes, tops)
    if len(axes) == 2:
        across, up = map(_label, titles)
        drawing = figure(traces, x=across, y=up, height=400, xaxis=shares[0], yaxis=shares[1], annotations=labels)
    else:
        scene = _scene(titles, shares) | {"annotations": labels}
        drawing = figure(traces, height=520, scene=scene, margin={"l": 0, "r": 0, "b": 0})
    caption = "Each box holds an output's 95% intervals. The gap runs between the boxes, one dimension at a time."
    if len(axes) < len(data.dimensions):
        caption += f" Only {len(axes)} of {len(data.dimensions)} dimensions are drawn; the gap's figure uses all."
    if len(data.prompts) > MOST_PROMPTS or len(data.agents) > _MOST_AGENTS:
        caption += f" At most the {MOST_PROMPTS} closest prompts and the first {_MOST_AGENTS} agents are drawn."
    return Chart("Where each output lies", drawing, caption)


def bar_chart(data: Measurements) -> Chart:
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": series.name,
            "y": list(range(len(data.dimensions))),
            "x": data.shares[row].tolist(),
            "error_x": {
                "array": (data.high[row] - data.shares[row]).tolist(),
                "arrayminus": (data.shares[row] - data.low[row]).tolist(),
                "color": MUTED,
                "width": 2,
            },
            "marker": _paint(series) | {"pattern": hatching(series.pattern)},
            "text": series.badge,
            "textposition": "inside",
            "insidetextanchor": "start",
            "textangle": 0,
            "textfont": {"color": "white"},
            "hovertemplate": "%{x:.1%}",
        }
        for series in _main_series(data)
        for row in series.rows
    ]
    layout: dict[str, Any] = {
        "height": max(400, 17 * (len(traces) + 1) * len(data.dimensions)),
        "xaxis": {"tickformat": ".0%", "rangemode": "tozero"},
        "yaxis": row_axis(list(map(_label, data.dimensions))),
        "uniformtext": {"minsize": 9, "mode": "hide"},
    }
    return Chart(
        "Every dimension",
        figure(traces, x="Share of the items", barmode="group", **layout),
        "Whiskers are 95% intervals. An item may belong to several dimensions, so shares need not add up to 100%.",
    )


def _main_series(data: Measurements) -> list[_Series]:
    all_series = [
        _Series(_label(data.labels[row]), [row], agent_colour(index), "circle", 18, str(index + 1))
        for index, row in enumerate(data.agents[:_MOST_AGENTS].tolist())
    ]
    if data.closest is not None:
        name = f"Closest: {_label(data.labels[data.closest])}"
        # Hollow and wide, so that it shows round an agent or the aggregate in the same place.
        all_series.append(_Series(name, [data.closest], ELICITABLE, "diamond-open", 28, pattern="/"))
    return [*all_series, _Series(_label(data.labels[data.aggregate]), [data.aggregate], _INK, "star", 20, "★")]


def _label(name: str) -> str:
    """A label may be a whole prompt."""
    return plotly_text(clipped(name, _LONGEST_LABEL))


def _pointers(data: Measurements, axes: Sequence[int], tops: Floats) -> list[dict[str, Any]]:
    """Names on the aggregate and the closest prompt: one above and one below, each leaning towards the middle."""
    named = [(data.aggregate, _label(data.labels[data.aggregate]))]
    if data.closest is not None:
        named.append((data.closest, "closest prompt"))
    spots = {row: _on_screen(data.shares[row, axes] / tops) for row, _ in named}
    named.sort(key=lambda entry: -spots[entry[0]][1])
    # Along the bottom edge there is no room below, so both names go above.
    on_edge = len(named) == 2 and data.shares[named[1][0], axes[-1]] < 0.08 * tops[-1]
    rises = (-44, -22) if on_edge else (-26, 8)
    # The legend stands above the top edge, so names near that go below.
    if len(axes) == 2 and spots[named[0][0]][1] > 0.8:
        rises = (38, 60) if spots[named[-1][0]][1] > 0.35 else (38, -22)
    pointers = []
    for (row, name), rise in zip(named, rises, strict=False):
        side = -1 if spots[row][0] > 0.5 else 1
        offset = {"ax": 36 * side, "ay": rise}
        look = {"xanchor": "left" if side > 0 else "right", "arrowcolor": MUTED, "arrowwidth": 1, "arrowhead": 0}
        place = dict(zip("xyz", data.shares[row, axes].tolist(), strict=False))
        pointers.append({"text": f"<b>{name}</b>", "standoff": 10, **place, **offset, **look})
    return pointers


def _on_screen(place: Floats) -> tuple[float, float]:
    """Roughly how far across and up a point of the unit square or cube lies, before the view is turned."""
    if len(place) == 2:
        return place[0], place[1]
    # The camera looks down, so what is nearer to it lies lower.
    return place[1], place[2] - 0.45 * place[0] - 0.22 * place[1]


def _paint(series: _Series) -> dict[str, Any]:
    if series.colour == _INK:
        return {"color": _INK, "line": _INK_EDGE}
    return {"color": series.colour}


def _points(data: Measurements, series: _Series, axes: Sequence[int]) -> Trace:
    solid = len(axes) == 3
    trace: Trace = {
        **_coordinates(data.shares[series.rows][:, axes].tolist(), len(axes)),
        "name": series.name,
        "legendgroup": series.name,
        "showlegend": series.symbol != "star",
        "mode": "markers+text",
        "text": series.badge if series.symbol == "circle" else "",
        "textposition": "top center" if solid else "middle center",
        "textfont": {"color": series.colour if solid else "white", "size": 15 if solid else 12},
        "marker": _paint(series) | {"symbol": series.symbol, "size": series.size * (0.4 if solid else 1)},
        "hovertext": [_hover(data, row, axes) for row in series.rows],
        "hoverinfo": "text",
    }
    if not solid:
        trace["cliponaxis"] = False
    if series.symbol == "diamond-open":
        trace["marker"]["line"] = {"color": series.colour, "width": 2.5}
    if solid and series.symbol == "star":
        # Plotly has no star in 3D, so one is written there.
        star = {"mode": "text", "text": "★", "textposition": "middle center"}
        return trace | star | {"textfont": {"size": 26}, "marker": {}}
    return trace


def _boxes(data: Measurements, series: _Series, axes: Sequence[int]) -> Trace:
    colour = _INK_BOX if series.colour == _INK else series.colour
    if len(axes) == 2:
        outlines, look = _SQUARE, {"fill": "toself", "fillcolor": tint(colour, 0.13)}
    else:
        outlines, look = _CUBE, {}
    points: list[Sequence[float | None]] = []
    for row, outline in product(series.rows, outlines):
        points += np.where(outline, data.high[row, axes], data.low[row, axes]).tolist()
        # Plotly breaks a line at None.
        points.append([None] * len(axes))
    faint = series.colour == MUTED
    line = {"color": colour, "width": 0.6 if faint else 1.5 * (len(axes) - 1)}
    hidden = {"legendgroup": series.name, "showlegend": False, "hoverinfo": "skip"}
    return {**_coordinates(points, len(axes)), "mode": "lines", "line": line, **hidden, **look}


def _gap(data: Measurements, axes: Sequence[int]) -> list[Trace]:
    """The shortest way between the two boxes, along the axes, so that its length is the gap's lower end."""
    if data.closest is None:
        return []
    prompt, aggregate = data.closest, data.aggregate
    start: Floats = np.clip(data.shares[aggregate], data.low[prompt], data.high[prompt])[axes]
    end = np.clip(start, data.low[aggregate, axes], data.high[aggregate, axes])
    steps = [[*end[:done].tolist(), *start[done:].tolist()] for done in range(len(axes) + 1)]
    look = {"mode": "lines", "line": {"color": ALERT, "width": 3 * (len(axes) - 1)}, "hoverinfo": "name"}
    return [{**_coordinates(steps, len(axes)), "name": f"Gap {gap_text(data.gap(prompt))}", "legendrank": 2000, **look}]


def _coordinates(points: Sequence[Sequence[float | None]], count: int) -> Trace:
    columns = {name: [point[index] for point in points] for index, name in enumerate("xyz"[:count])}
    return {"type": "scatter3d" if count == 3 else "scatter", **columns}


def _hover(data: Measurements, row: int, axes: Sequence[int]) -> str:
    lines = textwrap.wrap(clipped(data.labels[row], 300), 60)
    lines += [f"{clipped(data.dimensions[axis])}: {data.shares[row, axis]:.1%}" for axis in axes]
    if row != data.aggregate:
        lines.append(f"Gap to the aggregate: {gap_text(data.gap(row))}")
    return "<br>".join(map(plotly_text, lines))


def _share_axis(top: float) -> dict[str, Any]:
    ticks = ".0%" if top > 0.1 else ".1%"
    return {"tickformat": ticks, "range": [-0.06 * top, 1.06 * top], "zeroline": False, "showgrid": True}


def _solid_label(name: str) -> str:
    """Titles in 3D are painted, not parsed: an entity would show as typed. A word joiner breaks up any tag."""
    return clipped(name, _LONGEST_LABEL).replace("<", "<\u2060")


def _scene(titles: Sequence[str], shares: Sequence[dict[str, Any]]) -> dict[str, Any]:
    look = {"backgroundcolor": CLEAR, "gridcolor": MUTED, "nticks": 5, "showspikes": False}
    return {
        "aspectmode": "cube",
        "camera": {"eye": {"x": 1.85, "y": 0.9, "z": 0.75}, "center": {"x": 0, "y": 0, "z": -0.3}},
        **{
            f"{name}axis": {
                "title": {"text": _solid_label(title), "font": {"size": 13}},
                "tickfont": {"size": 11},
                **look,
                **share,
            }
            for name, title, share in zip("xyz", titles, shares, strict=True)
        },
    }
