"""The app's one file uploader. It states the limit in force, and keeps no file: it hands each one over."""

import json
from collections.abc import Callable

import streamlit as st

from aggviz.app.held_table import File
from aggviz.app.streamlit_internals import UPLOADER_STYLE, UploadedFile, free_uploaded_files
from aggviz.disk import FileKind

_MEGABYTE = 2**20


def file_picker(key: str, kind: FileKind, take: Callable[[list[File]], None], *, several: bool, width: int) -> None:
    """`take` gets the files that were chosen together, once, and should pass each name to `kind.check`.

    The browser lets any ending through, since its own refusal gives no advice.
    """
    taken = f"{key}-taken"
    # A new key empties the uploader, so that a mended file can follow.
    widget = f"{key}-{st.session_state.setdefault(taken, 0)}"

    def hand_over() -> None:
        chosen = st.session_state[widget] if several else [st.session_state[widget]]
        if files := [File(file.name, file.getvalue()) for file in chosen if isinstance(file, UploadedFile)]:
            st.session_state[taken] += 1
            free_uploaded_files()
            take(files)

    # The server refuses a file over its own limit, whatever the app could read.
    megabytes = min(kind.most_bytes // _MEGABYTE, int(st.get_option("server.maxUploadSize")))
    hint = f"{kind.name}, up to {megabytes} MB"
    st.html(UPLOADER_STYLE.substitute(key=widget, hint=json.dumps(hint)))
    st.file_uploader(
        hint,
        key=widget,
        on_change=hand_over,
        max_upload_size=megabytes,
        accept_multiple_files=several,
        label_visibility="collapsed",
        width=width,
    )
