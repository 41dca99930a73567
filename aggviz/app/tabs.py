"""Tabs that cost nothing while they are shut."""

from collections.abc import Callable, Mapping

import streamlit as st


def lazy_tabs(key: str, tabs: Mapping[str, Callable[[], object]]) -> None:
    """Only the open tab is worked out."""
    for tab, draw in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()
