"""The session's course, and the keys in the address bar that hold its place and its talk."""

from collections.abc import Callable
from urllib.parse import urlencode

import streamlit as st

from aggviz.app.streamlit_internals import came_by_history
from aggviz.errors import InputError
from aggviz.lessons.files import read_lesson
from aggviz.lessons.player.course import TALK, Course
from aggviz.lessons.talk import Talk
from aggviz.scene.limits import LONGEST_LINK, REST_OF_LINK
from aggviz.scene.links import pack_text, unpack_text
from aggviz.scene.scene import compact_json

_COURSE, _WRITTEN, _BAD_LINK = "course", "course link", "bad talk link"
_PLACE_KEYS = ("lesson", "at")


def current_course() -> Course:
    """A new session starts with the talk in its link."""
    if _COURSE not in st.session_state:
        st.session_state[_COURSE] = Course()
        try:
            if packed := st.query_params.get(TALK):
                st.session_state[_COURSE].talk = Talk(read_lesson(unpack_text(packed)))
        except InputError as error:
            st.session_state[_BAD_LINK] = f"The talk in this link could not be opened. {error}"
    course: Course = st.session_state[_COURSE]
    return course


def link_problem() -> str:
    return "" if current_course().talk.steps else st.session_state.get(_BAD_LINK, "")


def change_talk(change: Callable[[], None], failure: str = "") -> None:
    course = current_course()
    try:
        change()
        course.problem = ""
    except InputError as error:
        course.problem = f"{failure}{error}"


def sync_place() -> None:
    """The address wins if the browser has changed it, as with a link or Back. Otherwise it follows the course."""
    course = current_course()
    present = {key: st.query_params[key] for key in _PLACE_KEYS if key in st.query_params}
    # A change of page empties the address, and the reader comes back to where they were.
    if present != st.session_state.get(_WRITTEN) and (present or came_by_history()):
        course.follow(present)
    st.session_state[_WRITTEN] = course.to_query()
    _write_query(dict.fromkeys(_PLACE_KEYS) | course.to_query())


def keep_talk_in_link() -> bool:
    """So that a reload loses nothing. Returns whether the talk is safe."""
    if link_problem():
        # The link stays as it is, for the user to mend.
        return True
    st.session_state.pop(_BAD_LINK, None)
    packed = _packed_talk(room=LONGEST_LINK - len(st.query_params.get("scene", "")))
    _write_query({TALK: packed})
    return packed is not None or not current_course().talk.steps


def link_to(place: dict[str, str], *, presenting: bool) -> str | None:
    """None for a talk that is too long for a link."""
    query = dict(place)
    if presenting:
        query["present"] = "1"
    if place["lesson"] == TALK:
        packed = _packed_talk(room=LONGEST_LINK)
        if packed is None:
            return None
        query[TALK] = packed
    return f"{st.context.url}?{urlencode(query)}"


def _packed_talk(room: int) -> str | None:
    talk = current_course().talk
    if not talk.steps:
        return None
    packed = pack_text(compact_json(talk.lesson))
    return packed if len(packed) + REST_OF_LINK <= room else None


def _write_query(values: dict[str, str | None]) -> None:
    """None removes a key from the address."""
    present = st.query_params.to_dict()
    wanted = {key: value for key, value in (present | values).items() if value is not None}
    if wanted != present:
        st.query_params.from_dict(wanted)
