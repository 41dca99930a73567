"""A picture that Python draws and the browser makes draggable. The browser decides nothing: it sends messages."""

from collections.abc import Callable
from functools import cache

import streamlit as st

from aggviz.app.moves import Follow, offer_moves
from aggviz.app.streamlit_internals import ComponentRenderer, session_id
from aggviz.canvas.scripts import canvas_style, live_script
from aggviz.drawing.assets import web_source
from aggviz.drawing.controls import Message
from aggviz.lessons.player.screen import lesson_style


def load_canvas() -> None:
    """Send the canvas's scripts and styles, so that no picture has to carry them. Call this outside any fragment."""
    _code()(
        key="canvas-code",
        data={"css": canvas_style() + lesson_style() + web_source("aggviz.lessons.editor", "editor.css")},
    )


def live(
    key: str,
    html: str,
    receive: Callable[[Message], bool],
    base: str | None = "",
    follow: Follow | None = None,
    kept: str | None = None,
) -> None:
    """Show markup made with drawing/. Call this inside a fragment, so that a drag reruns nothing else.

    `receive` gets each message once, before the next drawing, and returns True to rerun the whole page. A drag's
    message has `kind` "drag", `board`, `handle`, `start` and `to` in the sheet's coordinates, `snap` and `done`.
    `base` names what is drawn: a message has it as `seen` from when it was made, and as `base` from when it was sent.
    With `follow`, most messages that are not `done` go there instead. `kept` is a `BrowserStore`'s reply.
    """
    receipt = f"{key}-receipt"

    def deliver() -> None:
        message = st.session_state[key].get("message")
        if message and message["id"] != st.session_state.get(receipt):
            st.session_state[receipt] = message["id"]
            if receive(message):
                st.rerun()

    if follow:
        offer_moves(key, follow, st.session_state.get(receipt))
    data = {
        "key": key,
        "html": str(html),
        "receipt": st.session_state.get(receipt),
        "base": base,
        "kept": kept,
        "session": session_id(),
        "follows": follow is not None,
    }
    _picture()(key=key, data=data, on_message_change=deliver)


@cache
def _code() -> ComponentRenderer:
    script = live_script() + web_source("aggviz.app", "moves.js", "component.js")
    return st.components.v2.component("aggviz_code", js=script)


@cache
def _picture() -> ComponentRenderer:
    return st.components.v2.component("aggviz_live", js=web_source("aggviz.app", "relay.js"))
