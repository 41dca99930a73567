"""The top of the Team size page: the live picture, its presets, and the published figures."""

import streamlit as st

from aggviz.evidence.teams.simulation import Settings
from aggviz.ui.findings import show_listing
from aggviz.ui.teams.picture import set_picture, team_picture
from aggviz.views.teams import published
from aggviz.views.text import markdown_text

_PRESETS = {
    "No shared error": Settings(30, bias=0.0, shared=0.0, noise=1.5),
    "The paper's ρ and √A": published.PRESET,
    "Start again": Settings(),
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
    with st.expander("Published figures, for comparison", expanded=True):
        figures, comparison = st.columns([3, 2], gap="large")
        figures.markdown("\n".join(f"- {markdown_text(figure)}" for figure in published.FIGURES))
        figures.caption(markdown_text(published.SCOPE))
        with comparison:
            show_listing(published.beside_simulation())
