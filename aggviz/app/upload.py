"""The one upload widget of the table pages.

    loaded = upload_table("teams", SCHEMA, Example("Simulated example", make_csv), analyse)
    if loaded:
        show(loaded.result, loaded.source)

`analyse(table, progress)` runs once per file, and may raise `InputError`. The file, the matching of its columns and
the result are kept in the session, so they survive reruns and a change of page.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from aggviz.app.markdown import markdown_text
from aggviz.app.streamlit_internals import Container
from aggviz.errors import InputError
from aggviz.tables.progress import Progress
from aggviz.tables.reader import read_table
from aggviz.tables.schema import MAX_BYTES, MissingColumnsError, Schema, Table

Analysed = TypeVar("Analysed")
_MATCH = "Match your columns"


@dataclass(frozen=True)
class Example:
    """What the page shows until a file comes, and offers as the template. `source` says where it is from."""

    source: str
    csv: Callable[[], bytes]


@dataclass(frozen=True)
class Loaded(Generic[Analysed]):
    """`source` is the file's name or the example's source. `token` changes whenever the table does."""

    result: Analysed
    source: str
    is_example: bool
    token: int


@dataclass
class _Slot:
    """What one widget remembers."""

    name: str = ""
    data: bytes | None = None
    uploads: int = 0
    mapping: dict[str, str] = field(default_factory=dict)
    headers: tuple[str, ...] = ()
    sources: dict[str, str] = field(default_factory=dict)
    needed_matching: bool = False
    done: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    def hold(self, name: str, data: bytes | None) -> None:
        self.name, self.data = name, data
        self.uploads += 1
        self.mapping = {}
        self.headers = ()
        self.sources = {}
        self.needed_matching = False
        self.done = {}

    def once(self, step: str, inputs: Hashable, work: Callable[[], Any]) -> Any:
        """The step's result or its `InputError`, worked out again only when its inputs change."""
        if step not in self.done or self.done[step][0] != inputs:
            try:
                self.done[step] = inputs, work()
            except InputError as error:
                self.done[step] = inputs, error.with_traceback(None)
        return self.done[step][1]


def upload_table(
    key: str,
    schema: Schema,
    example: Example,
    analyse: Callable[[Table, Progress], Analysed],
    settings: Hashable = (),
) -> Loaded[Analysed] | None:
    """Show the widget, and return the analysis of the user's table or else the example's. None after an error.

    `settings` holds whatever else `analyse` depends on: a change runs it again without reading the file again.
    """
    slot = _slot(key)
    columns_menu = _toolbar(key, slot, schema, example)
    status = st.empty()

    def progress(share: float, doing: str) -> None:
        status.progress(min(max(share, 0.0), 1.0), markdown_text(doing))

    def read() -> Table:
        return read_table(example.csv() if slot.data is None else slot.data, schema, slot.mapping, progress)

    source = example.source if slot.data is None else slot.name
    inputs = (source, slot.uploads, tuple(slot.mapping.items()))
    table = slot.once("read", inputs, read)
    if isinstance(table, Table):
        outcome = slot.once("analyse", (inputs, settings), lambda: analyse(table, progress))
    else:
        outcome = table
    if isinstance(table, Table | MissingColumnsError):
        slot.headers, slot.sources = table.headers, table.sources
    if isinstance(table, MissingColumnsError):
        slot.needed_matching = True
    status.empty()
    with st.container():
        if isinstance(outcome, InputError):
            st.error(markdown_text(f"{source}: {outcome}"), icon=":material/error:")
        if slot.needed_matching:
            with st.expander(_MATCH, expanded=True):
                _column_matcher(key, slot, schema)
    # A file whose columns were all found needs no row of the page for matching them.
    if slot.data is not None and slot.headers and not slot.needed_matching:
        with columns_menu.popover(_MATCH):
            _column_matcher(key, slot, schema)
    else:
        with columns_menu.popover("Which columns?"):
            _column_guide(schema)
    if isinstance(outcome, InputError):
        return None
    return Loaded(outcome, source, is_example=slot.data is None, token=hash(inputs))


def has_upload(key: str) -> bool:
    """Whether the widget holds a user's file, for a page that offers a choice of examples until then."""
    return _slot(key).data is not None


def _slot(key: str) -> _Slot:
    slot: _Slot = st.session_state.setdefault(f"{key}-upload", _Slot())
    return slot


def _toolbar(key: str, slot: _Slot, schema: Schema, example: Example) -> Container:
    """Returns the place for the menu about columns."""
    # A new key empties the uploader, so that the slot alone holds the file and a mended file can follow it.
    uploader = f"{key}-file-{slot.uploads}"

    def take() -> None:
        if file := st.session_state.get(uploader):
            slot.hold(file.name, file.getvalue())

    with st.container(horizontal=True, vertical_alignment="center"):
        st.file_uploader(
            "Upload a table: CSV, TSV or XLSX",
            type=["csv", "tsv", "txt", "xlsx"],
            key=uploader,
            on_change=take,
            max_upload_size=MAX_BYTES // 2**20,
            label_visibility="collapsed",
            width=370,
        )
        columns_menu = st.container(width="content")
        st.download_button(
            "Template",
            example.csv,
            f"{key}-template.csv",
            "text/csv",
            on_click="ignore",
            icon=":material/download:",
            help="The example as a CSV file. Replace its rows with yours.",
        )
        if slot.data is None:
            st.caption(markdown_text(example.source), width="stretch")
        else:
            st.button("Back to the example", key=f"{key}-forget", on_click=slot.hold, args=("", None))
            st.caption(f"Your file: {markdown_text(slot.name)}", width="stretch")
    return columns_menu


def _column_guide(schema: Schema) -> None:
    for column in schema.columns:
        optional = " (optional)" if column.optional else ""
        st.markdown(f"`{column.name}`{optional}: {markdown_text(column.meaning)}")
    st.caption("Then one column of numbers for each dimension." if schema.others else "Others are ignored.")


def _column_matcher(key: str, slot: _Slot, schema: Schema) -> None:
    def choose(name: str, widget: str) -> None:
        slot.mapping[name] = st.session_state[widget]

    options = ["", *dict.fromkeys(slot.headers)]
    with st.container(horizontal=True):
        for column in schema.columns:
            chosen = slot.mapping.get(column.name, slot.sources.get(column.name, ""))
            widget = f"{key}-column-{slot.uploads}-{column.name}"
            st.session_state[widget] = chosen if chosen in options else ""
            st.selectbox(
                f"{column.name} (optional)" if column.optional else column.name,
                options,
                format_func=lambda header: header or "(none)",
                key=widget,
                help=markdown_text(column.meaning),
                on_change=choose,
                args=(column.name, widget),
                width=170,
            )
