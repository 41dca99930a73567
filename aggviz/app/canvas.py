"""The live canvas: a workspace's verdict, boards and player, which follow the pointer."""

from collections.abc import Callable

import streamlit as st

from aggviz.analysis.naming import current_note
from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.app.live import live
from aggviz.app.session import fits_in_link, sync_link
from aggviz.app.streamlit_internals import PRESENTING_STYLE
from aggviz.app.turns import own_turn
from aggviz.canvas.messages import apply_message, fingerprint
from aggviz.canvas.page import canvas_html, title_line
from aggviz.canvas.remote import remote
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import Message
from aggviz.drawing.markup import Markup


def canvas(
    workspace: Workspace,
    key: str,
    view: View | None = None,
    *,
    caption: tuple[str, str] | None = None,
    heading: Callable[[SceneAnalysis], Markup] | None = None,
    alone: bool = False,
) -> None:
    """Draw the workspace. Each finished gesture reruns the page.

    `view` sets the layers, boards and handles for this page alone. `caption` is a title and a note in place of the
    scene's. `heading` draws what stands in place of the verdict. With `alone`, nothing else on the page shows the
    scene, so most gestures need no rerun.
    """
    if (view or workspace.view).presenting:
        st.html(PRESENTING_STYLE)
    _fragment(workspace, key, view, caption, heading, _frame_state(workspace) if alone else None)


@st.fragment
def _fragment(
    workspace: Workspace,
    key: str,
    view: View | None,
    caption: tuple[str, str] | None,
    heading: Callable[[SceneAnalysis], Markup] | None,
    frame_state: object,
) -> None:
    def receive(message: Message) -> bool:
        apply_message(workspace, message)
        if not message.get("done", True):
            return False
        if _frame_state(workspace) != frame_state:
            return True
        sync_link()
        return False

    shown = view.aimed_like(workspace.view) if view else workspace.view
    # A note can give the verdict away.
    note = current_note(workspace.scene) if shown.shows("verdict") else ""
    title, note = caption or (workspace.scene.title, note)
    with own_turn():
        html = canvas_html(
            workspace.stage(shown),
            above=title_line(title, note),
            below=remote(workspace) if shown.presenting else "",
            notice=workspace.notice,
            heading=heading(workspace.analysis) if heading else "",
        )
    live(key, html, receive, fingerprint(workspace))


def _frame_state(workspace: Workspace) -> object:
    """All that the toolbar and the page's frame show of a workspace while their menus are shut."""
    return bool(workspace.past), bool(workspace.future), workspace.view.presenting, fits_in_link(workspace.scene)
