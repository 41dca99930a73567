"""Inspect's two kinds of file: one JSON object, or a zip archive of them with the ending `.eval`."""

import copy
import io
import re
import zipfile
import zlib
from itertools import chain

import pyarrow as pa

from aggviz.errors import InputError
from aggviz.tables.harnesses.inspect_samples import HARNESS, InspectRun, InspectSample
from aggviz.tables.harnesses.shapes import shaped
from aggviz.tables.json_stream import LONGEST_VALUE, JsonStream
from aggviz.tables.records import NamedValues, check_samples
from aggviz.tables.schema import MAX_BYTES

InspectLog = tuple[InspectRun, list[InspectSample]]
# A run that has not ended has only the second.
_HEADERS = ("header.json", "_journal/start.json")
# A large sample may be a folder, with its transcript in files of its own.
_SAMPLE = re.compile(r"samples/.*_epoch_\d+(?:/sample)?\.json")
_ZSTANDARD = 93
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError)
_DAMAGED = "The Inspect log is damaged, or unpacks to more than it states. Copy it again from where it was written."
_SWOLLEN = (
    f"The Inspect log is over the limit of {MAX_BYTES // 2**20} MB unpacked, or {LONGEST_VALUE // 2**20} MB a sample. "
    "Export its questions, answers and targets as a table."
)


def json_log(data: bytes) -> InspectLog:
    stream = JsonStream(data)
    run: NamedValues = {}
    samples: list[InspectSample] = []
    for key in stream.keys():  # noqa: SIM118
        if key == "samples" and stream.peek() == "[":
            for sample in chain.from_iterable(stream.items()):
                samples.append(shaped(InspectSample, sample, HARNESS, f"item {len(samples) + 1} of the samples"))
                check_samples(len(samples))
        elif key in InspectRun.model_fields:
            run[key] = stream.value()
        elif samples and run.keys() == InspectRun.model_fields.keys():
            break
        else:
            stream.value()
    return shaped(InspectRun, run, HARNESS, ""), samples


def archived_log(data: bytes) -> InspectLog | None:
    """None for any other archive."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except _ZIP_FAULTS:
        if data[30:].startswith(_HEADERS[1].encode()):
            raise InputError(_DAMAGED) from None
        return None
    # A sample that was tried again is written again, and the last one counts.
    parts = {part.filename: part for part in archive.infolist()}
    header = next((parts[name] for name in _HEADERS if name in parts), None)
    if header is None:
        return None
    samples = [part for name, part in parts.items() if _SAMPLE.fullmatch(name)]
    sizes = [part.file_size for part in (header, *samples)]
    if sum(sizes) > MAX_BYTES or max(sizes) > LONGEST_VALUE:
        raise InputError(_SWOLLEN)
    run = shaped(InspectRun, _value(archive, header), HARNESS, header.filename)
    return run, [shaped(InspectSample, _value(archive, part), HARNESS, part.filename) for part in samples]


def _value(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> object:
    try:
        data = _unpacked(archive, part)
    except _ZIP_FAULTS:
        raise InputError(_DAMAGED) from None
    stream = JsonStream(data)
    try:
        stream.peek()
        return stream.value()
    except InputError as error:
        raise InputError(error.cause, part.filename) from None


def _unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """Never more than the size that the part states."""
    if part.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        with archive.open(part) as stream:
            return stream.read(part.file_size)
    if part.compress_type != _ZSTANDARD:
        raise zipfile.BadZipFile
    # Before Python 3.14, zipfile cannot unpack this. It hands over the packed bytes if told that they are stored.
    packed = copy.copy(part)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, part.compress_size
    del packed.CRC
    with pa.CompressedInputStream(pa.BufferReader(archive.read(packed)), "zstd") as stream:
        data: bytes = stream.read(part.file_size)
    if zlib.crc32(data) != part.CRC:
        raise zipfile.BadZipFile
    return data
