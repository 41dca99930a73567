"""Charts of a table of estimates."""

import math
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import numpy as np

from aggviz.drawing.palette import AGENTS, ALERT, ELICITABLE, MUTED, agent_colour
from aggviz.report.charts import Trace, figure, guide_line, hatching, plotly_text, tint
from aggviz.report.findings import Chart
from aggviz.tables.intervals import Interval
from aggviz.team_size.answers import EVERYONE
from aggviz.team_size.papers.curves import SIZES
from aggviz.team_size.papers.mixtures import Mixture
from aggviz.team_size.papers.patterns import Compression
from aggviz.team_size.papers.results import ModelResults, TeamResults
from aggviz.team_size.papers.rounds import Rounds
from aggviz.text import number

_ERROR = "Error, in powers of ten"
_MOST_POINTS = 2000
_MOST_BARS = 20
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down", "pentagon")


def curve_chart(model: ModelResults) -> Chart:
    curve, colour = model.curve, AGENTS[0]
    traces: list[Trace] = []
    ends = [value.ends for value in curve.team.values() if value.ends]
    band_note = ""
    if len(ends) == len(SIZES):
        band_note = "The band is a 95% interval. "
        band = [low for low, _ in ends] + [high for _, high in ends[::-1]]
        fill = {"fill": "toself", "fillcolor": tint(colour, 0.14), "mode": "none"}
        traces.append({"x": [*SIZES, *SIZES[::-1]], "y": band, "hoverinfo": "skip", "showlegend": False, **fill})
    symbols = ["circle" if size <= model.usual_answers else "circle-open" for size in SIZES]
    traces += [
        {
            "name": "These agents",
            "x": SIZES,
            "y": [value.estimate for value in curve.team.values()],
            "line": {"color": colour, "width": 3},
            "marker": {"symbol": symbols, "size": 9},
            "hovertemplate": "Team of %{x}: %{y:.3g}<extra></extra>",
        },
        {
            "name": "If their errors were unbiased",
            "x": SIZES,
            "y": [value.estimate for value in curve.unbiased.values()],
            "mode": "lines",
            "line": {"color": ELICITABLE, "dash": "dot", "width": 2.5},
            "hovertemplate": "Unbiased team of %{x}: %{y:.3g}<extra></extra>",
        },
    ]
    lowest = curve.floor.estimate
    floor = guide_line(
        y=lowest, label=f"floor {number(lowest)}", colour=ALERT, flipped=lowest > 0.3 * curve.team[1].estimate
    )
    sizes = {"type": "log", "tickvals": [1, 2, 5, 10, 30, 100]}
    return Chart(
        f"Error against team size{_of(model)}",
        figure(traces, x="Agents in the team", y=_ERROR, xaxis=sizes, yaxis={"rangemode": "tozero"}, shapes=[floor]),
        f"{band_note}Hollow points are teams larger than the answers that a usual question has. "
        "The dotted line gives each drawn error a random sign.",
    )


def split_chart(models: Sequence[ModelResults]) -> Chart | None:
    parts = {}
    for model in models[:_MOST_BARS]:
        split = model.split
        if split.bias and split.shared and split.noise:
            parts[plotly_text(model.name)] = (split.bias.estimate**2, split.shared.estimate, split.noise.estimate)
    if not any(any(values) for values in parts.values()):
        return None
    looks = (("Bias", ALERT, "x"), ("Shared error", AGENTS[0], ""), ("Noise", ELICITABLE, "/"))
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "y": list(parts),
            "x": [values[index] / (sum(values) or 1) for values in parts.values()],
            "width": 0.6,
            "marker": {"color": colour, "pattern": hatching(pattern)},
            "hovertemplate": "%{x:.1%}",
        }
        for index, (name, colour, pattern) in enumerate(looks)
    ]
    layout: dict[str, Any] = {
        "xaxis": {"tickformat": ".0%", "range": [0, 1]},
        "yaxis": {"type": "category", "autorange": "reversed"},
        "legend": {"traceorder": "normal"},
        "height": max(340, 28 * len(parts)),
    }
    return Chart(
        "What one agent's error is made of",
        figure(traces, x="Share of the mean squared error", barmode="stack", **layout),
        "A team averages out only the noise. Bias is the same on every question; shared error differs by question."
        + _only_first(len(models), "models"),
    )


def compression_chart(model: ModelResults, line: Compression) -> Chart:
    step = math.ceil(len(line.log_truths) / _MOST_POINTS)
    ends = np.array([line.log_truths.min(), line.log_truths.max()])
    traces: list[Trace] = [
        {
            "name": "A question",
            "x": (10 ** line.log_truths[::step]).tolist(),
            "y": line.median_errors[::step].tolist(),
            "mode": "markers",
            "marker": {"color": tint(AGENTS[0], 0.65), "size": 8},
        },
        {
            "name": f"Slope {number(round(line.slope.estimate, 6))}",
            "x": (10**ends).tolist(),
            "y": (line.intercept + line.slope.estimate * ends).tolist(),
            "mode": "lines",
            "line": {"color": AGENTS[1], "width": 2.5},
        },
    ]
    sizes = {"type": "log", "exponentformat": "power"}
    caption = "Points above zero are overestimates."
    if step > 1:
        caption += f" One question in {step} is drawn."
    return Chart(
        f"Error against the size of the truth{_of(model)}",
        figure(traces, x="The truth", y="Median error, in powers of ten", xaxis=sizes),
        caption,
    )


