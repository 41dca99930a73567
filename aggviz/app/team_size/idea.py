"""The top of the Team size page: the live picture, its presets, and the published figures."""

import streamlit as st

from aggviz.app.findings import show_listing
from aggviz.app.markdown import markdown_text
from aggviz.app.team_size.picture import set_picture, team_picture
from aggviz.team_size.simulation import published
from aggviz.team_size.simulation.team import SimulatedTeam

_PRESETS = {
    "No shared error": SimulatedTeam(30, bias=0.0, shared=0.0, noise=1.5),
    "The paper's ρ and √A": published.PRESET,
    "Start again": SimulatedTeam(),
}


@st.fragment
def idea() -> None:
    team_picture()
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, preset in _PRESETS.items():
            st.button(label, on_click=set_picture, args=(preset,))
        st.caption(
            "Drag the round knob away from the truth, then grow the team. Errors are in powers of ten: "
            "1 is ten times off. [Try your own estimates](#estimates).",
            width="stretch",
        )


def published_figures() -> None:
    with st.container(border=True):
        st.markdown("**Published figures, for comparison**")
        figures, comparison = st.columns([3, 2], gap="large")
        figures.markdown("\n".join(f"- {markdown_text(figure)}" for figure in published.FIGURES))
        figures.caption(markdown_text(published.SCOPE))
        with comparison:
            show_listing(published.beside_simulation())
