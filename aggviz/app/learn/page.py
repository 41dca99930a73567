"""The Learn page's three screens: the list of lessons, a step, and the editor of the talk."""

from functools import partial

import streamlit as st

from aggviz.analysis.scene_analysis import SceneAnalysis
from aggviz.app.learn.menus import link_menu, present_button, set_presenting
from aggviz.app.learn.session import change_talk, current_course, keep_talk_in_link, link_problem, sync_place
from aggviz.app.learn.talk_editor import talk_editor
from aggviz.app.live import live
from aggviz.app.markdown import markdown_text
from aggviz.app.session import current_workspace, open_scene
from aggviz.app.streamlit_internals import PRESENTING_STYLE
from aggviz.drawing.controls import Message
from aggviz.lessons.glossary import glossary
from aggviz.lessons.library import NAMES
from aggviz.lessons.player.attempt import Attempt
from aggviz.lessons.player.course import TALK, Course
from aggviz.lessons.player.screen import step_html
from aggviz.lessons.player.shelf import shelf_html


def learn_page() -> None:
    course = current_course()
    sync_place()
    talk_is_safe = keep_talk_in_link()
    if course.index is None:
        set_presenting(False)
    # One slot whether or not there is a problem, so that the picture below keeps its place and its state.
    slot = st.empty()
    if problem := course.problem or link_problem():
        slot.error(markdown_text(problem))
    if course.name is None:
        _shelf_tools(course)
        _shelf(course)
    elif course.index is None:
        talk_editor(course, safe=talk_is_safe)
    elif current_workspace().view.presenting:
        st.html(PRESENTING_STYLE)
        # In the toolbar's place. A picture that shifts shows twice until the script ends.
        st.empty()
        _step(course, presenting=True)
    else:
        _step_tools(course)
        _step(course, presenting=False)


def _shelf_tools(course: Course) -> None:
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="toolbar"):
        st.title("Learn", anchor=False, width="content")
        st.markdown("Eight lessons of about five minutes. Predict, then drag. No geometry is assumed.", width="stretch")
        _glossary_menu()
        count = len(course.talk.steps)
        label = f"My talk ({count})" if count else "Build or open a talk"
        st.button(label, icon=":material/co_present:", on_click=course.go, args=(TALK,))


def _step_tools(course: Course) -> None:
    lesson, attempt, in_talk = course.lesson, course.attempt, course.name == TALK
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="toolbar"):
        if in_talk:
            st.button("Edit talk", icon=":material/arrow_back:", on_click=course.go, args=(TALK,))
        else:
            st.button("Lessons", icon=":material/arrow_back:", on_click=course.go)
        number = "" if in_talk else f"{NAMES.index(course.name or '') + 1}. "
        title = " ".join(lesson.title.split()) or "Talk"
        st.markdown(f"**{markdown_text(number + title)}**", width="stretch")
        _glossary_menu()
        picture = attempt.picture if isinstance(attempt, Attempt) else None
        if isinstance(picture, SceneAnalysis) and st.button("Open in Explore", icon=":material/open_in_new:"):
            scene = picture.scene
            open_scene(scene.set("title", scene.title or attempt.step.title))
        if not in_talk:
            added = attempt.step in course.talk.steps
            st.button(
                "In my talk" if added else "Add to my talk",
                icon=":material/check:" if added else ":material/playlist_add:",
                on_click=change_talk,
                args=(partial(course.talk.add, attempt.step),),
                disabled=added,
            )
        link_menu(course.to_query())
        present_button(course)


def _glossary_menu() -> None:
    menu = st.popover("Glossary", icon=":material/menu_book:", key="glossary", on_change="rerun")
    if menu.open:
        rows = [f"| **{word}** | {entry.meaning} | {entry.term} |" for word, entry in glossary().items()]
        menu.markdown("\n".join(["| Here | Means | In the papers |", "|---|---|---|", *rows]))


@st.fragment
def _shelf(course: Course) -> None:
    live("lessons", shelf_html(course), partial(_receive, course))


@st.fragment
def _step(course: Course, *, presenting: bool) -> None:
    live("step", step_html(course, presenting=presenting), partial(_receive, course), course.attempt.base)


def _receive(course: Course, message: Message) -> bool:
    """Only a change of place reruns the whole page."""
    match message.get("action", "").split("/"):
        case ["go", name, index]:
            course.go(name, int(index))
        case ["go", name]:
            course.go(name or None)
        case ["turn", by]:
            course.turn(int(by))
        case ["leave"]:
            set_presenting(False)
        case _:
            course.attempt.receive(message)
            return False
    return True
