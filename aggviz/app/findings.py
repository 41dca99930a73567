"""Showing a table page's findings. All text is shown as written."""

import time
from collections.abc import Callable, Sequence
from weakref import WeakValueDictionary

import pandas as pd
import streamlit as st

from aggviz.app.markdown import markdown_text
from aggviz.app.streamlit_internals import is_running, session_id
from aggviz.report.as_html import LISTING_STYLE, as_html, headline_html, listing_html
from aggviz.report.charts import CONFIG
from aggviz.report.findings import Chart, Findings, Listing, Section
from aggviz.tables.writer import write_csv

_Content = Callable[[], str | bytes]
_DOWNLOADS = "latest downloads"
_LONGEST_WAIT = 60
_HEADLINE = (
    "font-size:1.12rem;line-height:1.45;padding:0.6rem 0.9rem;border-left:4px solid #3D9BD6;"
    "border-radius:6px;background:rgba(61,155,214,0.11);margin-bottom:1rem"
)


def show_headline(text: str, detail: str = "") -> None:
    """The page's main finding, which screen readers announce."""
    # Markdown keeps the element when its text changes, as announcing needs. On one line, it leaves the text alone.
    words = " ".join(headline_html(text, detail).split()).replace(":", "&#58;")
    st.markdown(f'<div role="status" class="headline" style="{_HEADLINE}">{words}</div>', unsafe_allow_html=True)


def show_warnings(warnings: Sequence[str]) -> None:
    if warnings:
        bullet = "- " if len(warnings) > 1 else ""
        st.warning("\n".join(bullet + markdown_text(warning) for warning in warnings), icon=":material/warning:")


def show_chart(chart: Chart, key: str, on_pick: Callable[[int], None] | None = None) -> None:
    """`on_pick` is called with the `customdata` of a point that the user clicks."""

    def picked() -> None:
        points = st.session_state[key]["selection"]["points"]
        if on_pick and points:
            on_pick(int(points[0]["customdata"]))

    st.markdown(f"**{markdown_text(chart.title)}**")
    st.plotly_chart(
        chart.figure,
        config=CONFIG,
        key=key,
        alt=f"{chart.title}. {chart.caption}",
        on_select=picked if on_pick else "ignore",
        selection_mode="points",
    )
    if chart.caption:
        st.caption(markdown_text(chart.caption))


def show_listing(listing: Listing) -> None:
    st.html(f"<style>{LISTING_STYLE}</style>{listing_html(listing)}")


def show_section(section: Section, key: str) -> None:
    """A section without its title, which suits a tab: sentences, then charts two abreast, then tables."""
    for sentence in section.sentences:
        st.markdown(markdown_text(sentence))
    if section.charts:
        columns = st.columns(min(2, len(section.charts)), gap="large")
        for index, chart in enumerate(section.charts):
            with columns[index % 2]:
                show_chart(chart, f"{key}-{index}")
    for listing in section.listings:
        show_listing(listing)


def report_button(findings: Callable[[], Findings], file_name: str) -> None:
    """Download the findings as one offline HTML file. `findings` runs on the click, outside the page's script."""
    st.download_button(
        "Download report",
        _up_to_date(file_name, lambda: as_html(findings())),
        file_name,
        "text/html",
        on_click="ignore",
        icon=":material/description:",
        help="One HTML file with the findings and charts. It opens offline, and prints.",
    )


def csv_button(label: str, frame: Callable[[], pd.DataFrame], file_name: str) -> None:
    """Download a table. `frame` runs on the click, outside the page's script."""
    content = _up_to_date(file_name, lambda: write_csv(frame()))
    st.download_button(label, content, file_name, "text/csv", on_click="ignore", icon=":material/download:")


def _up_to_date(file_name: str, content: _Content) -> _Content:
    """A click also confirms a field that was being typed in. So wait for that run, and take its content."""
    # Weak, so that a table that has been replaced is not kept alive.
    latest: WeakValueDictionary[str, _Content] = st.session_state.setdefault(_DOWNLOADS, WeakValueDictionary())
    latest[file_name], session = content, session_id()

    def after_the_run() -> str | bytes:
        # The field's value may reach the server just after the click.
        time.sleep(0.15)
        deadline = time.monotonic() + _LONGEST_WAIT
        while is_running(session) and time.monotonic() < deadline:
            time.sleep(0.02)
        return latest.get(file_name, content)()

    return after_the_run
