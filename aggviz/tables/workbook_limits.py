"""XLSX workbooks, measured before they are opened.

The library builds each sheet as a full rectangle and copies shared text into every cell, so a file of a few kilobytes
could otherwise ask for all the memory there is.
"""

import re
import zipfile
from collections import Counter
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from aggviz.errors import InputError
from aggviz.tables.schema import MAX_BYTES, TOO_LARGE, TOO_LONG

MAX_CELLS = 12_000_000
MAX_TEXTS = 2_000_000
_MOST_ROWS = 2**20
_BLOCK = 2**22
DAMAGED = "The workbook is damaged, or is not XLSX. Open it in a spreadsheet and save it again as XLSX or CSV."
_PREFIX = re.compile(rb"(</?)\w+:")
# A tag that closes itself is an empty cell or row, and takes no room.
_CELL = re.compile(rb"""<c\s[^<>]*?\br\s*=\s*["']([A-Za-z]{1,9})(\d{1,18})["'][^<>/]*>""")
_ROW = re.compile(rb"""<row\s[^<>]*?\br\s*=\s*["'](\d{1,18})["'][^<>/]*>""")
_SHARED_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<v>(\d{1,9})<""")
_CLAIMED_TEXTS = re.compile(rb"""uniqueCount\s*=\s*["'](\d{1,30})""")


def check_size(archive: zipfile.ZipFile) -> None:
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_BYTES:
        raise InputError(TOO_LARGE)
    # XLSX allows no other packing, and the others cannot be unpacked a block at a time.
    unusual = any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in parts)
    if unusual or "xl/workbook.xml" not in archive.namelist():
        raise InputError(DAMAGED)
    # The stated sizes may be false, so unpack once without trusting them.
    unpacked = 0
    for part in parts:
        part.file_size = MAX_BYTES + _BLOCK
        with archive.open(part) as stream:
            while block := stream.read(_BLOCK):
                unpacked += len(block)
                if unpacked > MAX_BYTES:
                    raise InputError(TOO_LARGE)
    lengths, cells = np.zeros(0, dtype=np.int64), 0
    uses: Counter[bytes] = Counter()
    for part in parts:
        xml = archive.read(part)
        if re.search(rb"<\w+:(?:c|si)[\s>]", xml[:_BLOCK]):
            xml = _PREFIX.sub(rb"\1", xml)
        if part.filename.lower().endswith("sharedstrings.xml"):
            lengths = _text_lengths(xml)
        elif b"<sheetData" in xml:
            cells += _extent(xml, MAX_CELLS - cells)
            uses.update(match[1] for match in _SHARED_USE.finditer(xml))
    if sum(int(lengths[int(index)]) * count for index, count in uses.items() if int(index) < len(lengths)) > MAX_BYTES:
        raise InputError(TOO_LARGE)


def _text_lengths(xml: bytes) -> NDArray[np.int64]:
    if xml.count(b"<si") > MAX_TEXTS or any(int(claim) > MAX_TEXTS for claim in _CLAIMED_TEXTS.findall(xml)):
        raise InputError(f"The workbook, unpacked, is over the limit of {MAX_TEXTS:,} different texts. Save it as CSV.")
    ends = np.fromiter((match.end() for match in re.finditer(b"</si>", xml)), np.int64)
    return np.diff(ends, prepend=0).astype(np.int64)


def _extent(xml: bytes, room: int) -> int:
    """The cells in the rectangle round a sheet's filled cells."""
    height = width = start = rows = 0
    end = xml.rfind(b"</sheetData>")
    if end <= 0:
        end = len(xml)
    while start < end:
        stop = xml.find(b"<row", start + _BLOCK, end)
        if stop < 0:
            stop = end
        if stop - start > 4 * _BLOCK:
            raise InputError(f"A row is over the limit of {3 * _BLOCK // 2**20} MB, unpacked. Save the table as CSV.")
        block, start = xml[start:stop], stop
        cells = _CELL.findall(block)
        # Cells and rows need not state their place: they then follow one another.
        rows += block.count(b"<row")
        widest_row = max(row.count(b"</c>") + row.count(b"<c/>") for row in block.split(b"</row>"))
        height = max(height, rows, *map(int, {row for _, row in cells} | set(_ROW.findall(block))), 0)
        width = max(width, widest_row, *map(_column_number, {column for column, _ in cells}), 0)
        if height > _MOST_ROWS:
            raise InputError(TOO_LONG)
        if height * width > room:
            raise InputError(
                f"A sheet reaches row {height:,} and column {width:,}, which takes the workbook over the limit of "
                f"{MAX_CELLS:,} cells. Delete stray cells far from the table and sheets not used, or save it as CSV."
            )
    return height * width


def _column_number(letters: bytes) -> int:
    return reduce(lambda number, letter: number * 26 + letter - ord("A") + 1, letters.upper(), 0)
