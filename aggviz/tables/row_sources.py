"""Bytes to rows of text. A file offers several readings: one for each separator, or one for each sheet."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from charset_normalizer import from_bytes

from aggviz.errors import InputError
from aggviz.tables.schema import MAX_BYTES, TOO_LARGE
from aggviz.tables.workbook import workbook_sheets
from aggviz.text import quoted

_LONGEST_LINE = 2**20
# What Excel writes, most trustworthy first. Left to rank them, the library takes UTF-8 with ¬ or ∧ for a code page.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
# What other code pages look like when they are read as Windows-1252.
_GARBLED = re.compile("[^\x00-\x7f]{3,12}|[A-Za-z][ŠŽŸŒ‚„†‡ˆ‰]")
_SAVE_AGAIN = "Save the file as “CSV UTF-8” or as XLSX."


@dataclass(frozen=True)
class RowSource:
    """One reading of a file. Only text has a `separator`, and only a workbook's sheet a `name`."""

    rows: Callable[[], Iterator[list[str]]]
    separator: str = ""
    name: str = ""
    warnings: tuple[str, ...] = ()


def row_sources(data: bytes) -> list[RowSource]:
    if len(data) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    if data.startswith(b"PK\x03\x04"):
        return [RowSource(rows, name=name) for name, rows in workbook_sheets(data).items()]
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as plain XLSX or as CSV.")
    matches = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf)
    decoded = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if decoded is None:
        raise InputError(f"This is neither XLSX nor text in UTF-8, UTF-16 or Windows-1252. {_SAVE_AGAIN}")
    # StringIO would hold four bytes for each character.
    text = str(decoded).removeprefix("\ufeff").encode()
    garbled = decoded.encoding == "cp1252" and _GARBLED.search(str(decoded))
    warnings = (f"Some names look garbled, as in {quoted(garbled[0])}. {_SAVE_AGAIN}",) if garbled else ()
    return [RowSource(partial(_text_rows, text, separator), separator, warnings=warnings) for separator in ",;\t"]


def _text_rows(text: bytes, separator: str) -> Iterator[list[str]]:
    done = 0
    try:
        for row in csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True):
            done += 1
            yield row
    except csv.Error:
        cause = "A quotation mark opens a cell and does not close it. Inside a quoted cell, write each one twice."
        raise InputError(cause, f"row {done + 1}") from None


def _lines(text: bytes) -> Iterator[str]:
    stream = io.TextIOWrapper(io.BytesIO(text), encoding="utf-8")
    while line := stream.readline(_LONGEST_LINE):
        if len(line) == _LONGEST_LINE:
            raise InputError(f"A line is over the limit of {_LONGEST_LINE:,} characters.")
        yield line.rstrip(" \n") + "\n"
