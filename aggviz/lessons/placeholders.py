"""The marks in a lesson's text: `{{name}}` for a computed number, and `[[word]]` for a word in the glossary."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aggviz.lessons.formulas import Passage, passages
from aggviz.lessons.glossary import glossary
from aggviz.lessons.lesson import Step
from aggviz.lessons.numbers import number_names, text_of
from aggviz.lessons.pictures import Picture, Subject, check_names

_MARK = re.compile(r"\{\{([^{}]*)\}\}( agents\b)?|\[\[([^\[\]|]*)(?:\|([^\[\]|]*))?\]\]")


class TextPiece(NamedTuple):
    text: str
    # The word in the glossary that explains it.
    word: str | None = None


def passages_in(step: Step, text: str | None) -> list[Passage]:
    """A formula has no marks, since its own braces would pass for them."""
    return [Passage(text or "")] if step.plain_dollars else list(passages(text or ""))


def formulas_in(step: Step) -> list[str]:
    return [part.text for text in step.texts for part in passages_in(step, text) if part.is_formula]


def check_marks(step: Step, text: str | None, subject: Subject) -> None:
    for part in passages_in(step, text):
        for name, _, wording, word in [] if part.is_formula else map(re.Match.groups, _MARK.finditer(part.text)):
            if name is None:
                check_names([(word or wording).strip().lower()], glossary(), "glossary word")
            else:
                check_names([name.strip()], number_names(subject), "number")


def pieces(text: str, picture: Picture) -> Iterator[TextPiece]:
    """The text with its numbers filled in. `[[walls|wall]]` reads “walls” and explains “wall”."""
    done = 0
    for mark in _MARK.finditer(text):
        name, agents, wording, word = mark.groups()
        yield TextPiece(text[done : mark.start()])
        if name is None:
            yield TextPiece(wording, (word or wording).strip().lower())
        else:
            value = text_of(name.strip(), picture)
            yield TextPiece("1 agent" if agents and value == "1" else value + (agents or ""))
        done = mark.end()
    yield TextPiece(text[done:])
