"""Typed fields that stay in step with a workspace, and keep the user's text when it is wrong."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import streamlit as st

from aggviz.analysis.scene_analysis import checked
from aggviz.app.markdown import markdown_text
from aggviz.app.streamlit_internals import Container
from aggviz.canvas.workspace import Workspace
from aggviz.errors import InputError
from aggviz.notation.percentages import as_decimals
from aggviz.notation.writing import read_entry, read_list, write_list
from aggviz.quote.typed import refuse_above_one
from aggviz.scene.scene import Scene

Edit = Callable[[Scene, Any], Scene]
# The fields that may hold a probability or a share.
_SHARES = re.compile(r"agents/\d+/output|aggregation/(point|weights)|parameters/[^/]+/(value|min|max)")


@dataclass(frozen=True)
class _Fault:
    typed: object
    # Empty once the edit would work.
    message: str
    # What the field held at the time. Once that changes, the typed text is out of date.
    held: object
    scene: Scene
    edit: Callable[[Scene], Scene]


class Fields:
    """Each field is named by the path of its entry. Its edit is a function of the scene and the field's value.

    With `probabilities`, a typed amount above 1 is refused.
    """

    def __init__(self, workspace: Workspace, *, probabilities: bool = False) -> None:
        self.workspace = workspace
        self._probabilities = probabilities
        self._faults: dict[str, _Fault] = st.session_state.setdefault("field faults", {})
        self._shown: list[str] = []

    @property
    def scene(self) -> Scene:
        return self.workspace.scene

    def text(self, path: str, label: str, value: str, edit: Edit, **options: Any) -> None:
        def edit_shares(scene: Scene, text: str) -> Scene:
            edited = edit(scene, as_decimals(text))
            if self._probabilities:
                refuse_above_one(scene, edited, path)
            return edited

        self._widget(st.text_input, path, label, value, edit_shares if _SHARES.fullmatch(path) else edit, **options)

    def long_text(self, path: str, label: str, value: str, edit: Edit, **options: Any) -> None:
        self._widget(st.text_area, path, label, value, edit, **options)

    def choice(
        self, path: str, label: str, value: object, names: Mapping[Any, str], edit: Edit, **options: Any
    ) -> None:
        self._widget(st.selectbox, path, label, value, edit, options=list(names), format_func=names.get, **options)

    def words(self, path: str, label: str, value: str | None, **options: Any) -> None:
        self.text(path, label, value or "", lambda scene, text: scene.set(path, text.strip() or None), **options)

    def number(self, path: str, label: str, value: object, **options: Any) -> None:
        self.text(path, label, str(value), lambda scene, text: scene.set(path, read_entry(text)), **options)

    def numbers(self, path: str, label: str, values: Any, *, optional: bool = False, **options: Any) -> None:
        def edit(scene: Scene, text: str) -> Scene:
            return scene.set(path, None if optional and not text.strip() else read_list(text))

        self.text(path, label, write_list(values or ()), edit, **options)

    def button(self, path: str, label: str, edit: Callable[[Scene], Scene], **options: Any) -> None:
        """A refusal shows until the scene changes."""
        self._track(path, self.scene)
        st.button(label, key=f"do:{path}", on_click=self._apply, args=(path, None, self.scene, edit), **options)

    def remove(self, path: str, what: str, edit: Callable[[Scene], Scene], *, allowed: bool = True) -> None:
        self.button(f"remove/{path}", "✕", edit, type="tertiary", help=f"Remove {what}", disabled=not allowed)

    def show_faults(self) -> None:
        """The messages for the fields drawn since the last call. Call it under each row."""
        box = st.container(gap=None) if any(path in self._faults for path in self._shown) else st.empty()
        for path in self._shown:
            if fault := self._faults.get(path):
                self._show_fault(box, path, fault)
        self._shown.clear()

    def _show_fault(self, box: Container, path: str, fault: _Fault) -> None:
        if fault.scene != self.scene:
            # Another edit may have cured it, as by adding the parameter that it named.
            try:
                checked(fault.edit(self.scene))
                message = ""
            except InputError as error:
                message = _message(error, path)
            fault = self._faults[path] = replace(fault, message=message, scene=self.scene)
        if fault.message:
            box.error(markdown_text(fault.message))
        else:
            again = (path, fault.typed, fault.held, fault.edit)
            box.button(
                "This works now. Apply it", key=f"retry:{path}", type="primary", on_click=self._apply, args=again
            )

    def _widget(
        self, make: Callable[..., object], path: str, label: str, value: object, edit: Edit, **options: Any
    ) -> None:
        key = f"field:{path}"

        def changed() -> None:
            typed = st.session_state[key]
            self._apply(path, typed, value, lambda scene: edit(scene, typed))

        fault = self._track(path, value)
        wanted = fault.typed if fault and make is not st.selectbox else value
        # Setting a field that already holds the value would wipe what the user is typing into it.
        if key not in st.session_state or st.session_state[key] != wanted:
            st.session_state[key] = wanted
        make(label, key=key, on_change=changed, **options)

    def _track(self, path: str, held: object) -> _Fault | None:
        self._shown.append(path)
        fault = self._faults.get(path)
        # After a removal, the same path may name another entry.
        if fault and (fault.held != held or _list_length(self.scene, path) < _list_length(fault.scene, path)):
            del self._faults[path]
        return self._faults.get(path)

    def _apply(self, path: str, typed: object, held: object, edit: Callable[[Scene], Scene]) -> None:
        self._faults.pop(path, None)
        try:
            self.workspace.commit(edit(self.scene))
        except InputError as error:
            self._faults[path] = _Fault(typed, _message(error, path), held, self.scene, edit)


def _list_length(scene: Scene, path: str) -> int:
    """The length of the list that a path points into."""
    field, _, rest = path.partition("/")
    entries = getattr(scene, field, None)
    return len(entries) if isinstance(entries, tuple) and rest[:1].isdecimal() else 0


def _message(error: InputError, path: str) -> str:
    """The cause, with its place if that is not the field itself. On screen, indices count from 1."""
    place = error.place
    if place.startswith(f"{path}/"):
        place = place.removeprefix(path).strip("/")
    added = path.endswith("/new") and error.place.startswith(path.removesuffix("new"))
    if not place or added or path.startswith(error.place):
        return error.cause
    words = " ".join(str(int(part) + 1) if part.isdecimal() else part for part in place.split("/"))
    opening = "Entry" if place.isdecimal() else "In"
    return f"{opening} {words}: {error.cause}"
