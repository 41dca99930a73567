"""Error against cost."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from aggviz.drawing.palette import agent_colour
from aggviz.report.charts import SYMBOLS, Trace, figure, plotly_text
from aggviz.report.findings import Chart
from aggviz.team_size.decision.choice import Choice
from aggviz.team_size.decision.team import ModelTeams
from aggviz.team_size.decision.units import UNITS
from aggviz.text import clipped, counted, number

_MOST_LINES = 6
_MOST_TICKS = 9


def cost_chart(choice: Choice, rivals: Sequence[ModelTeams]) -> Chart:
    """Today's model with the two sizes marked, and the most accurate of the others that have a price."""
    today, units = choice.team, UNITS[choice.team.scoring.kind]
    teams = [today, *filter(choice.price_of, rivals)][:_MOST_LINES]
    traces: list[Trace] = [
        _line(choice, team, team.sizes, at) | {"showlegend": len(teams) > 1} for at, team in enumerate(teams)
    ]
    caption = "Each point is one team size. Lower is better, and further left is cheaper."
    if choice.larger > today.sizes[-1] and today.reaches(choice.larger):
        sizes = np.unique(np.geomspace(today.sizes[-1], choice.larger, 8).round().astype(int)).tolist()
        dashed = {"mode": "lines", "line": {"color": agent_colour(0), "dash": "dash"}, "showlegend": False}
        traces.append(_line(choice, today, sizes, 0) | dashed)
        caption += " The dashed part is an extrapolation." if choice.is_extrapolated(today) else ""
    marks = (
        {"today": choice.now, "proposed": choice.then} if choice.are_given else {"from": choice.now, "to": choice.then}
    )
    marks = {name: size for name, size in marks.items() if today.reaches(size)}
    traces += [_mark(choice, name, size) for name, size in marks.items()]
    if choice.gain and choice.gain.ends and choice.now != choice.then:
        top, bottom = (units.shown(max(today.error(choice.now) - end, 0)) for end in choice.gain.ends)
        (middle,) = traces[-1]["y"]
        traces[-1]["error_y"] = {"array": [top - middle], "arrayminus": [middle - bottom], "color": agent_colour(0)}
        caption += f" The bar is the 95% range for {counted(choice.then, 'agent')}, measured from {choice.now:,}."
    if len(teams) <= len(rivals):
        caption += f" The {len(teams)} lines leave out {counted(len(rivals) + 1 - len(teams), 'model')}."
    highest = max(max(trace["y"]) + trace.get("error_y", {}).get("array", [0])[0] for trace in traces)
    perfect = units.shown(0)
    layout: dict[str, Any] = {
        "xaxis": _cost_axis(choice, [cost for trace in traces for cost in trace["x"]]),
        "yaxis": {"range": [perfect, perfect + 1.2 * (highest - perfect or 1)]},
    }
    across = "Cost per thousand questions" if choice.is_priced else "Cost, in answers per question"
    return Chart("Error against cost", figure(traces, x=across, y=units.axis, height=330, **layout), caption)


def _cost(choice: Choice, team: ModelTeams, size: int) -> float:
    return choice.cost_of(team, size) * (1000 if choice.is_priced else 1)


def _line(choice: Choice, team: ModelTeams, sizes: Sequence[int], at: int) -> Trace:
    return {
        "name": plotly_text(clipped(team.name, 28)),
        "mode": "lines+markers",
        "x": [_cost(choice, team, size) for size in sizes],
        "y": [UNITS[team.scoring.kind].shown(team.error(size)) for size in sizes],
        "customdata": list(sizes),
        "line": {"color": agent_colour(at), "width": 1.5 if at else 3},
        "marker": {"symbol": SYMBOLS[at], "size": 6},
        "hovertemplate": "Team of %{customdata}: %{y:.3~r}<extra>%{fullData.name}</extra>",
    }


def _mark(choice: Choice, name: str, size: int) -> Trace:
    return _line(choice, choice.team, [size], 0) | {
        "mode": "markers+text",
        "text": [f"<b>{name}: {size:,}</b>" if choice.are_given else f"<b>{counted(size, 'agent')}</b>"],
        "textposition": _label_side(choice, size),
        "marker": {"symbol": "circle-open", "size": 16, "line": {"width": 2.5}, "color": agent_colour(0)},
        "cliponaxis": False,
        "showlegend": False,
    }


def _label_side(choice: Choice, size: int) -> str:
    """One name above the curve and one below, each on the side that the curve leaves clear."""
    rises = choice.gain is not None and choice.gain.estimate * (choice.then - choice.now) < 0
    if size == choice.larger > 1:
        return "top left" if rises else "bottom left"
    return "bottom right" if rises else "top right"


def _cost_axis(choice: Choice, costs: Sequence[float]) -> dict[str, Any]:
    """Plotly would label a logarithmic axis 2, 5, 10, 2, 5, 100."""
    low, high = np.log10(min(costs)) - 0.08, np.log10(max(costs)) + 0.08
    decades = 10.0 ** np.arange(np.floor(low), np.ceil(high) + 1)
    ticks = np.outer(decades, [1, 2, 5] if 3 * (high - low) <= _MOST_TICKS else [1]).ravel().tolist()
    labels = [plotly_text(choice.prices.text(tick)) if choice.is_priced else number(tick) for tick in ticks]
    return {"type": "log", "range": [float(low), float(high)], "tickvals": ticks, "ticktext": labels}
