"""Controls whose values are kept with a page's table."""

from typing import Any

import streamlit as st

from aggviz.app.held_table import HeldTable


def kept_control(held: HeldTable, name: str, default: object) -> dict[str, Any]:
    """The keywords that tie a widget to the table's setting of this name."""
    # After a reload, the earlier settings take the place of fresh ones, and need widgets of their own.
    key = f"setting-{name}-{id(held.settings)}"

    def keep() -> None:
        held.settings[name] = st.session_state[key]

    if key not in st.session_state:
        st.session_state[key] = held.settings.get(name, default)
    return {"key": key, "on_change": keep}
