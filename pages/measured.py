"""Measured outputs: did aggregation reach something that no prompt did?"""

import streamlit as st

from aggviz.app.measured.outputs import measured_outputs
from aggviz.app.navigation import start_page

start_page()
top = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
top.title("Did the team reach what no prompt did?", anchor=False, width="content")
top.space("stretch")
measured_outputs(downloads=top)
