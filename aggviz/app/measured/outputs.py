"""A table of measured outputs: the examples, the upload and the findings."""

from functools import partial

import streamlit as st

from aggviz.app.findings import csv_button, report_button, show_headline, show_section, show_warnings
from aggviz.app.measured.scenes import scene_buttons
from aggviz.app.streamlit_internals import Container
from aggviz.app.upload import Example, has_upload, upload_table
from aggviz.measured.charts import telling_axes
from aggviz.measured.experiments import EXPERIMENTS, SOURCE, Experiment
from aggviz.measured.exports import results_frame
from aggviz.measured.findings import measured_findings
from aggviz.measured.lists.aggregates import ListComparison, compare_lists
from aggviz.measured.lists.columns import SHARES_OR_LISTS, holds_lists
from aggviz.measured.lists.exports import lists_frame
from aggviz.measured.lists.findings import aggregate_title, lists_findings
from aggviz.measured.lists.simulated import SIMULATED, simulated_lists
from aggviz.measured.measurements import Measurements, measure
from aggviz.report.findings import Findings
from aggviz.tables.schema import Table

_KEY = "measured"
_AXIS_LABELS = {2: ("Across", "Up"), 3: ("Towards you", "Across", "Up")}
_ABOUT_EXPERIMENTS = (
    "Topic shares of GPT-4o-mini's reading lists, model-labelled. "
    "Of the prompts that the paper tried, only the closest is here."
)
_ABOUT_LISTS = "Made up, with a row per item: two reviewers and two single prompts. The template shows the columns."


def measured_outputs(downloads: Container) -> None:
    chosen = st.session_state.get("measured-example", 0)
    experiment = EXPERIMENTS[chosen] if chosen < len(EXPERIMENTS) else None
    example = Example(SIMULATED, simulated_lists)
    if experiment:
        example = Example(f"{SOURCE}, on {experiment.mechanism}", experiment.csv)
    loaded = upload_table(_KEY, SHARES_OR_LISTS, example, lambda table, _: _analysed(table))
    # One slot whether or not there is a chooser. Rows that shift show twice until the script ends.
    with st.container():
        if not has_upload(_KEY):
            _example_chooser(experiment)
    if loaded is None:
        return
    result = loaded.result
    summary = st.container()
    if isinstance(result, ListComparison):
        findings, results = _show_lists(result, loaded.source, loaded.token), partial(lists_frame, result)
    else:
        findings = _show_shares(result, loaded.source, loaded.token, experiment if loaded.is_example else None)
        results = partial(results_frame, result)
    with downloads:
        report_button(lambda: findings, "measured-report.html")
        csv_button("Download results", results, "measured-results.csv")
    with summary:
        show_headline(findings.headline)
        show_warnings(findings.warnings)
    for section in findings.sections:
        if not section.charts:
            st.subheader(section.title, anchor=False)
            show_section(section, "measured-meaning")


def _analysed(table: Table) -> Measurements | ListComparison:
    return compare_lists(table) if holds_lists(table) else measure(table)


def _show_shares(data: Measurements, source: str, token: int, experiment: Experiment | None) -> Findings:
    """Show the charts under their controls, and return the findings as drawn."""
    findings = measured_findings(data, source, _chart_controls(data, _KEY, token, experiment))
    show_section(findings.sections[0], "measured-chart")
    return experiment.beside_published(findings) if experiment else findings


def _show_lists(lists: ListComparison, source: str, token: int) -> Findings:
    """As `_show_shares`, for each aggregate."""
    places = {rule: st.container() for rule in lists.aggregates}
    axes = {}
    for rule, data in lists.aggregates.items():
        with places[rule]:
            st.subheader(aggregate_title(rule), anchor=False)
            axes[rule] = _chart_controls(data, f"{_KEY}-{rule}", token)
    findings = lists_findings(lists, source, axes)
    for (rule, place), pictures in zip(places.items(), findings.sections, strict=False):
        with place:
            show_section(pictures, f"{_KEY}-{rule}-chart")
    return findings


def _example_chooser(experiment: Experiment | None) -> None:
    titles = [*(each.title for each in EXPERIMENTS), "Raw lists"]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "Experiment",
            range(len(titles)),
            default=0,
            required=True,
            format_func=titles.__getitem__,
            key="measured-example",
            persist_state="session",
            label_visibility="collapsed",
        )
        st.caption(_ABOUT_EXPERIMENTS if experiment else _ABOUT_LISTS, width="stretch")


def _chart_controls(data: Measurements, key: str, token: int, experiment: Experiment | None = None) -> list[int]:
    """Returns the dimensions to draw."""
    with st.container(horizontal=True, vertical_alignment="center"):
        axes = _chosen_axes(data, key, token)
        st.space("stretch")
        scene_buttons(data, key, token, experiment)
    return axes


def _chosen_axes(data: Measurements, key: str, token: int) -> list[int]:
    count = min(len(data.dimensions), 3)
    if count == 3:
        chosen = st.segmented_control(
            "View",
            ("2D", "3D"),
            default="2D",
            required=True,
            key=f"{key}-view",
            persist_state="session",
            label_visibility="collapsed",
        )
        count = 2 if chosen == "2D" else 3
    axes = telling_axes(data, count)
    if count == len(data.dimensions):
        return axes
    with st.popover("Choose axes", key=f"{key}-axes"):
        return [
            st.selectbox(
                label,
                range(len(data.dimensions)),
                axis,
                format_func=data.dimensions.__getitem__,
                key=f"{key}-axis-{token}-{count}-{label}",
                persist_state="session",
            )
            for label, axis in zip(_AXIS_LABELS[count], axes, strict=True)
        ]
