"""One drawing of a lesson's screen: its controls, and its words with their formulas and numbers."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from aggviz.canvas.control_set import ControlSet, fault_line
from aggviz.canvas.form_state import Download
from aggviz.drawing.markup import Markup, joined, tag
from aggviz.errors import InputError
from aggviz.lessons.formulas import Typeset
from aggviz.lessons.glossary import glossary
from aggviz.lessons.lesson import Step
from aggviz.lessons.pictures import Picture
from aggviz.lessons.placeholders import passages_in, pieces
from aggviz.lessons.player.course import Course
from aggviz.scene.scene import Scene

LessonPart = Callable[["LessonForm"], Markup]


@dataclass(frozen=True)
class LessonHost:
    """What only the host knows."""

    typeset: Typeset
    # Where links lead, if anywhere.
    address: str | None = None
    open_in_explore: Callable[[Scene], None] | None = None
    # They stand first in every toolbar.
    tools: tuple[LessonPart, ...] = ()


@dataclass
class Leftovers:
    """What a message leaves for the next drawing."""

    # By the key of the control. A refusal lasts until the next message.
    refusals: dict[str, str] = field(default_factory=dict)
    # By lesson and field: text that could not be used, and why. It stays in its field until it is mended.
    drafts: dict[str | None, dict[str, tuple[str, str]]] = field(default_factory=dict)
    download: Download | None = None


class LessonForm(ControlSet):
    """While `moving`, a handle is held."""

    def __init__(self, course: Course, host: LessonHost, left: Leftovers, *, moving: bool = False) -> None:
        super().__init__(left.refusals)
        self.course, self.host, self.left, self.moving = course, host, left, moving
        self.drafts = left.drafts.setdefault(course.place.name, {})

    def field(
        self, path: str, label: str, value: str | None, act: Callable[[str], object], *, long: bool = False, **more: Any
    ) -> Markup:
        drafts = self.drafts

        def enter(text: str) -> None:
            drafts.pop(path, None)
            try:
                act(text.strip())
            except InputError as error:
                drafts[path] = (text, error.cause)

        text, fault = drafts.get(path, (value or "", ""))
        if fault:
            self._faults.append(fault_line(f"Not saved: {fault}"))
        more |= {"aria_label": label, "aria_invalid": "true" if fault else None, **self.control(path, enter)}
        if long:
            return tag("textarea", text, spellcheck="true", **more)
        return tag("input", type="text", value=text, autocomplete="off", **more)

    def typeset(self, step: Step, text: str | None) -> Markup:
        """Text that has no marks."""
        return joined(self._parts(step, text, lambda words: [words]))

    def marked(self, step: Step, text: str | None, picture: Picture, *, terms: bool = True) -> Markup:
        """Without `terms`, a word from the glossary is plain, as a button needs."""

        def filled(words: str) -> list[str]:
            return [_term(*piece) if piece.word and terms else piece.text for piece in pieces(words, picture)]

        return joined(self._parts(step, text, filled))

    def _parts(self, step: Step, text: str | None, of_words: Callable[[str], list[str]]) -> Iterator[str]:
        for part in passages_in(step, text):
            yield from [self.host.typeset(part.text) or part.text] if part.is_formula else of_words(part.text)


def _term(wording: str, word: str | None) -> Markup:
    entry = glossary()[word or ""]
    tip = tag("span", entry.meaning, " ", tag("i", f"In the papers: {entry.term}."), class_="tip", aria_hidden="true")
    return tag("dfn", wording, tip, tabindex=0, aria_description=f"{entry.meaning} In the papers: {entry.term}.")
