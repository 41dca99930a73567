"""A presenter's buttons."""

from dataclasses import replace
from functools import partial

from aggviz.canvas.form import Form
from aggviz.canvas.reveal import next_layer, reveal
from aggviz.canvas.tools.buttons import before_button, history_buttons, reset_button, walk_button
from aggviz.canvas.view import LAYERS
from aggviz.drawing.markup import Markup, tag

# The browser presses the first button that lists a key.
BACK_KEYS = "ArrowLeft ArrowUp PageUp Shift+Space"
NEXT_KEYS = "ArrowRight ArrowDown PageDown Space"
LEAVE_KEYS = "Escape"


def remote(form: Form) -> Markup:
    workspace = form.workspace

    def turn(steps: int) -> None:
        workspace.view = reveal(workspace.analysis, workspace.view, steps)

    def leave() -> None:
        workspace.view = replace(workspace.view, presenting=False)

    turners = []
    # A walk has its own way back and on.
    if workspace.walk is None:
        coming = next_layer(form.analysis, workspace.view)
        turners = [
            tag("span", f"Next: {LAYERS[coming]}." if coming else ""),
            walk_button(form),
            form.button("hide", "Hide all", partial(turn, -len(LAYERS)), title="Then reveal the layers one by one"),
            form.button("hide-one", "‹ Back", partial(turn, -1), aria_keyshortcuts=BACK_KEYS, title="Left arrow"),
            form.button(
                "show-one", "Next ›", partial(turn, 1), aria_keyshortcuts=NEXT_KEYS, title="Right arrow, Space"
            ),
        ]
    return tag(
        "div",
        reset_button(form),
        *turners,
        history_buttons(form),
        before_button(form, workspace),
        form.button("leave", "Leave", leave, aria_keyshortcuts=LEAVE_KEYS, title="Escape"),
        class_="remote",
    )
