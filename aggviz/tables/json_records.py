"""The records of a JSON file: one on each line, the items of a list, or a table inside one object."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from aggviz.tables.harnesses.inspect_files import json_log
from aggviz.tables.harnesses.inspect_log import inspect_source
from aggviz.tables.harnesses.lm_eval import lm_eval_source
from aggviz.tables.harnesses.lm_eval_documents import is_lm_eval_line
from aggviz.tables.json_stream import CutOffError, JsonStream, NotJsonError
from aggviz.tables.json_tables import wrapped_records
from aggviz.tables.records import RecordBatch, RecordSource, Wanted, batch_of

# Some values that follow one another, after their numbers.
_Run = tuple[Sequence[int], list[Any]]
_HEAD = 4096
_STRETCH = 2**18
# An object with a key, or a list of anything. A title such as [Draft] or {name} is neither.
_JSON_START = re.compile(
    r"""\s*(?:\[\s*)?\{\s*(?:["'}]|\Z)"""
    r"""|\s*\[\s*(?:\]?\s*\Z|\[\s*[]["{\d-]|(?:"[^"]*"|[\d.-]+)\s*[],])"""
)
_INSPECT_START = re.compile(r'\s*\{\s*(?:"(?:version|status)"\s*:\s*"?\w+"?\s*,\s*){1,2}"eval"\s*:\s*\{')
_NOT_AN_OBJECT = 'This is not an object. Each record must name its fields, as in {"question": "…"}.'


def looks_like_json(data: bytes) -> bool:
    return _JSON_START.match(_head(data)) is not None


def json_source(data: bytes, wanted: Wanted) -> RecordSource:
    if _INSPECT_START.match(_head(data)):
        return inspect_source(*json_log(data), wanted)
    warnings: list[str] = []
    stream = JsonStream(data)
    unchecked, noun = _values(stream, wanted, warnings)
    runs: Iterator[_Run] = (_checked(run, noun) for run in unchecked)
    first = list(islice(runs, 1))
    runs = chain(first, runs)
    if any(is_lm_eval_line(record) for _, records in first for record in records[:1]):
        return lm_eval_source(chain.from_iterable(zip(*run, strict=True) for run in runs), noun, wanted, warnings)
    return RecordSource(_batches(runs, stream), noun, warnings)


def _batches(runs: Iterator[_Run], stream: JsonStream) -> Iterator[RecordBatch]:
    """Each is a stretch of the file, so that few large records are held at once, or read before a refusal."""
    stretch: list[_Run] = []
    start = 0
    for run in runs:
        stretch.append(run)
        if stream.bytes_read - start > _STRETCH:
            yield _joined(stretch)
            stretch, start = [], stream.bytes_read
    if stretch:
        yield _joined(stretch)


def _joined(runs: list[_Run]) -> RecordBatch:
    numbers, records = (list(chain.from_iterable(part)) for part in zip(*runs, strict=True))
    return batch_of(numbers, records)


def _head(data: bytes) -> str:
    return data[:_HEAD].decode(json.detect_encoding(data), "replace")


def _values(stream: JsonStream, wanted: Wanted, warnings: list[str]) -> tuple[Iterator[_Run], str]:
    """What should be records, and the word for what their numbers count."""
    if stream.peek() == "[":
        return _items(stream), "item"
    line, first = stream.line, stream.value()
    if not stream.peek() and (records := wrapped_records(first, wanted.headers)) is not None:
        return iter([(range(1, len(records) + 1), records)]), "item"
    return chain([([line], [first])], _lines(stream, warnings)), "line"


def _items(stream: JsonStream) -> Iterator[_Run]:
    first = 1
    for values in stream.items():
        yield range(first, first + len(values)), values
        first += len(values)
    if stream.peek():
        raise NotJsonError("More follows the end of the list. Keep one list in each file.", f"line {stream.line}")


def _lines(stream: JsonStream, warnings: list[str]) -> Iterator[_Run]:
    """An object may also run over several lines, as jq prints it."""
    try:
        while stream.peek():
            yield stream.lines()
    except CutOffError as error:
        warnings.append(f"Left out, since the file stops in the middle of it: {error.place}.")


def _checked(run: _Run, noun: str) -> _Run:
    numbers, values = run
    if set(map(type, values)) - {dict}:
        wrong = next(number for number, value in zip(numbers, values, strict=True) if not isinstance(value, dict))
        raise NotJsonError(_NOT_AN_OBJECT, f"{noun} {wrong}")
    return run
