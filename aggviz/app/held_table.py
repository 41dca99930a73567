"""What a browser tab remembers of a user's table: the file, the matching of its columns, and the work done on it."""

from collections.abc import Callable, Collection, Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import streamlit as st

from aggviz.errors import InputError

# Every page keeps its tables, and most have no other need of pandas.
if TYPE_CHECKING:
    import pandas as pd

TABLES = "held tables"


class File(NamedTuple):
    name: str
    data: bytes


class Match(NamedTuple):
    """The header that the user chose for a role, or "" for none, and whether the role had a header of its own."""

    header: str
    overrides: bool


@dataclass
class HeldTable:
    """With no name, the page shows its example. A name without files is a table that the server has lost.

    `matches` outlive the file, and `mapping` holds those in force for it, or None until its headers are known.
    `headers`, `sources` and `preview` are as in `Table`, and `found` holds the roles that the file names by itself.
    `settings` holds the page's own controls, which come back with the file after a reload.
    """

    name: str = ""
    files: Sequence[File] = ()
    uploads: int = 0
    matches: dict[str, Match] = field(default_factory=dict)
    mapping: dict[str, str] | None = None
    carried: dict[str, str] = field(default_factory=dict)
    headers: tuple[str, ...] = ()
    sources: dict[str, str] = field(default_factory=dict)
    preview: "pd.DataFrame | None" = None
    found: Collection[str] = ()
    settings: dict[str, Any] = field(default_factory=dict)
    needed_matching: bool = False
    left_out: tuple[str, ...] = ()
    done: dict[str, tuple[Hashable, Any]] = field(default_factory=dict)

    @property
    def is_lost(self) -> bool:
        return bool(self.name) and not self.files

    def hold(self, name: str, files: Sequence[File]) -> None:
        self.name, self.files = name, files
        self.uploads += 1
        self.mapping = None
        self.carried = {}
        self.headers = ()
        self.sources = {}
        self.preview = None
        self.found = ()
        self.needed_matching = False
        self.done = {}

    @property
    def further_headers(self) -> list[str]:
        return [header for header in dict.fromkeys(self.headers) if header not in self.sources.values()]

    def carry_matches(self) -> None:
        """Apply earlier matches to a new file. A role's own header gives way only if the user passed it over before."""
        spelled = {header.casefold(): header for header in self.headers}
        self.found = found = self.sources
        self.carried = {}
        for role, match in self.matches.items():
            header = spelled.get(match.header.casefold()) if match.header else ""
            if header is not None and header != found.get(role, "") and (match.overrides or role not in found):
                self.carried[role] = header
        self.mapping = dict(self.carried)

    def choose(self, role: str, header: str) -> None:
        self.mapping = (self.mapping or {}) | {role: header}
        self.carried = {other: kept for other, kept in self.carried.items() if other != role}
        # A header has one purpose, so a later file gets only the last that it was given.
        self.matches = {other: match for other, match in self.matches.items() if not header or match.header != header}
        self.matches[role] = Match(header, overrides=role in self.found)

    def once(self, step: str, inputs: Hashable, work: Callable[[], Any]) -> Any:
        """The step's result or its `InputError`, worked out again only when its inputs change."""
        if step not in self.done or self.done[step][0] != inputs:
            try:
                self.done[step] = inputs, work()
            except InputError as error:
                # A traceback would hold on to all that the work had read.
                error.__context__ = None
                self.done[step] = inputs, error.with_traceback(None)
        return self.done[step][1]


def held_tables() -> dict[str, HeldTable]:
    """This session's tables, by the key of their upload widget."""
    tables: dict[str, HeldTable] = st.session_state.setdefault(TABLES, {})
    return tables
