"""A JSON file that is one object: a table as pandas or a program wraps it, a single record, or a mistake."""

from collections.abc import Collection
from typing import Any

from aggviz.errors import InputError
from aggviz.tables.header import header_key
from aggviz.tables.records import NamedValues

_MISTAKES = {
    ("results", "configs"): "This is the summary of an lm-evaluation-harness run, and holds no answers. Give the "
    "file beside it whose name starts with samples_, which the harness writes with --log_samples.",
    ("dimensions", "agents"): "This is a scene file, not a table. Open it on the canvas, or with aggviz check.",
    ("version", "steps"): "This is a lesson file, not a table.",
}


def wrapped_records(whole: NamedValues, headers: Collection[str]) -> list[Any] | None:
    """None if the object is itself a record. `headers` are those that will be read."""
    for keys, cause in _MISTAKES.items():
        if whole.keys() >= set(keys):
            raise InputError(cause)
    starts = {start for header in headers for start in (header_key(header), header_key(header).partition(".")[0])}
    names_a_column = not starts.isdisjoint(map(header_key, whole))
    values = list(whole.values())
    if values and all(isinstance(value, dict) for value in values):
        if all(key.isdecimal() for key in values[0]) or (names_a_column and _share_keys(values)):
            return [{name: column.get(row) for name, column in whole.items()} for row in values[0]]
        return None if names_a_column else values
    if _lists(whole.get("columns"), str) and _lists(whole.get("data"), list):
        return [dict(zip(whole["columns"], row, strict=False)) for row in whole["data"]]
    if len(values) > 1 and all(isinstance(value, list) and len(value) == len(values[0]) for value in values):
        return [dict(zip(whole, row, strict=True)) for row in zip(*values, strict=True)]
    tables = [value for value in values if _lists(value, dict)]
    return tables[0] if len(tables) == 1 and not names_a_column else None


def _share_keys(objects: list[NamedValues]) -> bool:
    return len(objects) > 1 and all(each.keys() == objects[0].keys() for each in objects)


def _lists(value: object, kind: type) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, kind) for item in value)
