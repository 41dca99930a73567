"""The session's workspace, and the link in the address bar that holds it."""

from contextlib import suppress
from typing import NoReturn
from urllib.parse import urlencode

import streamlit as st

from aggviz.app.markdown import markdown_text
from aggviz.app.pages import script
from aggviz.app.streamlit_internals import Container, came_by_history
from aggviz.app.what_if_link import last_settings
from aggviz.canvas.view import QUERY_KEYS, View
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene.gallery import example
from aggviz.scene.limits import LONGEST_LINK, REST_OF_LINK
from aggviz.scene.links import pack, unpack
from aggviz.scene.scene import Scene

_WORKSPACE, _BAD_LINK = "workspace", "bad link"


def current_workspace() -> Workspace:
    """The scene that all pages share. A new session starts from its link."""
    if _WORKSPACE not in st.session_state:
        view = View.from_query(st.query_params.to_dict())
        try:
            packed = st.query_params.get("scene")
            st.session_state[_WORKSPACE] = Workspace(example() if packed is None else unpack(packed), view)
        except InputError as error:
            st.session_state[_WORKSPACE] = Workspace(example())
            st.session_state[_BAD_LINK] = str(error)
    workspace: Workspace = st.session_state[_WORKSPACE]
    return workspace


def open_scene(scene: Scene) -> NoReturn:
    """Go to Explore with this scene, as an edit that can be undone. Call it from a script, not from a callback."""
    current_workspace().commit(scene)
    # Writing the link only on arrival would add a second entry to the history, and Back would never get past it.
    st.switch_page(script("explore"), query_params=_link(current_workspace()))


def fits_in_link(*scenes: Scene) -> bool:
    return sum(len(pack(scene)) for scene in scenes) + REST_OF_LINK <= LONGEST_LINK


def follow_history() -> None:
    """The browser's Back and Forward buttons bring back the scene in that address, as an edit that can be undone."""
    packed = st.query_params.get("scene")
    if packed and came_by_history():
        with suppress(InputError):
            current_workspace().commit(unpack(packed))


def sync_link() -> None:
    """Write the workspace into the address bar, so that a reload or a restart loses nothing."""
    workspace = current_workspace()
    untouched = workspace.scene == example()
    if _BAD_LINK in st.session_state and untouched:
        # The link stays as it is, for the user to mend.
        return
    st.session_state.pop(_BAD_LINK, None)
    present = st.query_params.to_dict()
    wanted = {key: value for key, value in present.items() if key not in ("scene", *QUERY_KEYS)}
    wanted |= _link(workspace)
    if wanted != present:
        st.query_params.from_dict(wanted)


def _link(workspace: Workspace) -> dict[str, str]:
    scene = workspace.scene
    query = workspace.view.to_query()
    if fits_in_link(scene) and scene != example():
        query["scene"] = pack(scene)
    with_settings = query | last_settings()
    return with_settings if len(urlencode(with_settings)) <= LONGEST_LINK else query


def link_message(slot: Container) -> None:
    if _BAD_LINK in st.session_state:
        slot.error(markdown_text(f"The scene in this link could not be opened. {st.session_state[_BAD_LINK]}"))
    elif not fits_in_link(current_workspace().scene):
        slot.warning(
            f"This scene is too long for a link of {LONGEST_LINK:,} characters, so a reload would lose it."
            " Save it as a file, under Share."
        )
