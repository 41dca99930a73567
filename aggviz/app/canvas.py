"""The canvas on a page. It draws its own tools, so a message reruns only its fragment."""

from collections.abc import Callable

import streamlit as st

from aggviz.app.learn.session import keep_talk_in_link
from aggviz.app.live import live
from aggviz.app.live_page import finished_page, live_page_entry, make_wanted_page, page_is_wanted
from aggviz.app.session import link_trouble, sync_link
from aggviz.app.streamlit_internals import PRESENTING_STYLE
from aggviz.app.turns import own_turn
from aggviz.canvas.layouts import Layout
from aggviz.canvas.messages import fingerprint
from aggviz.canvas.screen import Screen
from aggviz.canvas.sections.parts import Part
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import Message
from aggviz.figures.formats import RENDERERS


def canvas(workspace: Workspace, key: str, layout: Layout, shown_outside: Callable[[], object] | None = None) -> None:
    """The whole page runs again when `shown_outside` changes, which by default is the scene."""
    screen = Screen(workspace, layout)
    screen.offer(finished_page())

    def frame() -> object:
        outside = shown_outside() if shown_outside else workspace.scene
        return outside, screen.presenting, link_trouble(), page_is_wanted()

    if screen.presenting:
        st.html(PRESENTING_STYLE)
    _fragment(key, screen, frame, frame())
    make_wanted_page(workspace.form)


def with_sharing(layout: Layout, extra: Part | None = None) -> Layout:
    """The layout with a Share menu, whose links lead to this page."""
    return layout.with_sharing(st.context.url or "", live_page_entry, extra, RENDERERS)


@st.fragment
def _fragment(key: str, screen: Screen, frame: Callable[[], object], drawn_frame: object) -> None:
    def receive(message: Message) -> bool:
        with own_turn():
            screen.receive(message)
        if not message.get("done", True):
            return False
        sync_link()
        keep_talk_in_link()
        return frame() != drawn_frame

    def follow(move: Message) -> str:
        with own_turn():
            return screen.follow(move)

    with own_turn():
        html = screen.html()
    live(key, html, receive, fingerprint(screen.workspace), follow)
