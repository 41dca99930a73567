"""The records of a Parquet file."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from aggviz.errors import InputError
from aggviz.tables.fields import A_LIST
from aggviz.tables.header import header_key
from aggviz.tables.parquet_limits import bounded_batches, is_list
from aggviz.tables.records import RecordBatch, RecordSource

_BATCH = 8192
_DAMAGED = "The Parquet file is damaged, cut off or encrypted. Write it again."
# What pandas calls an index without a name.
_INDEX = "__index_level_"


def parquet_source(data: bytes, headers: Collection[str]) -> RecordSource:
    """`headers` are those that will be read."""
    return RecordSource(_batches(data, headers), "row")


def _batches(data: bytes, headers: Collection[str]) -> Iterator[RecordBatch]:
    try:
        fields = [field for field in pq.read_schema(pa.BufferReader(data)) if not field.name.startswith(_INDEX)]
        names = [field.name for field in fields]
        if len(set(names)) < len(names):
            raise InputError("Two columns have the same name. Rename or remove one.")
        # Lists that nobody asked for, such as tokens or embeddings, can be most of a file.
        unread = {
            field.name: _outline(field.type)
            for field in fields
            if _holds_lists(field.type) and not _is_wanted(field.name, headers)
        }
        done = 0
        for large in bounded_batches(data, [name for name in names if name not in unread]):
            for start in range(0, large.num_rows, _BATCH):
                rows = large.slice(start, _BATCH)
                count = rows.num_rows
                columns: dict[str, list[Any]] = {}
                for name in names:
                    columns |= {name: [unread[name]] * count} if name in unread else _fields(name, rows[name])
                yield RecordBatch(range(done + 1, done + count + 1), columns)
                done += count
    except (pa.ArrowException, OSError, UnicodeError):
        raise InputError(_DAMAGED) from None


def _is_wanted(name: str, headers: Collection[str]) -> bool:
    return any(f"{header_key(header)}.".startswith(f"{header_key(name)}.") for header in headers)


def _holds_lists(kind: pa.DataType) -> bool:
    return is_list(kind) or any(_holds_lists(kind.field(at).type) for at in range(kind.num_fields))


def _outline(kind: pa.DataType) -> object:
    """Stands for a value that is not read, and shows the fields that it has."""
    if is_list(kind) and not pa.types.is_map(kind):
        return [_outline(kind.value_type)]
    if pa.types.is_struct(kind):
        return {field.name: _outline(field.type) for field in kind}
    return A_LIST


def _fields(name: str, array: pa.Array) -> dict[str, list[Any]]:
    """A struct's fields are columns already, so no objects need be built for them."""
    if not pa.types.is_struct(array.type):
        return {name: _values(array)}
    inner = (_fields(f"{name}.{field.name}", part) for field, part in zip(array.type, array.flatten(), strict=True))
    return {header: values for fields in inner for header, values in fields.items()}


def _values(array: pa.Array) -> list[Any]:
    """As JSON would give them. The library's own conversion is slow, and gives a float32 0.1 as 0.10000000149."""
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        return _values(array.storage)
    if pa.types.is_dictionary(kind):
        return _values(array.dictionary_decode())
    if pa.types.is_map(kind):
        entries = _values(array.cast(pa.list_(pa.struct([kind.key_field, kind.item_field]))))
        return [{str(key): item for key, item in map(dict.values, pairs)} for pairs in entries]
    if is_list(kind):
        items = _values(array.flatten())
        ends = pc.list_value_length(array).fill_null(0).to_numpy().cumsum().tolist()
        return [items[start:end] for start, end in pairwise([0, *ends])]
    if pa.types.is_struct(kind):
        names = [field.name for field in kind]
        return [dict(zip(names, row, strict=True)) for row in zip(*map(_values, array.flatten()), strict=True)]
    if pa.types.is_float16(kind):
        return list(array.to_numpy(zero_copy_only=False))
    if pa.types.is_floating(kind) or (pa.types.is_decimal(kind) and kind.scale):
        array = array if pa.types.is_float64(kind) else array.cast(pa.string()).cast(pa.float64())
        numbers: list[Any] = array.to_pylist() if array.null_count else array.to_numpy().tolist()
        return numbers
    return _texts(array)


def _texts(array: pa.Array) -> list[Any]:
    try:
        texts: list[Any] = array.cast(pa.large_string()).to_numpy(zero_copy_only=False).tolist()
    except pa.ArrowInvalid:
        # Bytes that are no text, such as a picture or a UUID.
        return [value.hex() if isinstance(value, bytes) else value for value in array.to_pylist()]
    return texts
