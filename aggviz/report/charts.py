"""The look that all ordinary charts share. A figure is a plain dict, which is far quicker to build than Plotly's own.

    figure([{"type": "bar", "x": names, "y": values}], x="Relation", y="Residual", barmode="group")

Backgrounds are clear and the text takes the page's colour, so one figure serves light, dark and print.
Pass users' words through `plotly_text`.
"""

from collections.abc import Sequence
from html import escape
from typing import Any

from aggviz.drawing.palette import GRID, MUTED

Figure = dict[str, Any]
Trace = dict[str, Any]

CLEAR = "rgba(0,0,0,0)"
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "x", "triangle-down", "pentagon")
CONFIG = {
    "showSendToCloud": False,
    "displaylogo": False,
    "responsive": True,
    "modeBarButtonsToRemove": ["select2d", "lasso2d", "autoScale2d"],
    "toImageButtonOptions": {"format": "png", "scale": 3},
}


def figure(traces: Sequence[Trace], *, x: str = "", y: str = "", height: int = 340, **layout: Any) -> Figure:
    """A figure with axis titles `x` and `y`. Other keywords are Plotly layout, merged into the shared look."""
    shared: dict[str, Any] = {
        "height": height,
        "margin": {"l": 10, "r": 16, "t": 30, "b": 10},
        "paper_bgcolor": CLEAR,
        "plot_bgcolor": CLEAR,
        "font": {"size": 13},
        "modebar": {"bgcolor": CLEAR, "color": MUTED, "activecolor": MUTED},
        "hovermode": "closest",
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "bgcolor": CLEAR},
        "xaxis": axis(x),
        "yaxis": axis(y),
    }
    for name, value in layout.items():
        shared[name] = shared[name] | value if isinstance(shared.get(name), dict) else value
    return {"data": list(traces), "layout": shared}


def axis(title: str) -> dict[str, Any]:
    look = {"automargin": True, "ticklabelstandoff": 4, "gridcolor": GRID, "zerolinecolor": MUTED}
    return {"title": {"text": title}, **look}


def row_axis(labels: Sequence[str], headroom: float = 0.6) -> dict[str, object]:
    """A vertical axis whose rows 0, 1, 2, … run downwards. Unlike categories, equal labels keep their own rows."""
    ticks = {"tickvals": list(range(len(labels))), "ticktext": list(labels)}
    return {**ticks, "range": [len(labels) - 0.4, -headroom], "showgrid": False, "zeroline": False}


def tint(colour: str, opacity: float) -> str:
    """A `#RRGGBB` colour, made translucent."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def hatching(shape: str) -> dict[str, Any]:
    """A bar's `marker.pattern`, such as "/" or "x", so that colour is not the only thing that tells bars apart."""
    return {"shape": shape, "fillmode": "overlay", "fgcolor": "white", "solidity": 0.2}


def guide_line(
    *, x: float | None = None, y: float | None = None, label: str = "", colour: str = MUTED, flipped: bool = False
) -> dict[str, Any]:
    """A dashed line across the whole chart, at `x` or at `y`, for the layout's `shapes`.

    The label stands to the right of the line or above it, unless it is `flipped`.
    """
    if y is None:
        place: dict[str, Any] = {"x0": x, "x1": x, "y0": 0, "y1": 1, "yref": "paper"}
        anchor = {"xanchor": "right" if flipped else "left", "yanchor": "top"}
    else:
        place = {"y0": y, "y1": y, "x0": 0, "x1": 1, "xref": "paper"}
        anchor = {"xanchor": "right", "yanchor": "top" if flipped else "bottom"}
    return {
        "type": "line",
        "line": {"color": colour, "width": 1.5, "dash": "dash"},
        "label": {"text": label, "textposition": "end", "textangle": 0, "font": {"color": colour}, **anchor},
        **place,
    }


def plotly_text(text: str) -> str:
    """Text that Plotly shows as written: no tags, maths or template fields."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
