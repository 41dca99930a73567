"""Explore's way into a lesson: two entries in its Share menu."""

import streamlit as st

from aggviz.app.learn.session import current_screen
from aggviz.app.pages import script
from aggviz.canvas.form import Form
from aggviz.canvas.tools.saving import entry
from aggviz.drawing.markup import Markup, joined
from aggviz.errors import InputError
from aggviz.lessons.editor.edits import step_of_view
from aggviz.lessons.editor.screen import WritersScreen
from aggviz.lessons.editor.sharing import TALK

_ASKED = "asked for the editor"


def lesson_entries(screen: WritersScreen, form: Form) -> Markup:
    screen.catch_up()
    is_loaded = screen.course.store.is_loaded

    def add() -> None:
        # Only just after a restart can a message come without what the browser keeps.
        if not is_loaded:
            raise InputError("The view was not added, since the server had restarted. Add it again.")
        screen.desk.collect(step_of_view(form.scene, form.workspace.view))
        st.query_params.pop(TALK, None)

    def edit() -> None:
        st.session_state[_ASKED] = True

    adding = entry("Add this view to my lesson", "A step keeps the scene, the layers and the camera")
    editing = entry("Edit my lesson", screen.desk.destination if is_loaded else "Or start one")
    return joined(
        [form.button("lesson/add", adding, add, data_once="", data_stay=""), form.button("lesson/edit", editing, edit)]
    )


def editor_is_wanted() -> bool:
    return _ASKED in st.session_state


def go_to_editor_if_asked() -> None:
    """A page cannot be changed from within a message."""
    if st.session_state.pop(_ASKED, False):
        desk = current_screen().desk
        desk.open_last_step()
        st.switch_page(script("learn"))
