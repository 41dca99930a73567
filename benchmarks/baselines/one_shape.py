"""The live component with no analysis and one shape."""

import streamlit as st

from aggviz.app.live import live, load_canvas


def receive(message):
    st.session_state["place"] = message["to"]
    return False


@st.fragment
def picture():
    x, y = st.session_state.get("place", (220, 210))
    handle = f'<g data-handle="features/2" transform="translate({x} {y})"><circle class="reach" r="15"/></g>'
    shape = f'<circle cx="{x}" cy="{y}" r="5"/>'
    live("shape", f'<svg data-board="features" width="440" viewBox="0 0 440 420">{shape}{handle}</svg>', receive)


load_canvas()
picture()
