"""Share's live pages. The first one must fetch the runtime, so it is made after the canvas has had its answer."""

from typing import NamedTuple

import streamlit as st

from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download
from aggviz.canvas.tools.saving import entry
from aggviz.drawing.markup import Markup
from aggviz.errors import InputError
from aggviz.lessons.cautions import check_lesson
from aggviz.lessons.lesson import Lesson
from aggviz.lessons.typesetting import typeset
from aggviz.publish.assets import runtime_assets
from aggviz.publish.contents import publication_of
from aggviz.publish.page import single_page
from aggviz.publish.publication import Publication
from aggviz.scene.files import file_stem

_WANTED, _FINISHED = "wanted live page", "finished live page"


class _Wish(NamedTuple):
    # "live" or "homework", which also names its button.
    kind: str
    title: str | None
    publication: Publication
    warning: str = ""


def live_page_entry(form: Form) -> Markup:
    def ask() -> None:
        st.session_state[_WANTED] = _Wish("live", form.scene.title, Publication((form.scene,), form.workspace.view))

    label = entry("Live page", "One file in which anyone can drag and type, offline")
    return form.button("save/live", label, ask, data_once="")


def want_lesson_page(lesson: Lesson, homework: bool) -> None:
    cautions = check_lesson(lesson, typeset)
    warning = " ".join(["The page was saved, but look at", *cautions]) if cautions else ""
    publication = publication_of([lesson], homework=homework)
    st.session_state[_WANTED] = _Wish("homework" if homework else "live", lesson.title, publication, warning)


def page_is_wanted() -> bool:
    return _WANTED in st.session_state


def make_wanted_page(refusals: dict[str, str]) -> None:
    """The wish outlasts a run that is interrupted, and the next run takes it up."""
    if not page_is_wanted():
        return
    wish: _Wish = st.session_state[_WANTED]
    control = f"save/{wish.kind}"
    try:
        with st.container(key="progress"), st.spinner(f"Making the {wish.kind} page…"):
            assets = runtime_assets(st.empty().text)
    except InputError as error:
        refusals[control] = f"The {wish.kind} page could not be made. {error}"
    else:
        name = f"{file_stem(wish.title)}-{wish.kind}.html"
        st.session_state[_FINISHED] = Download(name, single_page(wish.publication, assets))
        refusals[control] = wish.warning
    del st.session_state[_WANTED]
    st.rerun()


def finished_page() -> Download | None:
    download: Download | None = st.session_state.pop(_FINISHED, None)
    return download
