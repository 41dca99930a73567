"""Bytes to rows of text. A file offers several readings: one for each separator, or one for each sheet."""

import csv
import io
import logging
import re
from collections.abc import Iterator
from functools import partial

from aggviz.errors import InputError
from aggviz.tables.source import RowSource
from aggviz.tables.workbook import workbook_sources

_LONGEST_LINE = 2**20
# The library would print that it could not decode an empty or a binary file. Each gets a clearer message here.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def row_sources(data: bytes) -> list[RowSource]:
    if data.startswith(b"PK\x03\x04"):
        return workbook_sources(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as plain XLSX or as CSV.")
    # Imported here, since only a file of text needs it.
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or ""
    if re.search("[\x01-\x08]", decoded[:1000]):
        raise InputError("This is neither text nor a workbook. Save the table as CSV, XLSX, JSON or Parquet.")
    # StringIO would hold four bytes for each character.
    text = decoded.encode()
    return [RowSource(partial(_text_rows, text, separator), separator) for separator in ",;\t"]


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
