"""The one upload widget of the table pages.

    loaded = upload_table("teams", SCHEMA, Example("Simulated example", make_csv), analyse)
    if loaded:
        show(loaded.result, loaded.source)

`analyse(table, progress)` runs once per file, and may raise `InputError`. The file, the matching of its columns and
the result are kept in the session, so they survive reruns and a change of page.
"""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import pandas as pd
import streamlit as st

from aggviz.app.file_picker import file_picker
from aggviz.app.findings import show_listing
from aggviz.app.held_table import File, HeldTable, held_tables
from aggviz.app.markdown import markdown_lines, markdown_text
from aggviz.app.streamlit_internals import Container
from aggviz.app.tabs import kept_expander
from aggviz.errors import InputError
from aggviz.report.findings import Listing
from aggviz.tables.progress import Progress
from aggviz.tables.reader import read_table
from aggviz.tables.schema import TABLE_FILES, Column, Schema, Table, TableError
from aggviz.tables.several import model_names, read_as_models
from aggviz.text import clipped, plural, quoted, some_of

Analysed = TypeVar("Analysed")
_MATCH, _GUIDE = "Match your columns", "Which columns?"
_MOST_PREVIEWED, _LONGEST_PREVIEW = 12, 70
_OTHER_FORM = "**Or, in their place:**"
_LOST = (
    "Your table “{}” is no longer on the server, which restarted or lost touch with this tab for too long. "
    "Upload it again to see its results."
)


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


def upload_table(
    key: str,
    schema: Schema,
    example: Example,
    analyse: Callable[[Table, Progress], Analysed],
    settings: Hashable = (),
    *,
    several: bool = False,
) -> Loaded[Analysed] | None:
    """Show the widget, and return the analysis of the user's table or else the example's. None after an error.

    A table that the server has lost is such an error: the example never takes its place unasked.
    `settings` holds whatever else `analyse` depends on: a change runs it again without reading the file again.
    With `several`, files that are chosen together are read as one table, in which each is a model.
    """
    held = held_table(key)
    columns_menu = _toolbar(key, held, example, several)
    if held.is_lost:
        with columns_menu.popover(_GUIDE):
            _column_guide(schema)
        st.warning(markdown_text(_LOST.format(held.name)), icon=":material/upload_file:")
        return None
    status = st.empty()

    def progress(share: float, doing: str) -> None:
        status.progress(min(max(share, 0.0), 1.0), markdown_text(doing))

    source = held.name or example.source
    table = _read(held, schema, example, progress)
    inputs = (source, held.uploads, _left_out(held), tuple((held.mapping or {}).items()))
    if isinstance(table, Table):
        outcome = held.once("analyse", (inputs, schema, settings), lambda: analyse(table, progress))
    else:
        outcome = table
    if held.headers and not _fitting_forms(held, schema):
        held.needed_matching = True
    status.empty()
    with st.container():
        if isinstance(outcome, InputError):
            st.error(markdown_lines(_refusal(source, outcome)), icon=":material/error:")
        if held.carried:
            st.info(markdown_text(_carried_note(held.carried)), icon=":material/link:")
        if held.needed_matching:
            with kept_expander(f"{key}-matcher-{held.uploads}", _MATCH, expanded=True):
                _column_matcher(key, held, schema)
        if schema.others and held.name and held.further_headers:
            _leave_out_menu(key, held)
    # A file whose columns were all found needs no row of the page for matching them.
    if held.name and held.headers and not held.needed_matching:
        with columns_menu.popover(_MATCH):
            _column_matcher(key, held, schema)
    else:
        with columns_menu.popover(_GUIDE):
            _column_guide(schema)
    if isinstance(outcome, InputError):
        return None
    return Loaded(outcome, source, is_example=not held.name, token=hash(inputs))


def has_upload(key: str) -> bool:
    """Whether the user's file stands in place of the example, for a page that offers a choice of examples till then."""
    return bool(held_table(key).name)


def held_table(key: str) -> HeldTable:
    return held_tables().setdefault(key, HeldTable())


def _read(held: HeldTable, schema: Schema, example: Example, progress: Progress) -> Table | InputError:
    """Notes the file's headers even if its rows are refused, since another choice of columns may be the cure."""

    def read_file(file: File, mapping: dict[str, str], left_out: tuple[str, ...]) -> Table:
        TABLE_FILES.check(file.name)
        try:
            table = read_table(file.data, replace(schema, ignored=left_out), mapping, progress)
        except TableError as error:
            held.headers, held.sources, held.preview = error.headers, error.sources, error.preview
            raise
        held.headers, held.sources, held.preview = table.headers, table.sources, table.preview
        return table

    def read(mapping: dict[str, str], left_out: tuple[str, ...]) -> Table:
        files = held.files or [File("", example.csv())]
        if len(files) == 1:
            return read_file(files[0], mapping, left_out)
        named = dict(zip(model_names([file.name for file in files]), files, strict=True))
        return read_as_models(named, lambda file: read_file(file, mapping, left_out))

    def read_once(mapping: dict[str, str], left_out: tuple[str, ...] = ()) -> Table | InputError:
        inputs = (held.name or example.source, schema, left_out, tuple(mapping.items()))
        table: Table | InputError = held.once("read", inputs, lambda: read(mapping, left_out))
        return table

    # A new file is first read as it stands, to learn which of the earlier matches still apply.
    if held.name and held.mapping is None:
        read_once({})
        held.carry_matches()
    return read_once(held.mapping or {}, _left_out(held))


