"""Coherence: audit and repair the probabilities that components assemble."""

import streamlit as st

from aggviz.app.coherence.modes import QUOTE, choose_mode
from aggviz.app.coherence.quote import one_quote
from aggviz.app.coherence.table import forecast_table
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace

start_page()
workspace = current_workspace()

top = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
with top:
    st.title("Do the probabilities fit?", anchor=False, width="content")
    st.space("xsmall")
    mode = choose_mode()
    st.space("stretch")

if mode == QUOTE:
    one_quote(workspace)
else:
    forecast_table(downloads=top)
