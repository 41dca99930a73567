"""Carrying a browser tab's tables into its next session.

A reload, a restart or a long disconnection starts an empty session, and only the browser knows that there was one
before. So the tab keeps a record of its session and of its tables' names, and shows it to a new session.
"""

import json
from dataclasses import replace
from typing import Any

import streamlit as st

from aggviz.app.held_table import TABLES, HeldTable, Match, held_tables
from aggviz.app.streamlit_internals import is_connected, session_id, session_value
from aggviz.drawing.assets import web_source

_KEY, _INHERITED = "continuity", "inherited from"


def keep_tables() -> None:
    """Call this before the page is drawn. It shows nothing."""
    record = st.session_state.get(_KEY, {}).get("record")
    # The browser sends its last answer again to every later session.
    if record and record["heir"] == session_id() and _INHERITED not in st.session_state:
        _inherit(record["session"], record["tables"])
        st.session_state[_INHERITED] = record["session"]
    tables = {key: {"name": held.name, "matches": held.matches} for key, held in held_tables().items()}
    # As text, since Streamlit loads pandas to see whether a nested dict is a table.
    data = {"session": session_id(), "inherited": _INHERITED in st.session_state, "tables": json.dumps(tables)}
    component = st.components.v2.component("aggviz_continuity", js=web_source("aggviz.app", "continuity.js"))
    component(key=_KEY, data=data, on_record_change=lambda: None)


def _inherit(session: str, recorded: dict[str, Any]) -> None:
    kept: dict[str, HeldTable] = session_value(session, TABLES) or {}
    tables = held_tables()
    for key, entry in recorded.items():
        if key in tables and tables[key].name:
            continue
        if key in kept:
            tables[key] = replace(kept[key], done=dict(kept[key].done), settings=dict(kept[key].settings))
        else:
            matches = {role: Match(*match) for role, match in entry["matches"].items()}
            tables[key] = HeldTable(entry["name"], matches=matches)
    # A duplicated tab leaves the first as it is. After a reload, nobody comes back to the old session.
    if not is_connected(session):
        for held in kept.values():
            held.hold(held.name, ())
