"""What if: check a hunch about a scene."""

import streamlit as st

from aggviz.app.canvas import canvas
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace
from aggviz.app.whatif.claim import claim_tool
from aggviz.app.whatif.design import design_tool
from aggviz.app.whatif.settings import Settings
from aggviz.app.whatif.sweep import sweep_tool
from aggviz.canvas.layouts import TOOLS_ALONE

TOOLS = {"sweep": "Sweep", "design": "Design a team", "claim": "Test a claim"}

start_page()
workspace = current_workspace()
settings = Settings()

with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
    st.title("What if?", anchor=False, width="content")
    tool = settings.buttons("tool", "Tool", TOOLS, label_visibility="collapsed")
    with st.container(width="stretch"):
        canvas(workspace, "what-if", TOOLS_ALONE)

if tool == "sweep":
    sweep_tool(workspace.scene, settings)
elif tool == "design":
    settings.write_link()
    design_tool(workspace)
else:
    claim_tool(workspace.scene, settings)
