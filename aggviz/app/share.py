"""Getting a scene in and out: examples, files, links and reports. Each is a button that opens a menu."""

from urllib.parse import urlencode

import streamlit as st

from aggviz.app.file_picker import FileKind, file_picker
from aggviz.app.markdown import markdown_text
from aggviz.app.session import fits_in_link
from aggviz.canvas.export import boards_svg, report_html
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.scene.files import MOST_REPORT_BYTES, file_stem, read_scene, write_scene
from aggviz.scene.gallery import shelves
from aggviz.scene.limits import LONGEST_LINK, MOST_BYTES
from aggviz.scene.links import pack
from aggviz.scene.scene import Scene

_SCENE = FileKind(
    "A scene or its report",
    (".json", ".html", ".htm", ".txt"),
    MOST_REPORT_BYTES,
    "Choose a scene file or a report, as Share saves them. A table goes to Coherence, Team size or Measured.",
)
_OPEN_FAULT = "open fault"


def examples_menu(workspace: Workspace) -> None:
    def choose(scene: Scene) -> None:
        workspace.commit(scene)
        st.session_state["examples"] = False

    menu = st.popover("Examples", icon=":material/apps:", key="examples", on_change="rerun")
    if not menu.open:
        return
    groups = list(shelves().items())
    # Shelves differ in length, so they are dealt out to keep the columns level.
    dealt = (groups[:1] + groups[4:], groups[1:3], groups[3:4])
    for column, part in zip(menu.columns(3, width=700), dealt, strict=True):
        for shelf, scenes in part:
            box = column.container(gap=None)
            box.caption(shelf)
            for name, scene in scenes.items():
                box.button(scene.title or name, key=f"example-{name}", type="tertiary", on_click=choose, args=(scene,))


def open_menu(workspace: Workspace) -> None:
    def load(name: str, data: bytes) -> None:
        try:
            _SCENE.check(name)
            workspace.commit(read_scene(data))
        except InputError as error:
            st.session_state[_OPEN_FAULT] = f"{name}: {error}"
        else:
            forget_fault()
            st.session_state["open"] = False

    def forget_fault() -> None:
        st.session_state.pop(_OPEN_FAULT, None)

    with st.popover("Open", icon=":material/folder_open:", key="open", on_change=forget_fault):
        file_picker("open-file", _SCENE, load, width=370)
        st.caption(f"The scene itself may take up {MOST_BYTES // 2**20} MB.")
        if fault := st.session_state.get(_OPEN_FAULT):
            st.error(markdown_text(fault), width=370)


def share_menu(workspace: Workspace) -> None:
    menu = st.popover("Share", icon=":material/ios_share:", key="share", on_change="rerun")
    if not menu.open:
        return
    analysis, view, scene = workspace.analysis, workspace.view, workspace.scene
    stem = file_stem(scene.title)
    with menu:
        st.download_button(
            "Report",
            lambda: report_html(analysis, view),
            f"{stem}.html",
            "text/html",
            on_click="ignore",
            type="primary",
        )
        st.caption("One file that anyone can open, offline. The 3D view turns, the path plays, and it prints.")
        with st.container(horizontal=True):
            st.download_button("Scene file", write_scene(scene), f"{stem}.json", "application/json", on_click="ignore")
            st.download_button(
                "Boards as SVG", lambda: boards_svg(analysis, view), f"{stem}.svg", "image/svg+xml", on_click="ignore"
            )
        st.caption("For a PNG, use the button above any view.")
        if not fits_in_link(scene):
            st.caption(f"This scene is too long for a link of {LONGEST_LINK:,} characters. Share the file.")
            return
        query = view.to_query()
        if st.checkbox("Link opens as a presentation", key="link-presents", persist_state="session"):
            query["present"] = "1"
        query["scene"] = pack(scene)
        st.code(f"{st.context.url}?{urlencode(query, safe=',')}", language=None, width=420)
        st.caption("A link works only for people who can reach this server.")
