"""The live canvas: a workspace's verdict, boards and player, which follow the pointer."""

from collections.abc import Callable

import streamlit as st

from aggviz.analysis import Analysis
from aggviz.ui.history import Workspace
from aggviz.ui.live import Message, live
from aggviz.ui.messages import apply_message, fingerprint
from aggviz.ui.turns import own_turn
from aggviz.ui.workspace import fits_in_link, sync_link
from aggviz.views.drawing.controls import button
from aggviz.views.drawing.markup import Markup, tag
from aggviz.views.naming import current_note
from aggviz.views.panels.page import canvas_html, title_line
from aggviz.views.reveal import next_layer
from aggviz.views.view import LAYERS, View

BARE_PAGE = """<style>
[data-testid="stHeader"] { display: none; }
[data-testid="stMainBlockContainer"] { padding: 0.8rem 1.6rem 0 !important; max-width: none !important; }
</style>"""


def canvas(
    workspace: Workspace,
    key: str,
    view: View | None = None,
    *,
    caption: tuple[str, str] | None = None,
    heading: Callable[[Analysis], Markup] | None = None,
    alone: bool = False,
) -> None:
    """Draw the workspace. Each finished gesture reruns the page.

    `view` sets the layers, panels and handles for this page alone. `caption` is a title and a note in place of the
    scene's. `heading` draws what stands in place of the verdict. With `alone`, nothing else on the page shows the
    scene, so most gestures need no rerun.
    """
    if (view or workspace.view).presenting:
        st.html(BARE_PAGE)
    _fragment(workspace, key, view, caption, heading, _frame_state(workspace) if alone else None)


@st.fragment
def _fragment(
    workspace: Workspace,
    key: str,
    view: View | None,
    caption: tuple[str, str] | None,
    heading: Callable[[Analysis], Markup] | None,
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
    with own_turn():
        html = canvas_html(
            workspace.stage(shown),
            above=title_line(*caption or (workspace.scene.title, note)),
            below=_remote(workspace) if shown.presenting else "",
            notice=workspace.notice,
            heading=heading(workspace.analysis) if heading else "",
        )
    live(key, html, receive, fingerprint(workspace))


def _frame_state(workspace: Workspace) -> object:
    """All that the toolbar and the page's frame show of a workspace while their menus are shut."""
    return bool(workspace.past), bool(workspace.future), workspace.view.presenting, fits_in_link(workspace.scene)


def _remote(workspace: Workspace) -> Markup:
    coming = next_layer(workspace.analysis, workspace.view)
    status = f"PageDown shows: {LAYERS[coming]}." if coming else ""
    return tag(
        "div",
        tag("span", status),
        button(f"turn/-{len(LAYERS)}", "Hide all", "Hide every layer, to reveal them one by one"),
        button("turn/-1", "‹ Back", "Back (PageUp)"),
        button("turn/1", "Next ›", "Next (PageDown)"),
        button("before", "Forget “before”" if workspace.before else "Pin as “before”"),
        button("leave", "Leave", "Leave the presentation (Escape)"),
        class_="remote",
    )
