"""HTML and SVG built so that users' text is always escaped."""

import re
from collections.abc import Iterable
from functools import lru_cache
from html import escape

# Not allowed anywhere in XML.
_CONTROLS = "\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff"
_CONTROL_CHARACTERS = re.compile(f"[{_CONTROLS}]")
_UNSAFE = re.compile(f"[&<>\"'{_CONTROLS}]")
_LONGEST_REMEMBERED = 200


class Markup(str):
    """Text that is already markup. Any other string is escaped when it is put into a tag."""


def joined(parts: Iterable[str]) -> Markup:
    """The parts end to end, with those that are plain text escaped."""
    return Markup("".join([part if isinstance(part, Markup) else _escaped(part) for part in parts]))


def tag(name: str, /, *children: str, **attributes: str | float | None) -> Markup:
    """`class_` and `stroke_width` stand for `class` and `stroke-width`. An attribute that is None is left out."""
    opening = name
    for key, value in attributes.items():
        if value is not None:
            long = isinstance(value, str) and len(value) > _LONGEST_REMEMBERED
            opening += _attribute(key, value) if long else _short_attribute(key, value)
    if name == "input":
        return Markup(f"<{opening}>")
    return Markup(f"<{opening}>{joined(children) if children else ''}</{name}>")


def script_json(text: str) -> Markup:
    """JSON to stand inside a script element, which "<" could end. JSON has an escape for that."""
    return Markup(text.replace("<", "\\u003c"))


def _attribute(key: str, value: str | float) -> str:
    name = key.rstrip("_").replace("_", "-")
    written = _escaped(value) if isinstance(value, str) else round(value, 2)
    return f' {name}="{written}"'


# Most of a picture's attributes are the same from one move to the next.
_short_attribute = lru_cache(maxsize=8192, typed=True)(_attribute)


def _escaped(text: str) -> str:
    return escape(_CONTROL_CHARACTERS.sub(" ", text)) if _UNSAFE.search(text) else text
