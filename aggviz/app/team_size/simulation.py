"""The Team size page's simulation: the live picture, its presets, and the published figures."""

import streamlit as st

from aggviz.app.findings import show_listing
from aggviz.app.live import live
from aggviz.app.markdown import markdown_text
from aggviz.drawing.controls import Message
from aggviz.team_size.simulation import published
from aggviz.team_size.simulation.messages import edited
from aggviz.team_size.simulation.picture import picture_html
from aggviz.team_size.simulation.team import SimulatedTeam
from aggviz.team_size.simulation.words import SLIDERS

_PRESETS = {
    "No shared error": SimulatedTeam(30, bias=0.0, shared=0.0, noise=1.5),
    "The paper's ρ and √A": published.PRESET,
}
_TEAM, _ALL_SLIDERS = "team picture settings", "team picture has all sliders"
_PRESETS_CHOSEN = "team picture presets chosen"
_FIRST_SLIDERS = ("team_size", "shared", "noise")


def simulation() -> None:
    _picture()
    _published_figures()


@st.fragment
def _picture() -> None:
    def receive(message: Message) -> bool:
        # A release waits in the browser for the answer to its last move, so a preset's click can overtake it.
        is_overtaken = message["kind"] == "drag" and message["seen"] != _base()
        if not is_overtaken:
            st.session_state[_TEAM] = edited(st.session_state[_TEAM], message)
        return False

    team = st.session_state.setdefault(_TEAM, SimulatedTeam())
    sliders = SLIDERS if st.session_state.get(_ALL_SLIDERS) else _FIRST_SLIDERS
    live("team-picture", picture_html(team, ("centre", *sliders), verdict=True), receive, _base())
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, preset in _PRESETS.items():
            st.button(label, on_click=_choose, args=(preset,))
        st.button("Start again", on_click=_start_again)
        if sliders == _FIRST_SLIDERS:
            st.button("More sliders", on_click=st.session_state.update, args=({_ALL_SLIDERS: True},))
        st.caption(
            "Drag the round knob away from the truth, then grow the team. Errors are in powers of ten: "
            "1 is ten times off.",
            width="stretch",
        )


def _base() -> str:
    return str(st.session_state.get(_PRESETS_CHOSEN, 0))


def _choose(preset: SimulatedTeam) -> None:
    st.session_state[_TEAM] = preset
    st.session_state[_PRESETS_CHOSEN] = st.session_state.get(_PRESETS_CHOSEN, 0) + 1


def _start_again() -> None:
    _choose(SimulatedTeam())
    st.session_state[_ALL_SLIDERS] = False


def _published_figures() -> None:
    with st.container(border=True):
        st.markdown("**Published figures, for comparison**")
        figures, comparison = st.columns([3, 2], gap="large")
        figures.markdown("\n".join(f"- {markdown_text(figure)}" for figure in published.FIGURES))
        figures.caption(markdown_text(published.SCOPE))
        with comparison:
            show_listing(published.beside_simulation())
