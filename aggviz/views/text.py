"""Numbers and users' words, made fit to show."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import takewhile
from typing import SupportsFloat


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


def markdown_text(text: str) -> str:
    """Text that Streamlit's Markdown shows as written: no markup, maths, emoji codes, arrows or links."""
    # Streamlit rewrites emoji codes, arrows and links after escapes are read; a word joiner breaks them up.
    unlinked = re.sub(r"(?<=[:@<>-])(?=[^\s\d])|(?<=:)(?=\d+:)|(?<=www)(?=\.)", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", unlinked)


def plotly_text(text: str) -> str:
    """Text that Plotly shows as written: no tags, maths or template fields."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%", "&#37;")
