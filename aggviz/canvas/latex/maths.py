"""Numbers, vectors and matrices as LaTeX. A number is exact after =, and rounded after ≈."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from aggviz.geometry.exact import Vector
from aggviz.geometry.tolerance import DUST_PLACES

_DIGITS = 6
# A fraction with a longer part than this, as a balanced reward gives, is rounded.
_LONGEST_PART = 12
# The most that fits across a page, in digits, and down it, in rows.
_WIDEST_MATRIX, _TALLEST_MATRIX = 60, 24
_COLUMN_GAP = 2
# What amsmath allows unless it is told otherwise.
_USUAL_COLUMNS = 10
_LONGEST_UNBROKEN = 3


def equals(value: Fraction | float, *, fractions: bool = False) -> str:
    r"""`= 0.5` or `\approx 0.707107`. With `fractions`, no exact value is written as a decimal."""
    return f"{_relation([value])} {_entry(value, fractions)}"


def equals_vector(values: Sequence[Fraction | float], *, fractions: bool = False) -> str:
    comma = r",\allowbreak " if len(values) > _LONGEST_UNBROKEN else ", "
    return f"{_relation(values)} ({comma.join(_entry(value, fractions) for value in values)})"


def matrix(symbol: str, rows: Sequence[Vector], *, fractions: bool = False) -> str:
    """A display. A matrix that would run off the page is given row by row instead."""
    columns = list(zip(*rows, strict=True))
    width = sum(max(map(_width, column)) + _COLUMN_GAP for column in columns)
    if width > _WIDEST_MATRIX or len(rows) > _TALLEST_MATRIX:
        lines = (f"${symbol}_{{{n}}} {equals_vector(row, fractions=fractions)}$" for n, row in enumerate(rows, 1))
        return "".join(f"\n{line}\n" for line in lines)
    body = " \\\\[2pt]\n".join("  " + " & ".join(_entry(value, fractions) for value in row) for row in rows)
    relation = _relation(value for row in rows for value in row)
    display = f"\\[ {symbol} {relation} \\begin{{bmatrix}}\n{body}\n\\end{{bmatrix}} \\]"
    if len(columns) <= _USUAL_COLUMNS:
        return display
    widening = rf"\ifnum\value{{MaxMatrixCols}}<{len(columns)} \setcounter{{MaxMatrixCols}}{{{len(columns)}}}\fi"
    return f"{widening}\n{display}"


def _relation(values: Iterable[Fraction | float]) -> str:
    return "=" if all(map(_is_exact, values)) else r"\approx"


def _is_exact(value: Fraction | float) -> bool:
    if not isinstance(value, Fraction | int):
        return False
    return max(abs(value.numerator), value.denominator) < 10**_LONGEST_PART or _is_short_decimal(value)


def _is_short_decimal(value: Fraction | float) -> bool:
    return Fraction(_decimal(value)) == value


def _decimal(value: Fraction | float) -> str:
    # A solver's floats carry dust, which would print as a tiny number in place of 0.
    amount = round(value, DUST_PLACES) if isinstance(value, float) else float(value)
    return f"{amount + 0.0:.{_DIGITS}g}"


def _entry(value: Fraction | float, fractions: bool) -> str:
    if isinstance(value, Fraction | int) and max(abs(value.numerator), value.denominator) < 10**_LONGEST_PART:
        if value.denominator == 1:
            return str(value)
        if fractions or not _is_short_decimal(value):
            sign = "-" if value < 0 else ""
            return rf"{sign}\tfrac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    digits, _, exponent = _decimal(value).partition("e")
    return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits


def _width(value: Fraction) -> int:
    return sum(character.isdigit() or character in "-." for character in _entry(value, False))
