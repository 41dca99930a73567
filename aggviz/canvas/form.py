"""The fields and buttons that edit a scene."""

import re
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from aggviz.analysis.scene_analysis import checked
from aggviz.canvas.control_set import ControlSet
from aggviz.canvas.form_state import Draft
from aggviz.canvas.view import View
from aggviz.canvas.workspace import Workspace
from aggviz.drawing.markup import Markup, tag
from aggviz.errors import InputError
from aggviz.notation.percentages import as_decimals
from aggviz.quote.typed import refuse_above_one
from aggviz.scene.scene import Scene

# The scene that a field's text stands for.
Edit = Callable[[str], Scene]
# The fields that may hold a probability or a share.
_SHARES = re.compile(r"agents/\d+/output.*|aggregation/(point.*|weights)|parameters/[^/]+/(value|min|max)")


class Form(ControlSet):
    """One drawing of a workspace's controls. Each is named by a path, which for a field is that of its entry.

    With `probabilities`, a typed amount above 1 is refused. While `moving`, a handle is held.
    """

    def __init__(self, workspace: Workspace, view: View, *, probabilities: bool = False, moving: bool = False) -> None:
        super().__init__(workspace.form.refusals)
        self.workspace, self.view, self.state = workspace, view, workspace.form
        self.analysis, self.scene = workspace.analysis, workspace.analysis.scene
        self.probabilities, self.moving = probabilities, moving
        self.state.rows.follow(self.scene)
        # The names of the folds that were drawn shut.
        self.shut: list[str] = []

    def key(self, path: str) -> str:
        return self.state.rows.key(path)

    def text(
        self, path: str, label: str, value: str, edit: Edit, *, entry: str = "", fresh: bool = False, **attributes: Any
    ) -> Markup:
        """`entry` is the place that errors give for this field, where that is not `path`.

        A `fresh` field is emptied by each entry. Wrong text then waits under a path of its own, from `unplaced`.
        """
        key, drafts = self.key(path), self.state.drafts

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
        return tag("div", *content, class_="row", data_row=self.key(path), data_object=lights or None)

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