def _left_out(held: HeldTable) -> tuple[str, ...]:
    """The choice outlives the file, and applies to those of its columns that are there."""
    spare = set(held.further_headers) - set((held.mapping or {}).values()) if held.name else ()
    return tuple(header for header in held.left_out if header in spare)


def _leave_out_menu(key: str, held: HeldTable) -> None:
    def choose() -> None:
        held.left_out = tuple(st.session_state[widget])

    widget = f"{key}-left-out-{held.uploads}"
    st.session_state[widget] = list(_left_out(held))
    st.multiselect("Columns to leave out", held.further_headers, key=widget, on_change=choose, width=370)


def _refusal(source: str, error: InputError) -> str:
    """Several faults stand one under another, below the file's name."""
    separator = "\n" if "\n" in str(error) else " "
    return f"{source}:{separator}{error}"


def _carried_note(carried: dict[str, str]) -> str:
    matches = (f"{role} is {quoted(header) if header else 'left out'}" for role, header in carried.items())
    return f"As you chose for an earlier file, {', '.join(matches)}. To change that, use “{_MATCH}”."


def _toolbar(key: str, held: HeldTable, example: Example, several: bool) -> Container:
    """Returns the place for the menu about columns."""

    def hold(files: list[File]) -> None:
        held.hold(some_of([file.name for file in files]), files)
        # The tab's record of its tables is written outside any fragment.
        st.rerun()

    with st.container(horizontal=True, vertical_alignment="center"):
        file_picker(f"{key}-file", TABLE_FILES, hold, several=several, width=370)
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
        if not held.name:
            st.caption(markdown_text(example.source), width="stretch")
        else:
            st.button("Back to the example", key=f"{key}-forget", on_click=hold, args=([],))
            st.caption(f"Your {plural('file', len(held.files) or 1)}: {markdown_text(held.name)}", width="stretch")
    return columns_menu


def _column_guide(schema: Schema) -> None:
    for column in schema.columns:
        optional = " (optional)" if column.optional else ""
        st.markdown(f"`{column.name}`{optional}: {markdown_text(column.meaning)}")
    if schema.others != "label":
        st.caption("Then one column of numbers for each dimension." if schema.others else "Others are ignored.")
    if schema.alternative:
        st.markdown(_OTHER_FORM)
        _column_guide(schema.alternative)


def _column_matcher(key: str, held: HeldTable, schema: Schema) -> None:
    """The columns of the form that the file has or, until that is known, those of every form."""
    shown: set[str] = set()
    for form in _fitting_forms(held, schema)[:1] or schema.forms:
        if shown:
            st.markdown(_OTHER_FORM)
        _column_choices(key, held, [column for column in form.columns if column.name not in shown])
        shown.update(column.name for column in form.columns)
    # Left open on the page, the preview would keep the answer out of sight.
    if held.preview is not None and not (held.needed_matching and _fitting_forms(held, schema)):
        show_listing(preview_listing(held.preview.iloc[:, :_MOST_PREVIEWED]))


def preview_listing(rows: pd.DataFrame) -> Listing:
    cells = [[clipped(cell, _LONGEST_PREVIEW) for cell in row] for row in rows.to_numpy()]
    return Listing("The first rows, as they were read", list(rows.columns), cells)


def _fitting_forms(held: HeldTable, schema: Schema) -> list[Schema]:
    return [form for form in schema.forms if all(c.optional or c.name in held.sources for c in form.columns)]


def _column_choices(key: str, held: HeldTable, columns: list[Column]) -> None:
    def header_of(name: str) -> str:
        header = (held.mapping or {}).get(name, held.sources.get(name, ""))
        return header if header in options else ""

    def choose(name: str, widget: str) -> None:
        # Streamlit also reports a change when a late request repeats the values of a page that has been left.
        if st.session_state[widget] != header_of(name):
            held.choose(name, st.session_state[widget])
            st.rerun()

    options = ["", *dict.fromkeys(held.headers)]
    with st.container(horizontal=True):
        for column in columns:
            widget = f"{key}-column-{held.uploads}-{column.name}"
            st.session_state[widget] = header_of(column.name)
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
