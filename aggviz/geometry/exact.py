"""Vectors of exact numbers. No verdict rests on a rounded sign."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import gcd, lcm
from operator import mul
from typing import overload

Vector = tuple[Fraction, ...]
# A direction in lowest whole terms. Whole numbers are far quicker than fractions.
Ray = tuple[int, ...]
Numbers = Sequence[Fraction | int]


@overload
def dot(left: Sequence[int], right: Sequence[int]) -> int: ...
@overload
def dot(left: Numbers, right: Numbers) -> Fraction | int: ...
def dot(left: Numbers, right: Numbers) -> Fraction | int:
    total: Fraction | int = sum(map(mul, left, right))
    return total


def whole(values: Numbers) -> tuple[Ray, int]:
    """The values over their common denominator: the numerators, and that denominator."""
    denominator = lcm(*(value.denominator for value in values))
    return tuple(value.numerator * (denominator // value.denominator) for value in values), denominator


def lowest_terms(values: Sequence[int]) -> Ray:
    divisor = gcd(*values) or 1
    return tuple(value // divisor for value in values)


def ray(values: Numbers) -> Ray:
    """The same direction, in the smallest whole numbers."""
    return lowest_terms(whole(values)[0])


def unit(size: int, axis: int, length: int = 1) -> Ray:
    """`length` along one axis, and 0 along the others."""
    return tuple(length if index == axis else 0 for index in range(size))


def at_budget(direction: Numbers, budget: Fraction | int = 1) -> Vector:
    """The point along a non-negative direction whose entries sum to `budget`."""
    scale = Fraction(budget) / (sum(direction) or 1)
    return tuple(scale * value for value in direction)


def with_largest_one(values: Numbers) -> Vector:
    largest = max(max(values), -min(values)) or 1
    return tuple(Fraction(value) / largest for value in values)


def combine(weights: Numbers, rows: Sequence[Numbers]) -> Vector:
    """The weighted sum of the rows."""
    return tuple(Fraction(dot(weights, column)) for column in zip(*rows, strict=True))


def floats(values: Iterable[Fraction | int | float]) -> list[float]:
    return [float(value) for value in values]
