"""A sweep as a chart. A click names a scene: its point’s index is an index into `clickable`."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from aggviz.drawing.palette import AGENTS, COHERENT, MUTED
from aggviz.geometry.exact import floats
from aggviz.geometry.tolerance import NEGLIGIBLE
from aggviz.report.charts import CLEAR, Figure, Trace, axis, figure, guide_line, plotly_text, tint
from aggviz.whatif.sweep_readings import Reading
from aggviz.whatif.sweep_regions import Region, grid
from aggviz.whatif.sweep_words import colour, exact_text, summary
from aggviz.whatif.sweeps import Sweep

_HEIGHT = 430
_CHARACTERS_ACROSS = 115
_FIXED = {"fixedrange": True, "zeroline": False}
_LINE_AXIS = {"showgrid": False, "hoverformat": ".4~g", **_FIXED}
_QUIET = {"showarrow": False, "yanchor": "bottom", "font": {"color": MUTED}}
_MOST_LABELLED_CHANGES = 8
_MOST_LABELLED_PATCHES = 4
_NOW = {
    "mode": "markers+text",
    "text": ["now"],
    "textposition": "top center",
    "marker": {"size": 9, "color": "white", "line": {"color": "#111", "width": 2}},
}


def sweep_chart(sweep: Sweep, regions: Sequence[Region]) -> Figure:
    return _line(sweep, regions) if len(sweep.axes) == 1 else _map(sweep, regions)


def clickable(sweep: Sweep) -> list[Reading]:
    """The even steps, and a scene from each stretch. The readings that crowd round a change have ugly numbers."""
    if len(sweep.axes) == 2:
        return list(sweep.readings)
    values = {*sweep.axes[0].values, *(stretch.sample.values[0] for stretch in sweep.stretches)}
    return [reading for reading in sweep.readings if reading.values[0] in values]


def _line(sweep: Sweep, regions: Sequence[Region]) -> Figure:
    """A band of verdicts, over a row for the efficiency and one for the residual."""
    varied, scene = sweep.axes[0], sweep.quantities.scene
    low, high = float(varied.values[0]), float(varied.values[-1])
    rows = []
    if scene.features is not None:
        rows.append(("efficiency", AGENTS[0]))
    if scene.relations is not None:
        rows.append(("residual", COHERENT))
    targets = _targets(sweep, [0.5] * len(clickable(sweep)))
    traces = [targets, *_band(sweep, regions, high - low)]
    layout: dict[str, Any] = {"yaxis": {"domain": [0.86, 1], "range": [0, 1], "visible": False, **_FIXED}}
    notes: list[dict[str, Any]] = []
    for index, (measure, ink) in enumerate(rows):
        name, top = f"y{index + 2}", 0.86 * (1 - index / len(rows))
        values = [getattr(reading, measure) for reading in sweep.readings]
        most = 1 if measure == "efficiency" else max((value or 0 for value in values), default=0)
        reach = most if most > NEGLIGIBLE else 1
        place = {"domain": [max(0, top - 0.86 / len(rows)), top - 0.05], "range": [-0.06 * reach, 1.08 * reach]}
        layout[f"yaxis{index + 2}"] = axis(measure.capitalize()) | place | _FIXED
        level = {"y": [reach / 2] * len(targets["x"])}
        traces += [trace | {"yaxis": name} for trace in (_curve(sweep, values, ink), targets | level)]
        if measure == "efficiency":
            notes += [{"text": "none: beyond a wall", "x": x, "yref": name, "y": 0.5, **_QUIET} for x in _gaps(sweep)]
    changes = sorted({stretch.low for stretch in sweep.stretches[1:]})
    labelled = low - (high - low)
    for change in changes[:_MOST_LABELLED_CHANGES]:
        if change - labelled > (high - low) / 12:
            labelled = float(change)
            above = {"x": labelled, "yref": "paper", "y": 1, "yanchor": "bottom"}
            notes.append({"text": exact_text(change), "showarrow": False, **above})
    if low <= varied.quantity.value <= high:
        foot = {"x": float(varied.quantity.value), "yref": "paper", "y": 0, "ax": 0, "ay": -26, "arrowcolor": MUTED}
        notes.append({"text": "now", "arrowhead": 2, **foot})
    margin = (high - low) / 70
    return figure(
        traces,
        x=plotly_text(varied.quantity.label),
        height=_HEIGHT,
        xaxis={"range": [low - margin, high + margin], "anchor": f"y{len(rows) + 1}", **_LINE_AXIS},
        shapes=[guide_line(x=float(change)) | {"layer": "below"} for change in changes],
        annotations=notes,
        showlegend=False,
        barmode="overlay",
        hovermode="x",
        hoverdistance=40,
        **layout,
    )


def _gaps(sweep: Sweep) -> Iterator[float]:
    """The middle of each range with no efficiency that is wide enough for a note."""
    span = sweep.axes[0].width
    for missing, run in groupby(sweep.readings, lambda reading: reading.efficiency is None and not reading.problem):
        values = [reading.values[0] for reading in run]
        if missing and values[-1] - values[0] > span / 5:
            yield float(values[0] + values[-1]) / 2


def _band(sweep: Sweep, regions: Sequence[Region], span: float) -> list[Trace]:
    """A bar for each stretch, or a diamond for one too narrow to see."""
    pairs = zip(regions, sweep.stretches, strict=True)
    extents = [(region, float(stretch.low), float(stretch.high)) for region, stretch in pairs]
    wide = [(region, low, high) for region, low, high in extents if high - low > span / 60]
    narrow = [(region, (low + high) / 2) for region, low, high in extents if high - low <= span / 60]
    bars = {
        "type": "bar",
        "x": [(low + high) / 2 for _, low, high in wide],
        "width": [high - low for _, low, high in wide],
        "y": [1] * len(wide),
        "marker": {"color": [region.fill for region, *_ in wide], "line": {"width": 0}},
    }
    words = {
        "mode": "text",
        "x": bars["x"],
        "y": [0.5] * len(wide),
        "text": [_bar_label(region, (high - low) / span) for region, low, high in wide],
    }
    diamonds = {
        "mode": "markers+text",
        "x": [place for _, place in narrow],
        "y": [0.5] * len(narrow),
        "text": [f"<b>{region.letter}</b>" for region, _ in narrow],
        "textfont": {"color": "#111"},
        "cliponaxis": False,
        "marker": {
            "symbol": "diamond",
            "size": 24,
            "color": [tint(colour(region.sample.verdict), 1) for region, _ in narrow],
            "line": {"color": "white", "width": 1.5},
        },
    }
    return [_inert(trace) for trace in (bars, words, diamonds)]


def _bar_label(region: Region, share_of_width: float) -> str:
    letter = f"<b>{region.letter}</b>"
    title_fits = share_of_width > len(region.title) / _CHARACTERS_ACROSS
    return f"{letter} {region.title}" if title_fits else letter


def _curve(sweep: Sweep, values: list[float | None], ink: str) -> Trace:
    """The line breaks where an output jumps, and a value that stands alone there gets a dot."""
    xs: list[float | None] = []
    ys: list[float | None] = []
    for reading, previous, value in zip(sweep.readings, (None, *sweep.readings), values, strict=False):
        if previous and previous.shape != reading.shape:
            xs.append(None)
            ys.append(None)
        xs.append(float(reading.values[0]))
        ys.append(value)
    padded = [None, *ys, None]
    neighbours = zip(padded, padded[2:], strict=False)
    sizes = [7 if before is None and after is None else 0 for before, after in neighbours]
    marker = {"size": sizes, "color": ink, "opacity": 1, "line": {"width": 0}}
    return _inert({"mode": "lines+markers", "x": xs, "y": ys, "line": {"color": ink, "width": 2.5}, "marker": marker})


def _map(sweep: Sweep, regions: Sequence[Region]) -> Figure:
    xs, ys = (floats(varied.values) for varied in sweep.axes)
    owner = {cell: index for index, region in enumerate(regions) for cell in region.cells}
    cells = {
        "type": "heatmap",
        "x": xs,
        "y": ys,
        "z": [[owner.get((column, row)) for column in range(len(xs))] for row in range(len(ys))],
        "zmin": -0.5,
        "zmax": len(regions) - 0.5,
        "colorscale": [[(k + end) / len(regions), region.fill] for k, region in enumerate(regions) for end in (0, 1)],
        "showscale": False,
        "hoverinfo": "skip",
    }
    labelled = [(region, cell) for region in regions for cell in region.centres[:_MOST_LABELLED_PATCHES]]
    letters = {
        "mode": "text",
        "x": [xs[column] for _, (column, _) in labelled],
        "y": [ys[row] for _, (_, row) in labelled],
        "text": [f"<b>{region.letter}</b>" for region, _ in labelled],
        "cliponaxis": False,
    }
    across, up = _edges(xs), _edges(ys)
    border: list[tuple[float | None, float | None]] = []
    for (column, row), index in owner.items():
        corner = (across[column + 1], up[row + 1])
        if owner.get((column + 1, row), index) != index:
            border += [(across[column + 1], up[row]), corner, (None, None)]
        if owner.get((column, row + 1), index) != index:
            border += [(across[column], up[row + 1]), corner, (None, None)]
    borders = {"mode": "lines", "x": [x for x, _ in border], "y": [y for _, y in border]}
    return figure(
        [
            _targets(sweep, [ys[row] for _, row in grid(sweep)]),
            cells,
            _inert(borders | {"line": {"color": MUTED, "width": 1}}),
            _inert(letters),
            _inert({"x": [float(sweep.axes[0].quantity.value)], "y": [float(sweep.axes[1].quantity.value)]} | _NOW),
        ],
        x=plotly_text(sweep.axes[0].quantity.label),
        y=plotly_text(sweep.axes[1].quantity.label),
        height=_HEIGHT,
        margin={"t": 8},
        xaxis={"range": [across[0], across[-1]], "showgrid": False, **_FIXED},
        yaxis={"range": [up[0], up[-1]], "showgrid": False, **_FIXED},
        showlegend=False,
        hoverdistance=40,
    )


def _edges(centres: list[float]) -> list[float]:
    half = (centres[1] - centres[0]) / 2
    return [centres[0] - half, *((left + right) / 2 for left, right in pairwise(centres)), centres[-1] + half]


def _targets(sweep: Sweep, heights: list[float]) -> Trace:
    """Unseen points that take the hovers and the clicks, since Plotly cannot select a cell of a heat map."""
    readings = clickable(sweep)
    return {
        "type": "scatter",
        "mode": "markers",
        "x": [float(reading.values[0]) for reading in readings],
        "y": heights,
        "marker": {"color": CLEAR, "size": 2},
        "hoverinfo": "text",
        "hovertext": ["<br>".join(map(plotly_text, summary(sweep, reading))) for reading in readings],
    }


def _inert(trace: Trace) -> Trace:
    return {"type": "scatter", "hoverinfo": "skip", "unselected": {"marker": {"opacity": 1}}} | trace
