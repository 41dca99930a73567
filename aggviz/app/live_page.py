"""Share's "Live page". The first one must fetch the runtime, so it is made after the canvas has had its answer."""

import streamlit as st

from aggviz.app.markdown import markdown_text
from aggviz.canvas.form import Form
from aggviz.canvas.form_state import Download
from aggviz.canvas.tools.sharing import entry
from aggviz.drawing.markup import Markup
from aggviz.errors import InputError
from aggviz.publish.assets import runtime_assets
from aggviz.publish.page import single_page
from aggviz.publish.publication import Publication
from aggviz.scene.files import file_stem

_WANTED, _FINISHED = "wanted live page", "finished live page"


def live_page_entry(form: Form) -> Markup:
    def ask() -> None:
        st.session_state[_WANTED] = Publication((form.scene,), form.workspace.view)

    label = entry("Live page", "One file in which anyone can drag and type, offline")
    return form.button("save/live", label, ask, data_once="")


def page_is_wanted() -> bool:
    return _WANTED in st.session_state


def make_wanted_page() -> None:
    """The wish outlasts a run that is interrupted, and the next run takes it up."""
    if not page_is_wanted():
        return
    publication: Publication = st.session_state[_WANTED]
    try:
        assets = runtime_assets(lambda step: st.toast(f"Making the live page. {step}", duration="long"))
    except InputError as error:
        st.toast(markdown_text(f"The live page could not be made. {error}"), duration="infinite")
    else:
        name = f"{file_stem(publication.opening.title)}-live.html"
        st.session_state[_FINISHED] = Download(name, single_page(publication, assets))
    del st.session_state[_WANTED]
    st.rerun()


def finished_page() -> Download | None:
    download: Download | None = st.session_state.pop(_FINISHED, None)
    return download
