"""The live picture of a team's answers. Show it inside `st.fragment`, so that a drag reruns only that part."""

import streamlit as st

from aggviz.app.live import live
from aggviz.drawing.controls import Message
from aggviz.team_size.simulation.messages import edited
from aggviz.team_size.simulation.picture import picture_html
from aggviz.team_size.simulation.team import SimulatedTeam
from aggviz.team_size.simulation.words import SLIDERS

# The dragged point, then the sliders.
CONTROLS = ("centre", *SLIDERS)
_TEAM = "team picture settings"


def team_picture() -> None:
    def receive(message: Message) -> bool:
        set_picture(edited(st.session_state[_TEAM], message))
        return False

    team = st.session_state.setdefault(_TEAM, SimulatedTeam())
    live("team-picture", picture_html(team, CONTROLS, verdict=True), receive)


def set_picture(team: SimulatedTeam) -> None:
    st.session_state[_TEAM] = team
