"""Bytes to records, for the kinds of file that hold them."""

from aggviz.errors import InputError
from aggviz.tables.harnesses.inspect_files import archived_log
from aggviz.tables.harnesses.inspect_log import inspect_source
from aggviz.tables.json_records import json_source, looks_like_json
from aggviz.tables.parquet import parquet_source
from aggviz.tables.records import RecordSource, Wanted

_GZIP, _ZSTANDARD, _XZ = b"\x1f\x8b", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ"
# A header in a CSV file may begin with the same four letters, but no control code follows them.
_PARQUET = (b"PAR1\x15", b"PARE\x15")


def record_source(data: bytes, wanted: Wanted) -> RecordSource | None:
    """None for a file of rows."""
    if data.startswith((_GZIP, _ZSTANDARD, _XZ)):
        raise InputError("This file is compressed. Unpack it, and give the table inside.")
    if data.startswith(_PARQUET) or (data.startswith(b"PAR1") and data.endswith(b"PAR1")):
        return parquet_source(data, wanted.headers)
    if data.startswith(b"PK\x03\x04"):
        log = archived_log(data)
        return inspect_source(*log, wanted) if log else None
    return json_source(data, wanted) if looks_like_json(data) else None
