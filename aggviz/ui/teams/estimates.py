"""A table of estimates: the upload, the answer and the findings."""

from functools import cache

import streamlit as st

from aggviz.evidence.tables.layout import Progress, Table
from aggviz.evidence.tables.reader import read_table
from aggviz.evidence.teams.answers import LAYOUT
from aggviz.evidence.teams.curves import Rule
from aggviz.evidence.teams.example import simulated_estimates
from aggviz.evidence.teams.mixtures import Mixture, mix
from aggviz.evidence.teams.study import MOST_COMPARED, Study, study_teams
from aggviz.ui.findings import csv_button, report_button, show_headline, show_section, show_warnings
from aggviz.ui.upload import Example, Loaded, has_upload, upload_table
from aggviz.views.teams.exports import results_frame
from aggviz.views.teams.findings import MIXING, team_findings

_KEY = "estimates"
_EXAMPLE = Example("Simulated example: three made-up models on 30 questions", cache(simulated_estimates))
_RULES: dict[Rule, str] = {"mean": "Geometric mean", "median": "Median"}


@st.fragment
def estimates() -> None:
    rule: Rule = st.session_state.get("teams-rule", "mean")

    def analyse(table: Table, progress: Progress) -> Study:
        return study_teams(table, rule, progress) if has_upload(_KEY) else _example_study(rule)

    loaded = upload_table(_KEY, LAYOUT, _EXAMPLE, analyse, rule)
    if loaded is None:
        return
    study = loaded.result
    summary = st.container()
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    names = list(study.models)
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
    mixture = _mixture(loaded, st.session_state.get(members_key, study.compared))
    findings = team_findings(study, loaded.source, mixture, study.models[name])
    with summary:
        show_headline("Simulated data. " * loaded.is_example + findings.headline)
        show_warnings(findings.warnings)
    with controls:
        st.space("stretch")
        report_button(lambda: team_findings(study, loaded.source, mixture), "team-size-report.html")
        csv_button("Download results", lambda: results_frame(study, mixture), "team-size-results.csv")
    titles = [section.title for section in findings.sections]
    for tab, section in zip(st.tabs(titles), findings.sections, strict=True):
        with tab:
            if section.title == MIXING:
                st.multiselect(
                    "Models in the mixed team",
                    names,
                    default=study.compared,
                    max_selections=MOST_COMPARED,
                    key=members_key,
                    persist_state="session",
                )
            show_section(section, f"teams-{section.title}")


@cache
def _example_study(rule: Rule) -> Study:
    """Worked out once for all visitors, since a class opens the page together."""
    return study_teams(read_table(_EXAMPLE.csv(), LAYOUT), rule)


def _mixture(loaded: Loaded[Study], members: list[str]) -> Mixture | None:
    study = loaded.result
    if set(members) == set(study.compared):
        return study.mixture
    return mix({name: study.models[name].answers for name in members}, study.rule)
