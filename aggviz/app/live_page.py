"""Share's "Live page". The first one must fetch the runtime, so it is made after the canvas has had its answer."""

import streamlit as st

from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download, FormState
from aggviz.canvas.tools.saving import entry
from aggviz.drawing.markup import Markup
from aggviz.errors import InputError
from aggviz.publish.assets import runtime_assets
from aggviz.publish.page import single_page
from aggviz.publish.publication import Publication
from aggviz.scene.files import file_stem

_CONTROL = "save/live"
_WANTED, _FINISHED = "wanted live page", "finished live page"


def live_page_entry(form: Form) -> Markup:
    def ask() -> None:
        st.session_state[_WANTED] = Publication((form.scene,), form.workspace.view)

    label = entry("Live page", "One file in which anyone can drag and type, offline")
    return form.button(_CONTROL, label, ask, data_once="")


def page_is_wanted() -> bool:
    return _WANTED in st.session_state


def make_wanted_page(state: FormState) -> None:
    """The wish outlasts a run that is interrupted, and the next run takes it up."""
    if not page_is_wanted():
        return
    publication: Publication = st.session_state[_WANTED]
    try:
        with st.container(key="progress"), st.spinner("Making the live page…"):
            assets = runtime_assets(st.empty().text)
    except InputError as error:
        state.refusals[_CONTROL] = f"The live page could not be made. {error}"
    else:
        name = f"{file_stem(publication.opening.title)}-live.html"
        st.session_state[_FINISHED] = Download(name, single_page(publication, assets))
    del st.session_state[_WANTED]
    st.rerun()


def finished_page() -> Download | None:
    download: Download | None = st.session_state.pop(_FINISHED, None)
    return download
