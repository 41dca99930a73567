"""The records of a JSON file: one on each line, the items of a list, or a table inside one object."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from aggviz.tables.harnesses.inspect_files import json_log
from aggviz.tables.harnesses.inspect_log import inspect_source
from aggviz.tables.harnesses.lm_eval import lm_eval_source
from aggviz.tables.harnesses.lm_eval_documents import is_lm_eval_line
from aggviz.tables.json_stream import CutOffError, JsonStream, NotJsonError, json_text
from aggviz.tables.json_tables import wrapped_records
from aggviz.tables.records import Numbered, RecordSource, Wanted, batched

_HEAD = 4096
# An object with a key, or a list of anything. A title such as [Draft] or {name} is neither.
_JSON_START = re.compile(
    r"""\s*(?:\[\s*)?\{\s*(?:["'}]|\Z)"""
    r"""|\s*\[\s*(?:\]?\s*\Z|\[\s*[]["{\d-]|(?:"[^"]*"|[\w.-]+)\s*,)"""
)
_INSPECT_START = re.compile(r'\s*\{\s*(?:"(?:version|status)"\s*:\s*"?\w+"?\s*,\s*){1,2}"eval"\s*:\s*\{')
_NOT_AN_OBJECT = 'This is not an object. Each record must name its fields, as in {"question": "…"}.'


def looks_like_json(data: bytes) -> bool:
    return _JSON_START.match(_head(data)) is not None


def json_source(data: bytes, wanted: Wanted) -> RecordSource:
    if _INSPECT_START.match(_head(data)):
        return inspect_source(*json_log(data), wanted)
    warnings: list[str] = []
    values, noun = _values(JsonStream(data), wanted, warnings)
    records = _objects(values, noun)
    first = list(islice(records, 1))
    if first and is_lm_eval_line(first[0][1]):
        return lm_eval_source(chain(first, records), noun, wanted, warnings)
    return RecordSource(batched(chain(first, records)), noun, warnings)


def _head(data: bytes) -> str:
    return json_text(data, "replace").read(_HEAD)


def _values(stream: JsonStream, wanted: Wanted, warnings: list[str]) -> tuple[Iterable[tuple[int, object]], str]:
    """What should be records, each with its number, and the word for what those numbers count."""
    if stream.peek() == "[":
        return _items(stream), "item"
    line, first = stream.line, stream.value()
    if not stream.peek() and (records := wrapped_records(first, wanted.headers)) is not None:
        return enumerate(records, 1), "item"
    return chain([(line, first)], _lines(stream, warnings)), "line"


def _items(stream: JsonStream) -> Iterator[tuple[int, object]]:
    yield from enumerate(stream.items(), 1)
    if stream.peek():
        raise NotJsonError("More follows the end of the list. Keep one list in each file.", f"line {stream.line}")


def _lines(stream: JsonStream, warnings: list[str]) -> Iterator[tuple[int, object]]:
    """An object may also run over several lines, as jq prints it."""
    try:
        while stream.peek():
            yield stream.line, stream.value()
    except CutOffError as error:
        warnings.append(f"Left out, since the file stops in the middle of it: {error.place}.")


def _objects(values: Iterable[tuple[int, object]], noun: str) -> Iterator[Numbered]:
    for number, value in values:
        if not isinstance(value, dict):
            raise NotJsonError(_NOT_AN_OBJECT, f"{noun} {number}")
        yield number, value
