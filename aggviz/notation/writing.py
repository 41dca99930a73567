"""Exact values, written as a person would write them."""

import re
from collections.abc import Sequence
from fractions import Fraction

from aggviz.geometry.exact import Numbers, ray, with_largest_one
from aggviz.notation.names import QUOTED_NAME, VULGAR, write_name

_LARGEST_WHOLE_COEFFICIENT = 1000
# Spaces can separate these, in place of commas.
_BARE_NUMBERS = rf"(?:[\s0-9./%{VULGAR}]|\\[dt]?frac\{{[0-9]+\}}\{{[0-9]+\}})+"


def write_number(value: Fraction | int) -> int | float | str:
    """A scene entry with exactly this value: a whole number, a short decimal, or text such as `1/3`."""
    if value.denominator == 1:
        return value.numerator
    if value.denominator > 10**40:
        return float(value)
    short = float(f"{float(value):.10g}")
    return short if Fraction(repr(short)) == value else f"{value.numerator}/{value.denominator}"


def write_wall(wall: Numbers, dimensions: Sequence[str]) -> str:
    """`wall · x ≤ 0` as text that reads back as the same wall."""
    small = ray(wall)
    coefficients: Numbers = small if max(map(abs, small)) <= _LARGEST_WHOLE_COEFFICIENT else with_largest_one(wall)

    def side(sign: int) -> str:
        terms = [(sign * c, write_name(name)) for c, name in zip(coefficients, dimensions, strict=True) if sign * c > 0]
        return " + ".join(name if c == 1 else f"{write_number(c)} {name}" for c, name in terms) or "0"

    return f"{side(1)} <= {side(-1)}"


def write_list(entries: Sequence[float | str]) -> str:
    return ", ".join(map(str, entries))


def read_list(text: str) -> list[int | float | str]:
    """Scene entries from a typed list. Commas separate them, and brackets round the whole list are optional."""
    inner = text.strip().removeprefix("[").removesuffix("]")
    if re.fullmatch(r"\([^(),]*,[^()]*\)", inner):
        inner = inner[1:-1]
    if re.fullmatch(_BARE_NUMBERS, inner) and not re.search(r"\s[/%]|/\s", inner):
        return [read_entry(part) for part in inner.split()]
    # An escaped quote opens no name. Trying each one would take quadratic time.
    entry = rf"((?:(?<!\\){QUOTED_NAME}|[^,])*),"
    return [read_entry(part) for part in re.findall(entry, inner.removesuffix(",") + ",")]


def read_entry(text: str) -> int | float | str:
    """A typed number as a scene entry. It stays text unless a JSON number says the very same."""
    text = text.strip()
    if re.fullmatch(r"0|-?[1-9][0-9]{0,14}", text):
        return int(text)
    return float(text) if re.fullmatch(r"-?[0-9.]+(e[+-][0-9]+)?", text) and _repeats(text) else text


def _repeats(text: str) -> bool:
    try:
        return repr(float(text)) == text
    except ValueError:
        return False
