"""The row of tools above the canvas."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from aggviz.canvas.reveal import layers_in_use
from aggviz.canvas.tools import another_wall, resize
from aggviz.canvas.view import LAYERS
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene import edits
from aggviz.scene.scene import Scene


def drawing_tools(workspace: Workspace) -> None:
    def attempt(edit: Callable[[], Scene]) -> None:
        try:
            workspace.commit(edit())
        except InputError as error:
            workspace.notice = error.cause

    def set_snap() -> None:
        workspace.snap = st.session_state["snap"]

    size = len(workspace.scene.dimensions)
    st.session_state["size"] = size if size in (2, 3) else None
    st.segmented_control(
        "Dimensions",
        (2, 3),
        format_func="{}D".format,
        key="size",
        required=True,
        on_change=lambda: resize(workspace, st.session_state["size"]),
        label_visibility="collapsed",
    )
    st.button("Wall", icon=":material/add:", on_click=attempt, args=(lambda: another_wall(workspace),))
    st.button("Agent", icon=":material/add:", on_click=attempt, args=(lambda: edits.add_agent(workspace.scene),))
    st.session_state["snap"] = workspace.snap
    hint = "Snap to small fractions, walls and ties. Hold Alt while dragging to move freely."
    st.toggle("Snap", key="snap", help=hint, on_change=set_snap)


def history_tools(workspace: Workspace) -> None:
    undo, redo = workspace.undo, workspace.redo
    st.button("Undo", icon=":material/undo:", on_click=undo, disabled=not workspace.past, shortcut="Mod+Z")
    st.button("Redo", icon=":material/redo:", on_click=redo, disabled=not workspace.future, shortcut="Mod+Shift+Z")


def layers_menu(workspace: Workspace) -> None:
    def toggle(layer: str) -> None:
        workspace.view = replace(workspace.view, hidden=workspace.view.hidden ^ {layer})

    def pin() -> None:
        workspace.before = None if workspace.before else workspace.analysis

    menu = st.popover("Layers", icon=":material/layers:", key="layers-menu", on_change="rerun")
    if not menu.open:
        return
    with menu.container(gap="xsmall"):
        for layer in layers_in_use(workspace.analysis):
            st.session_state[f"layer-{layer}"] = workspace.view.shows(layer)
            st.checkbox(LAYERS[layer], key=f"layer-{layer}", on_change=toggle, args=(layer,))
        st.button("Forget “before”" if workspace.before else "Pin this scene as “before”", on_click=pin)


def present_button(workspace: Workspace) -> None:
    def present() -> None:
        workspace.view = replace(workspace.view, presenting=True)

    st.button("Present", icon=":material/slideshow:", on_click=present)
