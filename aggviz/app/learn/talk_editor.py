"""The editor of the talk: order its steps, write notes, and save or open it."""

from functools import partial

import streamlit as st

from aggviz.app.file_picker import file_picker
from aggviz.app.learn.menus import TOO_LONG, link_menu, present_button
from aggviz.app.learn.session import change_talk
from aggviz.app.markdown import markdown_text
from aggviz.app.pages import script
from aggviz.canvas.view import LAYERS, View
from aggviz.disk import FileKind
from aggviz.lessons.files import write_lesson
from aggviz.lessons.lesson import LONGEST_TEXT, LONGEST_TITLE, Lesson, Step
from aggviz.lessons.pictures import view_of
from aggviz.lessons.player.course import TALK, Course
from aggviz.scene.files import file_stem
from aggviz.scene.limits import MOST_BYTES
from aggviz.text import clipped, some_of

_TALK_FILE = FileKind("A talk or a lesson", (".json", ".txt"), MOST_BYTES, "Choose a file that Save has written.")
_HOW = (
    "Set up a scene in **Explore**, choose its layers and camera, then press **Share → Add this view to my talk**. "
    "You can also add any step of a lesson, or open a saved talk."
)


def talk_editor(course: Course, *, safe: bool) -> None:
    talk = course.talk
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center", key="toolbar"):
        st.button("Lessons", icon=":material/arrow_back:", on_click=course.go)
        st.session_state["talk-title"] = talk.lesson.title
        st.text_input(
            "Title of the talk",
            key="talk-title",
            max_chars=LONGEST_TITLE,
            label_visibility="collapsed",
            on_change=lambda: change_talk(partial(talk.rename, st.session_state["talk-title"])),
        )
        st.button("Undo", icon=":material/undo:", on_click=change_talk, args=(talk.undo,), disabled=not talk.past)
        _open_menu(course)
        if talk.steps:
            _save_menu(talk.lesson)
            link_menu({"lesson": TALK, "at": "1"})
            present_button(course)
    if not safe:
        st.warning(TOO_LONG)
    for index in range(len(talk.steps)):
        _step_row(course, index)
    if not talk.steps:
        st.info(f"Your talk has no steps yet. {_HOW}")
    st.page_link(script("explore"), label="Add a view from Explore", icon=":material/add:")


def _save_menu(lesson: Lesson) -> None:
    """A bare download button would miss a note that was still being typed. Opening a menu sends that first."""
    menu = st.popover("Save", icon=":material/download:", key="talk-save", on_change="rerun")
    if menu.open:
        name = f"{file_stem(lesson.title)}.json"
        menu.download_button("Download the talk", write_lesson(lesson), name, "application/json", on_click="ignore")
        menu.caption("One file, which Open reads again.")


def _open_menu(course: Course) -> None:
    def load(name: str, data: bytes) -> None:
        def open_talk() -> None:
            _TALK_FILE.check(name)
            course.talk.open(data)

        change_talk(open_talk, f"Your talk is unchanged. {name}: ")
        st.session_state["talk-open"] = False

    with st.popover("Open", icon=":material/folder_open:", key="talk-open", on_change="rerun"):
        file_picker("talk-file", _TALK_FILE, load, width=370)
        st.caption("It takes the place of your talk. Undo brings yours back.")


def _step_row(course: Course, index: int) -> None:
    talk, number = course.talk, index + 1
    step, title, note = talk.steps[index], f"step-title-{index}", f"step-note-{index}"
    st.session_state[title], st.session_state[note] = step.title, step.note or ""

    def describe() -> None:
        change_talk(partial(talk.describe, index, st.session_state[title], st.session_state[note]))

    with st.container(horizontal=True, border=True, gap="small"):
        st.subheader(str(number), anchor=False, width=30)
        with st.container(width=330, gap="xsmall"):
            st.text_input(
                f"Title of step {number}",
                key=title,
                max_chars=LONGEST_TITLE,
                on_change=describe,
                label_visibility="collapsed",
            )
            with st.container(horizontal=True, gap="xsmall"):
                st.button("Show", key=f"show-{index}", on_click=course.go, args=(TALK, index))
                for label, to in (("Up", index - 1), ("Down", index + 1)):
                    stuck = not 0 <= to < len(talk.steps)
                    move = partial(talk.move, index, to)
                    st.button(label, key=f"{label}-{index}", on_click=change_talk, args=(move,), disabled=stuck)
                st.button("Remove", key=f"remove-{index}", on_click=change_talk, args=(partial(talk.remove, index),))
        notes = st.container(gap=None)
        notes.text_area(
            f"Note for step {number}",
            key=note,
            max_chars=LONGEST_TEXT,
            on_change=describe,
            height=82,
            placeholder="A note, which shows with the picture",
            label_visibility="collapsed",
        )
        notes.caption(markdown_text(_contents(step)))


def _contents(step: Step) -> str:
    """What tells two views of one scene apart."""
    if step.scene is None:
        return "A simulated team."
    switched_off = view_of(step).hidden - View().hidden
    hidden = [label.lower() for layer, label in LAYERS.items() if layer in switched_off]
    subject = f"A scene about {some_of([clipped(name, 30) for name in step.scene.dimensions])}."
    if step.predict or step.task:
        return f"{subject} It has a question or a task."
    return f"{subject} Hidden: {'; '.join(hidden)}." if hidden else subject
