"""The session's workspace, and the link in the address bar that holds it."""

from contextlib import suppress
from functools import cache
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st

from aggviz.app.markdown import markdown_text
from aggviz.app.pages import script
from aggviz.app.streamlit_internals import Container, came_by_history
from aggviz.app.what_if_link import last_settings
from aggviz.canvas.address import BAD_LINK, linked_scene
from aggviz.canvas.view import QUERY_KEYS, View
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.lessons.editor.sharing import TALK
from aggviz.scene.gallery import FIRST_SCREEN, example
from aggviz.scene.limits import LONGEST_LINK, REST_OF_LINK
from aggviz.scene.links import fits_in_link, pack
from aggviz.scene.scene import Scene

_WORKSPACE, _BAD_LINK = "workspace", "bad link"
# "tool" comes with all What if's settings.
_KEYS_OF_A_SCENE = (*QUERY_KEYS, "tool", TALK)


def current_workspace() -> Workspace:
    """The scene that all pages share. A new session starts from its link."""
    if _WORKSPACE not in st.session_state:
        view = View.from_query(st.query_params.to_dict())
        try:
            st.session_state[_WORKSPACE] = Workspace(_linked_scene(), view)
        except InputError as error:
            st.session_state[_WORKSPACE] = Workspace(_opening())
            st.session_state[_BAD_LINK] = str(error)
    workspace: Workspace = st.session_state[_WORKSPACE]
    return workspace


def is_untouched() -> bool:
    """Whether the workspace is still on the opening scene, never edited."""
    workspace = current_workspace()
    return workspace.scene == _opening() and not workspace.past and not workspace.future


@cache
def opening_link() -> str:
    """The scene that a bare address stands for, packed."""
    return pack(_opening())


def open_scene(scene: Scene) -> NoReturn:
    """Go to Explore with this scene, as an edit that can be undone. Call it from a script, not from a callback."""
    current_workspace().open(scene)
    go_to("explore")


def go_to(page: str) -> NoReturn:
    """Change the page, with the workspace in the new address from the start."""
    st.switch_page(script(page), query_params=_link(current_workspace()))


def follow_history() -> None:
    """The browser's Back and Forward buttons bring back the scene in that address, as an edit that can be undone."""
    if not came_by_history():
        return
    workspace = current_workspace()
    # A scene that is too long for a link is in none of its addresses.
    if "scene" in st.query_params or fits_in_link(workspace.scene):
        with suppress(InputError):
            workspace.open(_linked_scene(), View.from_query(st.query_params.to_dict()))


def sync_link() -> None:
    """Write the workspace into the address bar, so that a reload or a restart loses nothing."""
    workspace = current_workspace()
    if _BAD_LINK in st.session_state and workspace.scene == _opening():
        # The link stays as it is, for the user to mend.
        return
    st.session_state.pop(_BAD_LINK, None)
    present = st.query_params.to_dict()
    wanted = {key: value for key, value in present.items() if key not in ("scene", *QUERY_KEYS)}
    wanted |= _link(workspace)
    if wanted != present:
        st.query_params.from_dict(wanted)


def _link(workspace: Workspace) -> dict[str, str]:
    query, settings = workspace.view.to_query(), last_settings()
    packed = pack(workspace.scene)
    room = LONGEST_LINK - REST_OF_LINK - len(packed)
    # The opening scene never crowds a lesson out of the address.
    beside_talk = TALK in st.query_params and len(st.query_params[TALK]) <= room
    if room >= 0 and (packed != opening_link() or query or settings or beside_talk):
        query["scene"] = packed
    with_settings = query | settings
    return with_settings if len(urlencode(with_settings)) <= LONGEST_LINK else query


def _linked_scene() -> Scene:
    return linked_scene(st.query_params.to_dict(), _opening(), _KEYS_OF_A_SCENE)


@cache
def _opening() -> Scene:
    return example(FIRST_SCREEN)


def link_trouble() -> str:
    """Why the address bar does not hold the scene. Empty if it does."""
    if _BAD_LINK in st.session_state:
        return f"{BAD_LINK} {st.session_state[_BAD_LINK]}"
    if not fits_in_link(current_workspace().scene):
        return (
            f"This scene is too long for a link of {LONGEST_LINK:,} characters, so a reload would lose it."
            " Save it as a file, under Share."
        )
    return ""


def link_message(slot: Container) -> None:
    if trouble := link_trouble():
        show = slot.error if _BAD_LINK in st.session_state else slot.warning
        show(markdown_text(trouble))
