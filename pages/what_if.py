"""What if: check a hunch about a scene."""

import streamlit as st

from aggviz.app import share, toolbar
from aggviz.app.markdown import markdown_text
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace
from aggviz.app.whatif.claim import claim_tool
from aggviz.app.whatif.design import design_tool
from aggviz.app.whatif.settings import Settings
from aggviz.app.whatif.sweep import sweep_tool
from aggviz.text import shortened

TOOLS = {"sweep": "Sweep", "design": "Design a team", "claim": "Test a claim"}

start_page()
workspace = current_workspace()
settings = Settings()

with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
    st.title("What if?", anchor=False, width="content")
    tool = settings.buttons("tool", "Tool", TOOLS, label_visibility="collapsed")
    st.space("stretch")
    title = " ".join((workspace.scene.title or "").split()) or "untitled"
    st.markdown(f"Scene: **{markdown_text(shortened(title, 45))}**", width="content")
    share.examples_menu(workspace)
    share.open_menu(workspace)
    toolbar.history_tools(workspace)

if tool == "sweep":
    sweep_tool(workspace.scene, settings)
elif tool == "design":
    settings.write_link()
    design_tool(workspace)
else:
    claim_tool(workspace.scene, settings)
