"""Nested fields as columns with dotted headers, and their values as the text that a CSV file would hold."""

from collections.abc import Iterator
from types import NoneType
from typing import Any

import numpy as np
import pandas as pd

from aggviz.tables.records import keys_of
from aggviz.tables.source import THREE_PLACES

# These stand in a cell for what no cell can hold.
A_LIST, AN_OBJECT = "[…]", "{…}"
DEEPEST = 12


def flattened(header: str, values: list[Any], depth: int = 0) -> Iterator[tuple[str, list[Any]]]:
    """The field and all those inside it. In a list of objects, each key gives a list."""
    yield header, values
    if depth == DEEPEST or not {dict, list} & set(map(type, values)):
        return
    objects = [value for value in values if isinstance(value, dict)]
    objects += [item for value in values if _lists_objects(value) for item in value if isinstance(item, dict)]
    for key in keys_of(objects):
        yield from flattened(f"{header}.{key}", [_inside(value, key) for value in values], depth + 1)


def holds_only_objects(values: list[Any]) -> bool:
    """Such a field is no column: its keys are."""
    return set(map(type, values)) - {NoneType} == {dict}


def _lists_objects(value: object) -> bool:
    return isinstance(value, list) and dict in map(type, value)


def _inside(value: object, key: str) -> object:
    if isinstance(value, dict):
        return value.get(key)
    if isinstance(value, list) and _lists_objects(value):
        return [item.get(key) if isinstance(item, dict) else None for item in value]
    return None


def samples_of(value: object) -> list[Any]:
    """A list's items. An empty list is one blank, and anything else is one sample."""
    value = _unwrapped(value)
    if isinstance(value, list):
        return value or [None]
    return [value]


def _unwrapped(value: object) -> object:
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    return value


def cell_text(value: object) -> str:
    value = _unwrapped(value)
    if isinstance(value, str):
        return value
    if isinstance(value, float | np.floating):
        return "" if value != value else str(value).removesuffix(".0")
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, list):
        return A_LIST if value else ""
    if isinstance(value, dict):
        return AN_OBJECT
    return "" if value is None else str(value)


def cell_texts(values: list[Any], as_numbers: bool = False) -> pd.Series:
    """`as_numbers` gives a stored 1.234 a fourth decimal place, so that it cannot be taken for thousands."""
    texts = [value if type(value) is str else cell_text(value) for value in values]
    if as_numbers:
        texts = [
            f"{text}0" if text[-4:-3] == "." and _is_stored(value) and THREE_PLACES.fullmatch(text) else text
            for text, value in zip(texts, values, strict=True)
        ]
    try:
        return pd.Series(texts, dtype="str")
    except UnicodeError:
        return pd.Series(map(whole_characters, texts), dtype="str")


def _is_stored(value: object) -> bool:
    return not isinstance(_unwrapped(value), str)


def whole_characters(text: str) -> str:
    """JSON can hold half of a character, as where a reply was cut off. It stays as the file spells it."""
    return text.encode(errors="backslashreplace").decode()
