"""A presenter's buttons."""

from aggviz.canvas.reveal import next_layer
from aggviz.canvas.view import LAYERS
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.controls import button
from aggviz.drawing.markup import Markup, tag


def remote(workspace: Workspace) -> Markup:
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
