"""Parquet files, measured before and while they are read.

The format stores a repeated value once, so a file of a few kilobytes could otherwise ask for all the memory there is.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from aggviz.errors import InputError
from aggviz.tables.records import check_samples, check_values
from aggviz.tables.schema import MAX_BYTES, TOO_LARGE

_ROWS_AT_ONCE = 2**16
# With these encodings, the library cannot keep a repeated text as one.
_DELTAS = {"DELTA_BYTE_ARRAY", "DELTA_LENGTH_BYTE_ARRAY"}


def is_list(kind: pa.DataType) -> bool:
    kinds = (pa.ListType, pa.LargeListType, pa.FixedSizeListType, pa.ListViewType, pa.LargeListViewType)
    return isinstance(kind, kinds)


def bounded_batches(data: bytes, names: Sequence[str]) -> Iterator[pa.RecordBatch]:
    """These columns, with each repeated text still stored once."""
    metadata = pq.read_metadata(pa.BufferReader(data))
    check_samples(metadata.num_rows)
    leaves = [
        at
        for at in range(metadata.num_columns)
        if any(f"{metadata.schema.column(at).path}.".startswith(f"{name}.") for name in names)
    ]
    chunks = [(at, metadata.row_group(group).column(at)) for group in range(metadata.num_row_groups) for at in leaves]
    _check_stated_sizes(metadata, chunks)
    deltas = {at for at, chunk in chunks if _DELTAS.intersection(chunk.encodings)}
    # A text that is stored as a change to the last one can be as long as its whole chunk, on every row.
    longest = sum(max(chunk.total_uncompressed_size for at, chunk in chunks if at == leaf) for leaf in deltas)
    rows_at_once = max(1, min(_ROWS_AT_ONCE, MAX_BYTES // max(1, longest)))
    file = pq.ParquetFile(pa.BufferReader(data), read_dictionary=[at for at in leaves if at not in deltas])
    size = 0
    # Each group has its own dictionaries, which the library cannot join inside a list.
    for group in range(metadata.num_row_groups):
        for batch in file.iter_batches(rows_at_once, [group], names, use_threads=False):
            size += sum(map(_text_size, batch.columns))
            if size > MAX_BYTES:
                raise InputError(TOO_LARGE)
            yield batch


def _check_stated_sizes(metadata: pq.FileMetaData, chunks: Sequence[tuple[int, pq.ColumnChunkMetaData]]) -> None:
    values: Counter[int] = Counter()
    for at, chunk in chunks:
        values[at] += chunk.num_values
    check_samples(max(values.values(), default=0))
    check_values(values.total())
    fixed = sum(count * metadata.schema.column(at).length for at, count in values.items())
    if max(fixed, sum(chunk.total_uncompressed_size for _, chunk in chunks)) > MAX_BYTES:
        raise InputError(TOO_LARGE)


def _text_size(array: pa.Array) -> int:
    """In bytes, with a shared text counted at each use."""
    kind = array.type
    if isinstance(kind, pa.BaseExtensionType):
        return _text_size(array.storage)
    if pa.types.is_struct(kind):
        return sum(map(_text_size, array.flatten()))
    if is_list(kind):
        return _text_size(array.values)
    if pa.types.is_dictionary(kind) and _is_text(kind.value_type):
        return int(pc.sum(pc.binary_length(array.dictionary).take(array.indices)).as_py() or 0)
    return int(array.nbytes) if _is_text(kind) else 0


def _is_text(kind: pa.DataType) -> bool:
    return kind in (pa.string(), pa.large_string(), pa.string_view(), pa.binary(), pa.large_binary(), pa.binary_view())
