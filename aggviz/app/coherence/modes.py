"""The switch between one quote and a table."""

import streamlit as st

from aggviz.app.streamlit_internals import came_by_history

QUOTE, TABLE = "quote", "table"
_KEY = "mode"
_TITLES = {QUOTE: "One forecast", TABLE: "A table of forecasts"}


def choose_mode() -> str:
    """The choice is kept in the link, follows Back and Forward, and outlives a visit to another page."""
    linked = st.query_params.get(_KEY)
    if _KEY not in st.session_state or came_by_history():
        st.session_state[_KEY] = linked if linked in _TITLES else QUOTE
    mode = st.segmented_control(
        "What to audit",
        _TITLES,
        format_func=_TITLES.__getitem__,
        required=True,
        key=_KEY,
        persist_state="session",
        label_visibility="collapsed",
    )
    if mode == TABLE and linked != TABLE:
        st.query_params[_KEY] = TABLE
    elif mode == QUOTE and linked:
        del st.query_params[_KEY]
    return str(mode)


def show_quote_next() -> None:
    """For a callback: the run that follows shows the one quote."""
    st.session_state[_KEY] = QUOTE
