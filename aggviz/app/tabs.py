"""Tabs and expanders that stay as the user left them, which Streamlit's own do not through a change of page."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import streamlit as st

from aggviz.app.streamlit_internals import Container


def lazy_tabs(key: str, tabs: Mapping[str, Callable[[], object]]) -> None:
    """Only the open tab is worked out."""
    if _kept().get(key) in tabs:
        st.session_state[key] = _kept()[key]
    for tab, draw in zip(st.tabs(list(tabs), key=key, on_change=partial(_keep, key)), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def kept_expander(key: str, label: str, *, expanded: bool = False, icon: str | None = None) -> Container:
    st.session_state[key] = _kept().setdefault(key, expanded)
    return st.expander(label, key=key, icon=icon, on_change=partial(_keep, key))


def lazy_expander(key: str, label: str, draw: Callable[[], object]) -> None:
    """Its content is worked out only while it is open."""
    with kept_expander(key, label):
        if st.session_state[key]:
            draw()


def _kept() -> dict[str, Any]:
    kept: dict[str, Any] = st.session_state.setdefault("open tabs", {})
    return kept


def _keep(key: str) -> None:
    _kept()[key] = st.session_state[key]
