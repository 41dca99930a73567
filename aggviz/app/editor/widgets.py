"""What the editor’s sections share."""

from typing import Any

import streamlit as st

from aggviz.app.fields import Edit
from aggviz.app.markdown import markdown_text
from aggviz.app.streamlit_internals import Container
from aggviz.notation.names import write_name
from aggviz.scene.renaming import rename

HIDDEN: dict[str, Any] = {"label_visibility": "collapsed"}
ADD: dict[str, Any] = {"icon": ":material/add:", "type": "tertiary"}
_PER_PAGE = 10


def heading(title: str, meaning: str) -> None:
    st.markdown(f"**{title}** &nbsp; :small[:gray[{markdown_text(meaning)}]]")


def in_order(names: tuple[str, ...]) -> str:
    return ", ".join(names) if len(names) <= 8 else f"all {len(names)} in order"


def first_and_last(names: tuple[str, ...]) -> tuple[str, str]:
    """Two names for a placeholder's example, as the user would type them."""
    return write_name(names[0]), write_name(names[-1])


def one_row(alignment: Any = "center") -> Container:
    return st.container(horizontal=True, gap="xsmall", vertical_alignment=alignment)


def paged(count: int, noun: str) -> range:
    """A long list is edited ten entries at a time."""
    if count <= _PER_PAGE:
        return range(count)
    starts = range(0, count, _PER_PAGE)
    first = st.selectbox(
        f"{noun.capitalize()}s shown",
        starts,
        format_func=lambda start: f"{noun.capitalize()}s {start + 1} to {min(start + _PER_PAGE, count)}",
        key=f"page-of-{noun}s",
        persist_state="session",
        width=200,
        **HIDDEN,
    )
    return range(first, min(first + _PER_PAGE, count))


def renamer(old: str) -> Edit:
    return lambda scene, text: rename(scene, old, text.strip())
