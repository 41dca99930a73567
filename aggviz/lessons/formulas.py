"""Where the formulas are in a lesson's text. The rule is Pandoc's, under which “$5 or $10” is no formula."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from aggviz.drawing.markup import Markup

# Takes a formula with its dollars, and gives MathML, or None if it cannot be read.
Typeset = Callable[[str], Markup | None]

_INSIDE = r"(?:[^$\\]|\\.)+"
_DOLLARS = re.compile(rf"\\\$|\$\${_INSIDE}\$\$|\$(?!\s){_INSIDE}(?<!\s)\$(?!\d)", re.DOTALL)


class Passage(NamedTuple):
    text: str
    is_formula: bool = False


def passages(text: str) -> Iterator[Passage]:
    r"""Words and formulas, in order. `\$` is a dollar sign."""
    done = 0
    for found in _DOLLARS.finditer(text):
        yield Passage(text[done : found.start()])
        yield Passage("$") if found[0] == r"\$" else Passage(found[0], is_formula=True)
        done = found.end()
    yield Passage(text[done:])


def dollars_matter(text: str) -> bool:
    return _DOLLARS.search(text) is not None
