"""The browser's own fields and buttons. Drawing one also says what it does, so a message can do nothing else."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from itertools import count
from typing import Any

from aggviz.analysis.scene_analysis import checked
from aggviz.canvas.form_state import Draft
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError
from aggviz.notation.percentages import as_decimals
from aggviz.quote.typed import refuse_above_one
from aggviz.scene.scene import Scene

# The scene that a field's text stands for.
Edit = Callable[[str], Scene]
# The fields that may hold a probability or a share.
_SHARES = re.compile(r"agents/\d+/output.*|aggregation/(point.*|weights)|parameters/[^/]+/(value|min|max)")


class Form:
    """One drawing of a workspace's controls. Each is named by a path, which for a field is that of its entry.

    With `probabilities`, a typed amount above 1 is refused. While `moving`, a handle is held.
    """

    def __init__(self, workspace: Workspace, view: View, *, probabilities: bool = False, moving: bool = False) -> None:
        self.workspace, self.view, self.state = workspace, view, workspace.form
        self.analysis, self.scene = workspace.analysis, workspace.analysis.scene
        self.probabilities, self.moving = probabilities, moving
        self.state.rows.follow(self.scene)
        self._acts: dict[str, Callable[[Any], object]] = {}
        self._faults: list[str] = []
        # The names of the folds that were drawn shut.
        self.shut: list[str] = []

    def has(self, key: str) -> bool:
        return key in self._acts

    def act(self, key: str, value: object) -> None:
        """Do what this control does."""
        try:
            self._acts[key](value)
        except InputError as error:
            self.state.refusals[key] = error.cause

    def control(self, path: str, act: Callable[[Any], object]) -> dict[str, str]:
        """The attributes of a control whose value goes to `act`."""
        key = self.state.rows.key(path)
        self._acts[key] = act
        self._faults.append(self._refusal(key))
        return {"data_control": key, "data_place": path}

    def text(
        self, path: str, label: str, value: str, edit: Edit, *, entry: str = "", fresh: bool = False, **attributes: Any
    ) -> Markup:
        """`entry` is the place that errors give for this field, where that is not `path`.

        A `fresh` field is emptied by each entry. Wrong text then waits under a path of its own, from `unplaced`.
        """
        key, drafts = self.state.rows.key(path), self.state.drafts

        def edited(text: str) -> Scene:
            if not _SHARES.fullmatch(path):
                return edit(text)
            scene = edit(as_decimals(text))
            if self.probabilities:
                refuse_above_one(self.scene, scene, path)
            return scene

        def attempt(text: str, use: Callable[[Scene], object]) -> str:
            try:
                use(edited(text))
            except InputError as error:
                return _fault_text(error, entry or path)
            return ""

        def enter(text: str) -> None:
            drafts.pop(key, None)
            if text != value and (fault := attempt(text, self.workspace.commit)):
                free = (own for n in count() if (own := f"{key}/{n}") not in drafts)
                drafts[next(free) if fresh else key] = Draft(text, fault, self.scene)

        named, draft = self.control(path, enter), drafts.get(key)
        if draft:
            if draft.scene != self.scene and not self.moving:
                # Another edit may have cured it, as by adding the parameter that it names.
                draft = drafts[key] = Draft(draft.text, attempt(draft.text, checked), self.scene)
            self._faults.append(self._draft_note(path, draft, enter, value))
            attributes |= {"aria_invalid": "true"}
        if fresh:
            attributes["data_fresh"] = ""
        shown = draft.text if draft else value
        return tag("input", type="text", value=shown, aria_label=label, autocomplete="off", **named, **attributes)

    def unplaced(self, path: str) -> list[str]:
        return [key for key in self.state.drafts if key.startswith(f"{path}/")]

    def choice(self, path: str, label: str, value: str, names: Mapping[str, str], act: Callable[[str], None]) -> Markup:
        def choose(key: str) -> None:
            if key in names:
                act(key)

        options = (tag("option", name, value=key, selected="" if key == value else None) for key, name in names.items())
        return tag("select", *options, aria_label=label, **self.control(path, choose))

    def tick(self, path: str, label: str, ticked: bool, act: Callable[[bool], None]) -> Markup:
        box = tag("input", type="checkbox", checked="" if ticked else None, **self.control(path, act))
        return tag("label", box, label, class_="tick")

    def button(self, path: str, content: str, act: Callable[[], object], **attributes: Any) -> Markup:
        return tag("button", content, type="button", **self.control(path, lambda _: act()), **attributes)

    def edit_button(self, path: str, content: str, edit: Callable[[], Scene], **attributes: Any) -> Markup:
        return self.button(path, content, lambda: self.workspace.commit(edit()), **attributes)

    def remover(self, field: str, index: int, what: str, edit: Callable[[], Scene]) -> Markup:
        def remove() -> None:
            self.workspace.commit(edit())
            self.state.rows.drop(field, index)

        label = f"Remove {what}"
        return self.button(f"{field}/{index}/remove", "×", remove, class_="sign", data_once="", **labelled(label))

    def row(
        self, path: str, *parts: str, lights: str = "", class_: str = "line", below: Callable[[], Markup] | None = None
    ) -> Markup:
        """Controls side by side, over their faults. `lights` names the objects that the row stands for."""
        content = [tag("div", *parts, class_=class_), tag("div", self.faults()), below() if below else ""]
        return tag("div", *content, class_="row", data_row=self.state.rows.key(path), data_object=lights or None)

    def faults(self) -> Markup:
        """The faults of the controls drawn since the last call."""
        faults, self._faults = self._faults, []
        return joined(faults)

    def _refusal(self, key: str) -> str:
        cause = self.state.refusals.get(key)
        return tag("p", cause, role="alert", class_="fault") if cause else Markup("")

    def _draft_note(self, path: str, draft: Draft, enter: Callable[[str], None], value: str) -> Markup:
        apply = "" if draft.fault else self.button(f"{path}/apply", "Apply it", partial(enter, draft.text))
        discard = self.button(f"{path}/discard", "Discard", partial(enter, value), data_once="")
        return tag("p", tag("span", draft.fault or "This works now.", role="alert"), apply, discard, class_="fault")


def labelled(label: str) -> dict[str, str]:
    """For a button that shows only a sign."""
    return {"aria_label": label, "title": label}


def _fault_text(error: InputError, path: str) -> str:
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
