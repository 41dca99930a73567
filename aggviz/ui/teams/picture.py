"""The live picture of a team's answers.

    settings = team_picture("lesson-8", Settings(team_size=1), controls=("centre", "team_size"))

Call it inside `st.fragment`, together with whatever depends on its result, so that a drag reruns only that part.
"""

from collections.abc import Collection
from dataclasses import dataclass

import streamlit as st

from aggviz.evidence.teams.simulation import Settings
from aggviz.ui.live import Message, live
from aggviz.views.teams.boards import errors_at
from aggviz.views.teams.picture import picture_html
from aggviz.views.teams.simulated import SLIDERS

# The dragged point, then the sliders.
CONTROLS = ("centre", *SLIDERS)


@dataclass
class _State:
    start: Settings
    settings: Settings


def team_picture(key: str, start: Settings, controls: Collection[str] = CONTROLS, *, verdict: bool = True) -> Settings:
    """Show the picture with some of `CONTROLS`, and return its present settings. A new `start` resets them.

    Without `verdict`, the sentence above it is left out, so that a reader can predict first.
    """
    state: _State = st.session_state.setdefault(f"{key}-state", _State(start, start))
    if state.start != start:
        state.start = state.settings = start

    def receive(message: Message) -> bool:
        state.settings = edited(state.settings, message)
        return False

    live(key, picture_html(state.settings, controls, verdict=verdict), receive)
    return state.settings


def set_picture(key: str, settings: Settings) -> None:
    """Replace the settings of a picture that has been shown, as from a button's callback."""
    st.session_state[f"{key}-state"].settings = settings


def edited(settings: Settings, message: Message) -> Settings:
    if message["kind"] == "drag":
        return settings.centred_at(*errors_at(*message["to"], snap=message["snap"]))
    if message["kind"] == "parameter":
        return settings.changed(message["name"], float(message["value"]))
    return settings
