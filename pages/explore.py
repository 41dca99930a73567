"""Draw a scene, and see why aggregation helps or fails."""

import streamlit as st

from aggviz.app import share, toolbar
from aggviz.app.canvas import canvas
from aggviz.app.editor import editor
from aggviz.app.learn.menus import talk_menu
from aggviz.app.navigation import start_page
from aggviz.app.session import current_workspace
from aggviz.app.tabs import is_expanded, kept_expander

_TYPED = "**Type the scene:** names, walls, features, agents, rule, relations and sliders"

start_page()
workspace = current_workspace()

if workspace.view.presenting:
    # In the toolbar's place. A picture that shifts shows twice until the script ends.
    st.empty()
    canvas(workspace, "explore", alone=True)
else:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="toolbar"):
        share.examples_menu(workspace)
        toolbar.drawing_tools(workspace)
        toolbar.history_tools(workspace)
        beside = st.toggle("Type beside", key="type-beside", persist_state="session")
        st.space("stretch")
        toolbar.layers_menu(workspace)
        toolbar.present_button(workspace)
        talk_menu(workspace)
        share.open_menu(workspace)
        share.share_menu(workspace)
    if beside:
        with st.container(horizontal=True):
            with st.container(width=440):
                editor(workspace, narrow=True)
            with st.container():
                canvas(workspace, "explore")
    else:
        canvas(workspace, "explore", alone=not is_expanded("typed"))
        # Built only when open: its fields would cost a third of every finished drag.
        typed = kept_expander("typed", _TYPED, icon=":material/keyboard:")
        if is_expanded("typed"):
            with typed:
                editor(workspace, narrow=False)
