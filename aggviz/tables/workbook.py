"""The visible sheets of an XLSX workbook, as rows of text."""

import io
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from aggviz.errors import InputError
from aggviz.tables.source import Merge, RowSource, StoredNumber
from aggviz.tables.workbook_limits import DAMAGED, check_size
from aggviz.tables.workbook_mending import mended


def workbook_sources(data: bytes) -> list[RowSource]:
    try:
        check_size(zipfile.ZipFile(io.BytesIO(data)))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(mended(data)))
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OverflowError, CalamineError):
        raise InputError(DAMAGED) from None
    sheets = [
        _Worksheet(workbook, sheet.name)
        for sheet in workbook.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    return [RowSource(sheet.rows, name=sheet.name, merges=sheet.merges) for sheet in sheets]


class _Worksheet:
    def __init__(self, workbook: CalamineWorkbook, name: str) -> None:
        self.name = name
        self._workbook = workbook
        self._merges: list[Merge] = []

    def merges(self) -> list[Merge]:
        """Known once the rows are being read."""
        return self._merges

    def rows(self) -> Iterator[list[str]]:
        try:
            sheet = self._workbook.get_sheet_by_name(self.name)
        except CalamineError:
            raise InputError(DAMAGED) from None
        if sheet.start is None:
            return
        self._merges = [
            Merge(left, top + 1, bottom + 1)
            for (top, left), (bottom, _) in sorted(sheet.merged_cell_ranges or ())
            if bottom > top
        ]
        # The library leaves out the empty columns on the left.
        margin = [""] * sheet.start[1]
        yield from _filled_down((margin + list(map(_text, row)) for row in sheet.iter_rows()), self._merges)


def _text(cell: object) -> str:
    return StoredNumber(repr(cell).removesuffix(".0")) if isinstance(cell, float) else str(cell)


def _filled_down(rows: Iterator[list[str]], merges: list[Merge]) -> Iterator[list[str]]:
    """A merged cell shows on all of its rows, but is stored only on the first."""
    starting = defaultdict(list)
    for merge in merges:
        starting[merge.first].append(merge)
    running: dict[int, tuple[int, str]] = {}
    for number, row in enumerate(rows, 1):
        if running and any(row):
            for position, (last, text) in running.items():
                if number <= last:
                    row[position] = text
        for merge in starting.get(number, ()):
            if merge.position < len(row):
                running[merge.position] = merge.last, row[merge.position]
        yield row
