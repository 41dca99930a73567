"""Explore's way into the talk: two entries in its Share menu."""

import streamlit as st

from aggviz.app.learn.menus import TOO_LONG
from aggviz.app.learn.session import current_course, keep_talk_in_link
from aggviz.app.pages import script
from aggviz.canvas.form import Form
from aggviz.canvas.tools.sharing import entry
from aggviz.drawing.markup import Markup, joined
from aggviz.errors import InputError
from aggviz.lessons.player.course import TALK
from aggviz.text import counted

_ASKED = "asked for the talk"


def talk_entries(form: Form) -> Markup:
    workspace, talk = form.workspace, current_course().talk

    def add() -> None:
        talk.add_view(workspace.scene, workspace.view)
        if not keep_talk_in_link():
            raise InputError(f"The view was added. {TOO_LONG}")

    def edit() -> None:
        st.session_state[_ASKED] = True

    adding = entry("Add this view to my talk", "A step keeps the scene, the layers and the camera")
    count = counted(len(talk.steps), "step")
    editing = entry("Edit my talk", f"It has {count}") if talk.steps else entry("Open a talk", "From a saved file")
    return joined(
        [form.button("talk/add", adding, add, data_once="", data_stay=""), form.button("talk/edit", editing, edit)]
    )


def talk_state() -> object:
    """What of the talk needs the whole page to run: its place in the address, and the way to its editor."""
    return len(current_course().talk.steps), _ASKED in st.session_state


def go_to_talk_if_asked() -> None:
    """A page cannot be changed from within a message."""
    if st.session_state.pop(_ASKED, False):
        st.switch_page(script("learn"), query_params={"lesson": TALK})
