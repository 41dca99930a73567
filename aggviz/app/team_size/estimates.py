"""A table of estimates: the upload, the answer and the findings."""

from functools import cache, partial

import streamlit as st

from aggviz.app.findings import csv_button, report_button, show_headline, show_section, show_warnings
from aggviz.app.tabs import lazy_tabs
from aggviz.app.upload import Example, Loaded, has_upload, upload_table
from aggviz.report.findings import Section
from aggviz.tables.progress import Progress
from aggviz.tables.reader import read_table
from aggviz.tables.schema import Table
from aggviz.team_size.answers import SCHEMA
from aggviz.team_size.example import simulated_estimates
from aggviz.team_size.exports import results_frame
from aggviz.team_size.papers.curves import Average
from aggviz.team_size.papers.findings import MIXING, team_findings
from aggviz.team_size.papers.mixtures import Mixture, mix_models
from aggviz.team_size.papers.results import MOST_COMPARED, TeamResults, analyse_estimates

_KEY = "estimates"
_EXAMPLE = Example("Simulated example: three made-up models on 30 questions", cache(simulated_estimates))
_RULES: dict[Average, str] = {"mean": "Geometric mean", "median": "Median"}


@st.fragment
def estimates() -> None:
    rule: Average = st.session_state.get("teams-rule", "mean")

    def analyse(table: Table, progress: Progress) -> TeamResults:
        return analyse_estimates(table, rule, progress) if has_upload(_KEY) else _example_results(rule)

    loaded = upload_table(_KEY, SCHEMA, _EXAMPLE, analyse, rule)
    if loaded is None:
        return
    results = loaded.result
    summary = st.container()
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    names = list(results.models)
    name = names[0]
    if len(names) > 1:
        name = controls.selectbox("Model", names, key=f"teams-model-{loaded.token}", persist_state="session", width=260)
    controls.segmented_control(
        "A team answers with its members'",
        _RULES,
        default="mean",
        required=True,
        format_func=_RULES.__getitem__,
        key="teams-rule",
        persist_state="session",
    )
    members_key = f"teams-members-{loaded.token}"
    mixture = _mixture(loaded, st.session_state.get(members_key, results.compared))
    findings = team_findings(results, loaded.source, mixture, results.models[name])
    with summary:
        caveat = "Simulated data. " if loaded.is_example else ""
        show_headline(caveat + findings.headline)
        show_warnings(findings.warnings)
    with controls:
        st.space("stretch")
        report_button(lambda: team_findings(results, loaded.source, mixture), "team-size-report.html")
        csv_button("Download results", lambda: results_frame(results, mixture), "team-size-results.csv")

    def show(section: Section) -> None:
        if section.title == MIXING:
            st.multiselect(
                "Models in the mixed team",
                names,
                default=results.compared,
                max_selections=MOST_COMPARED,
                key=members_key,
                persist_state="session",
            )
        show_section(section, f"teams-{section.title}")

    lazy_tabs("teams-tab", {section.title: partial(show, section) for section in findings.sections})


@cache
def _example_results(rule: Average) -> TeamResults:
    """Worked out once for all visitors, since a class opens the page together."""
    return analyse_estimates(read_table(_EXAMPLE.csv(), SCHEMA), rule)


def _mixture(loaded: Loaded[TeamResults], members: list[str]) -> Mixture | None:
    results = loaded.result
    if set(members) == set(results.compared):
        return results.mixture
    return mix_models({name: results.models[name].answers for name in members}, results.rule)
