"""Text broken into lines for an SVG, which cannot wrap by itself."""

import re
from collections.abc import Iterator
from unicodedata import category, east_asian_width

from aggviz.drawing.labels import text_width

# Japanese and Chinese break between any two characters, except before a closing sign or after an opening one.
_CLOSING = "、。，．・：；？！）」』】〉》ーぁぃぅぇぉっゃゅょァィゥェォッャュョ”’.,:;?!)"
_OPENING = "（「『【〈《“‘("
# `text_width` is for mixed text. These letters run wider than it allows.
_BROAD = re.compile(r"[A-Zmw@%—…А-Яжмфшщыю]")
_EXTRA = 0.3


def wrapped(text: str, size: float, width: float) -> list[str]:
    """Lines of at most `width` pixels. A word that is longer than a line is broken."""
    lines: list[str] = []
    line, used = "", 0.0
    for word in _words(" ".join(text.split())):
        for piece in [word] if _width(word, size) <= width else word:
            if line and used + _width(piece.rstrip(), size) > width:
                lines.append(line.rstrip())
                line, used = "", 0.0
            line += piece
            used += _width(piece, size)
    return [*lines, line] if line else lines


def _width(text: str, size: float) -> float:
    return text_width(text, size) + _EXTRA * size * len(_BROAD.findall(text))


def _words(text: str) -> Iterator[str]:
    """The stretches between the places where a line may end, each with the space after it."""
    word = ""
    for character in text:
        if word and _may_break(word[-1], character):
            yield word
            word = ""
        word += character
    yield word


def _may_break(last: str, following: str) -> bool:
    if last == " ":
        return True
    if following == " " or following in _CLOSING or last in _OPENING or category(following).startswith("M"):
        return False
    return any(east_asian_width(character) in "WF" for character in (last, following))
