"""The page's settings. The session keeps them across pages, and the link across a reload."""

from collections import Counter
from collections.abc import Mapping
from typing import Any
from zlib import crc32

import streamlit as st

from aggviz.app.session import sync_link
from aggviz.app.streamlit_internals import came_by_history
from aggviz.app.what_if_link import write_settings

_KEPT, _EDITIONS = "what if settings", "what if editions"


class Settings:
    """One run's widgets. A setting's `name` is its key in the link, and each `scope` has a value of its own.

    A value that cannot be used, such as a path that the scene lacks, gives way to the default.
    """

    def __init__(self) -> None:
        # The link wins only where the browser has set it: on a reload, or with Back and Forward.
        self.follows_link = "tool" in st.query_params and (came_by_history() or _KEPT not in st.session_state)
        self._kept: dict[tuple[str, object], str] = st.session_state.setdefault(_KEPT, {})
        # A widget holds its own value, so one that is set from elsewhere is replaced by a new edition.
        self._editions: Counter[str] = st.session_state.setdefault(_EDITIONS, Counter())
        self._link: dict[str, str] = {}
        self._is_plain = True

    def buttons(self, name: str, label: str, titles: Mapping[str, str], **options: Any) -> str:
        default = next(iter(titles))
        start = self._start(name, default)
        options |= {"default": start if start in titles else default, "format_func": titles.get, "key": self._key(name)}
        return self._keep(name, st.segmented_control(label, list(titles), required=True, **options), default)

    def choice(
        self, name: str, label: str, titles: Mapping[str, str], default: str = "", scope: object = None, **options: Any
    ) -> str:
        """Without a `default`, the first of `titles`."""
        values = list(titles)
        default = default or values[0]
        start = self._start(name, default, scope)
        index = values.index(start if start in titles else default)
        # The browser knows an option by its title, so a menu whose titles change must be a new one.
        key = self._key(name, scope, titles)
        return self._keep(name, st.selectbox(label, values, index, titles.__getitem__, key, **options), default, scope)

    def several(self, name: str, label: str, titles: Mapping[str, str], default: str, **options: Any) -> list[str]:
        """`default` has commas between its values, as the link does."""
        start = [value for value in dict.fromkeys(self._start(name, default).split(",")) if value in titles]
        values: list[str] = st.multiselect(label, list(titles), start, titles.__getitem__, self._key(name), **options)
        self._keep(name, ",".join(values), default)
        return values

    def text(self, name: str, label: str, default: str, scope: object, **options: Any) -> str:
        typed = st.text_input(label, self._start(name, default, scope), key=self._key(name, scope), **options)
        return self._keep(name, typed, default, scope)

    def whole_number(self, name: str, label: str, default: int, allowed: range, **options: Any) -> int:
        text = self._start(name, str(default))
        start = int(text) if text.isdecimal() and len(text) < 20 and int(text) in allowed else default
        value = st.number_input(label, allowed[0], allowed[-1], start, key=self._key(name), **options)
        return int(self._keep(name, str(value), str(default)))

    def set(self, name: str, value: str, scope: object = None) -> None:
        if self._kept.get((name, scope)) != value:
            self._kept[name, scope] = value
            self._editions[name] += 1

    def link(self, name: str, value: str, default: str = "") -> None:
        self._is_plain &= value == default
        if value or default:
            self._link[name] = value

    def write_link(self) -> None:
        """Call it before a search starts, so that a reload in mid-search loses nothing."""
        # Each write is a step for Back to undo, so a page that nobody has touched makes none.
        if not self._is_plain or "tool" in st.query_params:
            write_settings(self._link)
            sync_link()

    def _start(self, name: str, default: str, scope: object = None) -> str:
        if self.follows_link:
            self.set(name, st.query_params.get(name, default), scope)
        return self._kept.get((name, scope), default)

    def _keep(self, name: str, value: str, default: str, scope: object = None) -> str:
        """A default is kept too: a range's depends on the number's value, and must not move when a scene is opened."""
        self._kept[name, scope] = value
        self.link(name, value, default)
        return value

    def _key(self, name: str, *context: object) -> str:
        return f"what-if-{name}-{self._editions[name]}-{crc32(repr(context).encode())}"
