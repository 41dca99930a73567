"""Choosing simple numbers, so that a search lands exactly on a change at 2/3 or 0.6371."""

from fractions import Fraction
from math import ceil, floor, log10

# A fraction must be this much likelier than a decimal, or one would often turn up by chance, and look exact.
_FRACTION_HANDICAP = 100


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The value of least `rarity` from `low` to `high`, ends included."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    if low == high:
        return low
    return min(_shortest_decimal(low, high), _simplest_fraction(low, high), key=rarity)


def simple_middle(low: Fraction, high: Fraction) -> Fraction:
    """The simplest value in the middle third."""
    third = (high - low) / 3
    return simplest_between(low + third, high - third)


def rarity(value: Fraction) -> Fraction:
    """Roughly how many values that are as simple lie in a range of length 1: 10 for 0.4, and 1/100 for 300."""
    if not value:
        return value
    as_fraction, places = Fraction(_FRACTION_HANDICAP * value.denominator**2), decimal_places(value)
    return as_fraction if places is None else min(as_fraction, Fraction(10) ** places)


def decimal_places(value: Fraction) -> int | None:
    """2 for 0.25, and -2 for 300. None if the decimal never ends."""
    enough = value.denominator.bit_length()
    scaled, remainder = divmod(value.numerator * 10**enough, value.denominator)
    if remainder:
        return None
    digits = str(scaled)
    return enough - (len(digits) - len(digits.rstrip("0")))


def intricacy(value: Fraction) -> int:
    return abs(value.numerator) + value.denominator


def _shortest_decimal(low: Fraction, high: Fraction) -> Fraction:
    # At most one multiple of this unit lies in the range, so any shorter decimal there is found too.
    unit = Fraction(10) ** (floor(log10(high - low)) + 2)
    while ceil(low / unit) * unit > high:
        unit /= 10
    return round((low + high) / 2 / unit) * unit


def _simplest_fraction(low: Fraction, high: Fraction) -> Fraction:
    """The one with the smallest denominator, by continued fractions."""
    if ceil(low) <= high:
        return Fraction(ceil(low))
    whole = floor(low)
    return whole + 1 / _simplest_fraction(1 / (high - whole), 1 / (low - whole))
