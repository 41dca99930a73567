"""Controls that several screens share: links and presenting."""

from dataclasses import replace

import streamlit as st

from aggviz.app.learn.session import link_to
from aggviz.app.session import current_workspace
from aggviz.lessons.player.course import Course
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
