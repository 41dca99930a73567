"""Numbers and users' words, made fit to show."""

import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import SupportsFloat

# A percentage between these gets the digits that it needs, where one decimal place would show none.
_SMALLEST_PERCENTAGE, _ROUNDS_TO_NONE = 1e-4, 0.05


def number(value: SupportsFloat, digits: int = 3) -> str:
    """A short decimal with a real minus sign."""
    amount = float(value) + 0.0
    text = f"{amount:,.0f}" if 10**digits <= abs(amount) < 1e9 else f"{amount:.{digits}g}"
    return text.replace("-", "−")


def listed(words: Iterable[str], joiner: str = "and") -> str:
    """`a, b and c`."""
    *most, last = [*words] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def clipped(text: str, most: int = 70) -> str:
    """Cut from the middle: related questions often differ only at one end."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[-((most - 1) // 2) :]}"


def without_shared_start(names: Sequence[str], room: int) -> list[str]:
    """Names that do not all fit in `room` characters, less the words that they all start with."""
    words = [name.split(" ") for name in names]
    columns = zip(*(each[:-1] for each in words), strict=False)
    shared = len(list(takewhile(lambda column: len(set(column)) == 1, columns)))
    if len(names) < 2 or not shared or max(map(len, names)) <= room:
        return list(names)
    return ["…" + " ".join(each[shared:]) for each in words]


def quoted(text: str) -> str:
    """A user's cell inside a message, shortened if it is long."""
    return one_line(f"“{text}”" if len(text) <= 60 else f"“{text[:57]}…”")


def one_line(text: str) -> str:
    """Text without the line breaks and control codes that would upset a terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def percent_text(share: float) -> str:
    """`8.7%` or `43%`. A few in a million are not rounded to none, nor nearly all to all."""
    amount = 100 * share
    if _SMALLEST_PERCENTAGE <= abs(amount) < _ROUNDS_TO_NONE:
        return number(amount, 1) + "%"
    if _SMALLEST_PERCENTAGE <= 100 - amount < _ROUNDS_TO_NONE:
        return number(100 - float(f"{100 - amount:.1g}"), 7) + "%"
    needs_decimal = abs(amount) < 10 or 99 < amount < 100
    return number(round(amount, 1 if needs_decimal else 0)) + "%"


def plural(noun: str, count: int) -> str:
    """The noun alone, in the form that suits the count."""
    return noun if count == 1 else f"{noun}s"


def counted(count: int, noun: str) -> str:
    """`1 step` or `1,200 steps`."""
    return f"{count:,} {plural(noun, count)}"


def some_of(words: Sequence[str], most: int = 4) -> str:
    """`a, b and c`, or `a, b, c and 9 more`."""
    return listed(words if len(words) <= most else [*words[: most - 1], f"{len(words) - most + 1:,} more"])


def short_repr(kind: str, summary: str) -> str:
    """How a public object shows itself at a prompt: on one line, however large it is."""
    return f"<{kind}: {shortened(one_line(summary), 130)}>"


def short_tuple(values: Iterable[SupportsFloat]) -> str:
    """`(0.5, 0, 0.333)`."""
    return "(" + ", ".join(map(number, values)) + ")"
