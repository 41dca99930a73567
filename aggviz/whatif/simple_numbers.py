"""Choosing simple numbers, so that a search lands exactly on a change at 1/2 or 2/3."""

from fractions import Fraction
from math import ceil, floor


def simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """The fraction with the smallest denominator from `low` to `high`, ends included, by continued fractions."""
    if low <= 0 <= high:
        return Fraction(0)
    if high < 0:
        return -simplest_between(-high, -low)
    if ceil(low) <= high:
        return Fraction(ceil(low))
    whole = floor(low)
    return whole + 1 / simplest_between(1 / (high - whole), 1 / (low - whole))


def simple_middle(low: Fraction, high: Fraction) -> Fraction:
    """The simplest fraction in the middle third."""
    third = (high - low) / 3
    return simplest_between(low + third, high - third)


def intricacy(value: Fraction) -> int:
    return abs(value.numerator) + value.denominator
