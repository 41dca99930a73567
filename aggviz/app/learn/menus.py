"""Controls that several screens share: links, presenting, and Explore's way into the talk."""

from dataclasses import replace
from functools import partial

import streamlit as st

from aggviz.app.learn.session import change_talk, current_course, keep_talk_in_link, link_to
from aggviz.app.markdown import markdown_text
from aggviz.app.pages import script
from aggviz.app.session import current_workspace
from aggviz.canvas.workspace import Workspace
from aggviz.lessons.player.course import TALK, Course
from aggviz.scene.limits import LONGEST_LINK

TOO_LONG = "This talk is too long for the address bar, so a reload would lose it. Save it as a file."


def set_presenting(presenting: bool) -> None:
    """The shared workspace holds this, since it writes `present` into the link."""
    workspace = current_workspace()
    workspace.view = replace(workspace.view, presenting=presenting)


def present_button(course: Course) -> None:
    """From the editor, the talk starts at its first step."""

    def present() -> None:
        course.rewind()
        course.go(course.name, course.index or 0)
        set_presenting(True)

    st.button("Present", icon=":material/slideshow:", on_click=present)


def link_menu(place: dict[str, str]) -> None:
    menu = st.popover("Link", icon=":material/link:", key="lesson-link", on_change="rerun")
    if not menu.open:
        return
    presenting = menu.checkbox("Link opens as a presentation", key="lesson-link-presents", persist_state="session")
    link = link_to(place, presenting=presenting)
    if link is None:
        menu.caption(f"This talk is too long for a link of {LONGEST_LINK:,} characters. Share the file.")
    else:
        menu.code(link, language=None, width=420)
        menu.caption("A link works only for people who can reach this server.")


def talk_menu(workspace: Workspace) -> None:
    """For Explore's toolbar."""
    course = current_course()
    safe = keep_talk_in_link()
    count = len(course.talk.steps)

    def add() -> None:
        change_talk(partial(course.talk.add_view, workspace.scene, workspace.view))
        st.session_state["talk-menu"] = bool(course.problem)

    menu = st.popover(f"Talk ({count})" if count else "Talk", key="talk-menu", on_change="rerun")
    if not menu.open:
        return
    menu.button("Add this view to my talk", icon=":material/playlist_add:", type="primary", on_click=add)
    menu.caption("A step keeps the scene, the layers and the camera.")
    if course.problem:
        menu.error(markdown_text(course.problem))
    if not safe:
        menu.warning(TOO_LONG)
    if menu.button("Edit my talk" if count else "Open a talk", icon=":material/co_present:"):
        st.session_state.pop("talk-menu")
        st.switch_page(script("learn"), query_params={"lesson": TALK})
