"""One quote: the scene's picture, its repair and its editor side by side, and the findings below."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from aggviz.analysis.naming import current_note
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.app import editor
from aggviz.app.coherence.side_by_side import show_side_by_side
from aggviz.app.fields import Fields
from aggviz.app.findings import show_chart, show_headline, show_listing, show_section
from aggviz.app.live import live
from aggviz.app.tabs import lazy_tabs
from aggviz.canvas.messages import apply_message, fingerprint
from aggviz.canvas.page import canvas_html, title_line
from aggviz.canvas.workspace import Workspace
from aggviz.coherence.audit import Audit
from aggviz.drawing.controls import Message
from aggviz.quote import findings
from aggviz.quote.scenes import probabilities_only, with_quote
from aggviz.scene import edits

_HANDLES = frozenset({"outputs", "aggregate", "parameters"})
_SIDE_HEIGHT = 560
_FEATURES_IGNORED = "Its amounts are read as probabilities here, and its features are ignored."


def one_quote(workspace: Workspace) -> None:
    analysis, fields = workspace.analysis, Fields(workspace, probabilities=True)
    scene, audit = analysis.scene, analysis.coherence

    def edit(*sections: Callable[[Fields], None]) -> None:
        with st.container(gap="xsmall"):
            for section in sections:
                section(fields)

    editors = {
        "Relations": partial(edit, editor.relations, editor.relation_picker),
        "Questions and owners": partial(
            edit, partial(editor.dimensions, noun="question"), editor.rule, _feature_remover
        ),
        "Answers": partial(edit, editor.agents),
        "More": partial(edit, editor.description, editor.parameters, editor.whole_scene),
    }
    picture, side = st.columns([11, 9], gap="medium")
    with picture:
        if audit:
            _picture(workspace)
        else:
            show_headline(
                "This scene has no relations yet. Say how its questions are related, or open one of the Examples "
                "under “Probabilities that must fit”."
            )
    with side.container(height=_SIDE_HEIGHT, border=False):
        if audit:
            editors = {"Repair": partial(_repair, analysis, audit), **editors}
        lazy_tabs("quote-editor", editors)
    if audit:
        lazy_tabs(
            "quote-tab",
            {
                "Betting slip": lambda: show_side_by_side(findings.betting_section(scene, audit), "betting"),
                "Path": lambda: _path(analysis, audit),
                "Is local enough?": lambda: _dichotomy(fields, audit),
                "Owners or average?": lambda: _averaging(analysis, audit),
                "Accuracy": lambda: show_side_by_side(findings.brier_section(scene, audit), "brier"),
            },
        )


@st.fragment
def _picture(workspace: Workspace) -> None:
    """The canvas, showing the scene as if it had no features. Gestures still edit the whole scene."""

    def receive(message: Message) -> bool:
        apply_message(workspace, message)
        return bool(message.get("done", True))

    scene = workspace.scene
    view = replace(workspace.view, hidden=frozenset(), handles=_HANDLES, details=False, presenting=False)
    stage = replace(workspace.stage(view), analysis=probabilities_only(workspace.analysis), before=None)
    note = _FEATURES_IGNORED if scene.features else current_note(scene)
    html = canvas_html(stage, above=title_line(scene.title, note), notice=workspace.notice)
    live("coherence", html, receive, fingerprint(workspace))


def _feature_remover(fields: Fields) -> None:
    if fields.scene.features:
        bare = probabilities_only(fields.workspace.analysis).scene
        hint = "Features limit a scene to 8 questions and 8 agents. The agents keep their present answers."
        fields.button("remove/all features", "Remove the features, to allow 200 questions", lambda _: bare, help=hint)


def _repair(analysis: SceneAnalysis, audit: Audit) -> None:
    listings = [findings.quote_listing(analysis.scene, audit)]
    if not audit.coherent:
        # A long list of questions would push the blame out of sight.
        listings.insert(0 if audit.system.size > 8 else 1, findings.blame_listing(analysis.scene, audit))
    for listing in listings:
        show_listing(listing)


def _path(analysis: SceneAnalysis, audit: Audit) -> None:
    compare = st.toggle("Show plain alternation beside it", key="alternation", persist_state="session")
    section = findings.path_section(analysis.scene, audit, with_alternation=compare)
    show_section(replace(section, charts=()), "path")
    if section.charts:
        for index, column in enumerate(st.columns(len(section.charts), gap="medium")):
            with column:
                show_chart(section.charts[index], f"path-{index}")


def _dichotomy(fields: Fields, audit: Audit) -> None:
    analysis, system = fields.workspace.analysis, audit.system
    with show_side_by_side(findings.dichotomy_section(analysis.scene, system), "dichotomy"):
        if system.owners is None:
            owned = partial(edits.set_rule, rule="owner", aggregate=analysis.team_output)
            fields.button("add/owners", "Give each question an owner", owned)
        elif (example := system.counterexample) is not None:
            fields.button("counterexample", "Load this counterexample", lambda _: with_quote(analysis, example))
        fields.show_faults()


def _averaging(analysis: SceneAnalysis, audit: Audit) -> None:
    outputs = np.array(analysis.outputs, dtype=float)
    show_side_by_side(findings.averaging_section(analysis.scene, audit.system, outputs), "averaging")
