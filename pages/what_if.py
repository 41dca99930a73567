"""What if: check a hunch about a scene."""

import streamlit as st

from aggviz.app import share, toolbar
from aggviz.app.markdown import markdown_text
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace
from aggviz.app.whatif.claim import claim_tool
from aggviz.app.whatif.design import design_tool
from aggviz.app.whatif.sweep import sweep_tool
from aggviz.text import shortened

TOOLS = {"sweep": "Sweep", "design": "Design a team", "claim": "Test a claim"}

start_page()
workspace = current_workspace()
# The link names the tool, so that a reload or the Back button returns to it.
linked = st.query_params.get("tool")
st.session_state["tool"] = linked if linked in TOOLS else st.session_state.get("tool", "sweep")

with st.container(horizontal=True, vertical_alignment="center", key="toolbar"):
    st.title("What if?", anchor=False, width="content")
    tool = st.segmented_control(
        "Tool",
        list(TOOLS),
        format_func=TOOLS.__getitem__,
        required=True,
        key="tool",
        on_change=lambda: st.query_params.update(tool=st.session_state["tool"]),
        persist_state="session",
        label_visibility="collapsed",
    )
    st.space("stretch")
    title = " ".join((workspace.scene.title or "").split()) or "untitled"
    st.markdown(f"Scene: **{markdown_text(shortened(title, 45))}**", width="content")
    share.examples_menu(workspace)
    share.open_menu(workspace)
    toolbar.history_tools(workspace)

if tool == "sweep":
    sweep_tool(workspace.scene)
elif tool == "design":
    design_tool(workspace)
else:
    claim_tool(workspace.scene)
