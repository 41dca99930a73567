"""Arrangements that both halves of the page use."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from aggviz.ui.findings import show_chart, show_listing, show_section
from aggviz.views.findings import Section


def lazy_tabs(key: str, tabs: Mapping[str, Callable[[], object]]) -> None:
    """Only the open tab is worked out."""
    for tab, draw in zip(st.tabs(list(tabs), key=key, on_change="rerun"), tabs.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def show_side_by_side(section: Section, key: str) -> DeltaGenerator:
    """Sentences and tables on the left, which is returned, and charts on the right. Without charts, tables go right."""
    words, pictures = st.columns(2, gap="large")
    with words:
        show_section(replace(section, charts=(), listings=section.listings if section.charts else ()), key)
    with pictures:
        for index, chart in enumerate(section.charts):
            show_chart(chart, f"{key}-{index}")
        for listing in () if section.charts else section.listings:
            show_listing(listing)
    return words
