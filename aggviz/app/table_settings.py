"""Controls whose values are kept with a page's table."""

from typing import Any

import streamlit as st

from aggviz.app.held_table import HeldTable


def kept_control(held: HeldTable, name: str, default: object) -> dict[str, Any]:
    """The keywords that tie a widget to the table's setting of this name."""
    keywords = _tied(held, name)
    if keywords["key"] not in st.session_state:
        st.session_state[keywords["key"]] = held.settings.get(name, default)
    return keywords


def kept_choice(held: HeldTable, name: str, default: object) -> dict[str, Any]:
    """The same for a choice in a popover, which is drawn too late to hear of a value in the session's state."""
    return _tied(held, name) | {"default": held.settings.get(name, default)}


def _tied(held: HeldTable, name: str) -> dict[str, Any]:
    # After a reload, the earlier settings take the place of fresh ones, and need widgets of their own.
    key = f"setting-{name}-{id(held.settings)}"

    def keep() -> None:
        held.settings[name] = st.session_state[key]

    return {"key": key, "on_change": keep}
