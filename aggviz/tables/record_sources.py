"""Bytes to records, for the kinds of file that hold them."""

from collections.abc import Collection

from aggviz.tables.json_records import json_source, looks_like_json
from aggviz.tables.records import RecordSource


def record_source(data: bytes, wanted: Collection[str]) -> RecordSource | None:
    """None for a file of rows. `wanted` are the headers that will be read."""
    if looks_like_json(data):
        return json_source(data, wanted)
    return None
