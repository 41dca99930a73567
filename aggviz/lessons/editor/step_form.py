"""The controls of the step that is open in the editor. Each is named by the step's id, and never by its place."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from aggviz.canvas.form import labelled
from aggviz.drawing.markup import Markup, tag
from aggviz.lessons.editor import edits
from aggviz.lessons.editor.desk import Desk
from aggviz.lessons.lesson import Step
from aggviz.lessons.player.lesson_form import LessonForm

# Fields that a file must have, if only as empty text.
_NEEDED = ("title", "question", "ask")


@dataclass(frozen=True)
class StepForm:
    form: LessonForm
    desk: Desk
    step: Step

    def path(self, name: str) -> str:
        return f"{self.step.id}/{name}"

    @property
    def unsaved(self) -> list[str]:
        """The fields whose text was refused."""
        return [path for path in self.form.drafts if path.startswith(self.path(""))]

    def putting(self, edit: Callable[..., Step]) -> Callable[..., None]:
        return lambda *value: self.desk.put(edit(*value))

    def words(self, place: str, label: str, *, long: bool = True, placeholder: str = "") -> Markup:
        """`place` is a field of the step, such as `text`, or of one of its parts, such as `task/hint`."""
        part, _, name = place.rpartition("/")

        def edit(text: str) -> Step:
            fields = {name: text if name in _NEEDED else text or None}
            return edits.within(self.step, part, **fields) if part else edits.changed(self.step, **fields)

        value = getattr(getattr(self.step, part) if part else self.step, name)
        act = self.putting(edit)
        return self.form.field(self.path(place), label, value, act, long=long, placeholder=placeholder or label)

    def button(self, name: str, text: str, edit: Callable[[], Step], **attributes: Any) -> Markup:
        return self.form.button(self.path(name), text, self.putting(edit), data_once="", **attributes)

    def remover(self, name: str, what: str, edit: Callable[[], Step]) -> Markup:
        return self.button(f"{name}/remove", "×", edit, class_="sign", **labelled(f"Remove {what}"))

    def line(self, name: str, *parts: str) -> Markup:
        """Controls side by side, over their faults."""
        return tag("div", tag("div", *parts, class_="line"), self.form.faults(), data_row=self.path(name))
