"""The browser's own buttons and menus. Drawing one also says what it does, so a message can do nothing else."""

from collections.abc import Callable, Mapping
from typing import Any

from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError


class ControlSet:
    """One drawing of a screen's controls, each named by a path. `refusals` gets the cause where one fails."""

    def __init__(self, refusals: dict[str, str]) -> None:
        self._refusals = refusals
        self._acts: dict[str, Callable[[Any], object]] = {}
        self._faults: list[str] = []

    def key(self, path: str) -> str:
        """The name by which messages know this control."""
        return path

    def has(self, key: str) -> bool:
        return key in self._acts

    def act(self, key: str, value: object) -> None:
        """Do what this control does."""
        try:
            self._acts[key](value)
        except InputError as error:
            self._refusals[key] = error.cause

    def control(self, path: str, act: Callable[[Any], object]) -> dict[str, str]:
        """The attributes of a control whose value goes to `act`."""
        key = self.key(path)
        self._acts[key] = act
        if cause := self._refusals.get(key):
            self._faults.append(fault_line(cause))
        return {"data_control": key, "data_place": path}

    def choice(self, path: str, label: str, value: str, names: Mapping[str, str], act: Callable[[str], None]) -> Markup:
        return self.grouped_choice(path, label, value, {"": names}, act)

    def grouped_choice(
        self, path: str, label: str, value: str, groups: Mapping[str, Mapping[str, str]], act: Callable[[str], None]
    ) -> Markup:
        """`groups` holds the names under their headings, of which one may be empty."""

        def choose(key: str) -> None:
            if any(key in names for names in groups.values()):
                act(key)

        parts: list[Markup] = []
        for heading, names in groups.items():
            options = [tag("option", names[key], value=key, selected="" if key == value else None) for key in names]
            parts += [tag("optgroup", *options, label=heading)] if heading and options else options
        return tag("select", *parts, aria_label=label, **self.control(path, choose))

    def tick(self, path: str, label: str, ticked: bool, act: Callable[[bool], None]) -> Markup:
        box = tag("input", type="checkbox", checked="" if ticked else None, **self.control(path, act))
        return tag("label", box, label, class_="tick")

    def button(self, path: str, content: str, act: Callable[[], object], **attributes: Any) -> Markup:
        return tag("button", content, type="button", **self.control(path, lambda _: act()), **attributes)

    def faults(self) -> Markup:
        """The faults of the controls drawn since the last call."""
        faults, self._faults = self._faults, []
        return joined(faults)


def fault_line(cause: str) -> Markup:
    return tag("p", cause, role="alert", class_="fault")
