"""The single entries of a scene, from whatever Python holds them as, to what a scene file can hold."""

from decimal import Decimal
from fractions import Fraction
from numbers import Rational

import numpy as np

from aggviz.notation.linear import OUT_OF_RANGE
from aggviz.notation.writing import write_number

# Sizes past these cannot even be written down. `resolve` applies the real limit, which is far tighter.
_LARGEST_WHOLE = 10**400
_LARGEST_FRACTION = 10**300


def number_entry(value: object) -> int | float | str:
    """A fraction keeps its exact value. A short float, such as NumPy's float32, means the digits that it prints."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, str):
        return str(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, int) and not isinstance(value, bool):
        if abs(value) > _LARGEST_WHOLE:
            raise ValueError(OUT_OF_RANGE)
        return value
    if isinstance(value, np.floating):
        return float(str(value))
    if isinstance(value, Decimal):
        return str(value)
    if isinstance(value, Rational) and not isinstance(value, bool | np.timedelta64):
        return _fraction_entry(Fraction(int(value.numerator), int(value.denominator)))
    raise ValueError('Write a number here, or text such as "1/3".')


def wall_entry(value: object) -> str | tuple[int | float | str, ...]:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and value.ndim == 1):
        return tuple(map(number_entry, value))
    raise ValueError('Write a constraint as text, such as "a <= 2b", or as a list of numbers.')


def plain_integer(value: object) -> object:
    """NumPy's whole numbers as Python's own. Anything else is left for the caller to judge."""
    return int(value) if isinstance(value, np.integer) else value


def _fraction_entry(value: Fraction) -> int | float | str:
    if value and not Fraction(1, _LARGEST_FRACTION) < abs(value) < _LARGEST_FRACTION:
        raise ValueError(OUT_OF_RANGE)
    return write_number(value)
