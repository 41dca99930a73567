"""Sweep: vary one number or two, and see where the verdict changes."""

from collections.abc import Sequence
from functools import partial
from html import escape

import streamlit as st

from aggviz.app.findings import csv_button, show_headline, show_warnings
from aggviz.app.markdown import markdown_text
from aggviz.app.session import open_scene
from aggviz.app.streamlit_internals import SWEEP_CONTROLS_RULE
from aggviz.app.whatif.running import run_search
from aggviz.app.whatif.settings import Settings
from aggviz.errors import InputError
from aggviz.notation.writing import write_number
from aggviz.report.charts import CONFIG
from aggviz.scene.files import file_stem
from aggviz.scene.scene import Scene
from aggviz.whatif.conditions import CONDITIONS
from aggviz.whatif.quantities import Quantities
from aggviz.whatif.sweep_charts import clickable, sweep_chart
from aggviz.whatif.sweep_regions import Region, regions
from aggviz.whatif.sweep_words import headline
from aggviz.whatif.sweeps import MAP_STEPS, MOST_REFINEMENTS, Sweep, SweepSearch, Value, Varied

_MAP_SIZES = {str(steps): f"{steps} × {steps}" for steps in (21, MAP_STEPS, 81)}
_MOST_OFFERED = 500
_MOST_IN_LEGEND = 20
_LEGEND_RULES = """
.sweep-part { display: flex; gap: 0.55em; align-items: start; line-height: 1.3; overflow-wrap: anywhere; }
.sweep-part > b { min-width: 1.7em; padding: 0.15em 0; border-radius: 5px; text-align: center; flex: none; }
"""


def sweep_tool(scene: Scene, settings: Settings) -> None:
    with st.container(horizontal=True, gap="xsmall", key="sweep-controls"):
        varied, steps, by = _controls(scene, settings)
    settings.write_link()
    st.html(f"<style>\n{SWEEP_CONTROLS_RULE}{_LEGEND_RULES}</style>")
    try:
        question = (scene, varied, steps, by)
        _show(run_search("sweep", question, partial(SweepSearch, *question)), f"sweep-chart-{hash(question)}")
    except InputError as error:
        st.error(markdown_text(str(error)))


def _controls(scene: Scene, settings: Settings) -> tuple[tuple[Varied, ...], int | None, str | None]:
    offered = dict(list(Quantities(scene).by_path.items())[:_MOST_OFFERED])
    labels = {path: quantity.label for path, quantity in offered.items()}
    # Opening a scene of the sweep changes only its numbers, so the choices last until another scene is loaded.
    family = (scene.title, scene.dimensions)

    def with_range(path: str, *names: str) -> Varied:
        low, high = (
            settings.text(name, name.capitalize(), str(write_number(end)), (family, path), width=70)
            for name, end in zip(names, (offered[path].low, offered[path].high), strict=True)
        )
        return path, low, high

    first = settings.choice("vary", "Vary", labels, scope=family)
    varied = [with_range(first, "from", "to")]
    steps = None
    others = {path: label for path, label in labels.items() if path != first}
    second = settings.choice("and", "And, for a map", {"": "nothing else"} | others, scope=family)
    if second:
        varied.append(with_range(second, "bottom", "top"))
        steps = int(settings.choice("cells", "Cells", _MAP_SIZES, str(MAP_STEPS), width=110))
    usable = {
        name: f"whether {condition.label}"
        for name, condition in CONDITIONS.items()
        if condition.needs and not condition.missing(scene)
    }
    width = 200 if second else "stretch"
    by = settings.choice("by", "Colour by", {"": "the verdict"} | usable, scope=family, width=width)
    return tuple(varied), steps, by or None


def _show(found: Sweep, chart_key: str) -> None:
    """The chart's key changes with the question, so that an old click never opens a scene of a new sweep."""
    sentence, parts = headline(found), regions(found)
    show_headline(sentence)
    close_calls = [reading for reading in clickable(found) if reading.close_call]
    if close_calls:
        show_warnings([f"In {len(close_calls):,} of these scenes, rounding could have decided the verdict."])
    chart, legend = st.columns([2.1, 1], gap="medium")
    with chart:
        clicked = st.plotly_chart(
            sweep_chart(found, parts),
            config=CONFIG | {"displayModeBar": False},
            key=chart_key,
            on_select="rerun",
            selection_mode="points",
            alt=f"A chart of the sweep, whose parts are listed beside it. {sentence}",
        )
        st.caption(markdown_text(_caption(found)))
    with legend:
        chosen = _legend(parts)
        with st.container(horizontal=True, gap="xsmall"):
            chosen = _typed_values(found) or chosen
            csv_button("Download CSV", found.to_frame, f"{file_stem(found.quantities.scene.title)}-sweep.csv")
        points = clicked.selection.points
        if points and not chosen:
            chosen = clickable(found)[points[0]["point_index"]].values
        if chosen:
            try:
                open_scene(found.scene_at(*chosen))
            except InputError as error:
                st.error(markdown_text(f"That scene cannot be opened. {error.cause}"))


def _caption(found: Sweep) -> str:
    if len(found.axes) == 2:
        return "Click a cell to open its scene in Explore. Each cell shows the scene at its centre."
    scene = found.quantities.scene
    notes = ["Click the chart to open that scene in Explore."]
    if scene.features is not None:
        notes.append("Efficiency is 1 where one agent could produce the team’s output, and missing beyond a wall.")
    if scene.relations is not None:
        notes.append("The residual is the distance to probabilities that fit together.")
    notes.append(
        f"Changes are found to about ten significant digits, from {len(found.axes[0].values)} even steps and at most"
        f" {MOST_REFINEMENTS:,} more between them."
    )
    if not found.complete:
        notes.append("This sweep is incomplete, so some are placed only roughly.")
    return " ".join(notes)


def _legend(parts: Sequence[Region]) -> Sequence[Value]:
    """The values of the scene whose button was pressed, if any."""
    chosen: Sequence[Value] = ()
    for part in parts[:_MOST_IN_LEGEND]:
        with st.container(horizontal=True, vertical_alignment="top", gap="xsmall", wrap=False):
            st.html(
                f'<div class="sweep-part"><b style="background:{part.fill}">{part.letter}</b>'
                f"<span><b>{escape(part.title)}</b><br>{escape(part.note)}</span></div>"
            )
            if not part.sample.problem and st.button(f"Open {part.letter}", type="tertiary"):
                chosen = part.sample.values
    if len(parts) > _MOST_IN_LEGEND:
        st.caption(f"The CSV file has the other {len(parts) - _MOST_IN_LEGEND:,}.")
    return chosen


def _typed_values(found: Sweep) -> Sequence[Value]:
    with st.popover("Open at a value…"), st.form("sweep-open", border=False):
        values = [
            st.text_input(
                markdown_text(axis.quantity.label), str(write_number(axis.quantity.value)), key=f"open-{axis.quantity}"
            )
            for axis in found.axes
        ]
        return values if st.form_submit_button("Open in Explore") else ()
