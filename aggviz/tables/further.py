"""The further columns of a table that takes any number of them: which hold its numbers, and under what name."""

from collections.abc import Collection

from aggviz.errors import InputError
from aggviz.tables.cells import Cells
from aggviz.tables.header import Header, header_key
from aggviz.tables.schema import MAX_DATA_COLUMNS, Column, Kind
from aggviz.tables.source import UNSAVED_FORMULA
from aggviz.tables.unused import is_index
from aggviz.text import listed, quoted, some_of

# What is meant as a quantity, even if it cannot be read: <1%, about 5%, 12/30.
_QUANTITY = rf"[<>≤≥~≈].{{0,2}}\d.*|.{{0,12}}\d ?%|\d+ ?/ ?\d+|{UNSAVED_FORMULA}"


def further_positions(header: Header, ignored: Collection[str], used: Collection[int]) -> list[int]:
    """Where the further columns are, less those that the user left out."""
    spare = {position: header_key(cell) for position, cell in enumerate(header.cells) if position not in used}
    for name in ignored:
        if not name.strip() or header_key(name) not in spare.values():
            choices = some_of([quoted(header.cells[position]) for position, key in spare.items() if key], 12)
            cause = f"There is no further column named {quoted(name)} to leave out."
            raise InputError(f"{cause} The table has {choices}." if choices else cause, header.place)
    left_out = set(map(header_key, ignored))
    kept = {position: key for position, key in spare.items() if key not in left_out}
    if sum(1 for key in kept.values() if key) > MAX_DATA_COLUMNS:
        raise InputError(f"The table is over the limit of {MAX_DATA_COLUMNS} data columns.", header.place)
    return [position for position, key in kept.items() if key or position < MAX_DATA_COLUMNS]


def number_columns(
    further: Collection[Cells], kind: Kind, ignored: Collection[str], header_place: str
) -> tuple[dict[Column, Cells], list[str]]:
    """Those that hold numbers, and a warning for each that is passed over or has no header."""
    columns: dict[Column, Cells] = {}
    warnings = [f"Left out, as you asked: {listed(map(quoted, ignored))}."] if ignored else []
    left_out, textual = set(map(header_key, ignored)), []
    for cells in further:
        if header_key(cells.header) in left_out or (not cells.header and cells.blank.all()):
            continue
        column = Column(cells.header or cells.name, kind, optional=True, gaps=kind == "label")
        if is_index(cells):
            warnings.append(f"The {cells.name} was passed over, since it only numbers the rows.")
        elif not column.is_text and not _holds_numbers(cells):
            textual.append(cells.name)
        elif column in columns:
            raise InputError(f"Two columns are named {quoted(column.name)}. Rename or remove one.", header_place)
        else:
            columns[column] = cells
            if not cells.header:
                warnings.append(f"The {cells.name} has no header. It was read all the same: name it, or remove it.")
    if textual:
        warnings.append(f"Not read, for lack of numbers: the {listed(textual)}.")
    return columns, warnings


def _holds_numbers(cells: Cells) -> bool:
    """A note may hold a stray number, but one share is enough to show what a column is for."""
    is_share = cells.readings.readable & cells.matching(r".*%|0?[.,]\d+")
    return bool(is_share.any()) or cells.mostly(cells.readings.readable | cells.matching(_QUANTITY))
