"""A flat list inside one cell, as JSON, Python or NumPy writes it."""

import json
import re

LIST_START = re.compile(r"""[\[{]|\(['")]""")
_CLOSERS = {"[": "]", "{": "}", "(": ")"}
_QUOTED = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'"""
_QUOTED_ITEMS = re.compile(rf"\s*+(?:(?:{_QUOTED})[\s,;]*+)*+")


def list_items(text: str) -> list[str] | None:
    """None for a text that is no such list."""
    if not LIST_START.match(text) or not text.endswith(_CLOSERS[text[0]]):
        return None
    inside = text[1:-1]
    if _QUOTED_ITEMS.fullmatch(inside):
        return [_unquoted(item) for item in re.findall(_QUOTED, inside)]
    return None if re.search(r"""['":\[{]""", inside) else [item.strip() for item in re.split("[,;|]", inside)]


def _unquoted(item: str) -> str:
    try:
        text: str = json.loads(item)
    except ValueError:
        return re.sub(r"""\\(['"\\])""", r"\1", item[1:-1])
    # JSON can spell half of a character, which is not text.
    return text.encode(errors="replace").decode()
