"""Formulas as MathML, which a browser sets by itself. A published page carries the results, and not this module."""

import re
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from aggviz.drawing.markup import Markup, tag

# A few nested macros can expand past any memory.
_DEFINITION = re.compile(r"\\(?:def|let|(?:re)?new(?:command|environment)|Declare)(?![a-z])")
_UNKNOWN_COMMAND = re.compile(r"\\[A-Za-z]+")
# Links, styles and classes are left out, since a formula is a user's text.
_LAYOUT = """
    accent columnalign depth display displaystyle fence form height largeop linethickness lspace mathcolor mathsize
    mathvariant maxsize minsize movablelimits rspace scriptlevel stretchy width
"""


@lru_cache(maxsize=1024)
def typeset(formula: str) -> Markup | None:
    if _DEFINITION.search(formula):
        return None
    display = "block" if formula.startswith("$$") else "inline"
    dollars = 2 if display == "block" else 1
    try:
        math = convert_to_element(formula[dollars:-dollars], display=display)
        return _markup(math) if all(map(_is_sound, math.iter())) else None
    except Exception:
        # The converter's errors have no common base.
        return None


def _is_sound(element: Element) -> bool:
    """The converter passes on a command that it does not know, and a fraction with no denominator."""
    lacks_part = element.tag in ("mfrac", "mroot", "msub", "msup") and len(element) < 2
    return not lacks_part and not _UNKNOWN_COMMAND.fullmatch(element.text or "")


def _markup(element: Element) -> Markup:
    layout = {name: value for name, value in element.attrib.items() if name in _LAYOUT.split()}
    text = unescape(element.text or "")
    # As a letter, the colon of {x : Ax ≤ 0} would get no space.
    return tag("mo" if (element.tag, text) == ("mi", ":") else element.tag, text, *map(_markup, element), **layout)
