"""Design a team: say what output is wanted, and get the agents that produce it."""

from functools import partial

import streamlit as st

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.app.canvas import canvas
from aggviz.app.findings import show_headline, show_listing
from aggviz.app.markdown import markdown_text
from aggviz.app.session import open_scene
from aggviz.app.whatif.running import run_search
from aggviz.canvas.layouts import GOAL_ALONE, Layout
from aggviz.canvas.view import LAYERS, View
from aggviz.canvas.workspace import Workspace
from aggviz.whatif.design import DesignSearch
from aggviz.whatif.design_words import WAY_TITLES, design_heading, design_headline, obstacles, team_listing

_VIEW = View(
    hidden=frozenset(LAYERS) - {"cone", "elicitable", "reach", "goal"},
    handles=frozenset({"goal", "parameters"}),
    boards=("outputs",),
    details=False,
)
_SHADING = (
    "Green is what one agent reaches. Purple dots are what intersection adds, and amber what addition adds."
    " Where they overlap, either rule will do. A rule with no shading adds nothing."
)
_FLAT_SHADING = "Green is what one agent reaches. In two dimensions, intersection and addition never add to it."


def design_tool(workspace: Workspace) -> None:
    scene = workspace.scene
    if scene.features is None:
        st.info(
            "This scene has no features, so no prompt can ask for anything. Add some in Explore, or pick an example."
        )
        return
    drawable = len(scene.dimensions) in (2, 3)
    if drawable:
        picture, answer = st.columns([1, 1.1], gap="medium")
    else:
        picture, answer = None, st.container()
    with answer:
        canvas(workspace, "goal", GOAL_ALONE)
        if scene.goal is None:
            st.markdown("Type an amount for each dimension above, or start near the present team’s output.")
        else:
            _answer(workspace.analysis, headed=not drawable)
    if picture:
        with picture:
            canvas(workspace, "design", Layout(view=_VIEW, heading=design_heading))
            st.caption(_SHADING if len(scene.dimensions) == 3 else _FLAT_SHADING)


def _answer(analysis: SceneAnalysis, *, headed: bool) -> None:
    design = run_search("team", analysis.scene, partial(DesignSearch, analysis.scene))
    if headed:
        show_headline(design_headline(design))
    for way, team in design.teams.items():
        with st.container(border=True, gap="xsmall"):
            with st.container(horizontal=True, vertical_alignment="center"):
                st.markdown(f"**✓ {WAY_TITLES[way]}**", width="stretch")
                if st.button("Open in Explore", key=f"open-{way}", type="primary"):
                    open_scene(team)
            show_listing(team_listing(SceneAnalysis(team)))
    for way, reason in obstacles(analysis, design).items():
        st.markdown(f"**✕ {WAY_TITLES[way]}.** {markdown_text(reason)}")
    if design.undecided:
        st.markdown(f"**? {WAY_TITLES['intersection']}.** {markdown_text(design.undecided)}")
