"""The records of a JSON file: one on each line, the items of a list, or a table inside one object."""

import re
from collections.abc import Collection, Iterable, Iterator

from aggviz.errors import InputError
from aggviz.tables.json_stream import CutOffError, JsonStream, NotJsonError, json_text
from aggviz.tables.records import Numbered, RecordSource, batched
from aggviz.tables.schema import MAX_ROWS, TOO_MANY_SAMPLES

_HEAD = 4096
# An object with a key, or a list of anything. A title such as [Draft] or {name} is neither.
_JSON_START = re.compile(
    r"""\s*(?:\[\s*)?\{\s*(?:["'}]|\Z)|\s*\[\s*(?:\]?\s*\Z|\[\s*[]["{\d-]|(?:"[^"]*"|[\w.-]+)\s*,)"""
)
_NOT_AN_OBJECT = 'This is not an object. Each record must name its fields, as in {"question": "…"}.'


def looks_like_json(data: bytes) -> bool:
    return _JSON_START.match(json_text(data, "replace").read(_HEAD)) is not None


def json_source(data: bytes, wanted: Collection[str]) -> RecordSource:
    stream = JsonStream(data)
    warnings: list[str] = []
    if stream.peek() == "[":
        return RecordSource(batched(_objects(_items(stream), "item")), "item")
    records = _objects(_lines(stream, warnings), "line")
    return RecordSource(batched(records), "line", warnings)


def _items(stream: JsonStream) -> Iterator[tuple[int, object]]:
    yield from enumerate(stream.items(), 1)
    if stream.peek():
        raise NotJsonError("More follows the end of the list. Keep one list in each file.", f"line {stream.line}")


def _lines(stream: JsonStream, warnings: list[str]) -> Iterator[tuple[int, object]]:
    """An object may also run over several lines, as jq prints it."""
    yield stream.line, stream.value()
    try:
        while stream.peek():
            yield stream.line, stream.value()
    except CutOffError as error:
        warnings.append(f"Left out, since the file stops in the middle of it: {error.place}.")


def _objects(values: Iterable[tuple[int, object]], noun: str) -> Iterator[Numbered]:
    for count, (number, value) in enumerate(values):
        if not isinstance(value, dict):
            raise NotJsonError(_NOT_AN_OBJECT, f"{noun} {number}")
        if count == MAX_ROWS:
            raise InputError(TOO_MANY_SAMPLES)
        yield number, value
