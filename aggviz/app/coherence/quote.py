"""One quote: the canvas, and the findings below it."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
import streamlit as st

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.app.canvas import canvas, with_sharing
from aggviz.app.coherence.side_by_side import show_side_by_side
from aggviz.app.findings import show_chart, show_listing, show_section
from aggviz.app.markdown import markdown_text
from aggviz.app.session import is_untouched
from aggviz.app.tabs import lazy_tabs
from aggviz.canvas.layouts import QUOTE
from aggviz.canvas.tools.opening import first_quotes
from aggviz.canvas.workspace import Workspace
from aggviz.coherence.audit import Audit
from aggviz.errors import InputError
from aggviz.quote import bets, findings
from aggviz.quote.scenes import with_quote
from aggviz.scene import edits


def one_quote(workspace: Workspace) -> None:
    analysis = workspace.analysis
    scene, audit = analysis.scene, analysis.coherence
    layout = replace(QUOTE, offer=first_quotes if is_untouched() else None)
    canvas(workspace, "coherence", with_sharing(layout))
    if audit is None:
        return
    tabs: dict[str, Callable[[], object]] = {
        "Repair": lambda: _repair(analysis, audit),
        "Betting slip": lambda: show_side_by_side(bets.betting_section(scene, audit), "betting"),
        "Path": lambda: _path(analysis, audit),
        "Is local enough?": lambda: _dichotomy(workspace, audit),
        "Owners or average?": lambda: _averaging(analysis, audit),
        "Accuracy": lambda: show_side_by_side(bets.accuracy_section(scene, audit), "brier"),
    }
    # The line under the picture says why these do not apply.
    if not audit.is_projection:
        del tabs["Path"]
    if audit.system.curved:
        del tabs["Is local enough?"]
    try:
        lazy_tabs("quote-tab", tabs)
    except InputError as error:
        st.error(markdown_text(error.cause))


def _repair(analysis: SceneAnalysis, audit: Audit) -> None:
    listings = [findings.quote_listing(analysis.scene, audit)]
    if not audit.coherent:
        listings.append(findings.blame_listing(analysis.scene, audit))
    for column, listing in zip(st.columns(2, gap="large"), listings, strict=False):
        with column:
            show_listing(listing)


def _path(analysis: SceneAnalysis, audit: Audit) -> None:
    compare = st.toggle("Show plain alternation beside it", key="alternation", persist_state="session")
    section = findings.path_section(analysis.scene, audit, with_alternation=compare)
    show_section(replace(section, charts=()), "path")
    if section.charts:
        for index, column in enumerate(st.columns(len(section.charts), gap="medium")):
            with column:
                show_chart(section.charts[index], f"path-{index}")


def _dichotomy(workspace: Workspace, audit: Audit) -> None:
    analysis, system = workspace.analysis, audit.system
    with show_side_by_side(findings.dichotomy_section(analysis.scene, system), "dichotomy"):
        try:
            if system.owners is None and st.button("Give each question an owner"):
                workspace.commit(edits.set_rule(analysis.scene, "owner", analysis.team_output))
                st.rerun()
            if system.owners and system.counterexample is not None and st.button("Load this counterexample"):
                workspace.commit(with_quote(analysis, system.counterexample))
                st.rerun()
        except InputError as error:
            st.error(markdown_text(error.cause))


def _averaging(analysis: SceneAnalysis, audit: Audit) -> None:
    outputs = np.array(analysis.outputs, dtype=float)
    show_side_by_side(findings.averaging_section(analysis.scene, audit.system, outputs), "averaging")
