"""A table of forecasts: the upload, the data's health, and the findings."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from aggviz.coherence.monitor import LEVEL
from aggviz.errors import InputError
from aggviz.evidence.forecasts.example import SOURCE, example_csv
from aggviz.evidence.forecasts.exports import clique_scene, repaired_table
from aggviz.evidence.forecasts.layout import LAYOUT
from aggviz.evidence.forecasts.study import Study, study_forecasts
from aggviz.ui.coherence.gate import chosen_threshold, gate_tab
from aggviz.ui.coherence.layout import show_side_by_side
from aggviz.ui.coherence.modes import show_quote_next
from aggviz.ui.findings import (
    csv_button,
    report_button,
    show_chart,
    show_headline,
    show_listing,
    show_section,
    show_warnings,
)
from aggviz.ui.tabs import lazy_tabs
from aggviz.ui.upload import Example, upload_table
from aggviz.ui.workspace import current_workspace
from aggviz.views.coherence.forecasts.findings import forecast_findings, headline
from aggviz.views.coherence.forecasts.monitor import monitor_section
from aggviz.views.coherence.forecasts.outcomes import outcome_section
from aggviz.views.coherence.forecasts.panels import panel_section
from aggviz.views.coherence.forecasts.residuals import residual_section, worst_cliques
from aggviz.views.coherence.words import amount
from aggviz.views.text import clipped, markdown_text

_EXAMPLE = Example(SOURCE, example_csv)
_MOST_LISTED = 1000
_OPEN_FAULT = "clique fault"


def forecast_table(downloads: DeltaGenerator) -> None:
    loaded = upload_table("forecasts", LAYOUT, _EXAMPLE, study_forecasts)
    if loaded is None:
        return
    study = loaded.result
    with st.container():
        show_warnings(study.warnings)
        show_headline("Simulated data. " * loaded.is_example + headline(study))
    lazy_tabs(
        "forecast-tab",
        {
            "Residuals": lambda: _residuals(study, loaded.token),
            "Panels": lambda: show_side_by_side(panel_section(study), "panels"),
            "Monitor": lambda: _monitor(study),
            "Gate": lambda: gate_tab(study),
            "Outcomes": lambda: _outcomes(study),
        },
    )
    threshold = chosen_threshold(study)
    level = st.session_state.get("alarm-level", LEVEL)
    with downloads:
        csv_button("Download repaired forecasts", lambda: repaired_table(study), "repaired-forecasts.csv")
        report_button(lambda: forecast_findings(study, loaded.source, threshold, level), "forecasts-report.html")


def _residuals(study: Study, token: int) -> None:
    section = residual_section(study)
    left, right = st.columns([3, 2], gap="large")
    with left:
        show_chart(section.charts[0], f"residuals-{token}", lambda clique: _open(study, clique))
    with right.container(gap=None):
        st.markdown("**Worst cliques** &nbsp; :small[:gray[Click one, or any dot, to open it as a scene.]]")
        for clique in worst_cliques(study):
            name, residual = markdown_text(clipped(study.cliques.name[clique], 44)), study.audited["residual"][clique]
            st.button(
                f"{name} &nbsp; :small[:gray[residual&nbsp;{amount(residual)}]]",
                key=f"worst-{clique}",
                on_click=_open,
                args=(study, clique),
                type="tertiary",
                icon=":material/open_in_new:",
                wrap=False,
            )
        _any_clique(study, f"any-clique-{token}")
    show_listing(section.listings[0])


def _any_clique(study: Study, key: str) -> None:
    def chosen() -> None:
        name, st.session_state[key] = st.session_state[key], None
        found = study.audited.index[names == name]
        if len(found):
            _open(study, found[0])
        elif name:
            st.session_state[_OPEN_FAULT] = f"No audited clique is called “{name}”. Type its whole name."

    names = study.cliques.name[study.audited.index]
    st.selectbox(
        "Open any clique",
        names[:_MOST_LISTED].tolist(),
        index=None,
        key=key,
        on_change=chosen,
        placeholder="Open any clique, by name",
        accept_new_options=len(names) > _MOST_LISTED,
        label_visibility="collapsed",
    )
    if fault := st.session_state.pop(_OPEN_FAULT, None):
        st.error(markdown_text(fault))


def _open(study: Study, clique: int) -> None:
    try:
        current_workspace().commit(clique_scene(study, clique))
    except InputError as error:
        st.session_state[_OPEN_FAULT] = f"This clique cannot be opened as a scene. {error.cause}"
    else:
        show_quote_next()


def _outcomes(study: Study) -> None:
    section = outcome_section(study)
    show_side_by_side(replace(section, listings=()), "outcomes")
    for listing in section.listings:
        show_listing(listing)


def _monitor(study: Study) -> None:
    body = st.container()
    level = st.select_slider(
        "Chance of a false alarm that you accept",
        (0.001, 0.01, LEVEL, 0.1, 0.2),
        LEVEL,
        format_func=lambda share: f"{100 * share:g}%",
        key="alarm-level",
        persist_state="session",
        width=340,
    )
    with body:
        show_section(monitor_section(study, level), "monitor")
