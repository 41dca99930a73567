"""A table of measured outputs: the examples, the upload and the findings."""

import streamlit as st

from aggviz.app.findings import csv_button, report_button, show_headline, show_section, show_warnings
from aggviz.app.measured.scenes import scene_buttons
from aggviz.app.streamlit_internals import Container
from aggviz.app.upload import Example, has_upload, upload_table
from aggviz.measured.charts import telling_axes
from aggviz.measured.experiments import EXPERIMENTS, SOURCE
from aggviz.measured.exports import results_frame
from aggviz.measured.findings import measured_findings
from aggviz.measured.measurements import SCHEMA, Measurements, measure

_KEY = "measured"
_AXIS_LABELS = {2: ("Across", "Up"), 3: ("Towards you", "Across", "Up")}


def measured_outputs(downloads: Container) -> None:
    experiment = EXPERIMENTS[st.session_state.get("measured-example", 0)]
    example = Example(f"{SOURCE}, on {experiment.mechanism}", experiment.csv)
    loaded = upload_table(_KEY, SCHEMA, example, lambda table, _: measure(table))
    # One slot whether or not there is a chooser. Rows that shift show twice until the script ends.
    with st.container():
        if not has_upload(_KEY):
            _example_chooser()
    if loaded is None:
        return
    data = loaded.result
    summary = st.container()
    with st.container(horizontal=True, vertical_alignment="center"):
        findings = measured_findings(data, loaded.source, _chosen_axes(data, loaded.token))
        if loaded.is_example:
            findings = experiment.beside_published(findings)
        st.space("stretch")
        scene_buttons(data, loaded.token, experiment if loaded.is_example else None)
    with downloads:
        report_button(lambda: findings, "measured-report.html")
        csv_button("Download results", lambda: results_frame(data), "measured-results.csv")
    with summary:
        show_headline(findings.headline)
        show_warnings(findings.warnings)
    pictures, meaning = findings.sections
    show_section(pictures, "measured-chart")
    st.subheader(meaning.title, anchor=False)
    show_section(meaning, "measured-meaning")


def _example_chooser() -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Experiment",
            range(len(EXPERIMENTS)),
            default=0,
            required=True,
            format_func=lambda index: EXPERIMENTS[index].title,
            key="measured-example",
            persist_state="session",
            label_visibility="collapsed",
        )
        st.caption(
            "Topic shares of GPT-4o-mini's reading lists, model-labelled. "
            "Of the prompts that the paper tried, only the closest is here.",
            width="stretch",
        )


def _chosen_axes(data: Measurements, token: int) -> list[int]:
    count = min(len(data.dimensions), 3)
    if count == 3:
        chosen = st.segmented_control(
            "View",
            ("2D", "3D"),
            default="2D",
            required=True,
            key="measured-view",
            persist_state="session",
            label_visibility="collapsed",
        )
        count = 2 if chosen == "2D" else 3
    axes = telling_axes(data, count)
    if count == len(data.dimensions):
        return axes
    with st.popover("Choose axes"):
        return [
            st.selectbox(
                label,
                range(len(data.dimensions)),
                axis,
                format_func=data.dimensions.__getitem__,
                key=f"measured-axis-{token}-{count}-{label}",
                persist_state="session",
            )
            for label, axis in zip(_AXIS_LABELS[count], axes, strict=True)
        ]
