"""Two kinds of cell that the workbook library gets wrong, rewritten before it sees them.

It reads a formula with no saved value as empty, and fails on a date or a duration that no calendar holds.
"""

import io
import re
import zipfile

from aggviz.tables.source import UNSAVED_FORMULA

# Some programs put a prefix before every tag's name.
_NS = rb"(?:\w{1,20}:)?"
_FORMULA = rb"<%bf(?:\s[^<>]*)?(?:/>|>[^<]*</%bf>)\s*" % (_NS, _NS)
_HAS_FORMULA = re.compile(rb"[<:]f[\s/>]")
_FORMULA_CELL = re.compile(
    rb"<(?P<prefix>%b)c(?P<attributes>\s[^<>]*)?>\s*%b(?P<v><%bv\s*/>|<%bv>(?P<value>[^<]*)</%bv>)?\s*</%bc>"
    % (_NS, _FORMULA, _NS, _NS, _NS, _NS)
)
_TYPE = re.compile(rb"""\st=["'](\w*)["']""")
_STYLE_OF_HUGE = re.compile(
    rb""" s=["']\d{1,9}["'](?=[^<>]{0,200}>\s*(?:%b)?<%bv>-?(?:\d{9}|[\d.]{1,30}[eE]\+?\d))""" % (_FORMULA, _NS)
)


def mended(data: bytes) -> bytes:
    """The workbook with each unsaved formula marked, and each huge number stripped of its format."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    recalculates = re.search(rb"""fullCalcOnLoad=["'](?:1|true)""", archive.read("xl/workbook.xml")) is not None
    changed = {}
    for name in archive.namelist():
        xml = archive.read(name)
        if b"sheetData" in xml:
            better = _STYLE_OF_HUGE.sub(b"", _unsaved_marked(xml, recalculates))
            if better != xml:
                changed[name] = better
    if not changed:
        return data
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            copy.writestr(name, changed[name] if name in changed else archive.read(name))
    return file.getvalue()


def _unsaved_marked(xml: bytes, recalculates: bool) -> bytes:
    if not _HAS_FORMULA.search(xml):
        return xml
    # A library that cannot calculate may store 0 for every formula, and ask the spreadsheet to do the work on opening.
    placeholders = recalculates and all(cell["value"] in (None, b"", b"0") for cell in _FORMULA_CELL.finditer(xml))

    def marked(cell: re.Match[bytes]) -> bytes:
        attributes, prefix = cell["attributes"] or b"", cell["prefix"]
        is_empty_text = cell["v"] and _TYPE.findall(attributes) == [b"str"]
        if is_empty_text or (cell["value"] and not placeholders):
            return cell[0]
        start = b'<%bc%b t="str">' % (prefix, _TYPE.sub(b"", attributes))
        return start + b"<%bv>%b</%bv></%bc>" % (prefix, UNSAVED_FORMULA.encode(), prefix, prefix)

    return _FORMULA_CELL.sub(marked, xml)
