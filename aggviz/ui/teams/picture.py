"""The live picture of a team's answers. Show it inside `st.fragment`, so that a drag reruns only that part."""

import streamlit as st

from aggviz.evidence.teams.simulation import Settings
from aggviz.ui.live import Message, live
from aggviz.views.teams.boards import errors_at
from aggviz.views.teams.picture import picture_html
from aggviz.views.teams.simulated import SLIDERS

# The dragged point, then the sliders.
CONTROLS = ("centre", *SLIDERS)
_SETTINGS = "team picture settings"


def team_picture() -> None:
    def receive(message: Message) -> bool:
        set_picture(edited(st.session_state[_SETTINGS], message))
        return False

    settings = st.session_state.setdefault(_SETTINGS, Settings())
    live("team-picture", picture_html(settings, CONTROLS, verdict=True), receive)


def set_picture(settings: Settings) -> None:
    st.session_state[_SETTINGS] = settings


def edited(settings: Settings, message: Message) -> Settings:
    if message["kind"] == "drag":
        return settings.centred_at(*errors_at(*message["to"], snap=message["snap"]))
    if message["kind"] == "parameter":
        return settings.changed(message["name"], float(message["value"]))
    return settings
