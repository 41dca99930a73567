"""The session's lessons, and the keys in the address bar that hold its place among them."""

from dataclasses import replace

import streamlit as st

from aggviz.app.live_page import want_lesson_page
from aggviz.app.session import current_workspace, sync_link
from aggviz.app.streamlit_internals import came_by_history
from aggviz.lessons.editor.screen import WritersScreen
from aggviz.lessons.editor.sharing import TALK
from aggviz.lessons.player.course import PLACE_KEYS
from aggviz.lessons.player.lesson_form import LessonHost
from aggviz.lessons.typesetting import typeset
from aggviz.scene.scene import Scene

_SCREEN, _WRITTEN, _TO_EXPLORE = "lessons", "lessons link", "scene to explore"
_KEYS = (*PLACE_KEYS, TALK)


def current_screen() -> WritersScreen:
    """A new session starts with the lesson in its link, on whichever page."""
    if _SCREEN not in st.session_state:
        workspace = current_workspace()
        host = LessonHost(typeset, open_in_explore=_want_explore)
        st.session_state[_SCREEN] = WritersScreen(host, lambda: workspace, want_lesson_page)
        if TALK in st.query_params:
            st.session_state[_SCREEN].visit({TALK: st.query_params[TALK]})
    screen: WritersScreen = st.session_state[_SCREEN]
    return screen


def scene_to_explore() -> Scene | None:
    scene: Scene | None = st.session_state.get(_TO_EXPLORE)
    return scene


def take_scene_to_explore() -> Scene | None:
    scene: Scene | None = st.session_state.pop(_TO_EXPLORE, None)
    return scene


def follow_address(screen: WritersScreen) -> None:
    """The address wins if the browser has changed it, as with a link or Back."""
    present = {key: st.query_params[key] for key in _KEYS if key in st.query_params}
    # A change of page empties the address, and the reader comes back to where they were.
    if present != st.session_state.get(_WRITTEN) and (present or came_by_history()):
        screen.visit(present | ({"present": "1"} if current_workspace().view.presenting else {}))
        st.session_state[_WRITTEN] = present


def write_address(screen: WritersScreen) -> None:
    # A link that could not be followed stays as it is, for the user to mend.
    if screen.course.problem:
        return
    # The shared workspace writes `present` into every page's address.
    workspace = current_workspace()
    workspace.view = replace(workspace.view, presenting=screen.presenting)
    place = {key: value for key, value in screen.query.items() if key in _KEYS}
    present = st.query_params.to_dict()
    wanted = {key: value for key, value in present.items() if key not in _KEYS} | place
    if wanted != present:
        st.query_params.from_dict(wanted)
    st.session_state[_WRITTEN] = place
    sync_link()


def _want_explore(scene: Scene) -> None:
    """A page cannot be changed from within a message."""
    st.session_state[_TO_EXPLORE] = scene
