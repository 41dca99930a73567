"""The two marks in a lesson's text: `{{name}}` for a computed number, and `[[word]]` for a word in the glossary."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aggviz.lessons.glossary import glossary
from aggviz.lessons.numbers import number_names, text_of
from aggviz.lessons.pictures import Picture, Subject, check_names

_MARK = re.compile(r"\{\{([^{}]*)\}\}|\[\[([^\[\]|]*)(?:\|([^\[\]|]*))?\]\]")


class TextPiece(NamedTuple):
    text: str
    # The word in the glossary that explains it.
    word: str | None = None


def check_marks(text: str, subject: Subject) -> None:
    for mark in _MARK.finditer(text):
        name, wording, word = mark.groups()
        if name is None:
            check_names([(word or wording).strip().lower()], glossary(), "glossary word")
        else:
            check_names([name.strip()], number_names(subject), "number")


def pieces(text: str, picture: Picture) -> Iterator[TextPiece]:
    """The text with its numbers filled in. `[[walls|wall]]` reads “walls” and explains “wall”."""
    done = 0
    for mark in _MARK.finditer(text):
        name, wording, word = mark.groups()
        yield TextPiece(text[done : mark.start()])
        if name is None:
            yield TextPiece(wording, (word or wording).strip().lower())
        else:
            yield TextPiece(text_of(name.strip(), picture))
        done = mark.end()
    yield TextPiece(text[done:])
