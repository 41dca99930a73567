"""Team size: whether a bigger team is worth it."""

import streamlit as st

from aggviz.app.navigation import start_page
from aggviz.app.tabs import lazy_tabs
from aggviz.app.team_size.answers import your_answers
from aggviz.app.team_size.simulation import simulation
from aggviz.team_size.findings import TITLE

start_page()
st.title(TITLE, anchor=False)
lazy_tabs("team-size-tab", {"Your answers": your_answers, "Simulation": simulation})
