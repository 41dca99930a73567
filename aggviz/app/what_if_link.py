"""What if's settings in the address bar. Every page's address holds them, so that a reload anywhere keeps them."""

import streamlit as st

_LAST = "what if link"
_SWEEP_KEYS = ("vary", "from", "to", "and", "bottom", "top", "cells", "by")
_CLAIM_KEYS = ("dimensions", "constraints", "features", "agents", "rule", "if", "then")
_KEYS = ("tool", *_SWEEP_KEYS, *_CLAIM_KEYS, "among", "scenes", "seed", "searched", "near")


def last_settings() -> dict[str, str]:
    """Those in the address or, since a change of page empties it, the last that were."""
    if "tool" in st.query_params:
        st.session_state[_LAST] = {key: st.query_params[key] for key in st.query_params if key in _KEYS}
    settings: dict[str, str] = st.session_state.get(_LAST, {})
    return settings


def write_settings(settings: dict[str, str]) -> None:
    st.session_state[_LAST] = settings
    present = st.query_params.to_dict()
    wanted = {key: value for key, value in present.items() if key not in _KEYS} | settings
    if wanted != present:
        st.query_params.from_dict(wanted)
