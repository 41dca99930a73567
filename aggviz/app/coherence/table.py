"""A table of forecasts: the upload, the data's health, and the findings."""

from dataclasses import replace
from functools import partial

import streamlit as st

from aggviz.app.coherence.gate import chosen_threshold, gate_tab
from aggviz.app.coherence.modes import show_quote_next
from aggviz.app.coherence.repair_menu import chosen_repair, repair_menu
from aggviz.app.coherence.side_by_side import show_side_by_side
from aggviz.app.findings import (
    csv_button,
    report_button,
    show_chart,
    show_headline,
    show_listing,
    show_section,
    show_warnings,
)
from aggviz.app.markdown import markdown_text
from aggviz.app.session import current_workspace
from aggviz.app.streamlit_internals import Container
from aggviz.app.tabs import lazy_tabs
from aggviz.app.upload import Example, held_table, upload_table
from aggviz.coherence.monitor import LEVEL
from aggviz.errors import InputError
from aggviz.forecasts.columns import SCHEMA
from aggviz.forecasts.example import SOURCE, example_csv
from aggviz.forecasts.exports import clique_scene, pooled_table, repaired_table
from aggviz.forecasts.findings import detail, forecast_findings, headline
from aggviz.forecasts.sections.blame import blame_section
from aggviz.forecasts.sections.gate import has_gate
from aggviz.forecasts.sections.monitor import LEVELS, has_monitor, monitor_section
from aggviz.forecasts.sections.outcomes import outcome_section
from aggviz.forecasts.sections.panels import panel_section
from aggviz.forecasts.sections.residuals import residual_label, residual_section, worst_cliques
from aggviz.forecasts.table_audit import TableAudit, audit_table
from aggviz.text import clipped

_EXAMPLE = Example(SOURCE, example_csv)
_KEY = "forecasts"
_MOST_LISTED = 1000
_OPEN_FAULT = "clique fault"


def forecast_table(downloads: Container) -> None:
    held = held_table(_KEY)
    choices = chosen_repair(held)
    loaded = upload_table(_KEY, SCHEMA, _EXAMPLE, partial(audit_table, choices=choices), choices)
    audit = loaded.result if loaded else None
    with downloads:
        repair_menu(held, audit)
    if loaded is None or audit is None:
        return
    with st.container():
        caveat = "Simulated data. " if loaded.is_example else ""
        show_headline(caveat + headline(audit), detail(audit))
        show_warnings(audit.warnings)
    tabs = [
        ("Residuals", True, lambda: _residuals(audit, loaded.token)),
        ("Who and what", audit.has_blame, lambda: _blame(audit)),
        ("Panels", audit.has_panels, lambda: _panels(audit)),
        ("Monitor", has_monitor(audit), lambda: _monitor(audit)),
        ("Gate", has_gate(audit), lambda: gate_tab(audit)),
        ("Outcomes", audit.has_scores, lambda: _outcomes(audit)),
    ]
    lazy_tabs("forecast-tab", {title: draw for title, has_news, draw in tabs if has_news})
    threshold = chosen_threshold(audit)
    level = st.session_state.get("alarm-level", LEVEL)
    with downloads:
        if audit.audited["routed"].all():
            csv_button("Download repaired forecasts", lambda: pooled_table(audit), "repaired-forecasts.csv")
        else:
            csv_button("Download repaired forecasts, pooled", lambda: pooled_table(audit), "pooled-forecasts.csv")
        report_button(lambda: forecast_findings(audit, loaded.source, threshold, level), "forecasts-report.html")


def _residuals(audit: TableAudit, token: int) -> None:
    section = residual_section(audit)
    beside: Container = st.container()
    if section.charts and audit.has_misfit:
        left, beside = st.columns([3, 2], gap="large")
        with left:
            show_chart(section.charts[0], f"residuals-{token}", lambda clique: _open(audit, clique))
    with beside.container(gap=None):
        if worst_cliques(audit):
            st.markdown("**Worst sets of questions** &nbsp; :small[:gray[Click one to open it as a scene.]]")
        for clique in worst_cliques(audit):
            # A panel's two figures leave less room for its name.
            room = 44 if audit.membership.routed[clique] else 26
            name = markdown_text(clipped(audit.cliques.name[clique], room))
            st.button(
                f"{name} &nbsp; :small[:gray[residual&nbsp;{residual_label(audit, clique)}]]",
                key=f"worst-{clique}",
                on_click=_open,
                args=(audit, clique),
                type="tertiary",
                icon=":material/open_in_new:",
                wrap=False,
            )
        _any_clique(audit, f"any-clique-{token}")
    if audit.has_misfit:
        show_listing(section.listings[0])
    if section.sentences:
        st.caption(markdown_text(" ".join(section.sentences)))


def _blame(audit: TableAudit) -> None:
    section = blame_section(audit)
    for column, listing in zip(st.columns(max(2, len(section.listings)), gap="large"), section.listings, strict=False):
        with column:
            show_listing(listing)
    st.caption(markdown_text(section.sentences[0]))


def _panels(audit: TableAudit) -> None:
    with show_side_by_side(panel_section(audit), "panels"):
        csv_button("Download each member’s own repair", lambda: repaired_table(audit), "members-repairs.csv")
        st.caption("Each member fits by itself there, but a mix of members may not. The pooled file always fits.")


def _any_clique(audit: TableAudit, key: str) -> None:
    def chosen() -> None:
        name = st.session_state[key]
        st.session_state[key] = None
        found = audit.audited.index[names == name]
        if len(found):
            _open(audit, found[0])
        elif name:
            st.session_state[_OPEN_FAULT] = f"No audited clique is called “{name}”. Type its whole name."

    names = audit.cliques.name[audit.audited.index]
    st.selectbox(
        "Open any clique",
        names[:_MOST_LISTED].tolist(),
        index=None,
        key=key,
        on_change=chosen,
        placeholder="Open any set, by name",
        accept_new_options=len(names) > _MOST_LISTED,
        label_visibility="collapsed",
    )
    if fault := st.session_state.pop(_OPEN_FAULT, None):
        st.error(markdown_text(fault))


def _open(audit: TableAudit, clique: int) -> None:
    try:
        current_workspace().open(clique_scene(audit, clique))
    except InputError as error:
        st.session_state[_OPEN_FAULT] = f"This clique cannot be opened as a scene. {error.cause}"
    else:
        show_quote_next()


def _outcomes(audit: TableAudit) -> None:
    section = outcome_section(audit)
    show_side_by_side(replace(section, listings=()), "outcomes")
    for listing in section.listings:
        show_listing(listing)


def _monitor(audit: TableAudit) -> None:
    body = st.container()
    level = st.select_slider(
        "Chance of a false alarm that you accept",
        LEVELS,
        LEVEL,
        format_func=lambda share: f"{100 * share:g}%",
        key="alarm-level",
        persist_state="session",
        width=340,
    )
    with body:
        show_section(monitor_section(audit, level), "monitor")
