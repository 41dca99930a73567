"""The canvas on a page. It draws its own tools, so a message reruns only its fragment."""

from collections.abc import Callable

import streamlit as st

from aggviz.app.live import live
from aggviz.app.live_page import finished_page, live_page_entry, make_wanted_page, page_is_wanted
from aggviz.app.session import link_trouble, sync_link
from aggviz.app.streamlit_internals import PRESENTING_STYLE
from aggviz.app.turns import own_turn
from aggviz.canvas.browser_store import BrowserStore
from aggviz.canvas.exchange import Surface
from aggviz.canvas.layouts import Layout
from aggviz.canvas.screen import Screen
from aggviz.canvas.sections.parts import Part
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import Message
from aggviz.figures.formats import RENDERERS
from aggviz.lessons.player.screen import LessonScreen


def canvas(
    workspace: Workspace,
    key: str,
    layout: Layout,
    shown_outside: Callable[[], object] | None = None,
    store: BrowserStore | None = None,
) -> None:
    """The whole page runs again when `shown_outside` changes, which by default is the scene."""
    outside = shown_outside or (lambda: workspace.scene)
    show(key, Screen(workspace, layout, store), workspace.form.refusals, outside, sync_link)


def show(
    key: str,
    screen: Screen | LessonScreen,
    refusals: dict[str, str],
    shown_outside: Callable[[], object],
    write_address: Callable[[], None],
) -> None:
    """`refusals` is where the screen looks for the faults of its controls."""
    screen.offer(finished_page())

    def frame() -> object:
        return shown_outside(), screen.presenting, link_trouble(), page_is_wanted()

    if screen.presenting:
        st.html(PRESENTING_STYLE)
    _fragment(key, screen, write_address, frame, frame())
    make_wanted_page(refusals)


def with_sharing(layout: Layout, extra: Part | None = None) -> Layout:
    """The layout with a Share menu, whose links lead to this page."""
    return layout.with_sharing(st.context.url or "", live_page_entry, extra, RENDERERS)


@st.fragment
def _fragment(
    key: str, screen: Surface, write_address: Callable[[], None], frame: Callable[[], object], drawn_frame: object
) -> None:
    def receive(message: Message) -> bool:
        with own_turn():
            screen.receive(message)
        if not message.get("done", True):
            return False
        write_address()
        return frame() != drawn_frame

    def follow(move: Message) -> str:
        with own_turn():
            return screen.follow(move)

    with own_turn():
        html = screen.html()
    live(key, html, receive, screen.base, follow, screen.kept)
