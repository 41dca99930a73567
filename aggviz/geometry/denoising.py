"""Removing a computer's rounding from exact numbers.

Numbers mean what they say: 0.1 + 0.2 is 0.3. Only numbers as long as a computer's own, such as 0.6666666666666666,
are taken to carry rounding noise, and that noise is removed.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from aggviz.geometry.exact import Numbers, Ray, Vector, dot, ray
from aggviz.geometry.tolerance import (
    CLOSE,
    FURTHEST_SETTLING,
    LONGEST_TYPED_DIGITS,
    NOISE,
    REPAIR_DENOMINATOR,
    SIMPLE_DENOMINATOR,
)


def is_noisy(values: Numbers) -> bool:
    return any(len(str(abs(value.numerator)).rstrip("0")) > LONGEST_TYPED_DIGITS for value in values)


def denoise(values: Vector) -> Vector:
    """Restore the simple ratios between entries that rounding has blurred, whatever their common scale."""
    if not is_noisy(values):
        return values
    largest = max(map(abs, values))
    return tuple(_simplest(value / largest) * _simplest(largest) for value in values)


def recover(probabilities: Iterable[float]) -> Vector:
    """The simple fractions that a floating-point solver's probabilities stand for."""
    return tuple(Fraction(value).limit_denominator(REPAIR_DENOMINATOR) for value in probabilities)


def nearly_touches(wall: Ray, point: Ray, within: Fraction = CLOSE) -> bool:
    """Whether the terms of `wall · point` cancel, but for a share `within` of their size."""
    size = sum(abs(a * x) for a, x in zip(wall, point, strict=True))
    return abs(dot(wall, point)) * within.denominator <= size * within.numerator


def onto_near_walls(point: Vector, walls: Sequence[Ray], within: Fraction = NOISE) -> Vector:
    """Move a point exactly onto the walls that it nearly touches. Its zeros stay zero."""
    direction = ray(point)
    basis: list[Vector] = []
    moved = point
    for wall in walls:
        if not nearly_touches(wall, direction, within):
            continue
        normal = tuple(Fraction(a if x else 0) for a, x in zip(wall, point, strict=True))
        for earlier in basis:
            normal = _without(normal, earlier)
        if any(normal):
            basis.append(normal)
            moved = _without(moved, normal)
    # Nearly parallel walls can meet far away.
    stayed_near = all(abs(new - old) <= FURTHEST_SETTLING * within * old for new, old in zip(moved, point, strict=True))
    return moved if stayed_near else point


def _without(vector: Vector, normal: Vector) -> Vector:
    share = Fraction(dot(vector, normal)) / dot(normal, normal)
    return tuple(v - share * n for v, n in zip(vector, normal, strict=True))


def _simplest(value: Fraction) -> Fraction:
    simple = value.limit_denominator(SIMPLE_DENOMINATOR)
    return simple if abs(simple - value) <= NOISE * abs(value) else value
