"""Undo, layers and the other buttons that change how a scene is shown."""

from collections.abc import Sized
from dataclasses import replace
from functools import partial
from typing import Protocol

from aggviz.canvas.control_set import ControlSet
from aggviz.canvas.form import Form, labelled
from aggviz.canvas.reveal import layers_in_use
from aggviz.canvas.tools.menus import icon, icon_and_word, menu
from aggviz.canvas.view import LAYERS, View
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.text import listed, quoted


class History(Protocol):
    @property
    def past(self) -> Sized: ...
    @property
    def future(self) -> Sized: ...
    def undo(self) -> None: ...
    def redo(self) -> None: ...


def history_buttons(form: Form) -> Markup:
    return undo_buttons(form, form.workspace)


def undo_buttons(controls: ControlSet, history: History) -> Markup:
    """Neither is ever disabled: it may be pressed before the answer to the last edit has arrived."""
    steps = (
        ("Undo", history.undo, history.past, "Control+Z Meta+Z"),
        ("Redo", history.redo, history.future, "Control+Shift+Z Meta+Shift+Z"),
    )
    return joined(
        controls.button(
            name, icon(name), act, aria_keyshortcuts=keys, aria_disabled=None if left else "true", **labelled(name)
        )
        for name, act, left, keys in steps
    )


def layers_menu(form: Form) -> Markup:
    workspace = form.workspace

    def show(layer: str, ticked: bool) -> None:
        hidden = workspace.view.hidden - {layer} if ticked else workspace.view.hidden | {layer}
        workspace.view, workspace.walk = replace(workspace.view, hidden=hidden), None

    boxes = (
        form.tick(f"layers/{layer}", LAYERS[layer], workspace.view.shows(layer), partial(show, layer))
        for layer in layers_in_use(form.analysis)
    )
    return menu("Layers", *boxes, before_button(form, workspace))


def before_button(controls: ControlSet, workspace: Workspace) -> Markup:
    label = "Forget “before”" if workspace.before else "Pin as “before”"
    return controls.button("before", label, workspace.toggle_before, data_once="")


def walk_button(form: Form) -> Markup:
    def start() -> None:
        form.workspace.walk = 0

    return form.button("walk", "Walk me through it", start, class_="main")


def present_button(form: Form) -> Markup:
    def present() -> None:
        form.workspace.view = replace(form.workspace.view, presenting=True)

    return form.button("present", icon_and_word("Present"), present, aria_label="Present")


def reset_button(form: Form) -> Markup:
    """Only where there is something to reset."""
    workspace = form.workspace
    usual = View(presenting=workspace.view.presenting)

    def reset() -> None:
        workspace.view = usual

    changed = replace(workspace.view, step=None) != usual
    hint = "Bring back the usual camera, zoom and layers"
    # Hidden layers leave question marks in the list.
    is_veiled = workspace.view.hidden - usual.hidden and not usual.presenting
    label = "Some layers are hidden. Reset view" if is_veiled else "Reset view"
    return form.button("reset", label, reset, title=hint, hidden=None if changed else "", data_once="")


def lost_text(form: Form) -> Markup:
    lost = form.state.lost
    if not lost:
        return Markup("")
    words = f"The scene changed before {listed(map(quoted, lost))} arrived. Type again whatever is missing."
    return tag("p", tag("span", words, role="alert"), form.button("lost", "Dismiss", lost.clear), class_="fault")
