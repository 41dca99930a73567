"""The gate of a table of forecasts. Its findings follow the threshold while it is being dragged."""

import streamlit as st

from aggviz.app.findings import csv_button, show_chart, show_listing
from aggviz.app.live import live
from aggviz.app.markdown import markdown_text
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import tag
from aggviz.forecasts.exports import gated_table
from aggviz.forecasts.sections.gate import ACTIONS, THRESHOLD, gate_limit, gate_section
from aggviz.forecasts.table_audit import TableAudit

_THRESHOLD = "gate threshold"


def chosen_threshold(audit: TableAudit) -> float:
    return min(float(st.session_state.get(_THRESHOLD, THRESHOLD)), gate_limit(audit.results.gate))


@st.fragment
def gate_tab(audit: TableAudit) -> None:
    def receive(message: Message) -> bool:
        st.session_state[_THRESHOLD] = round(float(message["value"]), 2)
        return bool(message["done"])

    threshold = chosen_threshold(audit)
    section = gate_section(audit, threshold)
    slider = tag(
        "input",
        type="range",
        min=0,
        max=gate_limit(audit.results.gate),
        step=0.01,
        value=threshold,
        data_parameter="threshold",
        aria_label="Threshold of the gate",
        style="display:block;width:100%;margin:8px 0",
    )
    left, right = st.columns([3, 2], gap="large")
    with left:
        label = tag(
            "label", "Drag the gate: flag a forecast when its residual is above ", tag("b", f"{threshold:g}"), slider
        )
        live("gate-slider", tag("div", label, tag("p", tag("b", section.sentences[0]), role="status")), receive)
        show_chart(section.charts[0], "gate")
        for sentence in section.sentences[1:]:
            st.caption(markdown_text(sentence))
    with right:
        for listing in section.listings:
            show_listing(listing)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            action = st.segmented_control(
                "Apply the gate to your table",
                ACTIONS,
                default="repair",
                required=True,
                format_func=str.capitalize,
                key="gate-action",
                persist_state="session",
            )
            csv_button("Download", lambda: gated_table(audit, threshold, action or "repair"), "gated-forecasts.csv")
        if audit.has_panels:
            st.caption("In the file, a panel has one seeded routing: one member’s answer to each question.")
