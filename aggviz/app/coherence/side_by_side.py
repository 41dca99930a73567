"""Arrangements that both halves of the page use."""

from dataclasses import replace

import streamlit as st

from aggviz.app.findings import show_chart, show_listing, show_section
from aggviz.app.streamlit_internals import Container
from aggviz.report.findings import Section


def show_side_by_side(section: Section, key: str) -> Container:
    """Sentences and tables on the left, which is returned, and charts on the right. Without charts, tables go right."""
    words, pictures = st.columns(2, gap="large")
    if section.charts:
        with words:
            show_section(replace(section, charts=()), key)
        with pictures:
            for index, chart in enumerate(section.charts):
                show_chart(chart, f"{key}-{index}")
    else:
        with words:
            show_section(replace(section, listings=()), key)
        with pictures:
            for listing in section.listings:
                show_listing(listing)
    return words