def alignment_chart(results: TeamResults) -> Chart:
    names = results.compared

    def correlation(first: str, second: str) -> float | None:
        value = results.alignments.get((first, second))
        return value.estimate if value else None

    cells = [[correlation(column, row) for column in names[:-1]] for row in names[1:]]
    trace = {
        "type": "heatmap",
        "x": [plotly_text(name) for name in names[:-1]],
        "y": [plotly_text(name) for name in names[1:]],
        "z": cells,
        "text": [["" if value is None else number(round(value, 2)) for value in row] for row in cells],
        "texttemplate": "%{text}",
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[0, "#F0A875"], [0.5, "#F3F5F8"], [1, "#62B0E0"]],
        "textfont": {"color": "#1C2430"},
        "showscale": False,
        "hoverongaps": False,
        "hovertemplate": "%{x} and %{y}: %{text}<extra></extra>",
        "xgap": 3,
        "ygap": 3,
    }
    names_axis = {"type": "category", "showgrid": False}
    return Chart(
        "Do models make the same mistakes?",
        figure(
            [trace], height=max(340, 30 * len(names)), xaxis=names_axis, yaxis=names_axis | {"autorange": "reversed"}
        ),
        "The correlation of two models' mean errors over the questions. Near 1, mixing them helps little.",
    )


def mixture_chart(mixture: Mixture) -> Chart:
    size = len(mixture.own)
    values = [mixture.mixed, *mixture.own.values()]
    trace = {
        "y": ["One of each", *(f"{size} × {plotly_text(name)}" for name in mixture.own)],
        "x": [value.estimate for value in values],
        "mode": "markers",
        "marker": {"symbol": ["star"] + ["circle"] * size, "size": [18] + [10] * size, "color": AGENTS[0]},
        "error_x": _whiskers(values, MUTED),
        "hovertemplate": "%{y}: %{x:.3g}<extra></extra>",
    }
    layout: dict[str, Any] = {"yaxis": {"type": "category", "autorange": "reversed"}, "height": max(340, 26 * size)}
    return Chart(
        "A mixed team against teams of copies",
        figure([trace], x=_ERROR, xaxis={"rangemode": "tozero"}, **layout),
        "Whiskers are 95% intervals. The sentence above compares question by question, which is sharper.",
    )


def rounds_charts(rounds: Rounds) -> list[Chart]:
    conditions = [list(group) for _, group in groupby(rounds.stages, lambda recorded: recorded.condition)]
    numbers = sorted({recorded.round for recorded in rounds.stages})

    def chart(field: str, title: str, axis: str, caption: str) -> Chart:
        traces = [
            {
                "name": plotly_text(history[0].condition),
                # Side by side, so that the intervals do not hide one another.
                "x": [recorded.round + 0.12 * (index + 0.5) / len(conditions) - 0.06 for recorded in history],
                "y": [getattr(recorded, field).estimate for recorded in history],
                "mode": "lines+markers",
                "line": {"color": agent_colour(index), "width": 2.5},
                "marker": {"symbol": _SYMBOLS[index % len(_SYMBOLS)], "size": 10},
                "error_y": _whiskers(
                    [getattr(recorded, field) for recorded in history], tint(agent_colour(index), 0.5)
                ),
                "hovertemplate": "%{y:.3g}",
            }
            for index, history in enumerate(conditions[:_MOST_BARS])
        ]
        ticks = {"tickvals": numbers[:: len(numbers) // 12 + 1], "range": [numbers[0] - 0.3, numbers[-1] + 0.3]}
        caption += _only_first(len(conditions), "conditions")
        return Chart(title, figure(traces, x="Round", y=axis, xaxis=ticks, yaxis={"rangemode": "tozero"}), caption)

    return [
        chart("team_error", "Do teams get closer to the truth?", _ERROR, "Recorded teams' error, with 95% intervals."),
        chart(
            "spread",
            "Do members get closer to each other?",
            "Spread, in powers of ten",
            "The median team's interquartile range. Agreement is not accuracy.",
        ),
    ]


def _whiskers(values: Sequence[Interval], colour: str) -> dict[str, Any]:
    return {
        "array": [value.ends[1] - value.estimate if value.ends else 0 for value in values],
        "arrayminus": [value.estimate - value.ends[0] if value.ends else 0 for value in values],
        "color": colour,
        "width": 0,
    }


def _only_first(count: int, things: str) -> str:
    return f" Only the first {_MOST_BARS} {things} are drawn." if count > _MOST_BARS else ""


def _of(model: ModelResults) -> str:
    return "" if model.name == EVERYONE else f": {model.name}"
