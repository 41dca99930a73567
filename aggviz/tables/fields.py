"""Nested fields as columns with dotted headers, and their values as the text that a CSV file would hold."""

import json
from collections.abc import Callable, Iterator, Mapping
from types import NoneType
from typing import Any

import numpy as np
import pyarrow as pa

from aggviz.tables.records import LazyFields
from aggviz.tables.source import THREE_PLACES

# These stand in a cell for what no cell can hold.
A_LIST, AN_OBJECT = "[…]", "{…}"
DEEPEST = 12


def flattened(
    fields: Mapping[str, list[Any]], is_followed: Callable[[str], bool], within: tuple[str, ...] = ()
) -> Iterator[tuple[str, list[Any]]]:
    """Each field whose dotted path is followed, and those inside it. In a list of objects, each key gives a list."""
    for key in fields:
        path = ".".join((*within, key))
        if is_followed(path):
            values = fields[key]
            yield path, values
            if len(within) < DEEPEST:
                yield from flattened(_inner_fields(values), is_followed, (*within, key))


def _inner_fields(values: list[Any]) -> Mapping[str, list[Any]]:
    kinds = set(map(type, values))
    if kinds == {dict}:
        return LazyFields(values, values, dict.get)
    if kinds.isdisjoint({dict, list}):
        return {}
    objects = [value for value in values if isinstance(value, dict)]
    objects += [item for value in values if _lists_objects(value) for item in value if isinstance(item, dict)]
    return LazyFields(objects, values, _inside)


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


def list_as_json(value: object) -> object:
    """A flat list as one text. Anything else is left as it is."""
    if isinstance(value, list) and {list, dict}.isdisjoint(map(type, value)):
        return json.dumps(list(map(cell_text, value)), ensure_ascii=False)
    return value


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


def cell_texts(values: list[Any], as_numbers: bool) -> pa.Array:
    """`as_numbers` gives a stored 1.234 a fourth decimal place, so that it cannot be taken for thousands."""
    kinds = set(map(type, values)) - {NoneType, str}
    convert = _number_text if as_numbers else cell_text
    texts = values
    if kinds and (kinds <= {int, float} or kinds == {bool}):
        # Values repeat, so each is converted once. As keys, true and 1 would be the same.
        text_of = {value: convert(value) for value in set(values)}
        texts = list(map(text_of.__getitem__, values))
    elif kinds:
        texts = list(map(convert, values))
    try:
        return pa.array(texts, pa.large_string()).fill_null("")
    except UnicodeError:
        return pa.array([whole_characters(text or "") for text in texts], pa.large_string())


def _number_text(value: object) -> str:
    text = cell_text(value)
    return f"{text}0" if THREE_PLACES.fullmatch(text) and not isinstance(_unwrapped(value), str) else text


def whole_characters(text: str) -> str:
    """JSON can hold half of a character, as where a reply was cut off. It stays as the file spells it."""
    return text.encode(errors="backslashreplace").decode()
